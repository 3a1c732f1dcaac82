"""Lending corpora to a guest's workspace.

A guest gets copies of the catalogue's rows, and reads the files that they name through `Catalogue.file`.
All that a guest writes goes to their own folder, and what has no row there is out of their reach.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from keyx.storage.workspace.catalogue import Catalogue
from keyx.support.files import written_atomically

_TRAINED = ("models", "indexes")
# In the guest's folder: the owner's preferences, as they were last passed on.
_LENT = "lent-preferences.json"


def lend(
    owner: Catalogue, guest: Catalogue, corpus_ids: Collection[str], columns: Mapping[str, Sequence[str]]
) -> None:
    """List these corpora for a new guest, with their predictions, preferences, models and indexes.

    Of each corpus's other columns, the guest gets only its `columns`.
    """
    guest.share_columns(columns)
    with guest.db.transaction() as db:
        _insert(db, "corpora", (row for row in _rows(owner, "corpora") if row[0] in corpus_ids))
        _lend_preferences(owner, guest, db, corpus_ids)
        for id_ in corpus_ids:
            _insert(
                db,
                "predictions",
                owner.db.rows("SELECT * FROM predictions WHERE corpus = ? ORDER BY rowid", id_),
            )


def follow_owner(owner: Catalogue, guest: Catalogue, corpus_ids: Collection[str]) -> None:
    """Pass on the owner's deletions, names, fits and settings. What the guest has changed stays."""
    now = {id_: (name, fit) for id_, name, fit in owner.db.rows("SELECT id, name, fit FROM corpora")}
    names = dict(owner.db.rows("SELECT corpus, value FROM preferences WHERE key = 'topic_names'"))
    with guest.db.transaction() as db:
        _lend_preferences(owner, guest, db, corpus_ids)
        for id_, had in db.execute("SELECT id, fit FROM corpora").fetchall():
            if id_ not in corpus_ids:
                continue
            if id_ not in now:
                db.execute("DELETE FROM corpora WHERE id = ?", (id_,))
                continue
            name, fit = now[id_]
            db.execute("UPDATE corpora SET name = ? WHERE id = ?", (name, id_))
            if fit != had and not _is_own_fit(guest, id_, had):
                db.execute("UPDATE corpora SET fit = ? WHERE id = ?", (fit, id_))
                db.execute(
                    "REPLACE INTO preferences VALUES (?, 'topic_names', ?)", (id_, names.get(id_, "{}"))
                )
        for table in _TRAINED:
            for (id_,) in db.execute(f"SELECT id FROM {table}").fetchall():
                if not any(any(side.home.glob(f"{table}/{id_}.*")) for side in (owner, guest)):
                    db.execute(f"DELETE FROM {table} WHERE id = ?", (id_,))


def _lend_preferences(
    owner: Catalogue, guest: Catalogue, db: sqlite3.Connection, corpus_ids: Collection[str]
) -> None:
    """Give the guest each preference that they have not changed, with the model or index that it names."""
    query, path = "SELECT corpus, key, value FROM preferences", guest.home / _LENT
    rows = [row for row in owner.db.rows(query) if row[0] in corpus_ids]
    earlier = json.loads(path.read_bytes()) if path.exists() else []
    owners, lent, guests = (
        {(corpus, key): value for corpus, key, value in each} for each in (rows, earlier, db.execute(query))
    )
    fits = dict(db.execute("SELECT id, fit FROM corpora"))
    for place in owners.keys() | lent.keys():
        corpus, key = place
        names_other_topics = key == "topic_names" and _is_own_fit(guest, corpus, fits.get(corpus))
        if guests.get(place, "{}") == lent.get(place, "{}") and not names_other_topics:
            db.execute("DELETE FROM preferences WHERE corpus = ? AND key = ?", place)
            if place in owners:
                _insert(db, "preferences", [(*place, owners[place])])
    mentioned = " ".join(owners.values())
    for table in _TRAINED:
        _insert(db, table, (row for row in _rows(owner, table) if json.dumps(row[0]) in mentioned))
    with written_atomically(path) as file:
        file.write(json.dumps(rows).encode())


def _is_own_fit(guest: Catalogue, corpus_id: str, fit: str | None) -> bool:
    return bool(fit and (guest.home / "corpora" / corpus_id / fit).exists())


def _rows(catalogue: Catalogue, table: str) -> list[Any]:
    return catalogue.db.rows(f"SELECT * FROM {table} ORDER BY rowid")


def _insert(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    for row in rows:
        db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
