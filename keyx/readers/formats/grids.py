"""From the cells of a CSV file or a sheet to named rows: title rows, the header and ragged rows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from keyx.errors import KeyxError
from keyx.readers.raw_tables import RawRow, RawTable
from keyx.readers.stages.column_names import is_certain, is_header_line, is_known, plain
from keyx.support.strings import unused_name
from keyx.support.wording import counted

HEADER_WITHIN = 30
LONGEST_NAME = 300
SAMPLE_ROWS = 100
_DIGITS = re.compile(r"\d+")
_NO_NAME = re.compile(r"\d|^(?:n\W?[ad]\W?|nan|none|null|unknown|\W+)$", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?\d[\d.,/:T -]*(?:[AP]M.{0,10}|Z)?")


@dataclass(frozen=True, slots=True)
class GridLine:
    """A row before its cells have names."""

    place: str
    cells: list[str]
    doubt: str = ""


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def named_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The row that names the columns, if some of the names are familiar."""
    best, most = None, (0, False)
    for index, cells in enumerate(rows[:HEADER_WITHIN]):
        known = sum(2 if is_certain(cell) else 1 for cell in cells if is_known(cell))
        # "Title:, Reading list" describes the file; a later row with more names heads the table.
        merit = (known, filled(cells) > 1)
        if known and merit > most and not any(map(_is_prose, cells)):
            best, most = index, merit
        if filled(cells) > 1 and any(map(_is_prose, cells)):
            break
    familiarity, above = most[0], rows[: best or 0]
    if best and familiarity < 3 and any(filled(cells) >= filled(rows[best]) for cells in above):
        is_below_titles = len(above) < 3 and all(filled(cells) == 1 for cells in above)
        return best if is_below_titles and familiarity > 1 else None
    return best


def _is_prose(cell: str) -> bool:
    cell = cell.strip()
    return "?" not in cell and (len(cell) > 120 or (cell.endswith((".", "!", "。")) and len(cell) > 30))


def _header_or_first_row(rows: Sequence[Sequence[str]]) -> tuple[int, bool]:
    """Where the table starts, and whether that row is a header."""
    if (index := named_header(rows)) is not None:
        return index, True
    usual = Counter(map(filled, rows)).most_common(1)[0][0]
    index = next(index for index, cells in enumerate(rows) if filled(cells) >= min(usual, 2))
    cells = [cell.strip() for cell in rows[index] if cell.strip()]
    if len(cells) == 1:
        return index, len(rows) > 1 and (
            cells[0].endswith(("?", ":")) or _is_label(cells[0], rows[index + 1 :])
        )
    return index, _differs_from_columns(rows[index], rows[index + 1 :])


def _differs_from_columns(first: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a row of unfamiliar cells is a header: it is unless it looks like the rows below it."""
    columns = [
        (cell.strip(), values)
        for place, cell in enumerate(first)
        if (values := [row[place].strip() for row in below if row[place : place + 1] and row[place].strip()])
        and cell.strip()
    ]
    if max(map(len, first)) > LONGEST_NAME:
        return False
    if any(not _NO_NAME.search(cell) and all(map(_NUMBER.fullmatch, values)) for cell, values in columns):
        return True
    if any(
        _DIGITS.sub("0", cell) in {_DIGITS.sub("0", value) for value in values} for cell, values in columns
    ):
        return False
    return not any(map(_is_prose, first)) and not any(
        len(cell.split()) > 6 and "?" not in cell and 2 * len(cell) * len(values) > sum(map(len, values))
        for cell, values in columns
    )


def _is_label(cell: str, below: Sequence[Sequence[str]]) -> bool:
    length = sum(len(cell) for cells in below for cell in cells) / max(1, len(below))
    return not cell.endswith(".") and len(cell.split()) <= 4 and len(cell) < length / 2


def grid_table(format: str, lines: Iterable[GridLine], delimiter: str = "") -> RawTable:
    """The table in these lines. With a `delimiter`, extra cells are parts of the last that lacked quotes."""
    lines = (line for line in lines if any(map(str.strip, line.cells)))
    sample = list(islice(lines, SAMPLE_ROWS))
    if not sample:
        return RawTable(format, [])
    _check_split(sample[0].cells)
    top = [line.cells for line in sample]
    _check_not_turned(top)
    start, described = _survey_header(top)
    start, has_header = (start, True) if described else _header_or_first_row(top)
    header = sample[start].cells if has_header else [""] * len(sample[start].cells)
    body = sample[start + has_header + described :]
    if delimiter and _has_row_names(header, body):
        header = ["", *header]
    notes = [f"Left out {counted(start, 'row')} above the table."] if start else []
    if described:
        notes.append(f"Left out {counted(described, 'row')} in which the survey describes its questions.")
    if not has_header:
        notes.append("It has no header row, so the columns are numbered.")
    elif not described and not any(map(is_known, header)):
        notes.append(f"Took {sample[start].place} for the header.")
    return RawTable(format, named_rows(header, chain(body, lines), delimiter), notes=notes)


def _survey_header(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """The place of the first row below any title, and how many rows then describe a survey's questions."""
    start = next((index for index, cells in enumerate(rows[:HEADER_WITHIN]) if filled(cells) > 1), 0)
    return start, describing_rows(rows[start], rows[start + 1 : start + 1 + DESCRIBED_WITHIN])


def _check_split(cells: Sequence[str]) -> None:
    """Refuses a header that stands in one cell, as when Excel expected another separator."""
    if filled(cells) == 1 and any(is_header_line(cells[0], mark) for mark in ",;"):
        raise KeyxError(
            "All its columns stand in one cell, as when Excel opens a CSV file with the wrong separator. "
            "Give keyx the original file, or use Excel's Text to Columns."
        )


def _check_not_turned(rows: Sequence[Sequence[str]]) -> None:
    """Refuses a table in which each row is a field of a record, as Embase can export it."""
    if {"TITLE", "AUTHOR NAMES"} <= {cells[0] for cells in rows}:
        raise KeyxError("It has a row for each field. Export it as RIS, or as CSV with fields by column.")


def _has_row_names(header: Sequence[str], body: Sequence[GridLine]) -> bool:
    """Whether each row starts with its number, under no heading, as R writes it."""
    return len(body) > 1 and all(
        len(line.cells) == len(header) + 1 and line.cells[0] == str(number) != header[0] and line.cells[-1]
        for number, line in enumerate(body, 1)
    ) and not is_known(header[0])  # fmt: skip


def named_rows(header: Sequence[str], lines: Iterable[GridLine], delimiter: str) -> Iterator[RawRow]:
    """The lines with the header's names on their cells."""
    names: dict[str, bool] = {}
    for number, cell in enumerate(header, 1):
        names[unused_name(" ".join(cell.split()) or f"column {number}", names)] = bool(cell.strip())
    width = len(names)
    for line in lines:
        cells, doubt = line.cells, line.doubt
        if cells == header:
            yield RawRow(line.place, {}, fault="the header again")
            continue
        if delimiter and any(map(str.strip, cells[width:])):
            cells = [*cells[: width - 1], delimiter.join(cells[width - 1 :]).rstrip(delimiter)]
            doubt = "more cells than the header has; the extra ones were joined to the last column"
        elif delimiter and len(cells) < width and any(list(names.values())[len(cells) :]):
            doubt = doubt or "fewer cells than the header has"
        named = {
            name: cell
            for (name, headed), cell in zip(names.items(), chain(cells, [""] * width), strict=False)
            if headed or cell.strip()
        }
        named |= {f"column {n}": cell for n, cell in enumerate(cells[width:], width + 1) if cell.strip()}
        yield RawRow(line.place, named, doubt=doubt)


DESCRIBED_WITHIN = 3
_IMPORT_ID = re.compile(r"""\{\s*["']*ImportId""")
_QUESTION = re.compile(r"Q(?:ID)?\d")
# In an answer's row, each of these holds a date, a number or an id that starts with R_.
_FILLED_BY_QUALTRICS = {"startdate", "enddate", "recordeddate", "responseid", "progress", "durationinseconds"}


def describing_rows(header: Sequence[str], below: Sequence[Sequence[str]]) -> int:
    """How many rows below a survey's header describe its questions. Qualtrics has two in CSV, one in XLSX."""
    for count, cells in enumerate(below[:DESCRIBED_WITHIN], 1):
        if any(map(_IMPORT_ID.match, cells)):
            return count
    return int(bool(below) and _describes(dict(zip(map(str.strip, header), below[0], strict=False))))


def _describes(cells: dict[str, str]) -> bool:
    if cells.get("V1") == "ResponseID" or "Open-Ended Response" in cells.values():
        return True
    own = {name: cell for name, cell in cells.items() if plain(name) in _FILLED_BY_QUALTRICS and cell.strip()}
    if any(plain(name) == plain(cell) for name, cell in own.items()):
        return True
    if own:  # Their descriptions are in the survey's language.
        return {"StartDate", "EndDate"} <= {*own} and not re.search(r"\d|R_", " ".join(own.values()))
    questions = [cell for name, cell in cells.items() if _QUESTION.match(name)]
    return len(questions) > 1 and 2 * sum("?" in cell for cell in questions) > len(questions)
