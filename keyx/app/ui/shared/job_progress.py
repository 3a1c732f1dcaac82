"""Watching a job from a page."""

import time

import streamlit as st

from keyx.app.ui.shared.widgets import component, plain
from keyx.storage import jobs

SECONDS_BETWEEN_LOOKS = 0.5


def follow(key: str) -> jobs.Status | None:
    """Show the job's progress or its failure, and rerun the page when it ends. Call it once a page."""
    status = jobs.status(key)
    if status and status.state == "running":
        _progress(key)
    elif status and status.state == "failed":
        with st.container(horizontal=True, vertical_alignment="center"):
            st.error(plain(status.error))
            st.button("Dismiss", key=f"dismiss:{key}", on_click=jobs.forget, args=(key,))
    return status


@st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
def _progress(key: str) -> None:
    status = jobs.status(key)
    if status is None or status.state != "running":
        _rerun_when_free(key)
    else:
        progress_bar(key, status)


def progress_bar(key: str, status: jobs.Status) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(status.share, plain(status.step))
        st.button("Cancel", key=f"cancel:{key}", on_click=jobs.cancel, args=(key,))


def _rerun_when_free(key: str) -> None:
    """Rerun the page once no dialog is open, since a rerun would close it. Only the browser knows."""
    st.progress(1.0, "Ended")
    ask = component("free", "shared/free.js")
    if ask(key=f"free-{hash(key)}", data=time.monotonic(), on_free_change=lambda: None).get("free"):
        st.rerun()
