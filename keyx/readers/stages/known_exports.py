"""Databases that are known by their columns, whether those come as CSV, a workbook, JSON or Parquet."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import chain, dropwhile, islice

from keyx.readers.raw_tables import SAMPLE_ROWS, Cell, RawRow, RawTable
from keyx.readers.stages.column_names import CERTAIN, plain
from keyx.readers.stages.column_roles import as_text, named_columns
from keyx.readers.stages.gold_keyphrases import split_keyphrases
from keyx.readers.stages.nested_values import parsed

# Web of Science's tags, which bibliometrix and Excel keep. DE holds the authors' keywords; ID, Keywords Plus.
WEB_OF_SCIENCE_ROLES = {"id": "UT", "title": "TI", "text": "AB", "gold": "DE"}
INVERTED_INDEX = "abstract_inverted_index"
OTHER_KEYWORDS = "other keywords"  # The column of those that are not the authors', and so are no gold.
AUTHORS_LIST = "NOTNLM"  # The owner that PubMed gives to the authors' keywords.
# OpenAlex's own keywords are a model's.
_GOLD_BESIDE_OPENALEX = tuple(name for name in CERTAIN["gold"] if not name.startswith("keyword"))
_OPENALEX_ID = "openalex.org/W"
# Where RIS, EndNote and Web of Science's format keep a record's number or address in its database.
_ORIGIN_COLUMNS = ("AN", "UT", "C1", "accession-num")
# Where they keep the name of the database and of its provider, and those that mix in indexers' terms.
_DATABASE_COLUMNS = ("DB", "DP", "remote-database-name", "remote-database-provider")
_MIXES_KEYWORDS = re.compile(r"scopus|embase|ebsco|proquest|\bnlm\b", re.IGNORECASE)
_MIXED = f"keywords that mix indexers' terms with the authors', and so are no gold but “{OTHER_KEYWORDS}”"
_OPENALEX_MARKS = {"publicationyear", "citedbycount", "authorships", "authorshipsauthordisplayname"}
_MARKS = {"eid": "Scopus", "abstractnote": "Zotero", "nihmsid": "PubMed", "utuniquewosid": "Web of Science"}


def recognised(table: RawTable) -> RawTable:
    """The table under its database's name and with that database's roles, if its columns show one."""
    if table.prose:
        return table
    if table.roles:
        return replace(table, rows=(_with_authors_keywords(row, table.roles) for row in table.rows))
    rows = iter(table.rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    table = replace(table, rows=chain(sample, rows))
    columns = dict.fromkeys(column for row in sample for column in row.cells).keys()

    def export_of(database: str, roles: dict[str, str]) -> RawTable:
        return replace(table, format=f"{database} {table.format}", roles=roles, tags="markup", running_text=0)

    if "TI" in columns and columns & {"AB", "DE", "UT"}:
        return export_of("Web of Science", WEB_OF_SCIENCE_ROLES)
    if any(column.startswith(INVERTED_INDEX) for column in columns):
        table = replace(table, rows=map(_with_abstract, table.rows))
        return export_of("OpenAlex", _openalex_roles(columns) | {"text": "abstract"})
    names = set(map(plain, columns))
    has_own_ids = any(_OPENALEX_ID in as_text(row.cells.get("id", "")) for row in sample)
    if has_own_ids or ("displayname" in names and names & _OPENALEX_MARKS):
        # Its lists of topics and institutions are long enough to pass for a text.
        return export_of("OpenAlex", _openalex_roles(columns) | {"text": _openalex_text(columns)})
    return next((export_of(database, {}) for mark, database in _MARKS.items() if mark in names), table)


def _openalex_roles(columns: Collection[str]) -> dict[str, str]:
    """The title and the gold. A table that has only OpenAlex's ids is the user's own, as are its keywords."""
    titles = named_columns(("title", "displayname"), columns)
    roles = {"title": titles[0]} if titles else {}
    if any(
        plain(column) in {*_OPENALEX_MARKS, "displayname"} or INVERTED_INDEX in column for column in columns
    ):
        roles["gold"] = next(iter(named_columns(_GOLD_BESIDE_OPENALEX, columns)), "")
    return roles


def _with_authors_keywords(row: RawRow, roles: Mapping[str, str]) -> RawRow:
    """A reference manager's record, with the keywords that its database added in a column of their own.

    Web of Science's Keywords Plus follow the authors' in capitals. Elsewhere nothing tells the two apart.
    """
    column = roles.get("gold", "")
    if not (keywords := row.cells.get(column)):
        return row
    origin = " ".join(as_text(row.cells.get(name, "")) for name in _ORIGIN_COLUMNS)
    is_mixed = any(_MIXES_KEYWORDS.search(as_text(row.cells.get(name, ""))) for name in _DATABASE_COLUMNS)
    if is_mixed or _OPENALEX_ID in origin:
        cells = {OTHER_KEYWORDS if name == column else name: cell for name, cell in row.cells.items()}
        return replace(row, cells=cells, doubt=_MIXED if is_mixed else row.doubt)
    if "WOS:" in origin and column != WEB_OF_SCIENCE_ROLES["gold"]:
        listed = split_keyphrases(keywords)
        own = len(list(dropwhile(str.isupper, reversed(listed))))
        return replace(row, cells={**row.cells, column: [*listed[:own]], OTHER_KEYWORDS: [*listed[own:]]})
    return row


def _openalex_text(columns: Collection[str]) -> str:
    alike = [column for column in columns if "abstract" in plain(column) and "has" not in plain(column)]
    return next(iter([*named_columns(CERTAIN["text"], columns), *alike]), "")


def _with_abstract(row: RawRow) -> RawRow:
    """The row with its abstract in place of the index of each word's positions, in one cell or one a word."""
    cells: dict[str, Cell] = {}
    index: dict[str, object] = {}
    for column, cell in row.cells.items():
        name, is_word, word = column.partition(".")
        if not name.startswith(INVERTED_INDEX):
            cells[column] = cell
        elif is_word and word != "IndexLength":
            index[word.removeprefix("InvertedIndex.")] = cell
        elif isinstance(whole := parsed(as_text(cell)), dict):
            index |= whole.get("InvertedIndex", whole)
    words = {
        int(position): word
        for word, positions in index.items()
        for position in re.findall(r"(?<![\d.])\d{1,9}", str(positions))
    }
    abstract = cells.get("abstract") or " ".join(str(words[position]) for position in sorted(words))
    return replace(row, cells=cells | {"abstract": abstract})
