"""The scripts that pyvis and Plotly bundle, served so that no CDN is needed."""

from importlib.util import find_spec
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route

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
