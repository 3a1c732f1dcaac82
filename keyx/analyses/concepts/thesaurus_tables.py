"""A vocabulary as a table: which columns hold the labels, the preferred labels, the synonyms and the ids."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import NamedTuple

from keyx.engine.languages import LANGUAGES, Language
from keyx.engine.words.thesaurus import VocabularyEntry
from keyx.errors import KeyxError
from keyx.readers.file_content import FileContent
from keyx.readers.format_detection import sheets_in
from keyx.readers.formats.delimited import grid_lines
from keyx.readers.formats.grids import GridLine
from keyx.readers.stages.table_documents import tidy
from keyx.support.delimiters import ONE_COLUMN, Rows, guess_delimiter
from keyx.support.wording import first_few

MOST_LABELS = 100_000
LONGEST_LABEL = 300
REMEDY = "A vocabulary has the columns label, preferred label and, if you like, id."
_HEADER_WITHIN = 10
# The names of each role's column, the likeliest first, in the singular and without spaces.
_HEADS = {
    "label": "label term keyword name subject heading begriff terme término".split(),
    "preferred": "preferredlabel preferred preferredterm preflabel replaceby concept descriptor".split(),
    "synonyms": "synonym variant altlabel alternativelabel hiddenlabel alias aliases usedfor usefor "
    "alternateterm alternativeterm entryterm synonyme sinónimo".split(),
    "id": "id identifier uri url iri conceptid classid code notation".split(),
}
_IN_A_LANGUAGE = re.compile(r"(.+?)[_@ ]\(?([a-z]{2})(?:-[a-z]{2})?\)?")  # "label_en", "prefLabel@de"
_ID = re.compile(r"<?[A-Za-z]+:[^\s]+|[A-Za-z]{0,4}[-_.]?\d[\d._/-]*[A-Za-z]?")  # an address, or "D009203"
_ADDRESS = re.compile(r"<?https?://\S+", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")
_BETWEEN_LABELS = re.compile(r"[;|]")
_BETWEEN_SYNONYMS = re.compile(r"[;|\n]")
# A term may hold a comma, as "Neoplasms, Breast" and "1,3-butadiene" do, but none between two letters.
_IN_A_LINE = re.compile(r"[\t;|]|(?<=[^\W\d]{2}),(?=[^\W\d])")
# A printed thesaurus's "USE …" and "BT …", and Solr's "a => b", which are no labels.
_RELATION = re.compile(r"^(?:USE|UF|BT|NT)\d?:? +[A-Za-z]|.* => ")

Row = tuple[str, list[str]]  # its place in the file, and its cells


class Term(NamedTuple):
    """A row of a table, or a concept of a thesaurus."""

    place: str
    entry: VocabularyEntry
    synonyms: Sequence[str] = ()


@dataclass(frozen=True)
class _Columns:
    form: str  # in words
    label: int
    preferred: int | None = None
    synonyms: Sequence[int] = ()
    id: int | None = None


def read_tables(content: FileContent, language: Language) -> tuple[str, list[Term]]:
    """How the file is laid out, in words, and its terms."""
    tables = [rows for rows in map(_rows, _grids(content)) if rows]
    # Of a workbook's sheets, those without a header are notes, unless none has one.
    headed = [rows for rows in tables if _is_header(rows[0][1])]
    forms, terms = dict[str, None](), list[Term]()
    for rows in headed or tables[:1]:
        heads = rows[0][1]
        related = [place for place, cells in rows if any(map(_RELATION.match, cells))]
        if 5 * len(related) > len(rows) and not _is_header(heads):
            raise KeyxError(f"{related[0]} has a relation, such as USE or =>. Export it as SKOS. {REMEDY}")
        if named := _named_columns(heads, language):
            columns, rows, width = named, rows[1:], len(heads)
        else:
            columns, width = _guessed_columns([cells for _, cells in rows]), None
        forms[columns.form] = None
        terms += _terms(rows, columns, width)
    return ", and ".join(forms), terms


def _grids(content: FileContent) -> list[Iterable[GridLine]]:
    if not content.size:
        return []
    if (sheets := sheets_in(content)) is not None:
        return [sheet.lines for sheet in sheets if sheet.visible]
    delimiter = guess_delimiter(content.head(), _known_heads)
    lines = grid_lines(content.lines(), delimiter)
    if delimiter == ONE_COLUMN:  # A list, in which only some terms may have synonyms.
        top = [line for line in content.head().splitlines() if line.strip() and not _is_comment([line])]
        has_rows = 2 * sum(bool(re.search(", [a-zß-ÿ]", line)) for line in top) > max(2, len(top))
        between = re.compile(f"{_IN_A_LINE.pattern}|, ") if has_rows else _IN_A_LINE
        return [(replace(line, cells=between.split(line.cells[0])) for line in lines)]
    return [lines]


def _known_heads(rows: Rows) -> list[bool]:
    header = next(filter(_is_header, rows[:_HEADER_WITHIN]), ())
    return [bool(_role_of(cell)[0]) for cell in header]


def _rows(lines: Iterable[GridLine]) -> list[Row]:
    """The filled rows, from the header on. A title or comments may stand above that, but no entry does."""
    most = MOST_LABELS + _HEADER_WITHIN + 1
    filled = list(islice((line for line in lines if any(map(str.strip, line.cells))), most + 1))
    if len(filled) > most:
        raise KeyxError(f"It has over {MOST_LABELS:,} rows. Cut it to {MOST_LABELS:,} labels.")
    rows = [(line.place, list(map(tidy_label, line.cells))) for line in filled]
    rows = [row for row in rows if not _is_comment(row[1])]
    addressed = [bool(_ADDRESS.fullmatch(cells[0])) for _, cells in rows]
    if any(addressed[:_HEADER_WITHIN]) and not any(
        _is_header(cells) for _, cells in rows[: addressed.index(True)]
    ):
        return rows[addressed.index(True) :]
    titles = len(list(takewhile(lambda row: sum(map(bool, row[1])) == 1, rows[:_HEADER_WITHIN])))
    return rows[titles:] if rows[titles:] and _is_header(rows[titles][1]) else rows


def tidy_label(cell: str) -> str:
    """The cell without control characters, and with "&" for the "&amp;" that some thesauri have."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), tidy(cell))


def _is_comment(cells: Sequence[str]) -> bool:
    return cells[0].startswith(("# ", "```")) and not any(cells[1:])


def _role_of(head: str) -> tuple[str, int, str]:
    """The role that a header's cell names, how likely a name it is, and its language. They may be empty."""
    head, code = head.strip().lower().removeprefix("skos:"), ""
    if (tagged := _IN_A_LANGUAGE.fullmatch(head)) and tagged[2] in LANGUAGES.keys() - {"id"}:
        head, code = tagged.groups()
    name = re.sub(r"[\W\d_]|optional", "", head)
    for role, names in _HEADS.items():
        for spelling in (name, name.removesuffix("s")):
            if spelling in names:
                return role, names.index(spelling), code
    return "", 0, ""


def _is_header(cells: Sequence[str]) -> bool:
    return len({_role_of(cell)[0] for cell in cells} - {""}) > 1


def _named_columns(heads: list[str], language: Language) -> _Columns | None:
    """The columns by their names, or None if this row is no header."""
    roles = list(map(_role_of, heads))
    if not {role for role, _, _ in roles} - {"", "id"}:
        return None
    places: dict[str, list[int]] = {role: [] for role in ("", *_HEADS)}
    for place in sorted(range(len(heads)), key=lambda place: roles[place][1]):
        if heads[place] and roles[place][2] in ("", language.code):
            places[roles[place][0]].append(place)
    unknown, labels, preferred, synonyms, ids = places.values()
    if not (labels or preferred) and (
        codes := sorted({code for _, _, code in roles if code} - {language.code})
    ):
        raise KeyxError(
            f"It has no labels in {language.name}, the corpus's language, only in {first_few(codes)}."
        )

    if len(unknown) == 1 and not labels and not (preferred and synonyms):
        labels = unknown
    elif len(unknown) == 1 and not (preferred or synonyms or ids):
        preferred = unknown
    if not labels and len(synonyms) == 1 and heads[synonyms[0]].lower() == "variant":
        labels, synonyms = synonyms, []
    label, *others = [*labels[:1], *preferred[:1]] or [synonyms.pop(0)]
    parts = [f"“{heads[label]}” as the {'label' if others else 'term'}"]
    parts += [f"“{heads[place]}” as its preferred label" for place in others]
    parts += [f"{first_few([f'“{heads[place]}”' for place in synonyms])} as its synonyms"] if synonyms else []
    parts += [f"“{heads[place]}” as its id" for place in ids[:1]]
    form = f"a table with {', '.join(parts)}"
    return _Columns(form, label, others[0] if others else None, synonyms, ids[0] if ids else None)


def _guessed_columns(rows: list[list[str]]) -> _Columns:
    """The columns of a table without a header, by what they hold."""
    width = max(len(cells) for cells in rows)
    cells = [
        [row[place] for row in rows if row[place : place + 1] not in ([], [""])] for place in range(width)
    ]
    is_id = [bool(column) and all(map(_ID.fullmatch, column)) for column in cells]
    words = [place for place, column in enumerate(cells) if column and not is_id[place]] or [0]
    id_ = next((place for place in range(width) if is_id[place] and place not in words), None)
    with_id = "" if id_ is None else ", with an id"
    # Annif's TSV has an address, a label and perhaps a notation.
    if len(words) == 1 or all(cell.startswith("<") and _ID.fullmatch(cell) for cell in cells[0] or [""]):
        return _Columns(f"a list of terms{with_id}", words[0], id=id_)
    has_several = any(_BETWEEN_SYNONYMS.search(cell) for cell in cells[words[1]])
    if len(words) == 2 and not has_several:
        return _Columns(f"rows of a label and its preferred label{with_id}", words[0], words[1], id=id_)
    if not all(any(map(str.isalpha, cell)) for place in words for cell in cells[place]):
        raise KeyxError(f"It has {width} columns, and none is called label. {REMEDY}")
    return _Columns(f"rows of a term and its synonyms{with_id}", words[0], synonyms=words[1:], id=id_)


def _terms(rows: list[Row], columns: _Columns, width: int | None) -> Iterator[Term]:
    """Each row's terms. An empty preferred label hides the label, as in VOSviewer, unless it has an id."""

    def cell(cells: list[str], place: int | None) -> str:
        return cells[place] if place is not None and place < len(cells) else ""

    # Commas part the synonyms of one cell only where nothing else does.
    listed = [cell(cells, place) for _, cells in rows for place in columns.synonyms]
    by_comma = len(columns.synonyms) == 1 and not any(map(_BETWEEN_SYNONYMS.search, listed))
    between = re.compile(",") if by_comma else _BETWEEN_SYNONYMS
    # Where even the preferred labels have rows of their own, as in keyx's files, a label is a whole cell.
    labelled = {"", *(cell(cells, columns.label).casefold() for _, cells in rows)}
    is_whole = all(cell(cells, columns.preferred).casefold() in labelled for _, cells in rows)
    for place, cells in rows:
        if width is not None and any(cells[width:]):
            raise KeyxError(f"{place} has more cells than the first. Put a label with a comma in quotes.")
        label, preferred = cell(cells, columns.label), cell(cells, columns.preferred)
        id_ = cell(cells, columns.id).removeprefix("<").removesuffix(">")
        synonyms = _parts(between, *(cell(cells, each) for each in columns.synonyms))
        labels = _parts(_BETWEEN_LABELS, label) if preferred not in ("", label) and not is_whole else []
        if columns.preferred is None and not id_ and (parts := _parts(_BETWEEN_LABELS, label)):
            label, synonyms = parts[0], [*parts[1:], *synonyms]
        label, preferred = " ".join((label or preferred).split()), " ".join(preferred.split())
        if not label and id_ and not synonyms:
            continue  # It has no label in this language.
        if not label or max(map(len, [*(labels or [label]), preferred, *synonyms])) > LONGEST_LABEL:
            raise KeyxError(f"{place} has no label, or one of over {LONGEST_LABEL} characters. {REMEDY}")
        is_hidden = columns.preferred is not None and not (preferred or id_)
        for each in labels or [label]:
            yield Term(place, VocabularyEntry(each, "" if is_hidden else preferred or each, id_), synonyms)


def _parts(between: re.Pattern[str], *cells: str) -> list[str]:
    return [" ".join(part.split()) for cell in cells for part in between.split(cell) if part.strip()]
