"""A document's bibliographic record, the same whichever database the document came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from keyx.engine.documents import Document
from keyx.readers.stages import column_labels as labels
from keyx.readers.stages.author_names import Author, authors_named, split_authors
from keyx.readers.stages.column_names import plain

WorkType = Literal[
    "journal article",
    "conference paper",
    "book chapter",
    "book",
    "thesis",
    "report",
    "news article",
    "web page",
    "",
]

# What databases call each type. A record may have several names, and the first pattern that fits decides.
_TYPE_NAMES: tuple[tuple[str, WorkType], ...] = (
    (r"chap|book.?section|incollection|inbook", "book chapter"),
    (r"journal.?article|^article; proceedings", "journal article"),
    (r"newspaper|^news$", "news article"),
    (r"\bconf\b|cpaper|conference|proceeding", "conference paper"),
    (r"(?:^|; )(?:e|ed|edited.)?book(?:, \w+)?(?:$|;)|monograph", "book"),
    (r"\b(?:phd|masters)?thes(?:is)?\b|dissertation", "thesis"),
    (r"rprt|^(?:tech|technical )?report", "report"),
    (r"^elec$|^web|online", "web page"),
    (r"jour|article", "journal article"),
)
# PubMed's CSV has only the citation: "Field Notes. 2021 Mar;3(2):12-9."
_IN_CITATION = re.compile(r"\d{4}[^;.]*;(?P<volume>[^(:.]*)(?:\((?P<issue>[^)]*)\))?(?::(?P<pages>[\w-]+))?")
_ISSN = re.compile(r"(?<![\d-])\d{4}-?\d{3}[\dXx](?![\d-])")
_ISBN = re.compile(r"(?:\d-?){9,12}[\dXx]")
_SCOPUS_AUTHOR_ID = re.compile(r" \(\d+\)")


@dataclass(frozen=True)
class BibliographicRecord:
    """What a reference list says of a work. Whatever the document's columns do not tell is empty."""

    authors: tuple[Author, ...]
    year: str
    journal: str  # or the book or the proceedings that the work is in
    volume: str
    issue: str
    pages: str  # "123-129", or an article's number
    publisher: str
    issn: str
    isbn: str
    doi: str
    url: str
    type: WorkType
    citations: int | None


def bibliographic_record(document: Document) -> BibliographicRecord:
    """The record in a document's columns, whether they have their file's names or their labels."""
    cells = {plain(name): cell for name, cell in reversed(labels.labelled_columns(document.metadata).items())}

    def cell(label: str) -> str:
        return cells.get(plain(label), "")

    cited = _IN_CITATION.search(cell("Citation"))
    in_citation = cited.groupdict("") if cited else {}
    pages = cell(labels.PAGES) or "-".join(filter(None, map(cell, (labels.FIRST_PAGE, labels.LAST_PAGE))))
    numbers = f"{cell('ISSN')} {cell('ISBN')}"  # RIS and EndNote have one field for both.
    issn, isbn = _ISSN.search(numbers), _ISBN.search(numbers)
    return BibliographicRecord(
        authors=_authors(cell(labels.FULL_NAMES) or cell(labels.AUTHORS), cell(labels.GROUPS)),
        year=cell(labels.YEAR),
        journal=cell(labels.JOURNAL),
        volume=cell(labels.VOLUME) or in_citation.get("volume", ""),
        issue=cell(labels.ISSUE) or in_citation.get("issue", ""),
        pages=_page_range(pages or cell(labels.ARTICLE_NUMBER) or in_citation.get("pages", "")),
        publisher=cell("Publisher") or cell("school") or cell("institution"),
        issn=issn[0] if issn else "",
        isbn=isbn[0] if isbn else "",
        doi=labels.doi_in(cell(labels.DOI) or document.id),
        url=cell("URL").partition("; ")[0],
        type=_work_type(cells),
        citations=int(count) if (count := cell(labels.CITATIONS).removesuffix(".0")).isdecimal() else None,
    )


def _authors(listed: str, groups: str) -> tuple[Author, ...]:
    names = split_authors(_SCOPUS_AUTHOR_ID.sub("", listed))
    authors = authors_named([name for name in names if name != "others" and not name.startswith("[")])
    known_groups = [Author(name.strip(), is_group=True) for name in groups.split(";") if name.strip()]
    return tuple(authors + [group for group in known_groups if group.name not in names])


def _page_range(pages: str) -> str:
    """The pages with a plain hyphen, and the last in full where PubMed shortens it: 123-129 for 123-9."""
    first, _, last = re.sub(r"\s*[-–—]+\s*", "-", pages).partition("-")
    if first.isdecimal() and last.isdecimal() and len(last) < len(first):
        last = first[: -len(last)] + last
    return f"{first}-{last}" if last and last != first else first


def _work_type(cells: Mapping[str, str]) -> WorkType:
    # Scopus's BibTeX calls every entry an article, and has the true type in a field.
    named = "; ".join(filter(None, (cells.get("type"), cells.get(plain(labels.TYPE))))).lower()
    usual: WorkType = "journal article" if cells.get(plain(labels.JOURNAL)) else ""
    return next((kind for pattern, kind in _TYPE_NAMES if re.search(pattern, named)), usual)
