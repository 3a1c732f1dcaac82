"""Getting a job's result in a page: at once if the work is short, else from the background.

try:
    found = result_of(view.workspace, job, is_short=...)
except PendingJobError:
    offer_job(job, "Rank all documents")
"""

import time
from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

from keyx.app.ui.shared.widgets import component, errors_in_place, plain
from keyx.app.visitor import visitors_jobs
from keyx.storage.jobs import Jobs, Status
from keyx.storage.jobs.job import CorpusJob, Result
from keyx.storage.workspace import Workspace
from keyx.support.progress import quietly

_POLL_SECONDS = 0.5


class PendingJobError(Exception):
    """The job has no result yet. It is raised through a `cached` function, so that nothing is cached."""

    def __init__(self, job: CorpusJob[Any]) -> None:
        self.job = job


def result_of(workspace: Workspace, job: CorpusJob[Result], *, is_short: bool = False) -> Result:
    """The job's result. A short job runs here; any other must have ended, or this raises PendingJobError."""
    if is_short:
        return job.run(workspace, quietly)
    jobs = Jobs(workspace)
    if (status := jobs.status(jobs.key_of(job))) is None or status.state != "done":
        raise PendingJobError(job)
    return job.result_of(status)


def offer_job(
    job: CorpusJob[Any],
    button: str,
    note: str = "",
    *,
    unasked: bool = False,
    style: Literal["primary", "secondary"] = "primary",
    on_end: Callable[[], None] | None = None,
) -> None:
    """Draw a pending job's progress, or the button that starts it. With `unasked` it starts by itself.

    `on_end` is as for `follow`.
    """
    jobs = visitors_jobs()
    key, button_key = jobs.key_of(job), f"start:{job.slot}"
    # Only when this visitor's job changes, or two with different settings would keep ending each other's.
    awaited = st.session_state.setdefault("awaited_jobs", {})
    starts_itself = unasked and awaited.get(job.slot) != key and jobs.status(key) is None
    if starts_itself or st.session_state.get(button_key):
        with errors_in_place():
            jobs.start_in_slot(job)
    awaited[job.slot] = key
    status = follow(key, on_end)
    if status and status.state == "done":  # It ended while this page was being drawn.
        if on_end:
            on_end()
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        if not (status and status.state == "running"):
            st.button(button, key=button_key, type=style)
        if note:
            st.caption(note)


def follow(key: str, on_end: Callable[[], None] | None = None) -> Status | None:
    """Draw the job's progress or its failure, and rerun the page when it ends. Call it once a page.

    The rerun waits until no dialog is open. A dialog that follows a job passes `on_end` to be opened again.
    """
    status = visitors_jobs().status(key)
    if status and status.state == "running":
        _progress(key, on_end)
    elif status and status.state == "failed":
        with st.container(horizontal=True, vertical_alignment="center"):
            st.error(plain(status.error))
            st.button("Dismiss", key=f"dismiss:{key}", on_click=visitors_jobs().forget, args=(key,))
    return status


@st.fragment(run_every=_POLL_SECONDS)
def _progress(key: str, on_end: Callable[[], None] | None) -> None:
    jobs = visitors_jobs()
    if (status := jobs.status(key)) and status.state == "running":
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(status.share, plain(status.step))
            st.button("Cancel", key=f"cancel:{key}", on_click=jobs.cancel, args=(key,))
    elif on_end:
        on_end()
        st.rerun()
    else:
        _rerun_once_dialogs_close(key)


def _rerun_once_dialogs_close(key: str) -> None:
    """Rerun the page once no dialog is open, since a rerun would close it. Only the browser knows."""
    st.progress(1.0, "Ended")
    ask = component("free", "shared/free.js")
    if ask(key=f"free-{hash(key)}", data=time.monotonic(), on_free_change=lambda: None).get("free"):
        st.rerun()
