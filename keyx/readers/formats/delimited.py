"""CSV and TSV, including the exports of Scopus, PubMed and Zotero."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent
from keyx.readers.formats.grids import HEADER_WITHIN, SAMPLE_ROWS, GridLine, filled, grid_table, named_header
from keyx.readers.raw_tables import RawTable
from keyx.readers.stages.column_names import is_known
from keyx.support.spreadsheets import unguarded

DELIMITERS = "\t,;|"
SAMPLE_CHARACTERS = 200_000
ONE_COLUMN = "\x1f"
STRAY_QUOTES = "stray quotation marks"
LONGEST_MENDED = 100_000


def read(content: FileContent) -> Iterator[RawTable]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))
    delimiter = _delimiter(content.head(SAMPLE_CHARACTERS))
    if content.may_hold_too_many():
        with suppress(csv.Error):  # A row with every cell filled has a text, whichever column that is in.
            rows = islice(csv.reader(content.lines(), delimiter=delimiter), HEADER_WITHIN, None)
            limits.check_documents(cells for cells in rows if cells and all(cells))
    lines = grid_lines(content.lines(), delimiter)
    yield grid_table("TSV" if delimiter == "\t" else "CSV", lines, delimiter)


def _delimiter(head: str) -> str:
    """The delimiter that gives a familiar header, or else rows of one width. Prose misleads csv.Sniffer."""
    if declared := re.match(r'"?sep=([\t,;|])', head):
        return declared[1]

    def merit(delimiter: str) -> tuple[int, float]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(head), delimiter=delimiter)
            rows.extend(islice(filter(filled, reader), SAMPLE_ROWS))
        if not rows:
            return 0, 0
        width, count = Counter(map(len, rows)).most_common(1)[0]
        header = named_header(rows)
        known = 0 if header is None else sum(map(is_known, rows[header]))
        if delimiter == ONE_COLUMN:
            return known, 0.6
        if header is not None:
            return (known, 1 + count / len(rows)) if len(rows[header]) > 1 else (0, 0)
        # In running text a space follows each comma; in a table it seldom does.
        spaced = all(cell.startswith(" ") for cells in rows for cell in cells[1:])
        return 0, 0 if width == 1 or spaced else count / len(rows)

    return max([*DELIMITERS, ONE_COLUMN], key=merit)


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
        beyond = f" within the limit of {limits.DOCUMENT_CHARACTERS:,} characters" * ("field limit" in error)
        raise KeyxError(
            f"A quotation mark in the row at line {number} is not closed{beyond}, or the file is cut off. "
            "Mend that row, or export the file again."
        )
    raise KeyxError(
        f"The row at line {number} has stray quotation marks, so it is unclear where its cells end. "
        'Mend that row: within a quoted cell, write each " twice.'
    )


def _fitting(line: str, delimiter: str, widths: Counter[int]) -> list[str]:
    """The line's cells by the reading of its quotes that makes it as wide as the rows before. None may."""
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
