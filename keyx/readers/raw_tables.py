"""Tables of named cells, as a format's reader returns them before the columns have roles."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Literal

SAMPLE_ROWS = 200  # From so many rows, keyx tells what a table's columns hold.
Cell = str | list[str]
# What a tag such as <i> in a text is: always markup, markup if the text is HTML, or the author's own words.
Tags = Literal["markup", "unknown", "text"]
_PROSE_ROLES = {"id": "", "title": "title", "text": "text", "gold": "keyphrases"}


@dataclass(frozen=True, slots=True)
class RawRow:
    """A row or a record, at a `place` such as "line 3". A `fault` leaves it out; a `doubt` is reported."""

    place: str
    cells: Mapping[str, Cell]
    fault: str = ""
    doubt: str = ""
    # The clean-ups that only its reader could make, each with the text before and after.
    cleanups: Mapping[str, tuple[str, str]] | None = None


@dataclass(frozen=True)
class RawTable:
    """The rows of a file or a sheet. `roles` holds the columns that the format itself fixes."""

    format: str
    rows: Iterable[RawRow]
    roles: Mapping[str, str] = field(default_factory=dict)
    sheet: str = ""
    notes: list[str] = field(default_factory=list)
    skipped: str = ""  # Why this sheet is not read.
    prose: bool = False  # A text, with no columns to choose from.
    tags: Tags = "unknown"
    wrapped: bool = False  # Its lines end at a page's margin, and only a blank line ends a paragraph.
    # Characters of running text in the part of a nested file that the first SAMPLE_ROWS rows stand for.
    running_text: int = 0


def prose_table(
    format: str, rows: Iterable[RawRow], notes: Iterable[str] = (), tags: Tags = "text"
) -> RawTable:
    """A table of texts, whose cells are named title, text and keyphrases."""
    return RawTable(format, rows, _PROSE_ROLES, notes=list(notes), prose=True, tags=tags)


def one_document(format: str, text: str, title: str = "", notes: Iterable[str] = ()) -> RawTable:
    """The table of a file that is one document."""
    return prose_table(format, [RawRow("", {"title": title, "text": text})], notes)


def articles_table(
    format: str, articles: Iterable[Mapping[str, Cell]], id_column: str = "id", tags: Tags = "text"
) -> RawTable:
    """A single article is named after its file; those of a set are numbered or have their own ids."""
    articles = iter(articles)
    if len(first := list(islice(articles, 2))) == 1:
        return prose_table(format, [RawRow("", {name: cell for name, cell in first[0].items() if cell})])
    rows = (RawRow(f"article {number}", cells) for number, cells in enumerate(chain(first, articles), 1))
    return RawTable(format, rows, _PROSE_ROLES | {"id": id_column}, tags=tags)


def small_part_notes(kept: int, whole: int, remedy: str) -> list[str]:
    """A note if the documents hold little of a file's running text. Both sizes are in characters."""
    if 3 * kept >= 2 * whole:
        return []
    return [
        f"The documents hold only about {max(1, round(100 * kept / whole))}% of its running text. {remedy}"
    ]


def export_table(format: str, rows: Iterable[RawRow], roles: Mapping[str, str]) -> RawTable:
    """The table of a bibliographic export."""
    return RawTable(format, rows, roles, tags="markup")
