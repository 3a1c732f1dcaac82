"""A table's rows to documents, with each choice and change entered in the report."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from keyx.engine.documents import Document
from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.import_report import CASES_KEPT, FileReport, ImportReport, Tally
from keyx.readers.raw_tables import SAMPLE_ROWS, Cell, RawRow, RawTable, small_part_notes
from keyx.readers.read_options import ReadOptions
from keyx.readers.stages import cleaning
from keyx.readers.stages.column_names import CERTAIN, plain
from keyx.readers.stages.column_roles import as_prose, as_text, find_column, named_columns, proposed_roles
from keyx.readers.stages.gold_keyphrases import split_keyphrases
from keyx.readers.stages.known_exports import recognised
from keyx.readers.stages.language import count_language
from keyx.readers.stages.typesetting import with_lines_run_on, without_page_breaks
from keyx.support.strings import unused_name

OWN_KEYS = ("id", "title", "text", "keyphrases")
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_LINE_BREAKS = {"\r\n": "\n", "\r": "\n", "\x0b": "\n", "\x85": "\n", "\u2028": "\n", "\u2029": "\n\n"}


class NoDocuments(KeyxError):
    """A table without text: a fault in a file, but ordinary in one sheet among several."""


class TableReading:
    """A table's documents, to iterate over once. Those without an id are numbered after `id_prefix`."""

    def __init__(
        self, table: RawTable, name: str, id_prefix: str, options: ReadOptions, report: ImportReport
    ):
        table = recognised(table)
        self.table, self.name, self.id_prefix = table, name, id_prefix
        self.options, self.report = options, report
        self.notes = list(table.notes)
        self.count = 0
        self.place = ""  # Of the row that the latest document came from.
        rows = iter(table.rows)
        sample = list(islice(rows, SAMPLE_ROWS))
        self._rows = chain(sample, rows)
        cells = [row.cells for row in sample if not row.fault]
        self.columns = dict.fromkeys(column for row in cells for column in row)
        self._fixed = dict(table.roles) if table.prose else self._fixed_roles()
        self.roles = proposed_roles(cells, self._fixed)
        self._layouts: dict[tuple[str, ...], tuple[dict[str, str], dict[str, str]]] = {}
        self._semicolons = any(";" in as_text(row.get(self.roles["gold"], "")) for row in cells)
        abstracts = table.tags == "unknown" and "abstract" in plain(self.roles["text"])
        self._title_steps = cleaning.CHARACTERS | cleaning.MARKUP["markup" if abstracts else table.tags]
        self._text_steps = self._title_steps | cleaning.LAYOUT
        if cells and not (self.roles["text"] or self.roles["title"]):
            raise NoDocuments(
                f"No text was found in its columns ({', '.join(islice(self.columns, 20))}). "
                "Choose the text column (--text-column)."
            )
        if table.running_text and options.text_column is None:
            kept = sum(
                len(as_prose(row.get(self.roles[role], ""))) for row in cells for role in ("title", "text")
            )
            remedy = (
                "Choose the text column (--text-column), or save it as a list of records with one text each."
            )
            self.notes += small_part_notes(kept, table.running_text, remedy)

    def _fixed_roles(self) -> dict[str, str]:
        """The columns that the user chose, and for the other roles those that the format fixes."""
        chosen = {}
        for role, name in self.options.chosen_columns.items():
            if (column := name and find_column(name, self.columns)) is None:
                self.notes.append(f'It has no column "{name}", so the {role} column was proposed.')
            else:
                chosen[role] = column
        own = {
            role: column
            for role, column in self.table.roles.items()
            if column not in chosen.values() or not column
        }
        return own | chosen

    def __iter__(self) -> Iterator[Document]:
        number = 0
        titles_only = Tally()
        for row in self._rows:
            where = f"{self.name} {row.place}".strip()
            number += not row.fault
            document = None if row.fault else self._document(row, number)
            if document is None:
                self.report.left_out.setdefault(row.fault or "no text", Tally()).add(where)
                continue
            if row.doubt:
                self.report.doubts.setdefault(row.doubt, Tally()).add(where)
            if not document.text and not self.table.prose:
                titles_only.add(where)
            if self.options.check_language:
                count_language(document, self.report.languages)
            self.count += 1
            self.place = row.place
            yield document
        if not self.count:
            what = "no text" if self.table.prose or number else "no rows of data"
            raise NoDocuments(
                f"It has {what}, so there are no documents in it. Check that it is the right file."
            )
        if titles_only.count < self.count:
            if titles_only.count:
                self.report.doubts.setdefault("a title but no abstract or text", Tally()).merge(titles_only)
        elif self.options.text_column != "":
            self.notes.append(
                "It has no abstracts or texts, so only the titles were read. Export it again with abstracts "
                "(from PubMed, in the PubMed format), or choose the text column."
            )

    def file_report(self, encoding: str) -> FileReport:
        columns = [] if self.table.prose else list(self.columns)
        chosen = {role: column for role, column in self.roles.items() if column in columns}
        return FileReport(self.name, self.table.format, self.count, columns, chosen, encoding, self.notes)

    def _layout(self, cells: Mapping[str, Cell]) -> tuple[dict[str, str], dict[str, str]]:
        """The roles and the metadata keys for rows with these columns. In JSON they may vary by record."""
        columns = tuple(cells)
        if columns in self._layouts:
            return self._layouts[columns]
        roles = dict(self.roles)
        for role, column in self.roles.items():
            if column not in cells:
                passed_over = roles.values() if column else {*roles.values(), *self.columns}
                free = [name for name in columns if name not in passed_over]
                named = [] if role in self._fixed else named_columns(CERTAIN[role], free)
                roles[role] = (column and find_column(column, free)) or next(iter(named), "")
                self.roles[role] = column or roles[role]
        self.columns |= dict.fromkeys(columns)
        keys: dict[str, str] = {}
        taken = set(OWN_KEYS)
        for column in columns:
            if column not in roles.values() or not column:
                keys[column] = unused_name("split" if plain(column) == "split" else column or "column", taken)
                taken.add(keys[column])
        if len(self._layouts) < 1_000:
            self._layouts[columns] = roles, keys
        return roles, keys

    def _document(self, row: RawRow, number: int) -> Document | None:
        roles, keys = self._layout(row.cells)
        id_, title, text, gold = (row.cells.get(column, "") if column else "" for column in roles.values())
        title, text = as_prose(title), as_prose(text)
        if len(title) + len(text) > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long(f"The text at {row.place}" if row.place else "The text")
        title, text = tidy(title), tidy(text)
        phrases = [tidy(phrase) for phrase in split_keyphrases(gold, semicolons=self._semicolons)]
        changes = dict(row.cleanups or {})
        if self.options.clean:
            title = cleaning.cleaned(title, self._title_steps, changes)
            text = cleaning.cleaned(text, self._text_steps, changes)
            if isinstance(gold, str) and len(phrases) == 1:  # R writes NA in an empty cell.
                phrases = [cleaning.cleaned(phrases[0], cleaning.PLACEHOLDERS, changes)]
            if cleaning.may_hold_codes("".join(phrases)):
                phrases = [cleaning.cleaned(phrase, self._title_steps, changes) for phrase in phrases]
            phrases = cleaning.cleaned("\n".join(phrases), cleaning.HEADINGS, changes).split("\n")
        if not (title or text):
            return None
        id_ = tidy(as_text(id_)) or tidy(self._made_up_id(row, number))
        for kind, change in changes.items():
            tally = self.report.cleanups.setdefault(kind, Tally())
            tally.add(id_, *(cleaning.excerpts(*change) if tally.count < CASES_KEPT else ()))
        metadata = {key: tidy(as_text(row.cells[column])) for column, key in keys.items()}
        keyphrases = tuple(dict.fromkeys(filter(None, phrases)))
        text = (
            with_lines_run_on(without_page_breaks(text)) if self.table.wrapped else without_page_breaks(text)
        )
        return Document(id_, text, " ".join(title.split()), keyphrases, metadata)

    def _made_up_id(self, row: RawRow, number: int) -> str:
        if self.table.prose and not row.place:
            return self.id_prefix
        # Among typed ids, a bare number could push one of them aside.
        own = f"row-{number}" if self.roles["id"] in self.columns else str(number)
        return f"{self.id_prefix}:{own}" if self.id_prefix else own


def tidy(text: str) -> str:
    """The text with one spelling of line breaks and accents, and no control characters, clean-up or not."""
    if not text.isprintable():
        for mark, line_break in _LINE_BREAKS.items():
            text = text.replace(mark, line_break)
        text = _UNPRINTABLE.sub("", text)
    return unicodedata.normalize("NFC", text).strip()
