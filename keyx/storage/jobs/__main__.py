"""A job's process: it runs the job that the ledger lists under a run's id, and records the outcome."""

import math
import pkgutil
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

from keyx.errors import KeyxError
from keyx.storage.jobs.job_ledger import Ledger, ledger, log_path
from keyx.storage.workspace import Workspace
from keyx.support.progress import Progress

_SECONDS_BETWEEN_REPORTS = 0.3


def run_job(home: Path, run: str) -> None:
    jobs = ledger(home)
    # As a writer, this waits until whoever started the job has recorded it.
    with jobs.transaction() as db:
        row = db.execute("SELECT task, arguments FROM jobs WHERE run = ?", (run,)).fetchone()
    if row is None:
        return
    task, arguments = row
    try:
        workspace = Workspace(home)
        job = pkgutil.resolve_name(task).from_json(arguments, workspace)
        result = job.run(workspace, _reporter(jobs, run))
        _update(jobs, run, state="done", share=1, result=job.result_json(result))
    except KeyxError as error:
        _update(jobs, run, state="failed", error=str(error))
    except MemoryError:
        _update(
            jobs,
            run,
            state="failed",
            error="There is not enough memory. Close other programs, or use less text.",
        )
    except Exception as error:
        traceback.print_exc()
        fault = f"This is a fault in keyx ({type(error).__name__}). The details are in {log_path(home, run)}."
        _update(jobs, run, state="failed", error=fault)


def _reporter(jobs: Ledger, run: str) -> Progress:
    last = -math.inf

    def report(share: float, step: str) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_REPORTS:
            with suppress(KeyxError):  # Failing to report progress must not end the job.
                _update(jobs, run, share=min(max(float(share), 0), 1), step=step)
            last = time.monotonic()

    return report


def _update(jobs: Ledger, run: str, **values: object) -> None:
    columns = ", ".join(f"{name} = ?" for name in values)
    jobs.write(f"UPDATE jobs SET {columns} WHERE run = ? AND state = 'running'", *values.values(), run)


if __name__ == "__main__":
    run_job(Path(sys.argv[1]), sys.argv[2])
