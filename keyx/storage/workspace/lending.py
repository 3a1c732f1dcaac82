"""Lending corpora to a guest's workspace.

A guest gets copies of the catalogue's rows, and reads the files that they name through `Catalogue.file`.
All that a guest writes goes to their own folder, and what has no row there is out of their reach.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from keyx.analyses.themes.given_names import GIVEN, SPARE, LeadingWords
from keyx.storage.workspace.catalogue import Catalogue
from keyx.support.files import written_atomically

# A corpus's preferences and outside methods: the values by table, corpus and name.
Values = dict[tuple[str, str, str], str]
_VALUES = """SELECT 'preferences', corpus, key, value FROM preferences
    UNION ALL SELECT 'predictions', corpus, name, digest FROM predictions"""
_NAME_COLUMNS = {"preferences": "key", "predictions": "name"}
_UNSET = "{}"  # A preference that was taken back is stored so.
# In the guest's folder: the owner's values, as they were last passed on.
_LENT = "lent.json"


def lend(
    owner: Catalogue, guest: Catalogue, corpus_ids: Collection[str], columns: Mapping[str, Sequence[str]]
) -> None:
    """Give a guest these corpora as they are now. What the guest has changed since an earlier call stays.

    Each comes with its preferences, outside methods, models and indexes, and of its other columns with only
    those in `columns`.
    """
    guest.share_columns(columns)
    path = guest.home / _LENT
    lent = _values(json.loads(path.read_bytes()) if path.exists() else [])
    rows = [row for row in owner.db.rows(_VALUES) if row[1] in corpus_ids]
    owners = _values(rows)
    with guest.db.transaction() as db:
        with_own_fit = _lend_corpora(owner, guest, db, corpus_ids, lent)
        guests = _values(db.execute(_VALUES))
        for place in owners | lent:
            table, corpus_id, name = place
            names_other_topics = name == GIVEN and corpus_id in with_own_fit
            is_untouched = guests.get(place, _UNSET) == lent.get(place, _UNSET)
            if is_untouched and owners.get(place) != guests.get(place) and not names_other_topics:
                row = f"FROM {table} WHERE corpus = ? AND {_NAME_COLUMNS[table]} = ?"
                db.execute(f"DELETE {row}", (corpus_id, name))
                _insert(db, table, owner.db.rows(f"SELECT * {row}", corpus_id, name))
        _lend_models_and_indexes(owner, guest, db, " ".join(owners.values()))
    with written_atomically(path) as file:
        file.write(json.dumps(rows).encode())


def _lend_corpora(
    owner: Catalogue, guest: Catalogue, db: sqlite3.Connection, corpus_ids: Collection[str], lent: Values
) -> set[str]:
    """Pass on the corpora, with their names, fits and deletions. Returns those that the guest has fitted."""
    rows = {row[0]: row for row in _rows(owner, "corpora") if row[0] in corpus_ids}
    _insert(db, "corpora", rows.values())
    db.executemany("DELETE FROM corpora WHERE id = ?", [(id_,) for id_ in corpus_ids if id_ not in rows])
    guests_fits, with_own_fit = dict(db.execute("SELECT id, fit FROM corpora")), set()
    for id_, name, _, fit, *_ in rows.values():
        db.execute("UPDATE corpora SET name = ? WHERE id = ?", (name, id_))
        had = guests_fits[id_]
        if had and (guest.home / "corpora" / id_ / had).exists():
            with_own_fit.add(id_)
        elif fit != had:
            db.execute("UPDATE corpora SET fit = ? WHERE id = ?", (fit, id_))
            _set_names_aside(db, id_, lent.get(("preferences", id_, GIVEN), _UNSET))
    return with_own_fit


def _set_names_aside(db: sqlite3.Connection, corpus_id: str, lent_names: str) -> None:
    """Make spare the names that a guest gave to the topics of a fit that the owner has replaced."""
    stored = dict(db.execute("SELECT key, value FROM preferences WHERE corpus = ?", (corpus_id,)))
    given, owners = (json.loads(names).values() for names in (stored.get(GIVEN, _UNSET), lent_names))
    changed = {GIVEN: lent_names}
    if own := [(name, LeadingWords()) for name in given if name not in owners]:
        changed[SPARE] = json.dumps(own + json.loads(stored.get(SPARE, "[]")))
    db.executemany(
        "REPLACE INTO preferences VALUES (?, ?, ?)", [(corpus_id, *one) for one in changed.items()]
    )


def _lend_models_and_indexes(
    owner: Catalogue, guest: Catalogue, db: sqlite3.Connection, preferences: str
) -> None:
    """Pass on those that the owner's preferences name, and drop those that the owner has deleted."""
    for table in ("models", "indexes"):
        _insert(db, table, (row for row in _rows(owner, table) if json.dumps(row[0]) in preferences))
        for (id_,) in db.execute(f"SELECT id FROM {table}").fetchall():
            if not any(any(side.home.glob(f"{table}/{id_}.*")) for side in (owner, guest)):
                db.execute(f"DELETE FROM {table} WHERE id = ?", (id_,))


def _values(rows: Iterable[Sequence[str]]) -> Values:
    return {(table, corpus_id, name): value for table, corpus_id, name, value in rows}


def _rows(catalogue: Catalogue, table: str) -> list[Any]:
    return catalogue.db.rows(f"SELECT * FROM {table} ORDER BY rowid")


def _insert(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    for row in rows:
        db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
