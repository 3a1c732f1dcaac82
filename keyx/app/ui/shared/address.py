"""The browser's address, which shows the visitor's choice.

It is read only on arrival and on Back or Forward. Any other run may carry an address that is out of date,
since the browser can send a click before it has heard of the last choice.
"""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from keyx.app.ui.shared import state
from keyx.app.ui.shared.choice import PARAMETERS, Choice
from keyx.support.web import web_source


def read_address() -> None:
    """Make the address the visitor's choice, if they have just come to it."""
    run = get_script_run_ctx()
    if "arrived" not in st.session_state or (run and run.is_history_navigation):
        choice, refused = Choice.from_query(st.query_params.to_dict())
        state.begin_with(
            choice, [f"The link's “{name}” makes no sense, and is left out." for name in refused]
        )
        st.session_state["arrived"] = True
    scripts = web_source("shared/history.js", "shared/downloads.js")
    st.html(f"<script>{scripts}</script>", unsafe_allow_javascript=True)


def write_address() -> None:
    """Send the choice to the browser.

    It is sent on every run, as Streamlit drops what a run that was cut short had yet to send.
    """
    query = state.chosen().to_query()
    for name in PARAMETERS:
        if name not in query:
            st.query_params.pop(name, None)
    st.query_params.update(query)
