"""The inside of a job's process."""

import math
import pkgutil
import time
import traceback
from contextlib import suppress
from pathlib import Path

from keyx.errors import KeyxError
from keyx.storage.jobs.job_ledger import Ledger, ledger, log_path
from keyx.storage.workspace import Workspace
from keyx.support.progress import Progress

_SECONDS_BETWEEN_REPORTS = 0.3


def perform(home: Path, run: str) -> None:
    book = ledger(home)
    # As a writer, this waits until whoever started the job has recorded it.
    with book.transaction() as db:
        order = db.execute("SELECT task, arguments FROM jobs WHERE run = ?", (run,)).fetchone()
    if order is None:
        return
    try:
        workspace = Workspace(home)
        job = pkgutil.resolve_name(order[0]).from_json(order[1], workspace)
        result = job.run(workspace, _reporter(book, run))
        _update(book, run, state="done", share=1, result=job.result_json(result))
    except KeyxError as error:
        _update(book, run, state="failed", error=str(error))
    except MemoryError:
        _update(
            book,
            run,
            state="failed",
            error="There is not enough memory. Close other programs, or use less text.",
        )
    except Exception as error:
        traceback.print_exc()
        fault = f"This is a fault in keyx ({type(error).__name__}). The details are in {log_path(home, run)}."
        _update(book, run, state="failed", error=fault)


def _reporter(book: Ledger, run: str) -> Progress:
    last = -math.inf

    def report(share: float, step: str) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_REPORTS:
            with suppress(KeyxError):  # The work is worth more than its progress bar.
                _update(book, run, share=min(max(float(share), 0), 1), step=step)
            last = time.monotonic()

    return report


def _update(book: Ledger, run: str, **values: object) -> None:
    columns = ", ".join(f"{name} = ?" for name in values)
    book.write(f"UPDATE jobs SET {columns} WHERE run = ? AND state = 'running'", *values.values(), run)
