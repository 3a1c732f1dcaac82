"""Telling the files that are being written from those that a crash, a failure or a deletion left behind.

Whoever adds or removes an item's files first claims its id, with an empty file that it keeps locked.
The system drops the lock when the process ends, however it ends.
Claims are made and swept only inside a transaction on the catalogue, so the two never cross.
"""

import secrets
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

# An earlier keyx made no claims, so only their age tells that its half-written files are abandoned.
_ABANDONED_AFTER_SECONDS = 3600


def claim(home: Path, id_: str) -> sqlite3.Connection:
    """Claim an item's files until the connection is closed."""
    return _locked(home / f".{id_}.{secrets.token_hex(4)}.claim")


def sweep(home: Path, db: sqlite3.Connection) -> None:
    """Remove what no row names and nobody is writing.

    A whole item that was never claimed stays: a catalogue from a backup does not list the later ones.
    """
    claims = {path: path.name.split(".")[1] for path in home.glob(".*.claim")}
    held = {id_ for path, id_ in claims.items() if _is_held(path)}
    for id_ in {*claims.values(), *_abandoned(home)} - held:
        for path in _unlisted(home, db, id_):
            remove(path)
        if not any(_unlisted(home, db, id_)):  # Or else the next sweep tries again.
            for path in home.glob(f".{id_}.*.claim"):
                remove(path)


def any_to_sweep(home: Path) -> bool:
    return any(home.glob(".*.claim")) or any(_abandoned(home))


def remove(path: Path) -> None:
    """Remove a file or a folder, if the system allows. Windows keeps a file that someone is reading."""
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def _locked(path: Path) -> sqlite3.Connection:
    """Lock a file with SQLite's lock, which holds between threads too, on every system, and takes no room."""
    lock = sqlite3.connect(path, timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


def _is_held(path: Path) -> bool:
    try:
        with closing(_locked(path)):
            return False
    except sqlite3.Error:
        return True


def _abandoned(home: Path) -> Iterator[str]:
    """The ids of the items that have an old half-written file."""
    for pattern in ("corpora/*/.*.part", "models/.*.part", "indexes/.*.part"):
        for path in home.glob(pattern):
            id_ = path.parent.name if pattern.startswith("corpora") else path.name.split(".")[1]
            with suppress(OSError):
                if id_.isalnum() and time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    yield id_


def _unlisted(home: Path, db: sqlite3.Connection, id_: str) -> list[Path]:
    """The files and folders of this id that the catalogue does not name."""
    if not id_.isalnum():
        return []
    if row := db.execute("SELECT fit FROM corpora WHERE id = ?", (id_,)).fetchone():
        named = {row[0], *_fits_in_copies(home, id_)}
        fits = [path for path in home.glob(f"corpora/{id_}/fit-*.npz") if path.name not in named]
        return [*fits, *home.glob(f"corpora/{id_}/.*.part")]
    found = list(home.glob(f"corpora/{id_}"))
    for table in ("models", "indexes"):
        found += home.glob(f"{table}/.{id_}.*.part")
        if not db.execute(f"SELECT 1 FROM {table} WHERE id = ?", (id_,)).fetchone():
            found += home.glob(f"{table}/{id_}.*")
    return found


def _fits_in_copies(home: Path, id_: str) -> Iterator[str]:
    """The corpus's fits that a copy from before a conversion names. The earlier release needs them."""
    for copy in home.glob("workspace.format-*.sqlite"):
        with suppress(sqlite3.Error), closing(sqlite3.connect(copy)) as db:
            yield from (fit for (fit,) in db.execute("SELECT fit FROM corpora WHERE id = ?", (id_,)))
