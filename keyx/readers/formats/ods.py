"""OpenDocument spreadsheets."""

from collections.abc import Iterable, Iterator

from keyx.readers import limits
from keyx.readers.file_content import FileContent
from keyx.readers.formats.grids import GridLine
from keyx.readers.formats.open_document import attribute, content_blocks, shown_text
from keyx.readers.formats.packages import opened_package
from keyx.readers.formats.sheets import ERROR_VALUE, Sheet, sheet_tables
from keyx.readers.formats.xml_trees import Element, elements, forget, name_of
from keyx.readers.raw_tables import RawTable

COLUMNS = 16_384
CELL_BYTES = 8  # What even an empty cell takes.


def read(content: FileContent) -> Iterator[RawTable]:
    return sheet_tables("ODS", sheets(content), content.options)


def sheets(content: FileContent) -> list[Sheet]:
    with opened_package(content, "ODS", limits.PARSED_BYTES) as package:
        return list(_sheets(content_blocks(package)))


def _sheets(blocks: Iterable[str]) -> Iterator[Sheet]:
    hidden_styles = set()
    lines: list[GridLine] = []
    rows = size = 0
    for element in elements(blocks, "table-properties", "table-row", "table"):
        if name_of(element) == "table-row":
            repeats = max(1, int(attribute(element, "number-rows-repeated", "1")))
            if cells := _cells(element):
                size += repeats * (CELL_BYTES * len(cells) + sum(map(len, cells)))
                limits.check_size(size, limits.PARSED_BYTES, "Its unpacked text")
                limits.check_documents(range(len(lines) + repeats - 1))
                doubt = ERROR_VALUE if any(map(_is_error, element)) else ""
                lines += (GridLine(f"row {rows + n + 1}", cells, doubt) for n in range(repeats))
            rows += repeats
            forget(element)
        elif name_of(element) == "table":
            yield Sheet(
                attribute(element, "name"), attribute(element, "style-name") not in hidden_styles, lines
            )
            lines, rows = [], 0
        elif attribute(element, "display") == "false":
            hidden_styles.add(attribute(element.getparent(), "name"))


def _cells(row: Element) -> list[str]:
    """The row's cells up to the last that is filled."""
    cells: list[str] = []
    width = 0
    for cell in row:
        repeats = max(1, int(attribute(cell, "number-columns-repeated", "1")))
        if text := _shown(cell):
            if width + repeats > COLUMNS:
                raise limits.too_many("columns", COLUMNS)
            cells += [""] * (width - len(cells)) + [text] * repeats
        width += repeats
    return cells


def _shown(cell: Element) -> str:
    """The cell as its author saw it, but with dates in ISO order."""
    if date := attribute(cell, "date-value"):
        return date.replace("T", " ").removesuffix(" 00:00:00")
    if _is_error(cell):
        return ""
    return (
        shown_text(cell).replace("\n\n", "\n") or attribute(cell, "string-value") or attribute(cell, "value")
    )


def _is_error(cell: Element) -> bool:
    return any(key.endswith("}value-type") and value == "error" for key, value in cell.items())
