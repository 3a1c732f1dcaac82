"""What surrounds every page: the theme, the sidebar, and errors as messages.

It is read only on arrival and on Back or Forward. Any other run may carry an address that is out of date,
since the browser can send a click before it has heard of the last choice.
"""

import gc
from contextlib import suppress
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage
from streamlit.runtime.scriptrunner import get_script_run_ctx

from keyx.app.ui.shared import state
from keyx.app.ui.shared.choice import PARAMETERS, Choice
from keyx.app.ui.shared.fit_controls import open_fitted_copy
from keyx.app.ui.shared.invitations import guests_note, invite
from keyx.app.ui.shared.sidebar import sidebar
from keyx.app.ui.shared.widgets import plain
from keyx.app.visitor import is_guest, visitors_workspace
from keyx.errors import KeyxError
from keyx.support.paths import ASSETS
from keyx.support.spare_time import SPARE_TIME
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


OWNERS_PAGES = ("Review",)
_WEB = ASSETS / "web"
_IMPORT_IN_A_PAUSE = """<script>{
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => import("/static/js/%s"), 2500);
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, wait, true);
  wait();
}</script>"""


def show(page: StreamlitPage) -> None:
    st.set_page_config(f"{page.title} · keyx", _WEB / "icon.svg", "wide", 270)
    st.logo(str(_WEB / "logo.svg"), size="large", icon_image=str(_WEB / "icon.svg"))
    st.html(_WEB / "app.css")
    read_address()
    # A damaged corpus is reported by the sidebar, and the page still runs: Corpus is where it is mended.
    with suppress(KeyxError):
        open_fitted_copy()
        state.settle()
    if following := state.next_page():
        st.switch_page(following)
    write_address()
    with st.sidebar:
        try:
            sidebar(page.title)
        except KeyxError as error:
            st.error(plain(str(error)))
        if is_guest():
            guests_note()
        elif st.button("Invite a class", icon=":material/qr_code_2:", width="stretch"):
            invite()
    with st.container():
        for notice in state.notices():
            st.warning(plain(notice))
    try:
        if page.title in OWNERS_PAGES:
            visitors_workspace().limits.require_owner(f"open the {page.title} page")
        page.run()
    except KeyxError as error:
        st.error(plain(str(error)))
    _warm_up_browser()
    _collect_garbage()


@st.cache_resource(ttl=30, show_spinner=False)
def _collect_garbage() -> None:
    """Free the large arrays that cycles hold, at most twice a minute. Python would seldom look."""
    SPARE_TIME.steps.append(gc.collect)


def _warm_up_browser() -> None:
    """Have the browser load Plotly while the visitor reads.

    Streamlit would fetch its 5 MB of Plotly only when a figure is due, and the figure would wait.
    """
    if not st.session_state.get("browser_warm"):
        st.session_state["browser_warm"] = True
        for script in (Path(st.__file__).parent / "static" / "static" / "js").glob("PlotlyChart.*.js"):
            st.html(_IMPORT_IN_A_PAUSE % script.name, unsafe_allow_javascript=True)
