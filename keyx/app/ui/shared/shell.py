"""What surrounds every page: the theme, the sidebar, and errors as messages."""

import gc
from contextlib import suppress
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from keyx.app.ui.shared import state
from keyx.app.ui.shared.address import read_address, write_address
from keyx.app.ui.shared.fit_controls import open_fitted_copy
from keyx.app.ui.shared.invitations import guests_note, invite
from keyx.app.ui.shared.sidebar import sidebar
from keyx.app.ui.shared.widgets import plain
from keyx.errors import KeyxError
from keyx.storage.workspace.guest_limits import require_owner
from keyx.support.paths import ASSETS, is_guest
from keyx.support.spare_time import SPARE_TIME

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
            require_owner(f"open the {page.title} page")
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
