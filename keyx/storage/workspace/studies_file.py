"""The SQLite file that holds studies: its format, and transactions on it."""

import json
import os
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from keyx.analyses.review.study import Contender, Item, PooledPhrase, Study
from keyx.engine.documents import Document
from keyx.errors import KeyxError

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"keyx")

_TABLES = (
    """studies (id TEXT PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, corpus TEXT NOT NULL,
        created TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, closed INTEGER NOT NULL DEFAULT 0,
        salt TEXT NOT NULL)""",
    """designs (study TEXT PRIMARY KEY REFERENCES studies ON DELETE CASCADE, design TEXT NOT NULL)""",
    """reviewers (id INTEGER PRIMARY KEY AUTOINCREMENT,
        study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, name TEXT NOT NULL, items TEXT NOT NULL,
        token TEXT NOT NULL, digest BLOB NOT NULL UNIQUE, revoked INTEGER NOT NULL DEFAULT 0,
        UNIQUE (study, name))""",
    # Rows are only ever added; the last on a subject is in force. A repeated receipt is a retry.
    """answers (id INTEGER PRIMARY KEY, reviewer INTEGER NOT NULL REFERENCES reviewers ON DELETE CASCADE,
        receipt TEXT NOT NULL, item INTEGER NOT NULL, question TEXT NOT NULL, subject TEXT NOT NULL,
        value TEXT, stored TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, UNIQUE (reviewer, receipt))""",
    """settled (study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, item INTEGER NOT NULL,
        phrase TEXT NOT NULL, grade INTEGER NOT NULL, PRIMARY KEY (study, item, phrase))""",
    """settled_comments (reviewer INTEGER NOT NULL REFERENCES reviewers ON DELETE CASCADE,
        item INTEGER NOT NULL, comment TEXT NOT NULL, PRIMARY KEY (reviewer, item))""",
)

# SQLite makes a blocked writer poll with growing sleeps; this process's writers queue here instead.
_WRITING = threading.Lock()


@contextmanager
def transaction(path: Path, *, writes: bool = False) -> Iterator[sqlite3.Connection]:
    """A transaction on the file. When the block ends, what it wrote is on disk.

    A missing file is made. One that this release cannot vouch for is refused, and left as it is.
    """
    if not path.exists():
        _create(path)
    try:
        with _WRITING if writes else nullcontext(), closing(sqlite3.connect(path, timeout=30)) as db, db:
            # EXTRA also syncs the journal's removal, which is the commit, so that a power cut cannot undo it.
            start = "PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON; BEGIN IMMEDIATE"
            db.executescript(start if writes else "BEGIN")
            _check(db, path)
            yield db
    except sqlite3.IntegrityError:
        raise
    except sqlite3.OperationalError as error:
        raise KeyxError(
            f"Could not use {path}: {error}. Check that the disk has room and that you may write there."
        ) from error
    except sqlite3.DatabaseError as error:
        raise damaged(path) from error


def prepare(path: Path) -> None:
    """Make the file if there is none, and check the whole of it."""
    with transaction(path) as db:
        if _pragma(db, "quick_check(1)") != "ok":
            raise damaged(path)


def damaged(path: Path) -> KeyxError:
    return KeyxError(
        f"{path} is damaged, or is not keyx's file of studies. keyx has left it as it is. "
        "Restore it from a backup, or move it away to start afresh."
    )


def _create(path: Path) -> None:
    """Make the file with its tables, whole or not at all, so that an empty one can only be a damaged one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".part", f".{path.name}.", path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(0o600)  # The file holds every reviewer's link.
            tables = "".join(f"CREATE TABLE {table};" for table in _TABLES)
            marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
            with closing(sqlite3.connect(draft)) as db:
                db.executescript(f"BEGIN; {tables} {marks} COMMIT")
            try:
                os.link(draft, path)  # Unlike a rename, it spares a file that another process has just made.
            except OSError:
                if not path.exists():  # Some file systems have no links.
                    draft.rename(path)
    except (OSError, sqlite3.OperationalError) as error:
        raise KeyxError(
            f"Could not make {path}: {getattr(error, 'strerror', error)}. Check that the disk has room, or "
            "set KEYX_HOME to another folder."
        ) from error


def _check(db: sqlite3.Connection, path: Path) -> None:
    if _pragma(db, "application_id") != _APPLICATION_ID:
        raise damaged(path)
    if (version := _pragma(db, "user_version")) > FORMAT:
        raise KeyxError(f"{path} was written by a newer keyx (format {version}). Upgrade keyx to open it.")


def _pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def encoded(study: Study) -> str:
    """A study as JSON. Spelt out, so that renaming a field in the code cannot change the stored format."""
    return json.dumps(
        {
            "name": study.name,
            "kind": study.kind,
            "contenders": [[one.label, one.method, one.settings] for one in study.contenders],
            "top": study.top,
            "instructions": study.instructions,
            "corpus": study.corpus,
            "sampling": study.sampling,
            "seed": study.seed,
            "column": study.column,
            "passed_over": study.passed_over,
            "setup": study.setup,
            "items": [
                {
                    "id": item.document.id,
                    "title": item.document.title,
                    "text": item.document.text,
                    "metadata": dict(item.document.metadata),
                    "pool": [[one.text, one.key, one.spans, dict(one.ranks)] for one in item.pool],
                }
                for item in study.items
            ],
        }
    )


def decoded(design: str) -> Study:
    stored = json.loads(design)
    items = [
        Item(
            Document(item["id"], item["text"], item["title"], metadata=item["metadata"]),
            tuple(
                PooledPhrase(text, key, tuple((start, stop) for start, stop in spans), ranks)
                for text, key, spans, ranks in item["pool"]
            ),
        )
        for item in stored["items"]
    ]
    return Study(
        name=stored["name"],
        kind=stored["kind"],
        contenders=tuple(Contender(*one) for one in stored["contenders"]),
        top=stored["top"],
        items=tuple(items),
        instructions=stored["instructions"],
        corpus=stored["corpus"],
        sampling=stored["sampling"],
        seed=stored["seed"],
        column=stored.get("column", ""),
        passed_over=stored.get("passed_over", 0),
        setup=stored.get("setup", {}),
    )
