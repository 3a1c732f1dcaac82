"""A versioned SQLite file. One that is newer or damaged is refused and left as it is."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from keyx.errors import KeyxError
from keyx.support.files import is_full

_APPLICATION_ID = int.from_bytes(b"keyx")
# How each file stood when this process last knew it to be sound.
_sound: dict[Path, tuple[int, int, int]] = {}

Write = Callable[[sqlite3.Connection], object]


class DamageError(KeyxError):
    """A stored file cannot be read."""


@dataclass(frozen=True)
class Database:
    """An SQLite file with a versioned format.

    `migrations[n]` holds the statements that lead from format n to n + 1. Released ones never change.
    """

    path: Path
    migrations: tuple[tuple[str, ...], ...]

    @property
    def stamp(self) -> object:
        """A value that changes whenever the file does."""
        return self.path.exists() and _stamp(self.path)

    def rows(self, query: str, *values: object) -> list[Any]:
        """The rows that a query gives.

        Reading makes no file, so the samples open where nothing can be written.
        """
        if not self.path.exists():
            return []
        with self._connection() as db:
            db.execute("BEGIN")
            if self._format(db) == len(self.migrations):
                return db.execute(query, values).fetchall()
        with self.transaction() as db:
            return db.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> int:
        """Run one statement, and return the number of rows that changed."""
        with self.transaction() as db:
            return db.execute(statement, values).rowcount

    def write_on_full_disk(self, write: Write, make_room: Callable[[], None] = lambda: None) -> None:
        """Run a transaction that adds nothing, such as a deletion, even if its journal finds no room.

        `make_room` is called only then. If that is not enough the journal is kept in memory, which is the
        last resort because a crash in that instant could damage the file.
        """
        for remedy in (make_room, lambda: None):
            try:
                with self.transaction() as db:
                    write(db)
                return
            except KeyxError as error:
                if isinstance(error, DamageError) or not error.__cause__ or not is_full(self.path.parent):
                    raise
            remedy()
        with self.transaction(journal="MEMORY") as db:
            write(db)

    @contextmanager
    def transaction(self, journal: str = "DELETE") -> Iterator[sqlite3.Connection]:
        """A transaction. All that the block writes is on disk when it ends, or none of it is.

        The whole file is checked before this process first writes to it, and after another has changed it.
        """
        make_folder(self.path.parent)
        with self._connection() as db:
            db.execute(f"PRAGMA journal_mode = {journal}")
            db.execute("BEGIN IMMEDIATE")
            found = self._format(db)
            if _sound.get(self.path) != _stamp(self.path) and _pragma(db, "quick_check(1)") != "ok":
                raise damaged(self.path)
            for number, statements in enumerate(self.migrations[found:], found + 1):
                for statement in statements:
                    db.execute(statement)
                db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {number}")
            yield db
        _sound[self.path] = _stamp(self.path)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
                yield db
        except sqlite3.DatabaseError as error:
            if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise KeyxError(
                    f"Could not use {self.path}: {error}. Check that the disk has room and that you may "
                    "write there."
                ) from error
            raise damaged(self.path) from error

    def _format(self, db: sqlite3.Connection) -> int:
        found = _pragma(db, "user_version")
        if found == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        if _pragma(db, "application_id") != _APPLICATION_ID or found < 1:
            raise damaged(self.path)
        if found > len(self.migrations):
            raise KeyxError(
                f"{self.path} was written by a newer keyx (format {found}), and is left as it is. "
                "Update keyx to open it, or set KEYX_HOME to another folder."
            )
        return found


def _pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def _stamp(path: Path) -> tuple[int, int, int]:
    try:
        found = path.stat()
    except OSError as error:
        raise damaged(path) from error
    return found.st_ino, found.st_size, found.st_mtime_ns


def damaged(path: Path, remedy: str = "set KEYX_HOME to another folder to start afresh") -> DamageError:
    return DamageError(
        f"{path} is damaged or missing, and keyx has changed nothing. Restore it from a backup, or {remedy}."
    )


def damaged_in_corpus(path: Path) -> DamageError:
    return damaged(path, "delete this corpus and add its files again")


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KeyxError(
            f"Could not make {folder}: {error.strerror}. Check that the disk has room, "
            "or set KEYX_HOME to another folder."
        ) from error
