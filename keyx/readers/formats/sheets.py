"""Choosing which of a workbook's sheets to read, and writing a cell's value as text."""

import datetime
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from keyx.readers.formats.grids import GridLine, grid_table
from keyx.readers.raw_tables import Cell, RawRow, RawTable
from keyx.readers.read_options import ReadOptions
from keyx.readers.stages.column_names import CERTAIN
from keyx.readers.stages.column_roles import find_column, named_columns
from keyx.support.spreadsheets import CONTINUED_COLUMN

ERROR_VALUE = "an error value such as #N/A, read as an empty cell"


@dataclass(frozen=True)
class Sheet:
    name: str
    visible: bool
    lines: Iterable[GridLine]


def sheet_tables(format: str, sheets: Iterable[Sheet], options: ReadOptions) -> Iterator[RawTable]:
    """Every visible sheet of documents. Those with a text or title column win over pages of notes."""
    tables, columns = [], {}
    for sheet in sheets:
        if not sheet.visible:
            tables.append(RawTable(format, [], sheet=sheet.name, skipped="The sheet is hidden."))
            continue
        table = grid_table(format, sheet.lines)
        rows = map(_with_long_texts_joined, table.rows)
        if first := list(islice(rows, 1)):
            tables.append(replace(table, rows=chain(first, rows), sheet=sheet.name))
            columns[sheet.name] = first[0].cells
    named = {name for name in columns if named_columns(CERTAIN["text"] + CERTAIN["title"], columns[name])}
    chosen = {
        name for name in columns if options.text_column and find_column(options.text_column, columns[name])
    }
    wanted = chosen if chosen and not options.keep_sheets else chosen | (named or set(columns))
    for table in tables:
        if table.sheet in wanted:
            yield table if len(wanted) > 1 else replace(table, sheet="")
        else:
            reason = "Unlike another sheet, it has no column named as text or title (--text-column)."
            yield replace(table, skipped=table.skipped or reason)


def _with_long_texts_joined(row: RawRow) -> RawRow:
    """The row with each text in one cell again, where keyx had to write it over several columns."""
    cells: dict[str, Cell] = {}
    for column, cell in row.cells.items():
        if (continued := CONTINUED_COLUMN.fullmatch(column)) and continued[1] in cells:
            cells[continued[1]] = f"{cells[continued[1]]}{cell}"
        else:
            cells[column] = cell
    return row if len(cells) == len(row.cells) else replace(row, cells=cells)


def shown(value: object, number_format: str = "") -> str:
    """A value as its author saw it: 7 and not 7.0, 007 where the format says so, and dates in ISO order."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, int | float):
        if digits := re.fullmatch(r"(0+)(?:\.(0+))?", number_format):
            places = len(digits[2] or "")
            if round(value, places) == value:
                return f"{value:0{len(digits[0])}.{places}f}"
        return str(int(value)) if isinstance(value, int) or value.is_integer() else f"{value:.15g}"
    return str(value)
