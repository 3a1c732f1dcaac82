"""Documents counted by the values of a metadata column, such as the year."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.documents import Document
from keyx.support.arrays import Indices, Mask, Vector

_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_MONTH = re.compile(r"([0-9]{4})[-/](0[1-9]|1[0-2])(?![0-9])")
_YEAR = re.compile(r"(?<![0-9])(1[5-9]|20)[0-9]{2}(?![0-9])")
_TIME_COLUMN = re.compile(r"(?<![a-z])(pub)?(year|date|published|timestamp)|^(py|dp|da)$", re.IGNORECASE)
_YEAR_COLUMN = re.compile(r"year|^py$", re.IGNORECASE)
# What only locates or identifies a record, and a database's two-letter tags, which few people can read.
_BOOKKEEPING = re.compile(
    r"(?i:volume|issue|pages?( start| end| count)?|art\. no\.|is[sb]n|doi|link|url|.* id)|[A-Z][A-Z0-9]"
)
_DATE = re.compile(r"(1[5-9]|20)[0-9]{2}([-/][0-9]{2}){0,2}(?=$|[T ][0-9]|\.0$)")
_MOST_MONTHS = 36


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
    if _TIME_COLUMN.search(column):
        return 0 if _YEAR_COLUMN.search(column) else 1
    return 3 if _BOOKKEEPING.fullmatch(column) else 2


def grouping(documents: Sequence[Document], column: str, *, as_time: bool = False) -> Grouping:
    """Group the documents by a column's values.

    A cell such as "Smith; Lee" has two values, and an empty one has none. Dates count by month or year.
    """
    cells = [document.metadata.get(column, "").split(";") for document in documents]
    pairs = [(number, value) for number, cell in enumerate(cells) for value in map(str.strip, cell) if value]
    distinct = {value for _, value in pairs}
    periods = _periods(distinct, as_time or bool(_TIME_COLUMN.search(column)))
    unique = dict.fromkeys((number, periods.get(value, value)) for number, value in pairs)
    sizes = Counter(value for _, value in unique)
    # A few cells such as "n.d." or "in press" do not keep years from being years; they come last.
    in_order = {*periods.values(), *filter(_NUMBER.fullmatch, sizes)}
    ordered = 2 * len(in_order) > len(sizes)
    values = sorted(sizes, key=lambda value: (-sizes[value], value))
    if ordered:
        numeric = all(map(_NUMBER.fullmatch, in_order))
        first = sorted(in_order, key=float) if numeric else sorted(in_order)
        values = [*first, *(value for value in values if value not in in_order)]
    row = {value: place for place, value in enumerate(values)}
    at = np.array([(row[value], number) for number, value in unique], int).reshape(-1, 2).T
    return Grouping(
        column, values, ordered, csr_array((np.ones(len(unique)), at), (len(values), len(documents)))
    )


@dataclass(frozen=True, eq=False)
class Timeline:
    """When each document is from: its year, or its month if the dates span few."""

    column: str
    periods: list[str]  # ascending
    period: Indices  # (documents,) -1 for one without a date

    @cached_property
    def times(self) -> Vector:
        """Each period in years: 2019 for "2019", and 2019.5 for "2019-07". Shape (periods,)."""
        parts = ([*map(int, re.split("[-/]", period)), 1, 1] for period in self.periods)
        return np.array([year + (month - 1) / 12 + (day - 1) / 365 for year, month, day, *_ in parts])

    def members(self, chosen: Mask) -> csr_array:
        """1 where a chosen document is from a period. Shape (documents, periods)."""
        dated = np.flatnonzero(chosen & (self.period >= 0))
        return csr_array((np.ones(len(dated)), (dated, self.period[dated])), (len(chosen), len(self.periods)))


def timeline_of(documents: Sequence[Document]) -> Timeline | None:
    """The timeline of the column that holds years or dates, or None if none has two different ones.

    A column that is called a year comes before one that is called a date, and that before any other.
    """
    for column in metadata_columns(documents):
        named = bool(_TIME_COLUMN.search(column))
        cells = [cell for each in documents if (cell := each.metadata.get(column, "").strip())]
        if not named and sum(bool(_DATE.match(cell)) for cell in cells) < 0.95 * len(cells):
            continue
        groups = grouping(documents, column, as_time=True)
        rows = [row for row, value in enumerate(groups.values) if _DATE.fullmatch(value)]
        if groups.ordered and len(rows) > 1:
            period = np.full(len(documents), -1)
            places, numbers = groups.members[rows].nonzero()
            period[numbers[::-1]] = places[::-1]
            return Timeline(column, [groups.values[row] for row in rows], period)
    return None


def _periods(values: set[str], named_as_time: bool) -> dict[str, str]:
    """Each date's month, or its year if the months are many or unknown. Empty if these are no dates."""
    months = {value: f"{found[1]}-{found[2]}" for value in values if (found := _MONTH.match(value))}
    if len(months) == len(values) and len(set(months.values())) <= _MOST_MONTHS:
        return months if len(set(months.values())) > 1 else {value: value[:10] for value in values}
    years = {value: found[0] for value in values if (found := _YEAR.search(value))}
    return years if 2 * len(years if named_as_time else months) > len(values) else {}
