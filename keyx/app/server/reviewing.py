"""What a review link leads to. It is an app of its own, so no path under a link can reach Streamlit."""

import hmac
import json
import logging
from functools import cache
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from keyx.analyses.review.blinding import Blind
from keyx.analyses.review.study import LINK_PREFIX
from keyx.app.server.access import PRIVATE_HEADERS, notice
from keyx.errors import KeyxError
from keyx.storage.workspace.studies import Studies
from keyx.support.paths import ASSETS

_FILES = ASSETS / "web" / "review"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
_LARGEST_POST = 2**20
_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

_INVALID = (
    "This link is not valid",
    "Check that you copied all of it, or ask the study's lead for a new one. "
    "Open that in this browser, which keeps any answers that it could not save.",
)
_NOTICES = {
    400: ("Not understood", "This is not an answer to your assignment."),
    410: ("This study is closed", "It takes no more answers. Thank you for those you gave."),
    503: ("keyx cannot reach this study", "Tell the study's lead; the server's terminal shows the cause."),
}


def reviewing_app(home: Path) -> Starlette:
    # Opened by the first request, so that a damaged file stops only reviewing.
    studies = cache(lambda: Studies(home))

    def invited(request: Request) -> Blind:
        invitation = studies().invitation(request.path_params["token"])
        if invitation is None or invitation.closed:
            raise HTTPException(404 if invitation is None else 410)
        return invitation.blind

    def page(request: Request) -> Response:
        link = LINK_PREFIX + invited(request).reviewer.token
        html = (_FILES / "page.html").read_text(encoding="utf-8").replace("{link}", link)
        return HTMLResponse(html, headers={**PRIVATE_HEADERS, "Content-Security-Policy": _POLICY})

    def file(request: Request) -> Response:
        invited(request)
        for path in _FILES.iterdir():
            if path.name == request.path_params["name"] and path.suffix in _MEDIA_TYPES:
                return Response(
                    path.read_bytes(), headers=PRIVATE_HEADERS, media_type=_MEDIA_TYPES[path.suffix]
                )
        raise HTTPException(404)

    def assignment(request: Request) -> Response:
        blind = invited(request)
        told = blind.assignment(studies().answers_of(blind.reviewer)) | {"id": _assignment_id(blind)}
        return JSONResponse(told, headers=PRIVATE_HEADERS)

    async def answers(request: Request) -> Response:
        """Acknowledges a batch only once all of it is on disk."""
        blind = await run_in_threadpool(invited, request)
        try:
            received = [blind.received(sent) for sent in json.loads(await _body(request))]
        except (KeyxError, ValueError, TypeError, RecursionError, ClientDisconnect) as error:
            raise HTTPException(400) from error
        if not await run_in_threadpool(studies().record, blind.reviewer, received):
            raise HTTPException(410)
        return JSONResponse({"stored": [receipt for receipt, _ in received]}, headers=PRIVATE_HEADERS)

    link = LINK_PREFIX + "{token}"
    app = Starlette(
        routes=[
            Route(link, page),
            Route(f"{link}/", page),
            Route(f"{link}/assignment", assignment),
            Route(f"{link}/answers", answers, methods=["POST"]),
            Route(f"{link}/{{name}}", file),
        ],
        middleware=[Middleware(GZipMiddleware, minimum_size=50_000, compresslevel=3)],
        exception_handlers={HTTPException: _refused, KeyxError: _refused},
    )
    app.router.redirect_slashes = False
    return app


def _assignment_id(blind: Blind) -> str:
    """The name under which a browser keeps unsent answers. It outlasts the link, and opens nothing."""
    return hmac.new(blind.salt.encode(), f"assignment {blind.reviewer.id}".encode(), "sha256").hexdigest()[
        :16
    ]


async def _body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_POST:
            raise HTTPException(400)
    return body


async def _refused(_: Request, error: Exception) -> Response:
    """A wrong link and a revoked one look alike, and the workspace's paths stay in the terminal."""
    if isinstance(error, HTTPException):
        status = error.status_code if error.status_code in _NOTICES else 404
        return notice(status, *_NOTICES.get(status, _INVALID))
    logging.getLogger(__name__).error("%s", error)
    return notice(503, *_NOTICES[503])
