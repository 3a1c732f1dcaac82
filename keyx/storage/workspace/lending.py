"""Lending corpora to a guest's workspace.

A guest gets copies of the catalogue's rows, and reads the files that they name through `Catalogue.file`.
All that a guest writes goes to their own folder, and what has no row there is out of their reach.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from keyx.storage.workspace.catalogue import Catalogue

_TRAINED = ("models", "indexes")


def lend(
    owner: Catalogue, guest: Catalogue, corpus_ids: Collection[str], columns: Mapping[str, Sequence[str]]
) -> None:
    """List these corpora for a new guest, with their predictions, preferences, models and indexes.

    Of each corpus's other columns, the guest gets only its `columns`.
    """
    guest.share_columns(columns)
    preferences = [row for row in owner.db.rows("SELECT * FROM preferences") if row[0] in corpus_ids]
    mentioned = " ".join(value for _, _, value in preferences)
    with guest.db.transaction() as db:
        _insert(db, "corpora", (row for row in _rows(owner, "corpora") if row[0] in corpus_ids))
        _insert(db, "preferences", preferences)
        for id_ in corpus_ids:
            _insert(
                db,
                "predictions",
                owner.db.rows("SELECT * FROM predictions WHERE corpus = ? ORDER BY rowid", id_),
            )
        for table in _TRAINED:
            _insert(db, table, (row for row in _rows(owner, table) if json.dumps(row[0]) in mentioned))


def follow_owner(owner: Catalogue, guest: Catalogue, corpus_ids: Collection[str]) -> None:
    """Pass on the owner's deletions, new names and new fits. A guest's settings and own fits stay."""
    now = {id_: (name, fit) for id_, name, fit in owner.db.rows("SELECT id, name, fit FROM corpora")}
    names = dict(owner.db.rows("SELECT corpus, value FROM preferences WHERE key = 'topic_names'"))
    with guest.db.transaction() as db:
        for id_, had in db.execute("SELECT id, fit FROM corpora").fetchall():
            if id_ not in corpus_ids:
                continue
            if id_ not in now:
                db.execute("DELETE FROM corpora WHERE id = ?", (id_,))
                continue
            name, fit = now[id_]
            db.execute("UPDATE corpora SET name = ? WHERE id = ?", (name, id_))
            if fit != had and not (had and (guest.home / "corpora" / id_ / had).exists()):
                db.execute("UPDATE corpora SET fit = ? WHERE id = ?", (fit, id_))
                db.execute(
                    "REPLACE INTO preferences VALUES (?, 'topic_names', ?)", (id_, names.get(id_, "{}"))
                )
        for table in _TRAINED:
            for (id_,) in db.execute(f"SELECT id FROM {table}").fetchall():
                if not any(any(side.home.glob(f"{table}/{id_}.*")) for side in (owner, guest)):
                    db.execute(f"DELETE FROM {table} WHERE id = ?", (id_,))


def _rows(catalogue: Catalogue, table: str) -> list[Any]:
    return catalogue.db.rows(f"SELECT * FROM {table} ORDER BY rowid")


def _insert(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    for row in rows:
        db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
