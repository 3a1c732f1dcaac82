"""The workspace's studies, and which of them the URL names."""

from pathlib import Path

import streamlit as st

from keyx.app.ui.shared.caching import cached
from keyx.app.visitor import visitors_home
from keyx.storage.workspace.studies import Studies

NEW = "new"


def studies() -> Studies:
    return _studies_in(visitors_home())


def is_new_study() -> bool:
    """Whether the URL asks for the form, by itself or with documents to judge."""
    return st.query_params.get("study") == NEW or "judge" in st.query_params


def open_study(study_id: str | None) -> None:
    """Open a study on the Review page.

    NEW opens the form, and None the newest study. Call it in a callback, or else rerun afterwards.
    """
    for name in ("study", "judge"):
        st.query_params.pop(name, None)
    st.session_state.pop("part", None)
    if study_id:
        st.query_params["study"] = study_id


@cached(8)
def _studies_in(folder: Path) -> Studies:
    """The workspace's studies, opened once, since opening checks the whole file."""
    return Studies(folder)
