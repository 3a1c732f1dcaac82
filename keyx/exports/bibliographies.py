"""Documents as RIS and BibTeX, with their keyphrases as keywords, for Zotero and other reference managers."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import accumulate

from keyx.engine.documents import Document
from keyx.readers.bibliographic_records import WorkType, bibliographic_record
from keyx.readers.stages.gold_keyphrases import LOOKALIKE_COMMA, LOOKALIKE_SEMICOLON

# Each type's name in RIS and in BibTeX.
_TYPES: dict[WorkType, tuple[str, str]] = {
    "journal article": ("JOUR", "article"),
    "conference paper": ("CPAPER", "inproceedings"),
    "book chapter": ("CHAP", "incollection"),
    "book": ("BOOK", "book"),
    "thesis": ("THES", "phdthesis"),
    "report": ("RPRT", "techreport"),
    "news article": ("NEWS", "article"),
    "web page": ("ELEC", "misc"),
    "": ("GEN", "misc"),
}
_PUBLISHER_FIELDS = {"phdthesis": "school", "techreport": "institution"}
# Zotero's importer knows these spellings, and not \textasciitilde and its like.
_IN_LATEX = {"\\": r"\textbackslash{}", "~": r"\~{}", "^": r"\^{}"} | {
    sign: f"\\{sign}" for sign in "%&#_${}"
}
_LONE_BRACES = {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}


def ris(documents: Iterable[Document]) -> str:
    lines = []
    for document in documents:
        record = bibliographic_record(document)
        first_page, _, last_page = record.pages.partition("-")
        keywords = [phrase.replace(";", LOOKALIKE_SEMICOLON) for phrase in document.keyphrases]
        if len(keywords) == 1 and "," in keywords[0]:  # Alone, it would be read as a list.
            keywords[0] += ";"
        tags = [
            ("TY", _TYPES[record.type][0]),
            ("ID", document.id),
            ("TI", document.title or document.id),
            # A name's first comma ends its surname, so a group has its only one at the end.
            *(
                ("AU", f"{author.name.replace(',', LOOKALIKE_COMMA)}," if author.is_group else author.name)
                for author in record.authors
            ),
            ("PY", record.year),
            ("T2", record.journal),
            ("C3", record.journal if record.type == "conference paper" else ""),  # Zotero's proceedings title
            ("VL", record.volume),
            ("IS", record.issue),
            ("SP", first_page),
            ("EP", last_page),
            ("PB", record.publisher),
            ("SN", record.isbn if record.isbn and record.type != "journal article" else record.issn),
            ("DO", record.doi),
            ("UR", record.url),
            ("AB", document.text),
            *(("KW", keyword) for keyword in keywords),
        ]
        lines += [*(f"{tag}  - {' '.join(value.split())}" for tag, value in tags if value), "ER  - ", ""]
    return "\r\n".join(lines)


def bibtex(documents: Iterable[Document]) -> str:
    entries, keys = [], set[str]()
    for document in documents:
        record = bibliographic_record(document)
        kind = _TYPES[record.type][1]
        authors = (f"{{{_latex(one.name)}}}" if one.is_group else _latex(one.name) for one in record.authors)
        keywords = (
            phrase.replace(",", LOOKALIKE_COMMA).replace(";", LOOKALIKE_SEMICOLON)
            for phrase in document.keyphrases
        )
        fields = {
            "title": _latex(document.title or document.id),
            "author": " and ".join(authors),
            "year": _latex(record.year),
            "booktitle" if kind.startswith("in") else "journal": _latex(record.journal),
            "volume": _latex(record.volume),
            "number": _latex(record.issue),
            "pages": _latex(record.pages),
            _PUBLISHER_FIELDS.get(kind, "publisher"): _latex(record.publisher),
            "issn": record.issn,
            "isbn": _latex(record.isbn),
            "doi": _verbatim(record.doi),
            "url": _verbatim(record.url),
            "abstract": _latex(document.text),
            "keywords": _latex(", ".join(keywords)),
        }
        body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        entries.append(f"@{kind}{{{_new_key(document.id, keys)},\n{body}}}\n")
    return "\n".join(entries)


def _latex(text: str) -> str:
    """The text on one line, spelled so that LaTeX prints it and Zotero imports it as it is."""
    # BibTeX counts even escaped braces, so those without a partner need another spelling.
    depths = [0, *accumulate(1 if brace == "{" else -1 for brace in re.findall("[{}]", text))]
    spellings = _IN_LATEX if min(depths) == depths[-1] == 0 else _IN_LATEX | _LONE_BRACES
    latex = re.sub("-(?=-)", "-{}", " ".join(text.split()).translate(str.maketrans(spellings)))
    # Zotero drops dollar signs in pairs, escaped or not. An empty formula is a pair for it to drop instead.
    return latex.replace(r"\$", r"\$${}$", max(0, text.count("$") - 1))


def _verbatim(address: str) -> str:
    return " ".join(address.split()).replace("{", "%7B").replace("}", "%7D").replace("\\", "%5C")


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
