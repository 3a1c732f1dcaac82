"""Users' strings, made fit to be stored: in UTF-8, in XML, or under a name of their own."""

import re
from collections.abc import Container

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def encodable(text: str) -> str:
    """The text with "?" for each half of a surrogate pair, which JSON may hold but UTF-8 may not."""
    return text.encode(errors="replace").decode()


def xml_text(text: str) -> str:
    """The text with a space for each character that XML cannot hold."""
    return _NOT_IN_XML.sub(" ", text)


def unused_name(name: str, taken: Container[str]) -> str:
    """The name, with a number after it if it is taken."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
