"""Starting, watching and stopping jobs."""

import hashlib
import secrets
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from keyx.engine.settings import require
from keyx.errors import KeyxError
from keyx.storage.jobs.job import CorpusJob, Job, Result
from keyx.storage.jobs.job_ledger import Status, ledger, log_path
from keyx.storage.workspace import Workspace, guest_limits

_PROCESS_DIED = (
    "The work stopped before it was done: its process was ended, or ran out of memory or disk space. "
    "Nothing that was stored is lost. Start it again."
)
# The processes that this server started, by run. Only their parent can reap them.
_children: dict[str, "subprocess.Popen[bytes]"] = {}
# The workspace of each run that a guest has started.
_guests_runs: dict[str, Path] = {}
_guests_lock = threading.Lock()


class Jobs:
    """The jobs of one workspace, by key."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._ledger = ledger(workspace.home)

    def key_of(self, job: CorpusJob[Any]) -> str:
        """The job's slot and a hash of its inputs."""
        return f"{job.slot}:{_digest(job.to_json(self.workspace))}"

    def start_in_slot(self, job: CorpusJob[Any]) -> None:
        """Start the job in place of the others of its slot, unless it is running or done."""
        key = self.key_of(job)
        if (status := self.status(key)) is None or status.state in ("failed", "cancelled"):
            self.forget_about(f"{job.slot}:")
            self.start(key, job)

    def start(self, key: str, job: Job[Any]) -> None:
        """Run the job in a process of its own, unless one of this key is running."""
        run, encoded = _new_run(), job.to_json(self.workspace)
        with self._ledger.transaction() as db:
            if last := db.execute("SELECT run, pid, state FROM jobs WHERE key = ?", (key,)).fetchone():
                if last[2] == "running" and _is_alive(*last[:2]):
                    return
                self._remove_log(last[0])
            if self.workspace.is_guest:
                others = db.execute("SELECT run, pid FROM jobs WHERE state = 'running'").fetchall()
                pid = self._spawn_for_guest(run, job, busy=any(_is_alive(*other) for other in others))
            else:
                pid = self._spawn(run)
            db.execute(
                "REPLACE INTO jobs (key, run, task, arguments, pid) VALUES (?, ?, ?, ?, ?)",
                (key, run, _task(job), encoded, pid),
            )

    def record(self, job: CorpusJob[Result], result: Result) -> None:
        """Note the job as done, in place of the others of its slot. Another job has found its result."""
        self.forget_about(f"{job.slot}:")
        self._ledger.write(
            "REPLACE INTO jobs (key, run, task, arguments, pid, state, share, result) "
            "VALUES (?, ?, ?, ?, 0, 'done', 1, ?)",
            *(self.key_of(job), _new_run(), _task(job), job.to_json(self.workspace), job.result_json(result)),
        )

    def status(self, key: str) -> Status | None:
        """The job's status. None if there is none, or if other code ran it: its result may not fit."""
        found, pid = self._recorded(key)
        if found and not found.run.startswith(_code_version()):
            return found if found.state == "running" and _is_alive(found.run, pid) else None
        if found is None or _is_alive(found.run, pid) or found.state != "running":
            return found
        # The process is gone, but it may have finished since the row was read.
        latest, _ = self._recorded(key)
        if latest and latest.run == found.run and latest.state == "running":
            return replace(latest, state="failed", error=_PROCESS_DIED)
        return latest

    def cancel(self, key: str) -> None:
        """Kill the job's process. That is safe, as every write to the workspace is atomic."""
        for run, pid in self._ledger.rows(
            "SELECT run, pid FROM jobs WHERE key = ? AND state = 'running'", key
        ):
            try:
                self._write_on_full_disk(
                    "UPDATE jobs SET state = 'cancelled' WHERE run = ? AND state = 'running'", run
                )
            finally:
                _kill(run, pid)

    def forget(self, key: str) -> None:
        """Drop a job and its result, stopping it if need be."""
        self.cancel(key)
        for (run,) in self._ledger.rows("SELECT run FROM jobs WHERE key = ?", key):
            self._write_on_full_disk("DELETE FROM jobs WHERE run = ?", run)
            self._remove_log(run)

    def forget_about(self, part: str) -> None:
        """Forget every job whose key holds this, such as a corpus's id."""
        for (key,) in self._ledger.rows("SELECT key FROM jobs WHERE instr(key, ?)", part):
            self.forget(key)

    def _spawn_for_guest(self, run: str, job: Job[Any], busy: bool) -> int:
        """Start the job within the guests' limits, at the lowest priority."""
        require(
            not busy,
            "A guest has one long task at a time. Wait until your other one ends, or cancel it.",
        )
        if corpus_id := getattr(job, "corpus", None):
            require(
                guest_limits.characters_in(self.workspace.corpora.documents(corpus_id))
                <= guest_limits.JOB_CHARACTERS,
                f"A guest's long tasks are for corpora of up to {guest_limits.JOB_CHARACTERS:,} characters.",
            )
        with _guests_lock:
            require(
                sum(_is_alive(other, 0) for other in _guests_runs) < guest_limits.JOBS,
                "Other guests' long tasks are running just now. Try again in a moment.",
            )
            pid, _guests_runs[run] = self._spawn(run), self.workspace.home
        with suppress(psutil.Error):
            psutil.Process(pid).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
        timer = threading.Timer(guest_limits.JOB_SECONDS, self._end_overdue, (run, pid))
        timer.daemon = True
        timer.start()
        return pid

    def _end_overdue(self, run: str, pid: int) -> None:
        if _is_alive(run, pid):
            error = (
                f"A guest's task may take {guest_limits.JOB_SECONDS} seconds. Try fewer documents or topics."
            )
            with suppress(KeyxError):
                self._ledger.write(
                    "UPDATE jobs SET state = 'failed', error = ? WHERE run = ? AND state = 'running'",
                    error,
                    run,
                )
            _kill(run, pid)

    def _write_on_full_disk(self, statement: str, run: str) -> None:
        """Run a statement even on a full disk, since stopping and deleting jobs frees space."""
        self._ledger.write_on_full_disk(lambda db: db.execute(statement, (run,)))

    def _recorded(self, key: str) -> tuple[Status | None, int]:
        rows = self._ledger.rows(
            "SELECT state, share, step, result, error, run, pid FROM jobs WHERE key = ?", key
        )
        if not rows:
            return None, 0
        state, share, step, result, error, run, pid = rows[0]
        return Status(state, share, step, result, error, run), pid

    def _spawn(self, run: str) -> int:
        """Start the job's process in its own group, so that Ctrl-C on the app does not end a fit."""
        try:
            with log_path(self.workspace.home, run).open("wb") as log:
                _children[run] = subprocess.Popen(
                    # -P keeps the user's current folder off the import path.
                    [sys.executable, "-P", "-m", "keyx.storage.jobs", self.workspace.home, run],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
        except OSError as error:
            raise KeyxError(
                f"Could not start the work: {error.strerror}. Free some memory or disk."
            ) from error
        return _children[run].pid

    def _remove_log(self, run: str) -> None:
        with suppress(OSError):
            log_path(self.workspace.home, run).unlink()


def end_guests_work(workspace: Path) -> None:
    """Stop the jobs of a guest whose workspace is about to be deleted."""
    with _guests_lock:
        for run in [run for run, folder in _guests_runs.items() if folder == workspace]:
            del _guests_runs[run]
            _kill(run, _children[run].pid)


def _new_run() -> str:
    return f"{_code_version()}-{secrets.token_hex(8)}"


def _task(job: Job[Any]) -> str:
    return f"{type(job).__module__}:{type(job).__name__}"


@cache
def _code_version() -> str:
    """A hash that changes whenever keyx's code does, with or without a new version number."""
    files = sorted(Path(__file__).parents[2].rglob("*.py"))
    return _digest(repr([(stat.st_size, stat.st_mtime) for stat in map(Path.stat, files)]))


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


def _is_alive(run: str, pid: int) -> bool:
    """Whether the job's process still runs.

    After a restart the pid may be another program's, but that has no `run` in its command line.
    """
    if child := _children.get(run):
        return child.poll() is None
    try:
        return run in psutil.Process(pid).cmdline()
    except psutil.Error:
        return False


def _kill(run: str, pid: int) -> None:
    if not _is_alive(run, pid):
        return
    with suppress(psutil.Error):
        job = psutil.Process(pid)
        for process in [job, *job.children(recursive=True)]:
            with suppress(psutil.Error):
                process.kill()
    if child := _children.get(run):
        child.wait()
