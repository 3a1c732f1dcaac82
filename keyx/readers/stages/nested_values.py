"""JSON or Python objects and lists within a cell, and the names or running text that they hold."""

import ast
import json
import re
from contextlib import suppress
from typing import Any

TEXT_KEYS = ("text", "content", "abstract", "body", "paragraph", "sentence", "#text")
NAME_KEYS = (
    "phrase",
    "keyphrase",
    "keyword",
    "display_name",
    "name",
    "term",
    "tag",
    "label",
    "text",
    "value",
    "literal",
    "full_name",
    "$",
)
# A list of objects or of lists, or an object, as JSON or Python prints it.
_NESTED = re.compile(r"""\s*(?:(?:\[\s*)*\{\s*["'][^\n]{0,200}?["']\s*:|\[\s*[\[(]?\s*["'])""")
LONGEST_LITERAL = 200_000
DEEPEST = 20


class ObjectNames(list[str]):
    """The names of a list of objects, such as authors or concepts. They are never proposed as the text."""


def parsed(cell: str) -> Any:
    """The cell parsed as JSON or as a Python literal, which pandas saves. None if it is neither."""
    with suppress(ValueError, RecursionError):
        return json.loads(cell, strict=False)
    if len(cell) <= LONGEST_LITERAL:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(cell.strip())
    return None


def is_nested(cell: str) -> bool:
    return bool(_NESTED.match(cell)) and bool(_values(cell))


def _values(cell: str) -> list[Any]:
    """The items of a list, an object alone, or the objects that OpenAlex's CSV puts between bars."""
    value = parsed(cell) or parsed("[" + cell.replace("}|{", "},{") + "]")
    return list(value) if isinstance(value, list | tuple) else [value] if value else []


def name_of(item: Any, depth: int = 0) -> str:
    """What an item of a list is called: an object's name, or the first of a phrase's spellings."""
    if depth > DEEPEST:
        return ""
    if isinstance(item, list | tuple):
        return name_of(item[0], depth + 1) if item else ""
    if not isinstance(item, dict):
        return "" if item is None else str(item)
    if "family" in item:
        return ", ".join(str(item[part]) for part in ("family", "given") if item.get(part))
    return name_of(next((item[key] for key in (*NAME_KEYS, "author") if item.get(key)), None), depth + 1)


def names_in(cell: str) -> list[str]:
    return [name for item in _values(cell) if (name := name_of(item))]


def _prose_of(value: Any, depth: int = 0) -> str:
    """The running text in a list of words or sentences, or in objects that each hold a passage."""
    if isinstance(value, dict):
        value = [value[key] for key in TEXT_KEYS if key in value][:1]
    if isinstance(value, list | tuple) and depth < DEEPEST:
        return " ".join(filter(None, (_prose_of(part, depth + 1) for part in value)))
    return value if isinstance(value, str) else ""


def prose_in(cell: str) -> str:
    return _prose_of(_values(cell))
