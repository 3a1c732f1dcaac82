"""Records of two-letter tags: RIS, and Web of Science's plain text and tab-delimited exports."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import product
from string import ascii_uppercase, digits

import rispy

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent
from keyx.readers.formats.grids import GridLine, named_rows
from keyx.readers.raw_tables import Cell, RawRow, RawTable, export_table
from keyx.readers.stages.gold_keyphrases import at_semicolons
from keyx.readers.stages.known_exports import WEB_OF_SCIENCE_ROLES

TAGS = ["".join(tag) for tag in product(ascii_uppercase, ascii_uppercase + digits)]


def tagged_records(
    lines: Iterable[str], dialect: type[rispy.RisParser], running_text: Container[str]
) -> Iterator[tuple[str, dict[str, Cell]]]:
    """Each record with its place. The lines of a tag are a list, or joined if it holds `running_text`."""
    parser = dialect(
        mapping={tag: tag for tag in TAGS},
        list_tags=dict.fromkeys(TAGS),
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )
    for number, record in _record_lines(lines, parser):
        cells: dict[str, Cell] = {}
        for tag, values in parser.parse_lines(iter(record))[0].items():
            cells[tag] = " ".join(values) if tag in running_text and isinstance(values, list) else values
        yield f"line {number}", cells


def _record_lines(lines: Iterable[str], parser: rispy.RisParser) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line number and its lines. rispy would hold all, and drop one that is cut off."""
    record: list[str] = []
    start = length = 0
    for number, line in enumerate(lines, 1):
        tag = parser.parse_line(line)[0] if line.strip() else ""
        if tag == parser.START_TAG:
            if record:
                yield start, [*record, f"{parser.END_TAG}  - "]
            record, start, length = [line], number, 0
        elif record and tag != "":
            record.append(line)
            if (length := length + len(line)) > 2 * limits.DOCUMENT_CHARACTERS:
                raise limits.too_long(f"The record at line {start}")
            if tag == parser.END_TAG:
                yield start, record
                record = []
        elif tag in ("TI", "T1", "AB"):
            raise KeyxError(
                f"The record around line {number} does not start with {parser.START_TAG}. Export it again."
            )
    if record:
        raise KeyxError(
            f"The record at line {start} has no end (ER), so the file is cut off. Export it again."
        )


_RIS_ROLES = {"id": "ID", "title": "TI", "text": "AB", "gold": "KW"}
# Older tags, and those of a chapter's and a book's title.
_RIS_OTHER_TAGS = {"TI": ("T1", "CT", "BT"), "AB": ("N2",)}
# Some publishers leave out a space. Where a file does not, "UK - based" is a wrapped line and no tag.
_RIS_TAG = re.compile(r"^([A-Z][A-Z0-9])[ \xa0]{2}[-–][ \xa0]?|^(ER)[\s-]*$")
_RIS_LOOSE_TAG = re.compile(r"^([A-Z][A-Z0-9])[ \xa0]{1,2}[-–](?: |$)|^(ER)[\s-]*$")


def read_ris(content: FileContent) -> Iterator[RawTable]:
    yield export_table("RIS", _ris_rows(content), _RIS_ROLES)


def _ris_rows(content: FileContent) -> Iterator[RawRow]:
    spelling = _RIS_TAG if re.search(r"^TY\s\s", content.head(), re.MULTILINE) else _RIS_LOOSE_TAG
    lines = (spelling.sub(r"\1\2  - ", line) for line in content.lines())
    for place, cells in tagged_records(lines, rispy.RisParser, {"TI", "T1", "CT", "BT", "AB", "N2"}):
        for tag, others in _RIS_OTHER_TAGS.items():
            if not cells.get(tag) and (other := next(filter(cells.get, others), None)):
                cells[tag] = cells.pop(other)
        if keywords := cells.get("KW"):
            several = len(keywords) > 1
            cells["KW"] = (
                [part for line in keywords for part in at_semicolons(line)] if several else keywords[0]
            )
        yield RawRow(place, cells)


_WEB_OF_SCIENCE_PROSE = {"TI", "AB", "DE", "ID", "SO", "FU", "FX", "WC", "SC", "CT"}


def read_web_of_science(content: FileContent) -> Iterator[RawTable]:
    if "\t" in content.head().lstrip().partition("\n")[0]:
        yield export_table("Web of Science tab-delimited", _tab_rows(content.lines()), WEB_OF_SCIENCE_ROLES)
    else:
        yield export_table("Web of Science plain text", _plain_rows(content.lines()), WEB_OF_SCIENCE_ROLES)


def _tab_rows(lines: Iterable[str]) -> Iterator[RawRow]:
    split = (GridLine(f"line {n}", _tab_cells(line)) for n, line in enumerate(lines, 1) if line.strip())
    for header in split:
        for row in named_rows(header.cells, split, "\t"):
            yield RawRow(row.place, _with_keyword_list(dict(row.cells)), row.fault, row.doubt)


def _tab_cells(line: str) -> list[str]:
    """The line's cells. Quotation marks belong to the text, unless Excel has quoted a whole cell."""
    cells = line.rstrip("\n").split("\t")
    for index, cell in enumerate(cells):
        if len(cell) > 2 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', ""):
            cells[index] = cell[1:-1].replace('""', '"')
    return cells


def _plain_rows(lines: Iterable[str]) -> Iterator[RawRow]:
    for place, cells in tagged_records(lines, rispy.WokParser, _WEB_OF_SCIENCE_PROSE):
        yield RawRow(place, _with_keyword_list(cells))


def _with_keyword_list(cells: dict[str, Cell]) -> dict[str, Cell]:
    if isinstance(keywords := cells.get("DE"), str):
        cells["DE"] = [keyword.strip() for keyword in at_semicolons(keywords)]
    return cells
