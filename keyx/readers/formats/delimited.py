"""CSV and TSV, including the exports of Scopus, PubMed and Zotero."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent
from keyx.readers.formats.grids import HEADER_WITHIN, GridLine, grid_table, named_header
from keyx.readers.raw_tables import RawTable
from keyx.readers.stages.column_names import is_known
from keyx.support.delimiters import ONE_COLUMN, Rows, guess_delimiter
from keyx.support.spreadsheets import unguarded

SAMPLE_CHARACTERS = 200_000
STRAY_QUOTES = "stray quotation marks"
LONGEST_MENDED = 100_000


def read(content: FileContent) -> Iterator[RawTable]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))
    delimiter = guess_delimiter(content.head(SAMPLE_CHARACTERS), _familiar_names)
    if content.may_hold_too_many():
        with suppress(csv.Error):  # A row with every cell filled has a text, whichever column that is in.
            rows = islice(csv.reader(content.lines(), delimiter=delimiter), HEADER_WITHIN, None)
            limits.check_documents(cells for cells in rows if cells and all(cells))
    lines = grid_lines(content.lines(), delimiter)
    yield grid_table("TSV" if delimiter == "\t" else "CSV", lines, delimiter)


def _familiar_names(rows: Rows) -> list[bool]:
    header = named_header(rows)
    return [] if header is None else list(map(is_known, rows[header]))


def grid_lines(source: Iterable[str], delimiter: str) -> Iterator[GridLine]:
    """The rows of the file. One whose quotes break the rules is read again, by itself."""
    numbered = enumerate(source, 1)
    widths: Counter[int] = Counter()
    taken: list[tuple[int, str]] = []
    again: deque[tuple[int, str]] = deque()

    def lines() -> Iterator[str]:
        while line := again.popleft() if again else next(numbered, None):
            taken.append(line)
            yield line[1]

    reader = csv.reader(lines(), delimiter=delimiter, strict=True)
    while True:
        taken.clear()
        doubt = ""
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells, doubt = _with_stray_quotes(taken, delimiter, str(error), widths)
            again.extendleft(reversed(taken[1:]))
            reader = csv.reader(lines(), delimiter=delimiter, strict=True)
        if not cells:
            continue
        if len(taken) == 1 and any(cell.startswith(' "') for cell in cells):
            cells = next(csv.reader([taken[0][1]], delimiter=delimiter, skipinitialspace=True))
        # In "a 5", wide screen", the quote before the comma passes for the cell's end.
        split = len(cells) not in widths and len(taken) == 1 and any(cell.endswith('"') for cell in cells)
        if (
            split
            and max(widths, default=1) > 1
            and (mended := _fitting(taken[0][1].rstrip("\n"), delimiter, widths))
        ):
            cells, doubt = mended, STRAY_QUOTES
        widths[len(cells)] += 1
        if not (taken[0][0] == 1 and cells[0].startswith("sep=")):
            yield GridLine(f"line {taken[0][0]}", [unguarded(cell) for cell in cells], doubt)


def _with_stray_quotes(
    taken: list[tuple[int, str]], delimiter: str, error: str, widths: Counter[int]
) -> tuple[list[str], str]:
    """The cells of a line whose quotes break the rules, as long as it is clear where each one ends."""
    number, line = taken[0][0], taken[0][1].rstrip("\n")
    if "field limit" in error and len(line) > limits.DOCUMENT_CHARACTERS:
        raise limits.too_long(f"The row at line {number}")
    # Most programs that write tabs do not quote.
    if delimiter == "\t" and "field limit" not in error and '"\t"' not in line:
        return line.split("\t"), ""
    ran_on = len(taken) > 1 or "end of data" in error
    if delimiter == ONE_COLUMN and not ran_on:
        return [line], ""
    if (line.endswith('""') or not ran_on) and (cells := _fitting(line, delimiter, widths)):
        return cells, STRAY_QUOTES
    if ran_on:
        limit = (
            f" within the limit of {limits.DOCUMENT_CHARACTERS:,} characters"
            if "field limit" in error
            else ""
        )
        raise KeyxError(
            f"A quotation mark in the row at line {number} is not closed{limit}, or the file is cut off. "
            "Mend that row, or export the file again."
        )
    raise KeyxError(
        f"The row at line {number} has stray quotation marks, so it is unclear where its cells end. "
        'Mend that row: within a quoted cell, write each " twice.'
    )


def _fitting(line: str, delimiter: str, widths: Counter[int]) -> list[str]:
    """The line's cells, with its quotes read so that it is as wide as earlier rows. Empty if it cannot be."""
    if len(line) > LONGEST_MENDED:
        return []
    # A quote closes a cell only before a delimiter or the line's end. Two there are an escape, or are not.
    readings = [
        _split(line, re.compile(rf'"({inside})" *(?=[{delimiter}](?! )|$)|([^{delimiter}]*)'))
        for inside in (r'.*?[^"\\](?:""|\\")*|(?:"")*', ".*?")
    ]
    if max(widths, default=1) == 1 and delimiter != ONE_COLUMN:  # This is the header, or the first row.
        return readings[0]
    best = max(readings, key=lambda cells: (widths[len(cells)], -"".join(cells).count('"')))
    return best if widths[len(best)] and (len(best) > 1 or delimiter == ONE_COLUMN) else []


def _split(line: str, cell: re.Pattern[str]) -> list[str]:
    cells, position = [], 0
    while position <= len(line) and (found := cell.match(line, position)):
        cells.append(found[2] if found[1] is None else re.sub(r'["\\]"', '"', found[1]))
        position = found.end() + 1
    return cells
