"""What is served beside the pages, and who may see what."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route

from keyx.app.server.access import Access
from keyx.app.server.gate import Gate
from keyx.app.streamlit_internals import keep_uploads_in_memory
from keyx.support.paths import owners_home

# URL path: the package, the file's pattern inside it, and its media type.
_BUNDLED = {
    "/keyx/vis/vis-network.min.js": ("pyvis", "lib/vis-*/vis-network.min.js", "text/javascript"),
    "/keyx/vis/vis-network.css": ("pyvis", "lib/vis-*/vis-network.css", "text/css"),
    "/keyx/plotly.min.js": ("plotly", "package_data/plotly.min.js", "text/javascript"),
}


def _bundled(request: Request) -> Response:
    package, pattern, media_type = _BUNDLED[request.scope["path"]]
    spec = find_spec(package)  # Importing pyvis takes a second.
    assert spec and spec.origin
    newest = max(Path(spec.origin).parent.glob(pattern))
    return FileResponse(newest, media_type=media_type, headers={"Cache-Control": "private, max-age=86400"})


def static_routes() -> list[BaseRoute]:
    return [Route(path, _bundled) for path in _BUNDLED]


def application(main: Callable[[], None]) -> st.App:
    """The pages that `main` draws, with keyx's routes, behind a gate that only `serve` opens."""

    def access() -> Access:
        return app.state.get("access") or Access()

    keep_uploads_in_memory()
    gate = Middleware(Gate, access=access, home=owners_home())
    app = st.App(main, routes=static_routes(), middleware=[gate])
    return app
