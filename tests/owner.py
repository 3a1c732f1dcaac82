"""The workspace that KEYX_HOME names, which is each test's own."""

from keyx.storage.jobs import Jobs
from keyx.storage.workspace import Workspace
from keyx.support.paths import owners_home


def owners_workspace():
    return Workspace(owners_home())


def owners_jobs():
    return Jobs(owners_workspace())


def as_owner():
    """What the gate tells Streamlit of the owner's session. AppTest has no gate, so its pages are told so."""
    from keyx.app.visitor import header_for

    return {"workspace": header_for(owners_home())}
