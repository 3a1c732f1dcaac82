"""Every request and every websocket passes here first."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from keyx.analyses.review.study import LINK_ORIGIN_HEADER, LINK_PREFIX
from keyx.app.server.access import (
    PRIVATE_HEADERS,
    Access,
    is_loopback,
    is_same_secret,
    lasting_cookie_name,
    notice,
)
from keyx.app.server.guest_door import GuestDoor
from keyx.app.server.reviewing import reviewing_app
from keyx.app.visitor import WORKSPACE_HEADER, header_for
from keyx.storage.workspace.guest_links import GUEST_PREFIX
from keyx.support.spare_time import SPARE_TIME

_PROXY_HEADER_STARTS = ("forwarded", "x-forwarded", "x-real-ip")
_SECONDS_REMEMBERED = 365 * 24 * 3600


class Gate:
    def __init__(self, app: ASGIApp, access: Callable[[], Access], home: Path) -> None:
        self._app, self._home = app, home
        self._access = access
        self._reviewing = reviewing_app(home)
        self._guests = GuestDoor(app, home)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            async with self._guests.open():
                return await self._app(scope, receive, send)
        SPARE_TIME.put_off()
        # Only keyx says who is asking, whatever the request claims.
        headers = MutableHeaders(scope=scope)
        headers[LINK_ORIGIN_HEADER] = headers[WORKSPACE_HEADER] = ""
        answering = self._answering(HTTPConnection(scope), self._access())
        if scope["type"] != "http" and (answering is self._reviewing or isinstance(answering, Response)):
            answering = WebSocketClose(1008)
        return await answering(scope, receive, send)

    def _answering(self, request: HTTPConnection, access: Access) -> ASGIApp:
        if refusal := _refusal_of_stranger(request, access):
            return refusal
        if request.scope["path"].startswith(LINK_PREFIX):
            return self._reviewing
        if request.scope["path"].startswith(GUEST_PREFIX):
            return self._guests.entrance(request, access, _is_over_tls(request, access))
        if is_same_secret(request.query_params.get("token", "").strip(), access.secret):
            return _logged_in(request, access)
        if _has_owners_cookie(request, access):
            headers = MutableHeaders(scope=request.scope)
            headers[WORKSPACE_HEADER] = header_for(self._home)
            headers[LINK_ORIGIN_HEADER] = _link_origin(request, access)
            return self._app
        return self._guests.answering(request, access) or _demand_for_secret(access)


def _refusal_of_stranger(request: HTTPConnection, access: Access) -> Response | None:
    if not _names_this_server(request, access) or not (access.is_shared or _is_local(request)):
        return notice(
            403,
            "keyx does not answer at this address",
            "To use it from another computer or behind a proxy, start it with --host or --public-url.",
        )
    if not _is_same_origin(request, access):
        return notice(403, "Refused", "Another site's page may not use keyx.")
    return None


def _demand_for_secret(access: Access) -> Response:
    advice = "If you are a guest or a reviewer, open the link that you were given."
    return notice(403, "This keyx is private", advice, form="folded" if access.is_shared else "open")


def _names_this_server(request: HTTPConnection, access: Access) -> bool:
    """Whether the Host header names this server.

    A site whose name was pointed at this machine (DNS rebinding) still sends its own name.
    """
    try:
        name = urlsplit(f"//{request.headers.get('host', '')}").hostname
    except ValueError:
        return False
    return access.host_names == ["*"] or name in access.host_names


def _is_local(request: HTTPConnection) -> bool:
    proxied = any(header.startswith(_PROXY_HEADER_STARTS) for header in request.headers)
    return not proxied and (request.client is None or is_loopback(request.client.host))


def _is_same_origin(request: HTTPConnection, access: Access) -> bool:
    """Whether the request comes from one of this server's own pages.

    Left to judge a foreign origin, Streamlit would ask an outside service for this machine's address.
    """
    host = request.headers.get("host")
    return request.headers.get("origin") in (None, f"http://{host}", f"https://{host}", access.origin)


def _link_origin(request: HTTPConnection, access: Access) -> str:
    """Where reviewers and guests find the server; empty while only this computer can."""
    if not access.is_shared:
        return ""
    if access.public_origin or is_loopback(request.url.hostname or "localhost"):
        return access.origin
    return f"http://{request.headers['host']}"


def _is_over_tls(request: HTTPConnection, access: Access) -> bool:
    return request.headers.get("x-forwarded-proto") == "https" or (
        access.origin == f"https://{request.headers.get('host')}"
    )


def _cookie_name(access: Access) -> str:
    """The cookie's name for this server. It holds the port, as cookies ignore ports."""
    return f"keyx-owner-{access.port}"


def _is_at_this_computer(request: HTTPConnection) -> bool:
    return _is_local(request) and is_loopback(request.url.hostname or "")


def _has_owners_cookie(request: HTTPConnection, access: Access) -> bool:
    token = request.cookies.get(_cookie_name(access), "")
    key = request.cookies.get(lasting_cookie_name(access.browser_key), "")
    return is_same_secret(token, access.secret) or (
        _is_at_this_computer(request) and is_same_secret(key, access.browser_key)
    )


def _logged_in(request: HTTPConnection, access: Access) -> Response:
    """Move the secret from the address bar, where it would be copied along with a link, to a cookie."""
    query = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
    target = "/" + quote(request.scope["path"].lstrip("/")) + (f"?{query}" if query else "")
    response = RedirectResponse(target, 303, PRIVATE_HEADERS)
    over_tls = _is_over_tls(request, access)
    response.set_cookie(_cookie_name(access), access.secret, httponly=True, samesite="lax", secure=over_tls)
    if _is_at_this_computer(request):
        key = access.browser_key
        response.set_cookie(lasting_cookie_name(key), key, _SECONDS_REMEMBERED, httponly=True, samesite="lax")
    return response
