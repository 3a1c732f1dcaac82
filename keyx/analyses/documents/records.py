"""What a list of documents says of each, and the orders that it can be put in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

import numpy as np

from keyx.analyses.explanations.passages import unwrapped
from keyx.engine.documents import Document
from keyx.readers.bibliographic_records import BibliographicRecord, bibliographic_record
from keyx.support.arrays import Indices, Vector
from keyx.support.wording import shortened

_LONGEST_HEADING, _LONGEST_LEADING_ID = 220, 16
_FEWEST_WORDS_OF_A_TITLE = 4


@dataclass(frozen=True, eq=False)
class Records:
    documents: Sequence[Document]

    @cached_property
    def all(self) -> list[BibliographicRecord]:
        return list(map(bibliographic_record, self.documents))

    @cached_property
    def bylines(self) -> list[str]:
        """The authors and the DOI of each, to search in."""
        return [" ".join([*(author.name for author in each.authors), each.doi]) for each in self.all]


def heading_of(document: Document) -> str:
    """Its title, or else its first line or opening words, or else its id."""
    opening = unwrapped(document.text[: 2 * _LONGEST_HEADING]).strip()
    first_line = opening.partition("\n")[0]
    if len(opening) > _LONGEST_HEADING and len(first_line.split()) >= _FEWEST_WORDS_OF_A_TITLE:
        opening = first_line
    heading = " ".join((document.title or opening).split())
    if len(heading) > _LONGEST_HEADING:
        heading = heading[:_LONGEST_HEADING].rsplit(" ", 1)[0] + " …"
    return heading or document.id


def document_name(document: Document, longest: int = 90) -> str:
    """A document's name in a list: its id, and its title or first words.

    A long id, such as a DOI, goes last: lists cut names short.
    """
    if document.title and len(document.id) > _LONGEST_LEADING_ID:
        return f"{shortened(' '.join(document.title.split()), longest)} · {document.id}"
    return shortened(
        f"{document.id} · {' '.join((document.title or document.text[: 2 * longest]).split())}", longest
    )


def short_authors(record: BibliographicRecord) -> str:
    """The authors as a citation has them: "Liu", "Liu and Sun", or "Liu et al."."""
    names = [each.name if each.is_group else each.name.partition(",")[0] for each in record.authors[:3]]
    return f"{names[0]} et al." if len(names) > 2 else " and ".join(names)


def source_line(record: BibliographicRecord) -> str:
    """Where it appeared: "Field Notes 3(2), 12–19"."""
    place = " ".join(
        filter(None, [record.journal, record.volume + (f"({record.issue})" if record.issue else "")])
    )
    return ", ".join(filter(None, [place, record.pages.replace("-", "–")]))


def link_to(record: BibliographicRecord) -> str:
    """The address of its DOI, or else its own if that is on the web."""
    if record.doi:
        return f"https://doi.org/{quote(record.doi)}"
    return record.url if record.url.lower().startswith(("https://", "http://")) else ""


def relevant_first(relevance: Vector) -> Indices:
    """The positions of the documents whose relevance is above 0, the most relevant first."""
    return np.argsort(-relevance, kind="stable")[: np.count_nonzero(relevance)]


def sorted_by(numbers: Indices, values: Sequence[str | int | None], descending: bool) -> Indices:
    """The documents by their values. Those without one come last, and equal ones keep their order."""
    valued = [number for number in numbers.tolist() if values[number] not in ("", None)]
    lacking = [number for number in numbers.tolist() if values[number] in ("", None)]

    def key(number: int) -> tuple[int, str]:
        value = values[number]
        return (0, value.lstrip("\"'“‘„«[(").casefold()) if isinstance(value, str) else (value or 0, "")

    return np.array(sorted(valued, key=key, reverse=descending) + lacking, int)
