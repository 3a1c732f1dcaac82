"""EndNote's XML, which Zotero, Mendeley and Bookends also write."""

import re
from collections.abc import Iterator

from keyx.readers.file_content import FileContent
from keyx.readers.formats.xml_trees import Element, records, text_at, texts_at
from keyx.readers.raw_tables import Cell, RawRow, RawTable, export_table
from keyx.readers.stages.gold_keyphrases import at_semicolons

ROLES = {"id": "rec-number", "title": "title", "text": "abstract", "gold": "keywords"}
_FIELDS = (
    "rec-number abstract electronic-resource-num accession-num volume number pages publisher language label "
    "notes isbn"
).split()


def read(content: FileContent) -> Iterator[RawTable]:
    found = enumerate(records(content.blocks(), "record"), 1)
    yield export_table("EndNote XML", (RawRow(f"record {n}", _cells(record)) for n, record in found), ROLES)


def _cells(record: Element) -> dict[str, Cell]:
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
    return cells | {name: text_at(record, name) for name in _FIELDS}
