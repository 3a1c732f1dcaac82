"""The corrections made by hand to each corpus's keyphrases. The documents and their gold stay as they are."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable
from dataclasses import astuple
from typing import TYPE_CHECKING

from keyx.errors import KeyxError
from keyx.storage.workspace.catalogue import Catalogue
from keyx.storage.workspace.corpus_store import CorpusStore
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
