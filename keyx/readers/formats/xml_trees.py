"""Parsing XML within the limits, and extracting an element's text.

lxml is used directly because the formats' own libraries, such as Biopython's Entrez, fetch DTDs.
"""

import html.entities
import re
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any

from lxml import etree

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.stages.markup import with_exponent

Element = Any  # lxml has no type hints.

_SAFELY = {"resolve_entities": False, "load_dtd": False, "no_network": True, "huge_tree": False}
# Reference managers write the control characters that were pasted into a field.
_NOT_IN_XML = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*(?:[0-8BCEFbcef]|1[0-9A-Fa-f])|[0-8]|1[124-9]|2\d|3[01]);"
)
_ENTITIES = "It defines XML entities past the limit of one short text each. Export it again without them."
LONGEST_ENTITY = 200


def elements(blocks: Iterable[str], *names: str) -> Iterator[Element]:
    """Each element with one of these names, in any namespace, as soon as its end is read."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names],
        encoding="utf-8",
        remove_comments=True,
        remove_pis=True,
        **_SAFELY,
    )
    since_last = 0
    try:
        for number, block in enumerate(blocks):
            markup = _NOT_IN_XML.sub(" ", block if number else block.lstrip("\ufeff \t\n")).encode()
            limits.check_size(since_last := since_last + len(markup), limits.MARKUP_BYTES, "A record in it")
            parser.feed(markup)
            for _, element in parser.read_events():
                since_last = 0
                yield element
        parser.close()
        yield from (element for _, element in parser.read_events())
    except etree.XMLSyntaxError as error:
        raise xml_refusal(error) from error


def records(blocks: Iterable[str], *names: str) -> Iterator[Element]:
    """Each element with one of these names. It is freed afterwards, so a large file takes no memory."""
    for element in elements(blocks, *names):
        yield element
        forget(element)


def forget(element: Element) -> None:
    """Frees a finished element and those before it."""
    element.clear()
    while element.getprevious() is not None and (parent := element.getparent()) is not None:
        del parent[0]


def tree(markup: bytes) -> Element:
    """The root of a small XML file within a package."""
    try:
        return etree.fromstring(markup, etree.XMLParser(remove_comments=True, remove_pis=True, **_SAFELY))
    except etree.XMLSyntaxError as error:
        raise xml_refusal(error) from error


def xml_refusal(error: Exception) -> KeyxError:
    """lxml's error in keyx's words: the limit that was passed, or the line that is broken."""
    cause = re.sub(r",? (?:use|try|see) .*|, line \d+.*", "", str(error), flags=re.DOTALL).strip()
    if re.search("amplification|entity reference loop|entity nesting", cause, re.IGNORECASE):
        return KeyxError(_ENTITIES)
    if "depth" in cause:
        return limits.too_deep()
    if re.search("limit exceeded|too long|huge text", cause, re.IGNORECASE):
        return limits.too_long("A text in it")
    line = getattr(error, "lineno", 0) or 1
    return KeyxError(f"The XML is broken or cut off at line {line} ({cause}). Download or export it again.")


def name_of(element: Element) -> str:
    """The element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def text_of(
    root: Element, blocks: Container[str] = (), hidden: Callable[[Element], bool] = lambda element: False
) -> str:
    """The text within an element, with a paragraph for each of the `blocks`, less what is `hidden`."""
    if root is None:
        return ""
    parts: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if name_of(element) in blocks:
            parts.append("\0")
        if event == "end":
            parts.append("" if element is root else element.tail or "")
        elif element.tag is etree.Entity:
            parts.append(_entity(element))
        elif hidden(element):
            walk.skip_subtree()
        elif _is_superscript(element):
            before = next(filter(str.strip, reversed(parts)), "")
            parts.append(with_exponent(before, "".join(element.itertext())))
            walk.skip_subtree()
        else:
            parts.append(element.text or "")
    return "\n\n".join(filter(None, (" ".join(block.split()) for block in "".join(parts).split("\0"))))


def _is_superscript(element: Element) -> bool:
    """Whether it is a <sup> of plain text, or the raised part of MathML's <msup>."""
    name = name_of(element)
    if name in ("mn", "mrow") and element.getprevious() is not None:
        return name_of(element.getparent()) == "msup"
    return name == "sup" and not len(element)


def texts_at(root: Element, path: str) -> list[str]:
    """The text of each element at the path, in any namespace, where it has one."""
    return [text for element in found_at(root, path) if (text := text_of(element))]


def text_at(root: Element, *paths: str) -> str:
    """The first text at any of the paths."""
    return next((text for path in paths for text in texts_at(root, path)), "")


def found_at(root: Element, path: str) -> list[Element]:
    return list(root.iterfind(re.sub(r"(^|/)(?=[A-Za-z])", r"\1{*}", path)))


def _entity(reference: Element) -> str:
    """What an entity stands for: a character that HTML names, or a short text that the file declares."""
    if character := html.entities.html5.get(f"{reference.name};"):
        return character
    declared = reference.getroottree().docinfo.internalDTD
    for entity in declared.iterentities() if declared else ():
        if entity.name == reference.name:
            if entity.content is None:
                raise KeyxError(f"Its entity &{entity.name}; points to another file, which keyx never opens.")
            if len(text := html.unescape(entity.content)) > LONGEST_ENTITY or re.search(r"&[\w.-]+;", text):
                raise KeyxError(_ENTITIES)
            return text
    return " "
