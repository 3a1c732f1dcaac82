import importlib
import os
import subprocess
import sys

import psutil
import pytest

from keyx.errors import KeyxError
from keyx.storage import jobs
from keyx.storage.workspace import guest_limits
from keyx.support.paths import APP_ROOT, mark_for_guests
from tests.owner import owners_jobs

TASKS = """
import os, time
from dataclasses import dataclass
from keyx.errors import KeyxError
from keyx.storage.jobs import Job

@dataclass
class Double(Job):
    number: int

    def run(self, workspace, progress) -> int:
        return 2 * self.number

@dataclass
class Linger(Job):
    def run(self, workspace, progress):
        progress(0.25, f"pid {os.getpid()}")
        time.sleep(300)

@dataclass
class Refuse(Job):
    def run(self, workspace, progress):
        raise KeyxError("Give more text.")

@dataclass
class Crash(Job):
    def run(self, workspace, progress):
        return 1 / 0
"""


@pytest.fixture
def tasks(tmp_path, monkeypatch):
    (tmp_path / "little_tasks.py").write_text(TASKS, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return importlib.import_module("little_tasks")


@pytest.fixture
def process_of(until):
    def find(key):
        return psutil.Process(int(until(key, lambda status: status.share > 0).step.split()[1]))

    return find


def test_a_result_waits_until_it_is_forgotten(tasks, until):
    assert owners_jobs().status("sum") is None
    owners_jobs().start("sum", tasks.Double(21))
    status = until("sum")
    assert (status.state, status.share, tasks.Double.result_of(status)) == ("done", 1, 42)
    owners_jobs().cancel("sum")
    assert owners_jobs().status("sum") == status
    owners_jobs().forget("sum")
    assert owners_jobs().status("sum") is None


@pytest.mark.parametrize("looked_at_first", [True, False])
def test_a_damaged_list_of_jobs_is_made_anew(tasks, until, keyx_home, looked_at_first):
    (keyx_home / "jobs").mkdir(parents=True)
    (keyx_home / "jobs" / "jobs.sqlite").write_bytes(b"not a database " * 99)
    if looked_at_first:
        assert owners_jobs().status("sum") is None
    owners_jobs().start("sum", tasks.Double(21))
    assert tasks.Double.result_of(until("sum")) == 42


def test_a_keyx_error_is_shown_as_it_is(tasks, until):
    owners_jobs().start("job", tasks.Refuse())
    assert (until("job").state, until("job").error) == ("failed", "Give more text.")


def test_a_fault_names_the_file_with_its_traceback(tasks, until, keyx_home):
    owners_jobs().start("job", tasks.Crash())
    error = until("job").error
    [log] = keyx_home.glob("jobs/*.log")
    assert log.name in error and "Traceback" not in error
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")


def test_a_second_click_starts_nothing_and_cancel_stops_only_its_own(tasks, until, process_of):
    for key in ("fit:a", "fit:b"):
        owners_jobs().start(key, tasks.Linger())
    first, other = process_of("fit:a"), process_of("fit:b")
    owners_jobs().start("fit:a", tasks.Linger())
    assert process_of("fit:a") == first
    owners_jobs().cancel("fit:a")
    assert (owners_jobs().status("fit:a").state, owners_jobs().status("fit:b").state) == (
        "cancelled",
        "running",
    )
    owners_jobs().forget_about("b")
    assert psutil.wait_procs([first, other], timeout=30)[1] == []
    assert owners_jobs().status("fit:b") is None


def test_a_job_outlives_the_app_and_is_reported_failed_once_killed(tasks, until, process_of):
    app = (
        "import little_tasks; from tests.owner import owners_jobs; "
        "owners_jobs().start('job', little_tasks.Linger())"
    )
    subprocess.run([sys.executable, "-c", app], cwd=APP_ROOT, check=True)
    process = process_of("job")
    assert (owners_jobs().status("job").state, owners_jobs().status("job").share) == ("running", 0.25)
    process.kill()
    assert until("job").state == "failed"
    assert "Start it again" in owners_jobs().status("job").error
    owners_jobs().start("job", tasks.Double(1))
    assert tasks.Double.result_of(until("job")) == 2


@pytest.fixture
def as_guest(keyx_home, tmp_path, monkeypatch):
    (folder := tmp_path / "guests").mkdir()
    mark_for_guests(folder, keyx_home)
    yield lambda name: monkeypatch.setenv("KEYX_HOME", str(folder / name))
    for home in folder.iterdir():
        jobs.end_guests_work(home)


def test_guests_have_few_jobs_and_none_of_anothers(tasks, until, as_guest, keyx_home, monkeypatch):
    monkeypatch.setattr(guest_limits, "JOBS", 1)
    as_guest("one")
    owners_jobs().start("long", tasks.Linger())
    with pytest.raises(KeyxError, match="one long task at a time"):
        owners_jobs().start("sum", tasks.Double(1))
    as_guest("two")
    assert owners_jobs().status("long") is None
    with pytest.raises(KeyxError, match="Other guests"):
        owners_jobs().start("sum", tasks.Double(1))
    monkeypatch.setenv("KEYX_HOME", str(keyx_home))
    owners_jobs().start("sum", tasks.Double(1))
    assert until("sum").state == "done" and owners_jobs().status("long") is None


def test_a_guests_job_is_ended_when_its_time_is_up(tasks, until, as_guest, monkeypatch):
    monkeypatch.setattr(guest_limits, "JOB_SECONDS", 0.2)
    as_guest("one")
    owners_jobs().start("long", tasks.Linger())
    assert "may take 0.2 seconds" in until("long").error
