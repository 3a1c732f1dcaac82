"""The table of jobs, in which each job's process records its progress and result for the app."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from keyx.errors import KeyxError
from keyx.storage.workspace.database import DamageError, Database

# `key` is the name that pages use; `run` tells one start of it from the next.
_MIGRATIONS = (
    (
        """CREATE TABLE jobs (key TEXT PRIMARY KEY, run TEXT NOT NULL UNIQUE, task TEXT NOT NULL,
            arguments TEXT NOT NULL, pid INTEGER NOT NULL, state TEXT NOT NULL DEFAULT 'running',
            share REAL NOT NULL DEFAULT 0, step TEXT NOT NULL DEFAULT 'Starting',
            result TEXT NOT NULL DEFAULT 'null', error TEXT NOT NULL DEFAULT '')""",
    ),
)


@dataclass(frozen=True)
class Status:
    state: Literal["running", "done", "failed", "cancelled"]
    share: float = 0.0
    step: str = ""
    result_json: str = "null"  # for `Job.result_of`
    error: str = ""
    run: str = ""  # differs from one start to the next


class Ledger(Database):
    """The jobs' file. All that it holds can be computed again, so a damaged one is made anew."""

    disposable = True

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            return super().rows(query, *values)
        except DamageError:
            self._discard()
            return []

    @contextmanager
    def transaction(self, *, journal: str = "DELETE", convert: bool = True) -> Iterator[sqlite3.Connection]:
        try:
            with ExitStack() as stack:
                try:
                    db = stack.enter_context(super().transaction(journal=journal, convert=convert))
                except DamageError:
                    self._discard()
                    db = stack.enter_context(super().transaction(journal=journal, convert=convert))
                yield db
        except DamageError as error:
            self._discard()
            raise KeyxError(
                "The list of background work was damaged, and is made anew. Try again."
            ) from error

    def _discard(self) -> None:
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise KeyxError(f"{self.path} is damaged. Delete it: it only lists background work.") from error


def ledger(home: Path) -> Ledger:
    return Ledger(home / "jobs" / "jobs.sqlite", _MIGRATIONS)


def log_path(home: Path, run: str) -> Path:
    return home / "jobs" / f"{run}.log"
