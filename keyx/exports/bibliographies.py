"""Documents as RIS and BibTeX, with their keyphrases as keywords, for Zotero and other reference managers."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from keyx.engine.documents import Document
from keyx.readers.stages.column_labels import AUTHORS, DOI, JOURNAL, YEAR
from keyx.readers.stages.column_names import plain

# A longer text is no abstract, and stays out.
LONGEST_ABSTRACT = 10_000
# Each column's RIS tag and BibTeX field.
_FIELDS = {
    YEAR: ("PY", "year"),
    JOURNAL: ("T2", "journal"),
    "Volume": ("VL", "volume"),
    "Issue": ("IS", "number"),
    "Pages": ("SP", "pages"),
    "Publisher": ("PB", "publisher"),
    "ISSN": ("SN", "issn"),
    DOI: ("DO", "doi"),
    "URL": ("UR", "url"),
}
# What databases call each type of document, with its RIS type and its BibTeX type.
_TYPES = {
    "conf|cpaper|proceeding": ("CPAPER", "inproceedings"),
    "chap|section|incollection|inbook": ("CHAP", "incollection"),
    "^book$": ("BOOK", "book"),
    "thes|dissertation": ("THES", "phdthesis"),
    "rprt|^(tech)?report": ("RPRT", "techreport"),
    "jour|article": ("JOUR", "article"),
}
_IN_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_IN_LATEX |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"} | {sign: f"\\{sign}" for sign in "%&#_$"}


def ris(documents: Iterable[Document]) -> str:
    lines = []
    for document in documents:
        tags = [("TY", _type(document)[0]), ("ID", document.id), ("TI", _title(document))]
        tags += [("AU", author) for author in _authors(document)]
        tags += [(tag, value) for (tag, _), value in _fields(document)]
        tags += [("AB", _abstract(document)), *(("KW", phrase) for phrase in document.keyphrases)]
        lines += [*(f"{tag}  - {' '.join(value.split())}" for tag, value in tags if value), "ER  - ", ""]
    return "\r\n".join(lines)


def bibtex(documents: Sequence[Document]) -> str:
    """The entries. Keywords stand between commas, or in all entries between semicolons if any has a comma."""
    separator = "; " if any("," in phrase for each in documents for phrase in each.keyphrases) else ", "
    entries, keys = [], set[str]()
    for document in documents:
        kind = _type(document)[1]
        fields = {"title": _title(document), "author": " and ".join(_authors(document))}
        for (_, name), value in _fields(document):
            fields["booktitle" if name == "journal" and kind.startswith("in") else name] = value
        fields["abstract"] = _abstract(document)
        fields["keywords"] = separator.join(document.keyphrases)
        body = "".join(
            f"  {name} = {{{_escaped(name, value)}}},\n" for name, value in fields.items() if value
        )
        entries.append(f"@{kind}{{{_new_key(document.id, keys)},\n{body}}}\n")
    return "\n".join(entries)


def _type(document: Document) -> tuple[str, str]:
    named = document.metadata.get("Document type", "").lower()
    usual = ("JOUR", "article") if document.metadata.get(JOURNAL) else ("GEN", "misc")
    return next((types for pattern, types in _TYPES.items() if re.search(pattern, named)), usual)


def _title(document: Document) -> str:
    return document.title or document.id


def _abstract(document: Document) -> str:
    return document.text if len(document.text) <= LONGEST_ABSTRACT else ""


def _authors(document: Document) -> list[str]:
    """The authors, with a comma after the surname: "Smith J." would be taken for a Mr J."""
    names = filter(None, map(str.strip, document.metadata.get(AUTHORS, "").split(";")))
    return [name if "," in name else re.sub(r" ((?:[A-Z][.-]{0,2}){1,4})$", r", \1", name) for name in names]


def _fields(document: Document) -> Iterator[tuple[tuple[str, str], str]]:
    cells = {plain(column): cell for column, cell in document.metadata.items()}
    for column, names in _FIELDS.items():
        if value := cells.get(plain(column)) or cells.get(names[1]):
            yield names, value


def _escaped(field: str, value: str) -> str:
    value = " ".join(value.split())
    if field in ("doi", "url"):  # These are read verbatim.
        return value.replace("{", "%7B").replace("}", "%7D").replace("\\", "%5C")
    return value.translate(str.maketrans(_IN_LATEX))


def _new_key(document_id: str, taken: set[str]) -> str:
    """A citation key that is like the id and not yet taken, and now is."""
    letters = unicodedata.normalize("NFKD", document_id).encode("ascii", "ignore").decode()
    key = stem = re.sub(r"[^\w:./-]+", "-", letters).strip("-") or "document"
    number = 1
    while key.lower() in taken:
        number += 1
        key = f"{stem}-{number}"
    taken.add(key.lower())
    return key
