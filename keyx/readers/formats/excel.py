"""Excel workbooks: XLSX, and the XLS of Excel 97-2003, which Web of Science still exports."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent, parsing
from keyx.readers.formats.grids import GridLine
from keyx.readers.formats.packages import office_file
from keyx.readers.formats.sheets import ERROR_VALUE, Sheet, shown
from keyx.support.spreadsheets import XLSX_CELL_CHARACTERS

# Excel escapes what XML cannot hold, and an underscore that would look like an escape. openpyxl may have
# undone that already, so any other _x0041_ is the user's own text.
_ESCAPE = re.compile(r"_x(?:00[01][0-9A-F]|005F|D[89A-F][0-9A-F]{2})_", re.IGNORECASE)

# openpyxl warns of styles and extensions that it would lose on saving, which keyx never does.
warnings.filterwarnings("ignore", module=r"openpyxl\.(reader|styles|worksheet)\.")


def xlsx_sheets(content: FileContent) -> list[Sheet]:
    import openpyxl

    file = office_file(content, "XLSX", limits.PARSED_BYTES)
    with parsing("XLSX"):
        workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    return [Sheet(one.title, one.sheet_state == "visible", _xlsx_lines(one)) for one in workbook.worksheets]


def _xlsx_lines(sheet: Any) -> Iterator[GridLine]:
    with parsing("XLSX"):
        sheet.reset_dimensions()  # Many programs state the sheet's extent wrongly.
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = [_xlsx_cell(cell) for cell in row]
            doubt = ""
            if any(cell.data_type == "e" for cell in row):
                doubt = ERROR_VALUE
            elif any(len(cell) == XLSX_CELL_CHARACTERS for cell in cells):
                doubt = f"a cell that Excel may have cut off at {XLSX_CELL_CHARACTERS:,} characters"
            yield GridLine(f"row {number}", cells, doubt)


def _xlsx_cell(cell: Any) -> str:
    if cell.value is None or cell.data_type == "e":
        return ""
    if isinstance(cell.value, str):
        return _ESCAPE.sub(lambda found: chr(int(found[0][2:-1], 16)), cell.value)
    return shown(cell.value, cell.number_format or "")


def xls_sheets(content: FileContent) -> list[Sheet]:
    import xlrd

    limits.check_size(content.size, limits.PARSED_BYTES, "As XLS, its size")
    data = content.rewound().read()
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:  # It raises all manner of errors.
        raise KeyxError("It is damaged, or has a password. Save it as XLSX without one.") from error
    return [Sheet(sheet.name, not sheet.visibility, _xls_lines(sheet)) for sheet in book.sheets()]


def _xls_lines(sheet: Any) -> Iterator[GridLine]:
    import xlrd

    with parsing("XLS"):
        for number, row in enumerate(sheet.get_rows(), 1):
            doubt = ERROR_VALUE if any(cell.ctype == xlrd.XL_CELL_ERROR for cell in row) else ""
            yield GridLine(f"row {number}", [_xls_cell(cell, sheet.book) for cell in row], doubt)


def _xls_cell(cell: Any, book: Any) -> str:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_900_000:  # The year 9839.
        moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
        return shown(moment if cell.value >= 1 else moment.time())
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return shown(cell.value, getattr(number_format, "format_str", None) or "")
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return shown(bool(cell.value))
    return "" if cell.ctype == xlrd.XL_CELL_ERROR else shown(cell.value)
