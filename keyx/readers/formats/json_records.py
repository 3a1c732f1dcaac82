"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent
from keyx.readers.formats.sheets import shown
from keyx.readers.raw_tables import SAMPLE_ROWS, Cell, RawRow, RawTable
from keyx.readers.stages.column_names import CERTAIN, LIKELY, NEVER_TEXT, is_certain, is_known, plain
from keyx.readers.stages.column_roles import named_columns
from keyx.readers.stages.known_exports import INVERTED_INDEX
from keyx.readers.stages.nested_values import TEXT_KEYS, ObjectNames, name_of
from keyx.support.strings import encodable

# Numbers stay as typed, so that the ids 1.10 and 1.1 differ. Tabs and line breaks may stand in strings.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
_NEXT_VALUE = re.compile(r"[^\s,\ufeff\x1a]")
# What web services call the record, or the list of records, in their answer.
_ENVELOPES = frozenset(
    "results result items data records documents docs hits entry entries articles papers works "
    "message messages".split()
)
_OWN_LISTS = set(
    "author authors authorships creators concepts keywords tags topics reference references".split()
)
_COUNT_KEY = re.compile("meta$|total")
SENTENCE_SPACES = 4
_TOO_DEEP = "Its JSON is nested too deeply. Save it as a list of records."


def read(content: FileContent) -> Iterator[RawTable]:
    """The file's records. JSON and JSON Lines are each found under either file name."""
    head = content.head().lstrip()
    if not head or _has_a_record_a_line(content, head):
        first = islice(_lines(content.filled_lines()), SAMPLE_ROWS)
        running_text = sum(_running_text(record) for _, record in first)
        rows = (record_row(f"line {number}", record) for number, record in _lines(content.filled_lines()))
        yield RawTable("JSON Lines", rows, running_text=running_text)
        return
    limits.check_size(content.size, limits.PARSED_BYTES, "As one JSON value, not JSON Lines, its size")
    limits.check_runs(content.rewound(), b'"')
    values = list(json_values(content.text()))
    if len(values) == 1 and isinstance(values[0], dict) and values[0].keys() >= {"nbformat", "cells"}:
        from keyx.readers.formats.markdown import notebook_table

        yield notebook_table(values[0])
        return
    records = list(_unpaged(_records(values[0]) if len(values) == 1 else values))
    limits.check_documents(records)
    running_text = _running_text(records[:SAMPLE_ROWS])
    if records and isinstance(values[0], dict) and len(values) == 1:
        beside_records = max(0, _running_text(values[0]) - _running_text(records))
        running_text += beside_records * min(SAMPLE_ROWS, len(records)) // len(records)
    rows = (record_row(f"record {number}", record) for number, record in enumerate(records, 1))
    yield RawTable("JSON", rows, running_text=running_text)


def _running_text(value: Any) -> int:
    """How many characters of sentences the value holds, at any depth.

    Authors, references and the like do not count, nor do the plain fields beside one that is named as a text,
    nor the pieces of that text where they are listed again.
    """
    characters, waiting = 0, [(value, "")]
    while waiting:
        part, counted = waiting.pop()
        if isinstance(part, dict):
            named = named_columns(CERTAIN["text"], (key for key in part if isinstance(part[key], str)))[:1]
            waiting += (
                (inner, counted if key in named or not named else counted or part[named[0]])
                for key, inner in part.items()
                if key in named or not (NEVER_TEXT.search(plain(key)) or (named and isinstance(inner, str)))
            )
        elif isinstance(part, list):
            waiting += ((inner, counted) for inner in part)
        elif isinstance(part, str) and part.count(" ") >= SENTENCE_SPACES and part.strip() not in counted:
            characters += len(part)
    return characters


def _has_a_record_a_line(content: FileContent, head: str) -> bool:
    if head.startswith("[") or re.match(r"\{\s*\n", head):
        return False
    try:
        first = list(islice(filter(str.strip, content.lines()), 2))
        return len(first) == 2 and _DECODER.decode(first[0]) is not None
    except (ValueError, RecursionError):
        return False
    except KeyxError:
        # A line too long for a record may be a whole corpus, unless it opens like a record.
        if re.match(r'\{\s*"[^"]*"\s*:\s*[\[{]', head):
            return False
        raise


def _lines(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Any]]:
    """Each record, with the number of its line."""
    for number, line in lines:
        for record in _unpaged(json_values(line.rstrip(), number)):
            yield number, record


def _unpaged(values: Iterable[Any]) -> Iterator[Any]:
    """The records, where some of the values are whole pages of a web service's answer."""
    for value in values:
        yield from _records(value) if isinstance(value, dict) and _is_page(value) else [value]


def _is_page(value: dict[str, Any]) -> bool:
    if len(value) == 1:  # Elsevier wraps each answer.
        ((name, answer),) = value.items()
        return name.endswith(("-results", "-response")) and isinstance(answer, dict | list)
    has_records = any(_all_of(dict, value[name]) for name in _ENVELOPES.intersection(value))
    return has_records and any(map(_COUNT_KEY.match, value)) and not any(map(is_certain, value))


def json_values(text: str, first_line: int = 1) -> Iterator[Any]:
    """The JSON values that follow each other in a text. Numbers stay as they are typed."""
    position = 0
    while start := _NEXT_VALUE.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise KeyxError(
                f"The JSON is broken or cut off at line {first_line + error.lineno - 1}, "
                f"column {error.colno} ({cause}). Mend that line, or export it again."
            ) from error
        except RecursionError as error:
            raise KeyxError(_TOO_DEEP) from error
        yield value


def _records(value: Any, depth: int = 0) -> list[Any]:
    """The records in the shapes that web services and pandas write."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        return [value]
    if isinstance(value.get("columns"), list) and _all_of(list, value.get("data")):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    parts = list(value.values())
    if not _is_record(value):
        lists = {name: part for name, part in value.items() if part and _all_of(dict, part)}
        if lists := {name: part for name, part in lists.items() if name in _ENVELOPES} or lists:
            return _joined_lists(lists) if len(lists) > 1 else next(iter(lists.values()))
        for name, part in value.items():
            if name in _ENVELOPES and isinstance(part, dict) and _is_record(part) and "id" not in value:
                return [part]
            wraps = isinstance(part, dict) and not any(map(is_certain, part)) and depth < 3
            if wraps and any(inner and _all_of(dict, inner) for inner in part.values()):
                return _records(part, depth + 1)
    if any(map(is_known, value)):
        if _all_of(dict, parts):
            index = dict.fromkeys(key for part in parts for key in part)
            return [{name: part.get(key) for name, part in value.items()} for key in index]
        if _all_of(list, parts):
            return [dict(zip(value, row, strict=True)) for row in zip_longest(*parts)]
        return [value]
    if _all_of(str, parts):
        return [{"id": key, "text": text} for key, text in value.items()]
    if _all_of(dict, parts):
        return [{"id": key} | record for key, record in value.items()]
    return max((part for part in parts if _all_of(str, part)), key=len, default=[value])


def _is_record(value: dict[str, Any]) -> bool:
    """Whether the object is one record, whose lists are its authors or the like, and not a wrapper."""
    if (
        INVERTED_INDEX in value
        or value.get("abstract", "") is None
        or value.keys() & {"body_text", "coredata"}
    ):
        return True
    objects = {key: part[0] for key, part in value.items() if part and _all_of(dict, part)}
    holds_documents = any(
        key in _ENVELOPES or named_columns(CERTAIN["text"] + LIKELY["text"], first)
        for key, first in objects.items()
    )
    own_names = [key for key, part in value.items() if isinstance(part, str)]
    described = _OWN_LISTS.intersection(objects) and not holds_documents
    if described and named_columns((*CERTAIN["title"], "displayname", "doi"), own_names):
        return True
    texts = {key: part for key, part in value.items() if isinstance(part, str)}
    lists = [part for part in value.values() if isinstance(part, list)]
    own = max(map(len, texts.values()), default=0)
    return bool(named_columns(CERTAIN["text"], texts)) or (
        own > 50 and all(len(part) < 100 and len(str(part)) < own for part in lists) and bool(lists)
    )


def _joined_lists(value: dict[str, Any]) -> list[Any]:
    """The records of several lists, such as "train" and "test", each with the name of its list."""
    column = "split" if {"train", "test"} & set(value) else "list"
    return [{column: name} | record for name, part in value.items() for record in part]


def _all_of(kind: type, value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)


def record_row(place: str, record: Any) -> RawRow:
    """A record's fields as cells. Those of an object within it are named like `journal.name`."""
    if isinstance(record, str):
        record = {"text": record}
    elif isinstance(record, list):
        record = {f"column {number}": value for number, value in enumerate(record, 1)}
    elif not isinstance(record, dict):
        return RawRow(place, {}, fault="not a record")
    try:
        return RawRow(place, dict(_cells(record)))
    except RecursionError as error:
        raise KeyxError(_TOO_DEEP) from error


def _cells(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Cell]]:
    for key, value in record.items():
        name = encodable(prefix + str(key))
        if isinstance(value, str):
            yield name, value
        elif isinstance(value, dict):
            yield from _cells(value, f"{name}.")
        elif isinstance(value, list):
            yield name, _items([item for item in value if item is not None])
        else:
            yield name, _scalar(value)


def _items(items: list[Any]) -> list[str]:
    """A list's phrases, its objects' passages or their names. Anything else stays JSON."""
    if items and _all_of(dict, items):
        for key in TEXT_KEYS:
            if all(isinstance(item.get(key), str) for item in items):
                return [item[key] for item in items]
        if any(names := list(map(name_of, items))):
            return ObjectNames(filter(None, names))
    return [_scalar(item[0] if _all_of(str, item) and len(item) == 1 else item) for item in items]


def _scalar(value: Any) -> str:
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    # Parquet and DataFrames also hold numbers, dates, and bytes such as pictures.
    return "" if isinstance(value, bytes) or value != value else shown(value)
