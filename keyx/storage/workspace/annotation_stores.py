"""What a user adds to a corpus's documents, which stay as they are: corrections and outside methods."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple
from functools import lru_cache
from typing import TYPE_CHECKING

from keyx.analyses.evaluation.outside_methods import OutsideMethod, check_name
from keyx.engine.rankers import METHODS
from keyx.engine.settings import require
from keyx.errors import KeyxError
from keyx.storage.workspace.catalogue import Catalogue
from keyx.storage.workspace.corpus_store import CorpusStore
from keyx.storage.workspace.database import Database, damaged
from keyx.storage.workspace.guest_limits import CORRECTIONS

if TYPE_CHECKING:
    from keyx.analyses.review.corrections import Correction


class CorrectionStore:
    def __init__(self, catalogue: Catalogue, corpora: CorpusStore) -> None:
        self._catalogue, self._corpora = catalogue, corpora

    def log(self, corpus_id: str) -> list[Correction]:
        """A corpus's corrections, oldest first."""
        from keyx.analyses.review.corrections import Correction

        query = (
            "SELECT id, document, phrase, verdict, method FROM corrections WHERE corpus = ? ORDER BY rowid"
        )
        return [Correction(*row) for row in self._catalogue.db.rows(query, corpus_id)]

    def record(self, corpus_id: str, made: Iterable[Correction], undone: Iterable[str] = ()) -> None:
        """Store corrections, and then delete those with these ids. Doing the same again changes nothing."""
        self._corpora.entry(corpus_id)
        with self._catalogue.db.transaction() as db:
            insert_corrections(corpus_id, made, db)
            (count,) = db.execute("SELECT count(*) FROM corrections").fetchone()
            if self._catalogue.lender and count > CORRECTIONS:
                raise KeyxError(f"A guest may make {CORRECTIONS:,} corrections.")
            for id_ in undone:
                db.execute("DELETE FROM corrections WHERE corpus = ? AND id = ?", (corpus_id, id_))


def insert_corrections(corpus_id: str, log: Iterable[Correction], db: sqlite3.Connection) -> None:
    rows = ((corpus_id, *astuple(correction)) for correction in log)
    db.executemany("INSERT OR IGNORE INTO corrections VALUES (?, ?, ?, ?, ?, ?)", rows)


MOST_METHODS = 30


class PredictionStore:
    def __init__(self, catalogue: Catalogue, corpora: CorpusStore) -> None:
        self._catalogue, self._corpora = catalogue, corpora

    def methods(self, corpus_id: str) -> list[OutsideMethod]:
        """A corpus's outside methods, oldest first."""
        db = self._catalogue.db
        rows = db.rows(
            "SELECT name, source, digest FROM predictions WHERE corpus = ? ORDER BY rowid", corpus_id
        )
        return [OutsideMethod(name, source, digest, _lists(db, digest)) for name, source, digest in rows]

    def method(self, corpus_id: str, key: str) -> OutsideMethod:
        for method in self.methods(corpus_id):
            if method.key == key:
                return method
        raise _removed()

    def add(self, corpus_id: str, method: OutsideMethod) -> None:
        """Store an outside method. Its name must be new, so nothing is replaced."""
        self._corpora.entry(corpus_id)
        with self._catalogue.db.transaction() as db:
            names = db.execute("SELECT name FROM predictions WHERE corpus = ?", (corpus_id,)).fetchall()
            require(
                len(names) < MOST_METHODS, f"A corpus may have {MOST_METHODS} outside methods. Remove one."
            )
            check_name(method.name, [*METHODS, *(OutsideMethod.of(name, {}).key for (name,) in names)])
            insert_predictions(corpus_id, method, db)

    def delete(self, corpus_id: str, name: str) -> None:
        self._catalogue.db.write_on_full_disk(
            lambda db: db.execute("DELETE FROM predictions WHERE corpus = ? AND name = ?", (corpus_id, name))
        )


def insert_predictions(corpus_id: str, method: OutsideMethod, db: sqlite3.Connection) -> None:
    row = (corpus_id, method.name, method.source, method.digest, json.dumps(method.lists))
    db.execute("INSERT INTO predictions VALUES (?, ?, ?, ?, ?)", row)


@lru_cache(maxsize=2 * MOST_METHODS)
def _lists(db: Database, digest: str) -> Mapping[str, Sequence[str]]:
    if not (rows := db.rows("SELECT lists FROM predictions WHERE digest = ? LIMIT 1", digest)):
        raise _removed()
    try:
        return json.loads(rows[0][0])
    except ValueError as error:
        raise damaged(db.path) from error


def _removed() -> KeyxError:
    return KeyxError("These predictions have been removed from the corpus. Choose another method.")
