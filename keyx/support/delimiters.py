"""Which character separates the cells of a table in a text file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

ONE_COLUMN = "\x1f"  # No text holds it, so it splits nothing.
_DELIMITERS = "\t,;|"  # The earlier wins a tie.
_SAMPLE_ROWS = 100
_WORDS_IN_A_TERM = 4
_USUAL_SHARE = 0.6  # of the rows, which a delimiter must split alike

Rows = Sequence[Sequence[str]]


def guess_delimiter(head: str, familiar_names: Callable[[Rows], Sequence[bool]]) -> str:
    """The delimiter that gives a familiar header, or else rows of one width. Prose misleads csv.Sniffer.

    `familiar_names` finds the header among rows, and says which of its cells are expected names. Without a
    header it gives nothing.
    """
    if declared := re.match(r'"?sep=([\t,;|])', head):
        return declared[1]

    def merit(delimiter: str) -> tuple[int, float]:
        if not (rows := _first_rows(head, delimiter)):
            return 0, 0
        header = familiar_names(rows)
        if delimiter == ONE_COLUMN:
            return sum(header), _USUAL_SHARE
        width, count = Counter(map(len, rows)).most_common(1)[0]
        if header:
            return (sum(header), 1 + count / len(rows)) if len(header) > 1 else (0, 0)
        # In running text a space follows each comma; in a table it seldom does.
        spaced = all(cell.startswith(" ") for cells in rows for cell in cells[1:])
        split = sum(len(cells) > 1 for cells in rows) / len(rows)
        if _holds_terms(rows) and (split == 1 or (len(rows[0]) > 1 and not spaced)):
            return 0, _USUAL_SHARE + (1 - _USUAL_SHARE) * split  # A row of terms may lack its last cells.
        return 0, 0 if width == 1 or spaced else count / len(rows)

    return max([*_DELIMITERS, ONE_COLUMN], key=merit)


def _first_rows(head: str, delimiter: str) -> Rows:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(head), delimiter=delimiter)
        rows.extend(islice((cells for cells in reader if any(map(str.strip, cells))), _SAMPLE_ROWS))
    return rows


def _holds_terms(rows: Rows) -> bool:
    """Whether the cells are names of a few words, and not sentences or their parts."""
    cells = [cell for row in rows for cell in row]
    has_sentences = any(cell.rstrip().endswith((".", "!", "?")) and cell.count(" ") > 2 for cell in cells)
    return not has_sentences and sum(len(cell.split()) for cell in cells) < _WORDS_IN_A_TERM * len(cells)
