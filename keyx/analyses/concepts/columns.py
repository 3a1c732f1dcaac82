"""Documents counted by the values of a metadata column, such as the year."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from keyx.analyses.concepts.timeline import holds_dates, is_named_as_time, read_timeline
from keyx.engine.documents import Document
from keyx.support.arrays import Indices, Mask

_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
# What only locates or identifies a record, and a database's two-letter tags, which few people can read.
_BOOKKEEPING = re.compile(
    r"(?i:volume|issue|pages?( start| end| count)?|art\. no\.|is[sb]n|doi|link|url|.* id)|[A-Z][A-Z0-9]"
)


@dataclass(frozen=True, eq=False)
class Grouping:
    column: str
    values: list[str]
    ordered: bool  # the values are numbers or dates, ascending; else the commonest comes first
    members: csr_array  # (values, documents) 1 where a document has the value

    def having(self, values: Collection[str]) -> Mask:
        """The documents that have any of these values. Shape (documents,)."""
        return np.array([value in values for value in self.values], float) @ self.members > 0

    def counts(self, numbers: Indices) -> Indices:
        """How many of these documents have each value. A document given twice counts twice."""
        return (self.members @ np.bincount(numbers, minlength=self.members.shape[1])).astype(int)


def metadata_columns(documents: Sequence[Document]) -> list[str]:
    """The columns that tell documents apart.

    Years and dates come first, and page numbers and the like last; between them, the fewest values lead.
    """
    values: dict[str, set[str]] = {}
    for document in documents:
        for column, value in document.metadata.items():
            values.setdefault(column, set()).add(value)
    varied = [column for column, seen in values.items() if len(seen - {""}) > 1]
    return sorted(varied, key=lambda column: (_kind(column), len(values[column])))


def _kind(column: str) -> int:
    """0 for a year, 1 for a date, 3 for bookkeeping, and 2 for all else."""
    if is_named_as_time(column):
        return 0 if "year" in column.lower() else 1
    return 3 if _BOOKKEEPING.fullmatch(column) else 2


def grouping(documents: Sequence[Document], column: str, *, as_time: bool = False) -> Grouping:
    """Group the documents by a column's values.

    A cell such as "Smith; Lee" has two values, and an empty one has none. Dates count by their periods.
    """
    cells = [document.metadata.get(column, "").split(";") for document in documents]
    periods: list[str] = []
    if as_time or holds_dates(documents, column):
        timeline = read_timeline(documents, column)
        periods = timeline.periods
        cells = [[periods[at]] if at >= 0 else cell for cell, at in zip(cells, timeline.period, strict=True)]
    unique = dict.fromkeys(
        (number, value) for number, cell in enumerate(cells) for value in map(str.strip, cell) if value
    )
    sizes = Counter(value for _, value in unique)
    in_order = periods or sorted(filter(_NUMBER.fullmatch, sizes), key=float)
    ordered = bool(periods) or 2 * len(in_order) > len(sizes)
    values = sorted(sizes, key=lambda value: (-sizes[value], value))
    if ordered:  # A few cells such as "n.d." or "in press" come last.
        values = list(dict.fromkeys([*in_order, *values]))
    row = {value: place for place, value in enumerate(values)}
    at = np.array([(row[value], number) for number, value in unique], int).reshape(-1, 2).T
    return Grouping(
        column, values, ordered, csr_array((np.ones(len(unique)), at), (len(values), len(documents)))
    )
