"""RIS, as EndNote, Zotero, Mendeley, Scopus and publishers write it."""

import re
from collections.abc import Iterator

import rispy

from keyx.readers.file_content import FileContent
from keyx.readers.formats.tagged import tagged_records
from keyx.readers.raw_tables import RawRow, RawTable, export_table
from keyx.readers.stages.gold_keyphrases import at_semicolons

ROLES = {"id": "ID", "title": "TI", "text": "AB", "gold": "KW"}
# Older tags, and those of a chapter's and a book's title.
OTHER_TAGS = {"TI": ("T1", "CT", "BT"), "AB": ("N2",)}
# Some publishers leave out a space. Where a file does not, "UK - based" is a wrapped line and no tag.
_TAG = re.compile(r"^([A-Z][A-Z0-9])[ \xa0]{2}[-–][ \xa0]?|^(ER)[\s-]*$")
_LOOSE_TAG = re.compile(r"^([A-Z][A-Z0-9])[ \xa0]{1,2}[-–](?: |$)|^(ER)[\s-]*$")


def read(content: FileContent) -> Iterator[RawTable]:
    yield export_table("RIS", _rows(content), ROLES)


def _rows(content: FileContent) -> Iterator[RawRow]:
    spelling = _TAG if re.search(r"^TY\s\s", content.head(), re.MULTILINE) else _LOOSE_TAG
    lines = (spelling.sub(r"\1\2  - ", line) for line in content.lines())
    for place, cells in tagged_records(lines, rispy.RisParser, {"TI", "T1", "CT", "BT", "AB", "N2"}):
        for tag, others in OTHER_TAGS.items():
            if not cells.get(tag) and (other := next(filter(cells.get, others), None)):
                cells[tag] = cells.pop(other)
        if keywords := cells.get("KW"):
            several = len(keywords) > 1
            cells["KW"] = (
                [part for line in keywords for part in at_semicolons(line)] if several else keywords[0]
            )
        yield RawRow(place, cells)
