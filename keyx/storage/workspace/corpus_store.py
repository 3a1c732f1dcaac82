"""Stored corpora, with their fits and preferences."""

from __future__ import annotations

import json
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from keyx.analyses.themes.given_names import GIVEN, SPARE, with_names_placed, with_names_spare
from keyx.engine.documents import Document
from keyx.engine.settings import StopList, require
from keyx.engine.words.thesaurus import PREFERENCE as VOCABULARY
from keyx.engine.words.thesaurus import Thesaurus
from keyx.errors import KeyxError
from keyx.storage.workspace import cached_files, guest_limits
from keyx.storage.workspace.catalogue import (
    Catalogue,
    Change,
    digest_of,
    gone,
    names_in,
    tidy_name,
)
from keyx.storage.workspace.database import damaged, make_folder
from keyx.storage.workspace.documents_file import write_documents
from keyx.support.files import written_atomically
from keyx.support.strings import unused_name

if TYPE_CHECKING:
    from keyx.engine.pipeline import Corpus
    from keyx.readers import ImportReport

SAMPLE = "sample"
ORIGINALS = "originals.zip"
_SAMPLE_NAME = "Sample abstracts"
_SET_PREFERENCE = "REPLACE INTO preferences VALUES (?, ?, ?)"
_ANYTHING: Any = object()


@dataclass(frozen=True)
class CorpusEntry:
    id: str
    name: str
    size: int  # documents
    fitted: bool
    text_revision: str  # changes with the fit or the stop list
    revision: str  # also differs for a guest who gets fewer columns, so that no cache hands them the owner's
    created: str = ""  # in UTC
    sample: str = ""  # the name of the shipped sample that its texts are, if they are one


class ChangedMeanwhileError(KeyxError):
    """A save was refused, because another tab has changed the same thing since it was shown."""


class CorpusStore:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def entries(self) -> list[CorpusEntry]:
        """The shipped sample, then the stored corpora, oldest first. No two have the same name."""
        stop_lists = dict(
            self._catalogue.db.rows("SELECT corpus, value FROM preferences WHERE key = 'stop_list'")
        )
        sample = (SAMPLE, _SAMPLE_NAME, cached_files.sample_size(), SAMPLE, "", "abstracts")
        rows = self._catalogue.db.rows(
            "SELECT id, name, size, fit, created, sample FROM corpora ORDER BY rowid"
        )
        # An earlier keyx let a stored corpus take the sample's name.
        apart = unused_name(_SAMPLE_NAME, {_SAMPLE_NAME, *(row[1] for row in rows)})
        stored: list[Any] = [
            (id_, apart if name == _SAMPLE_NAME else name, *rest) for id_, name, *rest in rows
        ]
        entries = []
        for id_, name, size, fit, *rest in [sample, *stored]:
            revision = text_revision = digest_of(f"{fit}{stop_lists.get(id_)}".encode())
            if id_ != SAMPLE and (columns := self._catalogue.shared_columns(id_)) is not None:
                revision = digest_of(f"{text_revision}{columns}".encode())
            entries.append(CorpusEntry(id_, name, size, bool(fit), text_revision, revision, *rest))
        return entries

    def entry(self, corpus_id: str) -> CorpusEntry:
        for entry in self.entries():
            if entry.id == corpus_id:
                return entry
        raise gone("corpus")

    def add(
        self,
        name: str,
        documents: Iterable[Document],
        report: ImportReport | None = None,
        *,
        originals: Callable[[BinaryIO], None] | None = None,
        fitted: Corpus | None = None,
        preferences: Mapping[str, Any] | None = None,
        sample: str = "",
        within: Change | None = None,
    ) -> str:
        """Store a corpus, and return its id.

        Stored whole or not at all. A name that is taken, as the sample's is, gets a number.
        `originals` writes the archive of the files that the documents were read from.
        """
        name = tidy_name(name)
        if self._catalogue.lender:
            require(
                len(list(self._catalogue.home.glob("corpora/*/documents.jsonl"))) < guest_limits.CORPORA,
                f"A guest may have {guest_limits.CORPORA} corpora. Delete one in the Corpus page's library.",
            )

        def insert(db: sqlite3.Connection) -> None:
            unused = unused_name(name, {_SAMPLE_NAME, *names_in(db.execute("SELECT name FROM corpora"))})
            db.execute(
                "INSERT INTO corpora (id, name, size, fit, sample) VALUES (?, ?, ?, ?, ?)",
                (corpus_id, unused, size, fit, sample),
            )
            for key, value in (preferences or {}).items():
                db.execute(_SET_PREFERENCE, (corpus_id, key, json.dumps(value)))

        with self._catalogue.change(within) as change:
            corpus_id = change.claim()
            make_folder(folder := self._catalogue.home / "corpora" / corpus_id)
            with written_atomically(folder / "documents.jsonl") as file:
                size = write_documents(documents, file)
            require(size > 0, "There are no documents to store. Give at least one text.")
            if report is not None:
                with written_atomically(folder / "report.json") as file:
                    file.write(json.dumps(report.to_record()).encode())
            if originals:
                with written_atomically(folder / ORIGINALS) as file:
                    originals(file)
            fit = _write_fit(fitted, folder) if fitted else None
            change.writes.append(insert)
        return corpus_id

    def folder(self, corpus_id: str) -> Path:
        """Where a stored corpus has its files."""
        return self._catalogue.home / "corpora" / self.entry(corpus_id).id

    def documents(self, corpus_id: str, *, as_stored: bool = False) -> Sequence[Document]:
        """A corpus's documents. Their columns have the names that people know, unless `as_stored`.

        A guest gets only the shared columns of a lent corpus, always by those names.
        """
        if corpus_id == SAMPLE:
            return cached_files.sample().documents
        path = self._catalogue.file(self.folder(corpus_id) / "documents.jsonl")
        size = self.entry(corpus_id).size
        if (columns := self._catalogue.shared_columns(corpus_id)) is not None:
            return cached_files.lent_documents(path, size, columns)
        return (cached_files.documents_as_stored if as_stored else cached_files.documents)(path, size)

    def columns(self, corpus_id: str) -> list[str]:
        """The names of a corpus's columns beside id, title, text and gold."""
        return list(dict.fromkeys(name for each in self.documents(corpus_id) for name in each.metadata))

    def report(self, corpus_id: str) -> ImportReport | None:
        """The corpus's import report, or None for a corpus that was not read from files."""
        path = self.folder(corpus_id) / "report.json"
        return cached_files.report(path) if path.exists() else None

    def fitted(self, corpus_id: str) -> Corpus | None:
        """The fitted corpus, with the user's stop list. None until it is fitted."""
        corpus = cached_files.sample() if corpus_id == SAMPLE else self._fitted(corpus_id)
        return corpus.with_stop_list(self.stop_list(corpus_id)) if corpus else None

    def readable_fit(self, corpus_id: str) -> Corpus | None:
        """As `fitted`, for work that can do without: None also if the fit is damaged."""
        try:
            return self.fitted(corpus_id)
        except KeyxError:
            return None

    def _fitted(self, corpus_id: str) -> Corpus | None:
        folder, size, fit = self.folder(corpus_id), self.entry(corpus_id).size, self._fit(corpus_id)
        if not fit:
            return None
        file = self._catalogue.file
        try:
            corpus = cached_files.fitted(file(folder / "documents.jsonl"), size, file(folder / fit))
        except KeyxError:
            if fit == self._fit(corpus_id):
                raise
            return self._fitted(corpus_id)  # A new fit took its place meanwhile.
        is_own = self._catalogue.shared_columns(corpus_id) is None
        return corpus if is_own else replace(corpus, documents=self.documents(corpus_id))

    def _fit(self, corpus_id: str) -> str | None:
        rows = self._catalogue.db.rows("SELECT fit FROM corpora WHERE id = ?", corpus_id)
        return rows[0][0] if rows else None

    def save_fit(self, corpus_id: str, corpus: Corpus) -> None:
        """Replace a corpus's fit. Each topic's name goes to the new topic that matches, or becomes spare."""
        _require_stored(corpus_id)
        folder = self.folder(corpus_id)

        def update(db: sqlite3.Connection) -> None:
            if not db.execute("UPDATE corpora SET fit = ? WHERE id = ?", (fit, corpus_id)).rowcount:
                raise gone("corpus")
            for key in (GIVEN, SPARE):
                db.execute("DELETE FROM preferences WHERE corpus = ? AND key = ?", (corpus_id, key))
                if key in named:
                    db.execute(_SET_PREFERENCE, (corpus_id, key, json.dumps(named[key])))

        with self._catalogue.change() as change:
            change.claim(corpus_id)
            make_folder(folder)
            fit = _write_fit(corpus, folder)
            named = with_names_placed(self.lasting_preferences(corpus_id), corpus.background)
            change.writes.append(update)

    def rename(self, corpus_id: str, name: str) -> None:
        _require_stored(corpus_id)
        self._catalogue.rename("corpora", corpus_id, name, [_SAMPLE_NAME])

    def delete(self, corpus_id: str) -> None:
        _require_stored(corpus_id)
        self._catalogue.delete("corpora", corpus_id, self.folder(corpus_id))

    def preferences(self, corpus_id: str) -> dict[str, Any]:
        rows = self._catalogue.db.rows("SELECT key, value FROM preferences WHERE corpus = ?", corpus_id)
        try:
            return {key: json.loads(value) for key, value in rows}
        except ValueError as error:
            raise damaged(self._catalogue.db.path) from error

    def lasting_preferences(self, corpus_id: str) -> dict[str, Any]:
        """The preferences for the same texts under other topics, so with every topic's name spare."""
        preferences = self.preferences(corpus_id)
        corpus = self.readable_fit(corpus_id) if preferences.get(GIVEN) else None
        return with_names_spare(preferences, corpus.background if corpus else None)

    def set_preference(self, corpus_id: str, key: str, value: Any, *, seen: Any = _ANYTHING) -> None:
        """Store a preference.

        To notice another tab's save, keep `preferences(corpus_id).get(key)` as it was when the form was
        drawn (in the session: the run that saves would read the newer one), and pass it as `seen`.
        If what is stored is by now neither that nor `value`, this raises ChangedMeanwhileError and stores
        nothing. Show its message, keep what was typed, and take the stored value as seen: the next save
        then replaces it.
        """
        self._save(corpus_id, key, value, seen, None)

    def thesaurus(self, corpus_id: str) -> Thesaurus:
        return Thesaurus.from_record(self.preferences(corpus_id).get(VOCABULARY))

    def edit_thesaurus(self, corpus_id: str, edit: Callable[[Thesaurus], Thesaurus]) -> Thesaurus:
        """Edit the vocabulary as it is stored now, in one transaction, and return the result."""
        place = (self.entry(corpus_id).id, VOCABULARY)
        with self._catalogue.db.transaction() as db:
            row = db.execute("SELECT value FROM preferences WHERE corpus = ? AND key = ?", place).fetchone()
            edited = edit(Thesaurus.from_record(json.loads(row[0]) if row else None))
            db.execute(_SET_PREFERENCE, (*place, json.dumps(edited.to_record())))
        return edited

    def stop_list(self, corpus_id: str) -> StopList:
        record = self.preferences(corpus_id).get("stop_list", {})
        return StopList(tuple(record.get("words", ())), tuple(record.get("phrases", ())))

    def set_stop_list(self, corpus_id: str, stop_list: StopList, *, seen: StopList | None = None) -> None:
        """Store the stop list. `seen` is the `stop_list` that the form began with: see `set_preference`."""
        record = _ANYTHING if seen is None else asdict(seen)
        self._save(corpus_id, "stop_list", asdict(stop_list), record, asdict(StopList()))

    def _save(self, corpus_id: str, key: str, value: Any, seen: Any, unset: Any) -> None:
        place = (self.entry(corpus_id).id, key)
        with self._catalogue.db.transaction() as db:
            if seen is not _ANYTHING:
                row = db.execute(
                    "SELECT value FROM preferences WHERE corpus = ? AND key = ?", place
                ).fetchone()
                # As JSON, in which a tuple and a list are the same.
                stored = json.loads(row[0] if row else json.dumps(unset))
                if stored not in json.loads(json.dumps([seen, value])):
                    raise ChangedMeanwhileError(
                        "This was changed in another tab meanwhile, so your change is not saved. "
                        "Save again to replace the other."
                    )
            db.execute(_SET_PREFERENCE, (*place, json.dumps(value)))


def _write_fit(corpus: Corpus, folder: Path) -> str:
    from keyx.engine.pipeline.fit_file import write_fit

    name = f"fit-{secrets.token_hex(4)}.npz"
    with written_atomically(folder / name) as file:
        write_fit(corpus, file)
    return name


def _require_stored(corpus_id: str) -> None:
    require(corpus_id != SAMPLE, "The sample comes with keyx and cannot be changed. Fit it to get a copy.")
