"""Tables for spreadsheets, in which text stays text and numbers stay numbers."""

import csv
import io
import json
import math
import numbers
import re
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from typing import TextIO

from keyx.errors import KeyxError
from keyx.support.strings import xml_text

XLSX_ROWS = 1_048_576
XLSX_CELL_CHARACTERS = 32_767
CONTINUED_COLUMN = re.compile(r"(.+) \(continued \d+\)")
_PART_CHARACTERS = 32_000  # Excel counts an emoji twice, so a cell has room to spare.
_SEPARATOR = re.compile("[;；|•·]")
_ROWS_MEASURED = 200
_WIDEST = 70  # characters

# Apostrophes already in front count too, so that `unguarded` can tell ours from the user's.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel would show _x0041_ as A.

Value = str | int | float | None


def guarded(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def unguarded(cell: str) -> str:
    """The inverse of `guarded`."""
    return cell[1:] if cell.startswith("'") and guarded(cell[1:]) == cell else cell


def write_csv(stream: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write row by row. None and NaN are empty cells; a list is joined with semicolons."""
    line = io.StringIO()
    # With this ending the writer quotes both kinds of line break; the stream then gets its own ending.
    writer = csv.writer(line, lineterminator="\r\n")
    for row in chain([header], rows):
        writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in map(_cell, row))
        stream.write(line.getvalue()[:-2] + "\n")
        line.seek(0)
        line.truncate()


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A CSV file to download, with the byte-order mark by which Excel knows UTF-8."""
    stream = io.StringIO()
    write_csv(stream, header, rows)
    return stream.getvalue().encode("utf-8-sig", errors="replace")


def xlsx_bytes(header: Sequence[str], rows: Iterable[Sequence[object]], sheet: str = "keyx") -> bytes:
    """A workbook of one sheet. A text that is too long for a cell goes on in further columns."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    table = _with_long_texts_split([list(map(_cell, row)) for row in chain([header], rows)])
    if len(table) > XLSX_ROWS:
        raise KeyxError(f"A sheet holds {XLSX_ROWS:,} rows and this table has more. Export it as CSV.")
    workbook = Workbook(write_only=True)
    worksheet = workbook.create_sheet(sheet)
    worksheet.freeze_panes = "A2"
    for place, column in enumerate(zip_longest(*table[:_ROWS_MEASURED]), 1):
        longest = max(len(cell) if isinstance(cell, str) else 0 for cell in column)
        worksheet.column_dimensions[get_column_letter(place)].width = min(max(longest + 2, 10), _WIDEST)

    def typed(value: object) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(worksheet, _LIKE_AN_ESCAPE.sub("_x005F_", xml_text(value)))
        cell.data_type = "s"
        if _FORMULA.match(value):
            cell.quotePrefix = True  # It stays text when someone edits the cell, too.
        return cell

    for row in table:
        worksheet.append([typed(value) for value in row])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _with_long_texts_split(table: list[list[Value]]) -> list[list[Value]]:
    """The table with columns at its right, such as "text (continued 2)", for the rest of each long text."""
    header, width = table[0], max(map(len, table))
    header += [None] * (width - len(header))
    places: dict[tuple[int, int], int] = {}
    for row in table[1:]:
        for column, text in enumerate(list(row)):
            if not isinstance(text, str) or len(text) <= _PART_CHARACTERS:
                continue
            row[column] = text[:_PART_CHARACTERS]
            for part, start in enumerate(range(_PART_CHARACTERS, len(text), _PART_CHARACTERS), 2):
                if (place := places.setdefault((column, part), len(header))) == len(header):
                    header.append(f"{header[column]} (continued {part})")
                row += [None] * (place + 1 - len(row))
                row[place] = text[start : start + _PART_CHARACTERS]
    return table


def list_cell(items: Sequence[str]) -> str:
    """The items in one cell that reads back as the same list.

    They stand between semicolons, or in JSON if one holds a separator. A lone one with a comma ends in
    a semicolon.
    """
    if any(map(_SEPARATOR.search, items)):
        return json.dumps(list(items), ensure_ascii=False)
    return f"{items[0]};" if len(items) == 1 and "," in items[0] else "; ".join(items)


def _cell(value: object) -> Value:
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else None
    return list_cell(list(map(str, value))) if isinstance(value, list | tuple) else str(value)
