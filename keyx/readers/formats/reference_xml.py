"""References in XML: PubMed's, and EndNote's, which Zotero, Mendeley and Bookends also write."""

import re
from collections.abc import Iterator

from keyx.readers.file_content import FileContent
from keyx.readers.formats.xml_trees import Element, name_of, records, text_at, text_of, texts_at
from keyx.readers.raw_tables import Cell, RawRow, RawTable, export_table
from keyx.readers.stages.gold_keyphrases import at_semicolons
from keyx.readers.stages.known_exports import AUTHORS_LIST, OTHER_KEYWORDS

_PUBMED_ROLES = {"id": "PMID", "title": "ArticleTitle", "text": "Abstract", "gold": "Keyword"}


def read_pubmed_xml(content: FileContent) -> Iterator[RawTable]:
    # Older files have no PubmedArticle around each MedlineCitation.
    article = "PubmedArticle" if "<Pubmed" in content.head(20_000) else "MedlineCitation"
    found = records(content.blocks(), article, "PubmedBookArticle")
    rows = (RawRow(f"record {number}", _pubmed_cells(record)) for number, record in enumerate(found, 1))
    yield export_table("PubMed XML", rows, _PUBMED_ROLES)


def _pubmed_cells(record: Element) -> dict[str, Cell]:
    citation = record[0] if len(record) and name_of(record).startswith("Pubmed") else record
    sections = citation.findall(".//Abstract/AbstractText") or citation.findall(
        "OtherAbstract[1]/AbstractText"
    )
    authors = citation.findall("Article/AuthorList/Author") or citation.findall(".//AuthorList/Author")
    title = text_at(citation, ".//ArticleTitle", ".//VernacularTitle", "Book/BookTitle")
    keywords: list[str] = []
    other_keywords: list[str] = []
    for listed in citation.iterfind("KeywordList"):
        owned_by_authors = listed.get("Owner", AUTHORS_LIST) == AUTHORS_LIST
        (keywords if owned_by_authors else other_keywords).extend(texts_at(listed, "Keyword"))
    book = text_at(citation, "Book/BookTitle")
    book_type = ["Book" if title == book else "Book Chapter"] if book else []
    return {
        "PMID": text_at(citation, "PMID"),
        "ArticleTitle": title,
        "Abstract": "\n\n".join(text_of(section, hidden=_is_source_code) for section in sections),
        "Keyword": keywords,
        OTHER_KEYWORDS: other_keywords,
        "Author": [
            text_at(author, "CollectiveName")
            or f"{text_at(author, 'LastName')} {text_at(author, 'Initials')}".strip()
            for author in authors
        ],
        "Journal": text_at(citation, "Article/Journal/Title", "MedlineJournalInfo/MedlineTA")
        or (book if book != title else ""),
        "Volume": text_at(citation, ".//JournalIssue/Volume", "Book/Volume"),
        "Issue": text_at(citation, ".//JournalIssue/Issue"),
        "Pages": text_at(citation, ".//Pagination/MedlinePgn")
        or "-".join(texts_at(citation, ".//Pagination/*")),
        "ISSN": text_at(citation, "Article/Journal/ISSN"),
        "Year": text_at(citation, ".//PubDate/Year", ".//PubDate/MedlineDate"),
        "DOI": text_at(record, ".//ELocationID[@EIdType='doi']", "*/ArticleIdList/ArticleId[@IdType='doi']"),
        "PublicationType": [*texts_at(citation, ".//PublicationType"), *book_type],
        "Language": texts_at(citation, ".//Language"),
        "MeshHeading": texts_at(citation, "MeshHeadingList/MeshHeading/DescriptorName"),
    }


def _is_source_code(element: Element) -> bool:
    """Whether it is a formula's TeX, which MathML carries beside what is shown."""
    return name_of(element) == "annotation"


_ENDNOTE_ROLES = {"id": "rec-number", "title": "title", "text": "abstract", "gold": "keywords"}
_ENDNOTE_FIELDS = (
    "rec-number abstract electronic-resource-num accession-num volume number pages publisher language label "
    "notes isbn remote-database-name remote-database-provider"
).split()


def read_endnote_xml(content: FileContent) -> Iterator[RawTable]:
    found = enumerate(records(content.blocks(), "record"), 1)
    yield export_table(
        "EndNote XML", (RawRow(f"record {n}", _endnote_cells(record)) for n, record in found), _ENDNOTE_ROLES
    )


def _endnote_cells(record: Element) -> dict[str, Cell]:
    for part in record.iterfind("keywords/keyword//"):  # EndNote may keep a whole list in one keyword.
        part.text = re.sub(r"\r", ";", part.text or "")
    kind = record.find("ref-type")
    cells: dict[str, Cell] = {
        "title": text_at(record, "titles/title"),
        "keywords": [part for line in texts_at(record, "keywords/keyword") for part in at_semicolons(line)],
        "authors": texts_at(record, "contributors/authors/author"),
        "year": text_at(record, "dates/year"),
        "secondary-title": text_at(record, "titles/secondary-title", "periodical/full-title"),
        "ref-type": "" if kind is None else kind.get("name", ""),
    }
    return cells | {name: text_at(record, name) for name in _ENDNOTE_FIELDS}
