"""Whose workspace a page works in: the one to which the gate bound its session, and no other."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from keyx.errors import KeyxError
from keyx.storage.workspace import Workspace

if TYPE_CHECKING:
    from keyx.storage.jobs import Jobs

# The gate sets this header of every request. .streamlit/config.toml has Streamlit bind a session to it.
WORKSPACE_HEADER, _USER_FIELD = "x-keyx-workspace", "workspace"


def header_for(home: Path) -> str:
    """The header's value for a workspace folder, whose name may hold any character."""
    return os.fsencode(home).hex()


def visitors_home() -> Path:
    """The workspace folder of this session. Raises outside a page's run, as in a download's callback."""
    if not (folder := st.user.get(_USER_FIELD)):
        raise KeyxError("keyx cannot tell whose workspace this is. Reload the page.")
    return Path(os.fsdecode(bytes.fromhex(str(folder))))


def visitors_workspace() -> Workspace:
    return Workspace(visitors_home())


def visitors_jobs() -> "Jobs":
    from keyx.storage.jobs import Jobs  # The server starts without the engine.

    return Jobs(visitors_workspace())


def is_guest() -> bool:
    return visitors_workspace().is_guest
