"""The catalogue in SQLite, and the rules for the files beside it that its rows name.

A file is complete before a row names it, never changes after that, and is removed only once no row does.
So whenever a process is killed, the catalogue names whole files, and `leftovers` finds the others.
"""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from keyx.engine.settings import require
from keyx.errors import KeyxError
from keyx.storage.workspace import leftovers
from keyx.storage.workspace.database import Database, Write, damaged, make_folder
from keyx.storage.workspace.guest_limits import Limits
from keyx.support.files import written_atomically
from keyx.support.paths import lender_of
from keyx.support.strings import encodable, unused_name

_CREATED = "created TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP"
# A refit of the shipped sample puts its eight topics in another order, and the user's names follow them.
# The digits are the new numbers of topics 0 to 7.
_SAMPLE_RENUMBERED = """UPDATE preferences SET value = (
    SELECT json_group_object(substr('{}', named.key + 1, 1), named.value)
    FROM json_each(preferences.value) AS named
) WHERE corpus = 'sample' AND key = 'topic_names' AND json_valid(value)"""
MIGRATIONS = (
    (
        f"""CREATE TABLE corpora (id TEXT PRIMARY KEY, name TEXT NOT NULL, size INTEGER NOT NULL,
            fit TEXT, sample TEXT NOT NULL, {_CREATED})""",
        """CREATE TABLE preferences (corpus TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
            PRIMARY KEY (corpus, key))""",
        f"""CREATE TABLE models (id TEXT PRIMARY KEY, name TEXT NOT NULL, method TEXT NOT NULL,
            digest TEXT NOT NULL, {_CREATED})""",
        f"CREATE TABLE indexes (id TEXT PRIMARY KEY, name TEXT NOT NULL, digest TEXT NOT NULL, {_CREATED})",
    ),
    (
        """CREATE TABLE predictions (corpus TEXT NOT NULL, name TEXT NOT NULL, source TEXT NOT NULL,
            digest TEXT NOT NULL, lists TEXT NOT NULL, PRIMARY KEY (corpus, name))""",
        """CREATE TABLE corrections (corpus TEXT NOT NULL, id TEXT NOT NULL, document TEXT NOT NULL,
            phrase TEXT NOT NULL, verdict TEXT NOT NULL, method TEXT NOT NULL, PRIMARY KEY (corpus, id))""",
        _SAMPLE_RENUMBERED.format("17263504"),
    ),
    (_SAMPLE_RENUMBERED.format("40365172"),),
)
# The tables of what a user adds to a corpus's documents. A row's first column is the corpus.
ANNOTATIONS = ("predictions", "corrections")
LONGEST_NAME = 120
_SHARED_COLUMNS = "shared-columns.json"


class Change:
    """Files that are being written, and the rows that will name them all at once."""

    def __init__(self, catalogue: "Catalogue", claims: ExitStack) -> None:
        self._catalogue, self._claims = catalogue, claims
        self.writes: list[Write] = []

    def claim(self, id_: str = "") -> str:
        """Keep an item's files from being swept while the change lasts, and return its id, or a new one."""
        id_ = id_ or secrets.token_hex(4)
        with self._catalogue.db.transaction(convert=False):
            self._claims.enter_context(closing(leftovers.claim(self._catalogue.home, id_)))
        return id_


class Catalogue:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.lender = lender_of(home)  # the owner's workspace, if this is a guest's
        self.limits = Limits(is_guest=self.lender is not None)

    def file(self, path: Path) -> Path:
        """Where to read a file of this workspace. What is lent to a guest is read from the owner's."""
        return self.lender / path.relative_to(self.home) if self.lender and not path.exists() else path

    def is_lent(self, table: str, id_: str) -> bool:
        return self.lender is not None and id_.isalnum() and any(self.lender.glob(f"{table}/{id_}*"))

    def share_columns(self, columns: Mapping[str, Sequence[str]]) -> None:
        """Note which columns of each lent corpus this guest gets."""
        make_folder(self.home)
        with written_atomically(self.home / _SHARED_COLUMNS) as file:
            file.write(json.dumps(columns).encode())

    def shared_columns(self, corpus_id: str) -> tuple[str, ...] | None:
        """The other columns that a guest gets of a lent corpus. None if the corpus is not a lent one."""
        if self.lender is None or (self.home / "corpora" / corpus_id / "documents.jsonl").exists():
            return None
        return tuple(json.loads((self.home / _SHARED_COLUMNS).read_bytes()).get(corpus_id, ()))

    def _require_own(self, table: str, id_: str) -> None:
        require(not self.is_lent(table, id_), "Guests cannot rename or delete what is shared with them.")

    @property
    def db(self) -> Database:
        path = self.home / "workspace.sqlite"
        # SQLite would take a file that was emptied or removed for a new one.
        if self._has_files() and not (path.exists() and path.stat().st_size):
            raise damaged(path)
        return Database(path, MIGRATIONS)

    def _has_files(self) -> bool:
        return any(any(self.home.glob(f"{table}/[!.]*")) for table in ("corpora", "models", "indexes"))

    def rename(self, table: str, id_: str, name: str, reserved: Iterable[str] = ()) -> None:
        self._require_own(table, id_)
        with self.db.transaction() as db:
            others = db.execute(f"SELECT name FROM {table} WHERE id != ?", (id_,))
            name = unused_name(tidy_name(name), {*names_in(others), *reserved})
            if not db.execute(f"UPDATE {table} SET name = ? WHERE id = ?", (name, id_)).rowcount:
                raise gone("item")

    @contextmanager
    def change(self, within: Change | None = None) -> Iterator[Change]:
        """A change that is stored whole when the block ends, or not at all; or a part of the one `within`.

        The files that it leaves without a row are removed. Nothing is written beside a catalogue that is
        newer or damaged.
        """
        if within:
            yield within
            return
        self._sweep()
        with ExitStack() as claims:
            claims.callback(self.tidy)
            yield (change := Change(self, claims))
            if change.writes:
                with self.db.transaction() as db:
                    for write in change.writes:
                        write(db)

    def delete(self, table: str, id_: str, path: Path) -> None:
        """Delete an item's rows, and then its file or folder. On a full disk that goes first, for room."""

        def delete_rows(db: sqlite3.Connection) -> None:
            db.execute(f"DELETE FROM {table} WHERE id = ?", (id_,))
            tables = names_in(db.execute("SELECT name FROM sqlite_master"))  # An earlier format has fewer.
            for owned in tables & {"preferences", *ANNOTATIONS}:
                db.execute(f"DELETE FROM {owned} WHERE corpus = ?", (id_,))

        self._require_own(table, id_)
        if not self.db.rows(f"SELECT 1 FROM {table} WHERE id = ?", id_):
            return
        with self.change() as change:
            with suppress(KeyxError):  # Some disks are too full even for an empty file.
                change.claim(id_)
            self.db.write_on_full_disk(delete_rows, lambda: leftovers.remove(path))
            leftovers.remove(path)

    def tidy(self) -> None:
        """Remove leftovers, if there are any and the catalogue can be used."""
        with suppress(KeyxError, OSError):
            if leftovers.any_to_sweep(self.home):
                self._sweep()

    def _sweep(self) -> None:
        with self.db.transaction(convert=False) as db:
            leftovers.sweep(self.home, db)


def digest_of(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()


def tidy_name(name: str) -> str:
    name = " ".join(encodable(name).split())[:LONGEST_NAME]
    require(bool(name), "The name is empty. Type at least one character.")
    return name


def names_in(rows: Iterable[tuple[str]]) -> set[str]:
    return {name for (name,) in rows}


def gone(kind: str) -> KeyxError:
    return KeyxError(f"This {kind} is not in the workspace; it may have been deleted. Choose another.")
