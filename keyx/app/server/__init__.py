"""What is served beside the pages, and who may see what."""

import sys
from collections.abc import Callable

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware

from keyx.app.server.access import Access
from keyx.app.server.classroom import visitors_home
from keyx.app.server.gate import Gate
from keyx.app.server.static import static_routes
from keyx.support.paths import find_guests_by


def application(main: Callable[[], None]) -> st.App:
    """The pages that `main` draws, with keyx's routes, behind the gate. Until told otherwise it is local."""

    def access() -> Access:
        return app.state.get("access") or Access()

    # Streamlit keeps an upload in memory, and limits its size. On its way there it would pass through a
    # temporary file, and on a full disk fail with a message that keyx cannot word.
    MultiPartParser.spool_max_size = sys.maxsize
    find_guests_by(visitors_home)
    app = st.App(main, routes=static_routes(), middleware=[Middleware(Gate, access=access)])
    return app
