"""A vocabulary as a file: CSV with label, preferred label and id, or a VOSviewer thesaurus."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from keyx.analyses.concepts.thesaurus import Thesaurus, VocabularyEntry, folded
from keyx.engine.settings import require
from keyx.errors import KeyxError
from keyx.readers import Source
from keyx.readers.file_content import FileContent
from keyx.readers.format_detection import sheets_in
from keyx.readers.formats.delimited import ONE_COLUMN, grid_lines
from keyx.readers.formats.grids import GridLine
from keyx.readers.side_files import only_file, opened_file
from keyx.readers.stages.table_documents import tidy
from keyx.support.spreadsheets import csv_bytes

MOST_ENTRIES = 100_000
_LONGEST_LABEL = 300
_HEADER_WITHIN = 10
_HEADS = {
    "label": ("label", "labels", "term", "terms", "variant", "altlabel", "keyword", "keywords", "synonym"),
    "preferred": ("preferredlabel", "preferred", "preferredterm", "preflabel", "replaceby", "concept"),
    "id": ("id", "identifier", "uri", "code", "conceptid"),
}
_REMEDY = "A vocabulary has the columns label, preferred label and, if you like, id."

Row = tuple[str, list[str]]  # its place in the file, and its cells


def vocabulary_csv(entries: Iterable[VocabularyEntry]) -> bytes:
    return csv_bytes(["label", "preferred label", "id"], entries)


def vosviewer_thesaurus(entries: Iterable[VocabularyEntry]) -> bytes:
    lines = [("label", "replace by"), *(entry[:2] for entry in entries)]
    return "".join("\t".join(" ".join(cell.split()) for cell in line) + "\n" for line in lines).encode()


def thesaurus_from(path: Path | None, controlled: bool) -> Thesaurus:
    """The vocabulary of this file, or an empty one."""
    thesaurus = replace(Thesaurus().edited("", read_vocabulary(path) if path else ()), controlled=controlled)
    if controlled and not thesaurus.terms:
        raise KeyxError("A controlled vocabulary needs terms. Give a file that has some (--vocabulary).")
    return thesaurus


def read_vocabulary(source: Source) -> list[VocabularyEntry]:
    """The entries of a CSV, Excel or VOSviewer file, or of a list with a term a line.

    An empty preferred label hides the label, as in VOSviewer, unless the row has an id.
    """
    with opened_file(only_file(source, "labels")) as content:
        tables = list(map(_rows, _grids(content)))
        # Of a workbook's sheets, those without a header are notes, unless none has one.
        headed = [rows for rows in tables if rows and len(_columns(rows[0][1])) > 1]
        entries: dict[str, VocabularyEntry] = {}
        for rows in headed or [rows for rows in tables if rows][:1]:
            for place, entry in _entries(rows):
                earlier = entries.setdefault(folded(entry.label), entry)
                if folded(earlier.preferred) != folded(entry.preferred):
                    raise KeyxError(
                        f"{place} gives “{entry.label}” a second preferred label. Keep one of them."
                    )
        require(bool(entries), f"It has no labels. {_REMEDY}")
        require(len(entries) <= MOST_ENTRIES, f"It has {len(entries):,} labels. Cut it to {MOST_ENTRIES:,}.")
    return list(entries.values())


def _grids(content: FileContent) -> list[Iterable[GridLine]]:
    if not content.size:
        return []
    if (sheets := sheets_in(content)) is not None:
        return [sheet.lines for sheet in sheets if sheet.visible]
    return [grid_lines(content.lines(), _delimiter(content.head()))]


def _delimiter(head: str) -> str:
    """The delimiter of the header, or else of the first line, unless the file is a list of terms."""
    if declared := re.match(r"sep=([\t,;|])", head):
        return declared[1]
    lines = [line for line in head.split("\n") if line.strip()][:_HEADER_WITHIN] or [""]
    header = next((line for line in lines if len(_columns(re.split("[\t,;]", line))) > 1), "")
    first = header or lines[0]
    if "\t" in first or (delimiter := max("\t,;", key=first.count)) == "\t":
        return "\t"
    # In a list, some terms have a comma and a space, as "Neoplasms, Breast" does.
    spaced = all(line.count(delimiter) == line.count(f"{delimiter} ") for line in lines)
    is_list = not header and spaced and not all(delimiter in line for line in lines)
    return ONE_COLUMN if is_list else delimiter


def _rows(lines: Iterable[GridLine]) -> list[Row]:
    """The filled rows, from the header on. A title or comments may stand above that, but no entry does."""
    read = ((line.place, [" ".join(tidy(cell).split()) for cell in line.cells]) for line in lines)
    rows = [(place, cells) for place, cells in read if any(cells)]
    titles = len(list(takewhile(lambda row: sum(map(bool, row[1])) == 1, rows[:_HEADER_WITHIN])))
    return rows[titles:] if rows[titles:] and len(_columns(rows[titles][1])) > 1 else rows


def _columns(cells: list[str]) -> dict[str, int]:
    """The place of each column that these cells name."""
    heads = [re.sub(r"[\W_]|optional", "", cell.lower()) for cell in cells]
    return {
        role: heads.index(head) for role, names in _HEADS.items() for head in names[::-1] if head in heads
    }


def _entries(rows: list[Row]) -> Iterator[tuple[str, VocabularyEntry]]:
    heads = rows[0][1]
    if (columns := _columns(heads)).keys() - {"id"}:
        rows = rows[1:]
        unknown = {*range(len(heads))} - {*columns.values()}
        for role in ("label", "preferred"):
            if role not in columns and len(unknown) == 1 and (role == "label" or "id" not in columns):
                columns[role] = unknown.pop()
        columns.setdefault("label", columns.get("preferred", 0))
    elif len(heads) > len(_HEADS):
        raise KeyxError(f"It has {len(heads)} columns, and none is called label. {_REMEDY}")
    else:
        columns = dict(zip(_HEADS, range(len(heads)), strict=False))
    columns.setdefault("preferred", columns.get("label", 0))

    for place, cells in rows:
        if any(cells[max(len(heads), len(columns)) :]):
            raise KeyxError(f"{place} has more cells than the first. Put a label with a comma in quotes.")
        label, preferred, id_ = ("".join(cells[columns.get(role, len(cells)) :][:1]) for role in _HEADS)
        if max(len(label), len(preferred)) > _LONGEST_LABEL or not (label or preferred):
            raise KeyxError(f"{place} has no label, or one of over {_LONGEST_LABEL} characters. {_REMEDY}")
        yield place, VocabularyEntry(label or preferred, preferred or (label if id_ else ""), id_)
