"""Excel 97-2003 workbooks, which Web of Science still exports."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent, parsing
from keyx.readers.formats.grids import GridLine
from keyx.readers.formats.sheets import ERROR_VALUE, Sheet, sheet_tables, shown
from keyx.readers.raw_tables import RawTable


def read(content: FileContent) -> Iterator[RawTable]:
    return sheet_tables("XLS", sheets(content), content.options)


def sheets(content: FileContent) -> list[Sheet]:
    limits.check_size(content.size, limits.PARSED_BYTES, "As XLS, its size")
    data = content.rewound().read()
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:  # It raises all manner of errors.
        raise KeyxError("It is damaged, or has a password. Save it as XLSX without one.") from error
    return [Sheet(sheet.name, not sheet.visibility, _lines(sheet)) for sheet in book.sheets()]


def _lines(sheet: Any) -> Iterator[GridLine]:
    with parsing("XLS"):
        for number, row in enumerate(sheet.get_rows(), 1):
            doubt = ERROR_VALUE if any(cell.ctype == xlrd.XL_CELL_ERROR for cell in row) else ""
            yield GridLine(f"row {number}", [_shown(cell, sheet.book) for cell in row], doubt)


def _shown(cell: Any, book: Any) -> str:
    if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_900_000:  # The year 9839.
        moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
        return shown(moment if cell.value >= 1 else moment.time())
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return shown(cell.value, getattr(number_format, "format_str", None) or "")
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return shown(bool(cell.value))
    return "" if cell.ctype == xlrd.XL_CELL_ERROR else shown(cell.value)
