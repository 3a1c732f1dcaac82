"""The tagged format of PubMed and PubMed Central, also called MEDLINE, in .txt and .nbib files."""

from collections.abc import Iterable, Iterator

from Bio import Medline

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent
from keyx.readers.raw_tables import RawRow, RawTable, export_table
from keyx.readers.stages.known_exports import AUTHORS_LIST, OTHER_KEYWORDS
from keyx.readers.stages.notices import without_placeholder

# OT holds keywords, most often the authors'; MH holds the indexers' MeSH terms.
ROLES = {"id": "PMID", "title": "TI", "text": "AB", "gold": "OT"}
_OTHERS_TAG = "OTX"


def read(content: FileContent) -> Iterator[RawTable]:
    if content.head().lstrip().startswith("PMC"):  # Not all of its records have a PMID.
        yield export_table("PubMed Central", _rows(content), ROLES | {"id": "PMC"})
    else:
        yield export_table("PubMed", _rows(content), ROLES)


def _rows(content: FileContent) -> Iterator[RawRow]:
    for number, record in enumerate(Medline.parse(_by_owner(_unwrapped(content.lines()))), 1):
        if "TI" not in record and "BTI" in record:  # A book.
            record["TI"] = record.pop("BTI")
        if "AB" not in record and "OAB" in record:  # Abstracts from other sources, or in other languages.
            record["AB"] = next(filter(without_placeholder, record.pop("OAB")), "")
        if _OTHERS_TAG in record:
            record[OTHER_KEYWORDS] = record.pop(_OTHERS_TAG)
        yield RawRow(f"record {number}", record)


def _by_owner(fields: Iterable[str]) -> Iterator[str]:
    """The fields, with another tag on the keywords whose owner, named before them, is not the authors."""
    owner = AUTHORS_LIST
    for field in fields:
        if field.startswith("OTO "):
            owner = field[5:].strip()
        elif not field.startswith("OT "):
            owner = AUTHORS_LIST
        elif owner != AUTHORS_LIST:
            field = _OTHERS_TAG + field[3:]
        yield field


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """One line a field and a blank line before a record. Biopython takes a wrapped keyword for two."""
    field: list[str] = []
    length, tags = 0, set[str]()
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if line[4:5] in ("-", "–") and line[0].isupper():
            if field:
                yield " ".join(field)
            # A record opens with either id, and has the other further down. SO is its last field.
            if (tag := line[:4].strip()) in ("PMID", "PMC") and (
                tag in tags or not field or field[0].startswith("SO")
            ):
                tags = set()
                yield "\n"
            tags.add(tag)
            field, length = [line.rstrip()], 0
        elif field:
            field.append(line.strip())
            if (length := length + len(line)) > limits.DOCUMENT_CHARACTERS:
                raise limits.too_long(f"The field at line {number}")
        else:
            raise KeyxError(
                f'Line {number} is not in the PubMed format. Export it again with the format "PubMed".'
            )
    if field:
        yield " ".join(field)
