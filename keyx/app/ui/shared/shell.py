"""What surrounds every page: the theme, the sidebar, and errors as messages.

The address is read only on arrival and on Back or Forward. Any other run may carry one that is out of
date, since the browser can send a click before it has heard of the last choice.
"""

import gc
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import streamlit as st

from keyx.app.streamlit_internals import DeltaGenerator, StreamlitPage, is_history_navigation, plotly_scripts
from keyx.app.ui.shared import state
from keyx.app.ui.shared.choice import PARAMETERS, Choice
from keyx.app.ui.shared.fit_controls import open_fitted_copy
from keyx.app.ui.shared.invitations import guests_note, invite
from keyx.app.ui.shared.preparing import prepare_other_pages
from keyx.app.ui.shared.sidebar import sidebar
from keyx.app.ui.shared.widgets import errors_in_place, plain
from keyx.app.visitor import is_guest, visitors_workspace
from keyx.errors import KeyxError
from keyx.storage.workspace.database import conversion_note
from keyx.support.paths import ASSETS
from keyx.support.spare_time import SPARE_TIME
from keyx.support.web import web_source


def read_address() -> None:
    """Make the address the visitor's choice, if they have just come to it."""
    if "arrived" not in st.session_state or is_history_navigation():
        choice, refused = Choice.from_query(st.query_params.to_dict())
        state.begin_with(
            choice, [f"The link's “{name}” makes no sense, and is left out." for name in refused]
        )
        st.session_state["arrived"] = True
    scripts = web_source(
        "shared/history.js",
        "shared/downloads.js",
        "shared/double_clicks.js",
        "shared/shut_out.js",
        "shared/sidebar.js",
    )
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
    timer = setTimeout(() => import("%s").catch(() => {}), 2500); // It fails if a link was revoked.
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, wait, true);
  wait();
}</script>"""


def show(page: StreamlitPage) -> None:
    st.set_page_config(f"{page.title} · keyx", _WEB / "icon.svg", "wide", 270)
    st.logo(str(_WEB / "logo.svg"), size="large", icon_image=str(_WEB / "icon.svg"))
    st.html(_WEB / "app.css")
    read_address()
    _rerun_on_reconnecting()
    # A damaged corpus is reported by the sidebar, and the page still runs: Corpus is where it is mended.
    with suppress(KeyxError):
        open_fitted_copy()
        state.settle()
    if (following := state.next_page()) and following != f"pages/{page.title.lower()}.py":
        st.switch_page(following)
    if page.title != "Documents":  # So that its link in the bar leads to the list.
        state.begin_with(replace(state.chosen(), reading=None), state.notices())
    write_address()
    with st.sidebar:
        with errors_in_place():
            sidebar(page.title)
        if is_guest():
            guests_note()
        elif st.button("Invite a class", icon=":material/qr_code_2:", width="stretch"):
            invite()
    with (messages := st.container()):
        for notice in state.notices():
            st.warning(plain(notice))
    with errors_in_place():
        if page.title in OWNERS_PAGES:
            visitors_workspace().limits.require_owner(f"open the {page.title} page")
        page.run()
    _tell_of_conversions(messages)
    _warm_up_browser()
    prepare_other_pages()
    _collect_garbage()


@st.fragment(run_every=timedelta(days=7))
def _rerun_on_reconnecting() -> None:
    """Have an open tab rerun once keyx is back, since its download buttons died with the old server.

    Streamlit reruns on reconnecting only if the page has a fragment with a timer.
    """


def _tell_of_conversions(place: DeltaGenerator) -> None:
    """Say where the copy is of a database that was converted during this visit."""
    copies = visitors_workspace().copies()
    told = st.session_state.setdefault("copies_told", copies)
    for copy in copies:
        if copy not in told:
            place.info(plain(conversion_note(copy)))
    st.session_state["copies_told"] = copies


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
        for script in plotly_scripts():
            st.html(_IMPORT_IN_A_PAUSE % script, unsafe_allow_javascript=True)
