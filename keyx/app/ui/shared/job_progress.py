"""Watching a job from a page."""

import time

import streamlit as st

from keyx.app.ui.shared.widgets import component, plain
from keyx.app.visitor import visitors_jobs
from keyx.storage.jobs import Status

SECONDS_BETWEEN_LOOKS = 0.5


def follow(key: str) -> Status | None:
    """Show the job's progress or its failure, and rerun the page when it ends. Call it once a page."""
    status = visitors_jobs().status(key)
    if status and status.state == "running":
        _progress(key)
    elif status and status.state == "failed":
        with st.container(horizontal=True, vertical_alignment="center"):
            st.error(plain(status.error))
            st.button("Dismiss", key=f"dismiss:{key}", on_click=visitors_jobs().forget, args=(key,))
    return status


@st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
def _progress(key: str) -> None:
    status = visitors_jobs().status(key)
    if status is None or status.state != "running":
        _rerun_when_free(key)
    else:
        progress_bar(key, status)


def progress_bar(key: str, status: Status) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(status.share, plain(status.step))
        st.button("Cancel", key=f"cancel:{key}", on_click=visitors_jobs().cancel, args=(key,))


def _rerun_when_free(key: str) -> None:
    """Rerun the page once no dialog is open, since a rerun would close it. Only the browser knows."""
    st.progress(1.0, "Ended")
    ask = component("free", "shared/free.js")
    if ask(key=f"free-{hash(key)}", data=time.monotonic(), on_free_change=lambda: None).get("free"):
        st.rerun()
