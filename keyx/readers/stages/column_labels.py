"""The names that people know a bibliographic export's columns by: Year for PY, DP or publication_year.

Documents are stored and converted under their files' own names. The labels are put on when they are shown.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from keyx.engine.documents import Document
from keyx.readers.stages.author_names import split_authors
from keyx.readers.stages.column_roles import named_columns
from keyx.readers.stages.nested_values import is_nested, names_in
from keyx.support.strings import unused_name

YEAR, DATE, JOURNAL, AUTHORS, DOI = "Year", "Date", "Journal", "Authors", "DOI"
TYPE, CITATIONS, FULL_NAMES, GROUPS = "Document type", "Times cited", "Authors' full names", "Group authors"
VOLUME, ISSUE, PAGES, FIRST_PAGE, LAST_PAGE = "Volume", "Issue", "Pages", "First page", "Last page"
ARTICLE_NUMBER = "Article number"

# Each label's columns, the best first. The same tag means different things in different databases.
_WEB_OF_SCIENCE = {
    YEAR: "PY",
    JOURNAL: "SO",
    AUTHORS: "AU",
    DOI: "DI",
    FULL_NAMES: "AF",
    "Title": "TI",
    "Abstract": "AB",
    "Author keywords": "DE",
    "Keywords Plus": "ID",
    TYPE: "DT",
    "Language": "LA",
    "Publisher": "PU",
    "Affiliations": "C1",
    CITATIONS: "TC",
    "ISSN": "SN",
    VOLUME: "VL",
    ISSUE: "IS",
    FIRST_PAGE: "BP",
    LAST_PAGE: "EP",
    ARTICLE_NUMBER: "AR",
    GROUPS: "CA GP",
    "Research areas": "SC",
    "Web of Science categories": "WC",
}
_RIS = {
    YEAR: "PY Y1 DA",
    JOURNAL: "JF T2 BT C3 JO JA J2",
    AUTHORS: "AU A1",
    DOI: "DO DI",
    "Title": "TI",
    "Abstract": "AB",
    "Keywords": "KW",
    TYPE: "TY",
    "Language": "LA",
    "Publisher": "PB",
    "Affiliations": "AD",
    "ISSN": "SN",
    VOLUME: "VL",
    ISSUE: "IS",
    FIRST_PAGE: "SP",
    LAST_PAGE: "EP",
    "Database": "DB",
    "URL": "UR",
}
_MEDLINE = {
    YEAR: "DP",
    JOURNAL: "JT TA BTI",
    AUTHORS: "AU FAU",
    DOI: "LID AID",
    FULL_NAMES: "FAU",
    "Title": "TI",
    "Abstract": "AB",
    "Author keywords": "OT",
    "MeSH terms": "MH",
    TYPE: "PT",
    "Language": "LA",
    "Affiliations": "AD",
    "ISSN": "IS",
    VOLUME: "VI",
    ISSUE: "IP",
    PAGES: "PG",
    GROUPS: "CN",
    "Publisher": "PB",
    "Citation": "SO",
}
# Columns that are named in words, spelled as `plain` gives them.
_IN_WORDS = {
    YEAR: "year publicationyear pubyear yearpublished issueddateparts",
    JOURNAL: "journal journaltitle sourcetitle publicationtitle journalbook journalname containertitle "
    "primarylocationsourcedisplayname hostvenuedisplayname secondarytitle pubtitle "
    "journalinfojournaltitle venue booktitle periodicalfull publicationname",
    AUTHORS: "authors author authornames authorstring authorshipsauthordisplayname authorships "
    "authorsprimary authorsauthors",
    DOI: "doi electronicresourcenum",
    TYPE: "documenttype publicationtype itemtype entrytype reftype referencetype subtypedescription",
    "Language": "languageoforiginaldocument",
    CITATIONS: "citedby citedbycount timescitedwoscore timescited citationcount isreferencedbycount "
    "citingpapercount articlecitationcount",
    "MeSH terms": "meshheading meshterms",
}
# These everyday words name a part of a reference only in a table that also has a journal, a DOI or a type.
_IN_REFERENCES = {
    YEAR: "coverdate",
    AUTHORS: "creator",
    FULL_NAMES: "authorfullnames",
    GROUPS: "groupauthors",
    TYPE: "type contenttype documentidentifier",
    VOLUME: "volume bibliovolume journalvolume journalinfovolume",
    ISSUE: "issue biblioissue issueidentifier journalinfoissue number",
    PAGES: "pages page pagerange pagination pageinfo journalpages",
    FIRST_PAGE: "firstpage pagestart startpage bibliofirstpage",
    LAST_PAGE: "lastpage pageend endpage otherpages bibliolastpage",
    ARTICLE_NUMBER: "articlenumber artno",
}
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_DOI = re.compile(r"10\.\d{4,9}/\S*[^\s.,;]")


@lru_cache(maxsize=1024)
def _candidates(columns: tuple[str, ...]) -> dict[str, list[str]]:
    """For each label, which of these columns can supply it, the best first."""
    if "TY" in columns:
        tags = _RIS
    elif {"DP", "JT", "OWN", "FAU", "MH"}.intersection(columns):
        tags = _MEDLINE
    else:
        tags = _WEB_OF_SCIENCE if "PY" in columns or {"SO", "AU"} <= {*columns} else {}
    found = {label: [tag for tag in names.split() if tag in columns] for label, names in tags.items()}
    for label, names in _IN_WORDS.items():
        found[label] = [*named_columns(names.split(), columns), *found.get(label, [])]
    if "entry type" in columns and "date" in columns:  # BibLaTeX has no year.
        found[YEAR].append("date")
    if any(found[label] for label in (JOURNAL, DOI, TYPE)):
        for label, names in _IN_REFERENCES.items():
            found[label] = [*found.get(label, []), *named_columns(names.split(), columns)]
    return {label: names for label, names in found.items() if names}


def column_labels(columns: Iterable[str]) -> dict[str, str]:
    """The label of each of a file's columns that has one."""
    return {names[0]: label for label, names in reversed(_candidates(tuple(columns)).items())}


def labelled_value(metadata: Mapping[str, str], label: str) -> str:
    """What a document has under that label, or "" if it has nothing."""
    return _value(label, metadata.get(_source(metadata, _candidates(tuple(metadata)).get(label, [])), ""))


def doi_in(cell: str) -> str:
    return found[0] if (found := _DOI.search(cell)) else ""


def with_column_labels(documents: Sequence[Document]) -> list[Document]:
    """The documents with their columns under the labels, so that exports of several databases line up.

    A journal that Web of Science writes in capitals takes the spelling that another database has for it.
    """
    rows = [labelled_columns(document.metadata) for document in documents]
    names = sorted({row[JOURNAL] for row in rows if JOURNAL in row}, key=lambda name: (name.isupper(), name))
    spellings = {name.casefold(): name for name in reversed(names)}
    for row in rows:
        if JOURNAL in row:
            row[JOURNAL] = spellings[row[JOURNAL].casefold()]
    return [
        document if row == document.metadata else replace(document, metadata=row)
        for document, row in zip(documents, rows, strict=True)
    ]


def _source(metadata: Mapping[str, str], columns: Sequence[str]) -> str:
    """The first of the columns that is filled, or else the first."""
    filled = [column for column in columns if metadata[column]]
    # PubMed lists the DOI among other ids, under either of two tags.
    return (
        max(filled, key=lambda column: bool(doi_in(metadata[column])))
        if len(filled) > 1
        else next(iter(filled or columns), "")
    )


def labelled_columns(metadata: Mapping[str, str]) -> dict[str, str]:
    """A document's columns, each under its label if it has one."""
    labelled: dict[str, str] = {}
    rest = dict(metadata)
    for label, columns in _candidates(tuple(metadata)).items():
        if (column := _source(metadata, columns)) in rest and (label == column or label not in metadata):
            cell = rest.pop(column)
            labelled[label] = _value(label, cell)
            if label == YEAR and cell.strip("/") != labelled[YEAR]:
                labelled[unused_name(DATE, metadata)] = cell
    return labelled | rest


def _value(label: str, cell: str) -> str:
    if label == YEAR:
        return found[0] if (found := _YEAR.search(cell)) else cell
    if label == DOI:
        return doi_in(cell) or cell
    if label == AUTHORS:
        if is_nested(listed := cell.replace("}; {", "}|{")):
            return "; ".join(names_in(listed)) or cell
        return "; ".join(split_authors(cell))
    return cell
