"""Excel workbooks."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from keyx.readers import limits
from keyx.readers.file_content import FileContent, parsing
from keyx.readers.formats.grids import GridLine
from keyx.readers.formats.packages import office_file
from keyx.readers.formats.sheets import ERROR_VALUE, Sheet, sheet_tables, shown
from keyx.readers.raw_tables import RawTable
from keyx.support.spreadsheets import XLSX_CELL_CHARACTERS

# Excel escapes what XML cannot hold, and an underscore that would look like an escape. openpyxl may have
# undone that already, so any other _x0041_ is the user's own text.
_ESCAPE = re.compile(r"_x(?:00[01][0-9A-F]|005F|D[89A-F][0-9A-F]{2})_", re.IGNORECASE)

# openpyxl warns of styles and extensions that it would lose on saving, which keyx never does.
warnings.filterwarnings("ignore", module=r"openpyxl\.(reader|styles|worksheet)\.")


def read(content: FileContent) -> Iterator[RawTable]:
    return sheet_tables("XLSX", sheets(content), content.options)


def sheets(content: FileContent) -> list[Sheet]:
    file = office_file(content, "XLSX", limits.PARSED_BYTES)
    with parsing("XLSX"):
        workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    return [Sheet(one.title, one.sheet_state == "visible", _lines(one)) for one in workbook.worksheets]


def _lines(sheet: Any) -> Iterator[GridLine]:
    with parsing("XLSX"):
        sheet.reset_dimensions()  # Many programs state the sheet's extent wrongly.
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = [_shown(cell) for cell in row]
            doubt = ""
            if any(cell.data_type == "e" for cell in row):
                doubt = ERROR_VALUE
            elif any(len(cell) == XLSX_CELL_CHARACTERS for cell in cells):
                doubt = f"a cell that Excel may have cut off at {XLSX_CELL_CHARACTERS:,} characters"
            yield GridLine(f"row {number}", cells, doubt)


def _shown(cell: Any) -> str:
    if cell.value is None or cell.data_type == "e":
        return ""
    if isinstance(cell.value, str):
        return _ESCAPE.sub(lambda found: unescape(found[0]), cell.value)
    return shown(cell.value, cell.number_format or "")
