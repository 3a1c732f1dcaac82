"""A versioned SQLite file. One that is newer or damaged is refused and left as it is.

One of an earlier format is read as it stands. The first write converts it, and keeps a copy beside it.
"""

import logging
import os
import secrets
import sqlite3
import stat
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

from keyx.errors import KeyxError, check_version
from keyx.support.files import is_full, written_atomically

_APPLICATION_ID = int.from_bytes(b"keyx")
_START_AFRESH = "set KEYX_HOME to another folder to start afresh"
# How each file stood when this process last knew it to be sound.
_sound: dict[Path, object] = {}
# SQLite makes a blocked writer poll with growing sleeps; this process's writers queue here instead.
_writing: dict[Path, "threading.RLock"] = {}
# The converted copies in memory are shared between threads.
_reading_memory = threading.RLock()

Write = Callable[[sqlite3.Connection], object]


class DamageError(KeyxError):
    """A stored file cannot be read."""


@dataclass(frozen=True)
class Database:
    """An SQLite file with a versioned format.

    `migrations[n]` holds the statements that lead from format n to n + 1. Released ones never change.
    """

    disposable: ClassVar[bool] = False  # no copy is kept before it is converted

    path: Path
    migrations: tuple[tuple[str, ...], ...]
    remedy: str = _START_AFRESH  # if it is damaged
    may_be_empty: bool = True  # as a failed first write of an earlier keyx left it; else that is damage

    @property
    def stamp(self) -> object:
        """A value that changes whenever the file does."""
        return self.path.exists() and _stamp(self.path)

    def rows(self, query: str, *values: object) -> list[Any]:
        """The rows that a query gives."""
        with self.reading() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One state of the file, in the current format.

        Reading makes and changes no file, so a workspace opens where nothing can be written.
        """
        if self.path.exists():
            with self._connection() as db:
                db.execute("BEGIN")
                if self._format(db) == len(self.migrations):
                    yield db
                    return
        with _reading_memory, self._errors():
            yield _converted_in_memory(self, self.stamp)

    def check(self) -> None:
        """Check the whole file, if there is one."""
        if self.path.exists():
            with self._connection() as db:
                self._format(db)
                self._check(db)

    def write(self, statement: str, *values: object) -> int:
        """Run one statement, and return the number of rows that changed."""
        with self.transaction() as db:
            return db.execute(statement, values).rowcount

    def write_on_full_disk(self, write: Write, make_room: Callable[[], None] = lambda: None) -> None:
        """Run a transaction that adds nothing, such as a deletion, even if its journal finds no room.

        `make_room` is called only then. If that is not enough the journal is kept in memory, which is the
        last resort because a crash in that instant could damage the file. Converting takes room too, so
        `write` may meet an earlier format.
        """
        for remedy in (make_room, lambda: None):
            try:
                with self.transaction(convert=False) as db:
                    write(db)
                return
            except KeyxError as error:
                if isinstance(error, DamageError) or not error.__cause__ or not is_full(self.path.parent):
                    raise
            remedy()
        with self.transaction(journal="MEMORY", convert=False) as db:
            write(db)

    @contextmanager
    def transaction(self, *, journal: str = "DELETE", convert: bool = True) -> Iterator[sqlite3.Connection]:
        """A transaction. All that the block writes is on disk when it ends, or none of it is.

        The whole file is checked before this process first writes to it, and after another has changed it.
        """
        with _writing.setdefault(self.path, threading.RLock()):
            if not self.path.exists():
                self._create()
            with self._connection() as db:
                # EXTRA also syncs the journal's removal, which is the commit, against a power cut.
                db.executescript(
                    f"PRAGMA journal_mode = {journal}; PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON"
                )
                db.execute("BEGIN IMMEDIATE")
                found = self._format(db)
                self._check(db)
                needs_copy = convert and 0 < found < len(self.migrations) and not self.disposable
                with self._copy_kept(found) if needs_copy else nullcontext():
                    if convert or not found:
                        self._migrate(db, found)
                    yield db
                    db.commit()
            _sound[self.path] = self.stamp

    def _create(self) -> None:
        """Make the file with its tables, whole or not at all, for this user alone."""
        make_folder(self.path.parent)
        draft = self.path.with_name(f".{self.path.name}.{secrets.token_hex(4)}.part")
        try:
            draft.touch(0o600)
            with self._errors(), closing(sqlite3.connect(draft)) as db, db:
                db.executescript("PRAGMA journal_mode = MEMORY; BEGIN")
                self._migrate(db, 0)
            try:
                os.link(draft, self.path)  # Unlike a rename, it spares one that another process has made.
            except OSError:
                if not self.path.exists():  # Some file systems have no links.
                    draft.rename(self.path)
        except OSError as error:
            raise _could_not_make(self.path, error) from error
        finally:
            with suppress(OSError):
                draft.unlink()

    def _migrate(self, db: sqlite3.Connection, found: int) -> None:
        for number, statements in enumerate(self.migrations[found:], found + 1):
            for statement in statements:
                db.execute(statement)
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {number}")

    @contextmanager
    def _copy_kept(self, found: int) -> Iterator[None]:
        """Copy the file, and keep the copy if the block, which converts the file, succeeds."""
        copy = self.path.with_suffix(f".format-{found}.sqlite")
        with written_atomically(copy) as file, closing(sqlite3.connect(file.name)) as target:
            with suppress(OSError):  # Some file systems have no permissions.
                Path(file.name).chmod(0o600)
            target.execute("PRAGMA journal_mode = OFF")
            with self._connection() as source:
                source.backup(target)
        try:
            yield
        except Exception:
            with suppress(OSError):
                copy.unlink()
            raise
        logging.getLogger(__name__).warning("%s", conversion_note(copy))

    def _check(self, db: sqlite3.Connection) -> None:
        if _sound.get(self.path) != self.stamp and _pragma(db, "quick_check(1)") != "ok":
            raise self.damaged()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self._errors(), closing(sqlite3.connect(self.path, timeout=30)) as db, db:
            yield db

    @contextmanager
    def _errors(self) -> Iterator[None]:
        """Turn SQLite's errors into ones that say what to do."""
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise KeyxError("This was changed or deleted meanwhile. Reload the page.") from error
        except sqlite3.DatabaseError as error:
            if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise KeyxError(
                    f"Could not use {self.path}: {error}. Check that the disk has room and that you may "
                    "write there."
                ) from error
            raise self.damaged() from error

    def _format(self, db: sqlite3.Connection) -> int:
        found = _pragma(db, "user_version")
        if self.may_be_empty and found == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        if _pragma(db, "application_id") != _APPLICATION_ID or found < 1:
            raise self.damaged()
        check_version(found, len(self.migrations), self.path)
        return found

    def damaged(self) -> DamageError:
        return damaged(self.path, self.remedy)


@lru_cache(maxsize=8)
def _converted_in_memory(database: Database, stamp: object) -> sqlite3.Connection:
    """A copy in the current format of the file as it stands at `stamp`, or of none if it is missing."""
    memory, found = sqlite3.connect(":memory:", check_same_thread=False, factory=_ClosedWhenDropped), 0
    if stamp:
        with database._connection() as db:
            db.execute("BEGIN")
            found = database._format(db)
            db.backup(memory)
    with memory:
        database._migrate(memory, found)
    return memory


class _ClosedWhenDropped(sqlite3.Connection):
    def __del__(self) -> None:
        self.close()


def copies_in(folder: Path) -> list[Path]:
    """The copies that were kept in this folder of databases before they were converted."""
    return sorted(folder.glob("*.format-*.sqlite"))


def conversion_note(copy: Path) -> str:
    """What the user is told of such a copy."""
    name = copy.name.partition(".")[0]
    return (
        f"keyx has converted {name}.sqlite to this release's format, which earlier ones cannot open. "
        f"A copy from before is kept as {copy}."
    )


def _pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def _stamp(path: Path) -> tuple[int, int, int]:
    try:
        found = path.stat()
    except OSError as error:
        raise damaged(path) from error
    return found.st_ino, found.st_size, found.st_mtime_ns


def damaged(path: Path, remedy: str = _START_AFRESH) -> DamageError:
    return DamageError(
        f"{path} is damaged or missing, and keyx has changed nothing. Restore it from a backup, or {remedy}."
    )


def damaged_in_corpus(path: Path) -> DamageError:
    return damaged(path, "delete this corpus and add its files again")


def make_folder(folder: Path) -> None:
    """Make the folder, and any that are missing above it, for this user alone."""
    try:
        for each in (*reversed(folder.parents), folder):
            if not each.is_dir():
                each.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise _could_not_make(folder, error) from error


def make_private(folder: Path) -> None:
    """Close a folder to other accounts, as far as the system allows. One like /tmp is left as it is."""
    with suppress(OSError):
        mode = stat.S_IMODE(folder.stat().st_mode)
        if mode & 0o077 and not mode & stat.S_ISVTX:
            folder.chmod(mode & ~0o077)


def _could_not_make(path: Path, error: OSError) -> KeyxError:
    return KeyxError(
        f"Could not make {path}: {error.strerror}. Check that the disk has room, "
        "or set KEYX_HOME to another folder."
    )
