"""What a guest link opens, and what a guest's requests and websocket may do."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from keyx.app import streamlit_internals as internals
from keyx.app.server.access import PRIVATE_HEADERS, Access, notice
from keyx.app.server.classroom import Classroom, Guest, remove_abandoned_folders
from keyx.app.visitor import WORKSPACE_HEADER, header_for
from keyx.errors import KeyxError
from keyx.storage.workspace import SAMPLE, guest_limits
from keyx.storage.workspace.catalogue import Catalogue, names_in
from keyx.storage.workspace.guest_limits import MB
from keyx.storage.workspace.guest_links import GUEST_PREFIX, GuestLink, GuestLinks

_LARGEST_MESSAGE = 2 * MB
_SECONDS_BETWEEN_MESSAGES = 0.1
_SECONDS_BETWEEN_TIDYING = 30
_REFUSED = 1008  # a websocket's code

_INVALID = (
    "This guest link is not valid",
    "It may have been revoked. Ask whoever runs this keyx for a new one.",
)
_FULL = (
    "This keyx is full",
    f"It takes {guest_limits.GUESTS} guests. A revoked link frees its guests' places.",
)
_BROKEN = ("keyx cannot let guests in", "Tell whoever runs it; the server's terminal shows the cause.")


class GuestDoor:
    def __init__(self, app: ASGIApp, home: Path) -> None:
        self._app, self._home = app, home
        self._links, self._room = GuestLinks(home), Classroom(home)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """The server's lifetime. Guests' texts go when their link is revoked, and at the end."""

        async def keep_tidy() -> None:
            while True:
                await asyncio.sleep(_SECONDS_BETWEEN_TIDYING)
                with suppress(KeyxError):
                    self._room.tidy(self._in_force)

        remove_abandoned_folders()
        tidying = asyncio.create_task(keep_tidy())
        try:
            yield
        finally:
            tidying.cancel()
            self._room.close()

    def entrance(self, request: HTTPConnection, access: Access, over_tls: bool) -> Response:
        """Move a link's token to a cookie, with a secret that tells this guest from the others."""
        token = request.scope["path"].removeprefix(GUEST_PREFIX).rstrip("/")
        try:
            if (link := self._links.opened_by(token)) is None:
                return notice(404, *_INVALID)
            corpus_id = self._first_corpus(link)
        except KeyxError as error:
            return _broken(error)
        had, secret = _cookie(request, access)
        secret = secret if had == token else secrets.token_urlsafe(16)
        if self._room.is_full and not self._room.guest(link, secret):
            return notice(503, *_FULL)
        response = RedirectResponse(f"/?{urlencode({'corpus': corpus_id})}", 303, PRIVATE_HEADERS)
        response.set_cookie(_cookie_name(access), f"{token}.{secret}", httponly=True, secure=over_tls)
        return response

    def _first_corpus(self, link: GuestLink) -> str:
        """The corpus on which a link opens: its first that the owner has not deleted."""
        stored = {SAMPLE, *names_in(Catalogue(self._home).db.rows("SELECT id FROM corpora"))}
        return next(filter(stored.__contains__, link.corpora), link.corpora[0])

    def answering(self, request: HTTPConnection, access: Access) -> ASGIApp | None:
        """What answers a guest's request. None if it is not a guest's."""
        token, secret = _cookie(request, access)
        if not secret:
            return None
        try:
            link = self._links.opened_by(token)
            if link and request.scope["type"] == "websocket":
                return self._socket_for(self._room.seat(link, secret), request)
        except (KeyxError, OSError) as error:
            return _broken(error)
        if link is None:
            return notice(403, *_INVALID, form="folded")
        return _refusal(request, self._room.guest(link, secret)) or self._app

    def _socket_for(self, guest: Guest | None, request: HTTPConnection) -> ASGIApp:
        if guest is None or guest.tabs >= guest_limits.TABS or request.scope["path"] != internals.STREAM:
            return WebSocketClose(_REFUSED)
        return partial(self._socket, guest)

    async def _socket(self, guest: Guest, scope: Scope, receive: Receive, send: Send) -> None:
        MutableHeaders(scope=scope)[WORKSPACE_HEADER] = header_for(guest.home)
        line = _Line(guest, partial(self._is_welcome, guest), receive, send)
        guest.tabs += 1
        try:
            await self._app(scope, line.receive, line.send)
        finally:
            guest.tabs -= 1

    def _is_welcome(self, guest: Guest) -> bool:
        """Whether the guest's link is in force. If so, their workspace is brought up to date."""
        try:
            if link := self._links.opened_by(guest.link.token):
                guest.catch_up(self._home, link)
        except KeyxError as error:
            logging.getLogger(__name__).error("%s", error)
            return False
        return link is not None

    def _in_force(self, link: GuestLink) -> bool:
        return self._links.opened_by(link.token) is not None


class _Line:
    """A guest's websocket. It passes on only what the pages need, and only while the link is in force."""

    def __init__(self, guest: Guest, is_welcome: Callable[[], bool], receive: Receive, send: Send) -> None:
        self._guest, self._is_welcome = guest, is_welcome
        self._receive, self._send = receive, send
        self._last = 0.0

    async def receive(self) -> Message:
        while (message := await self._receive())["type"] == "websocket.receive":
            await asyncio.sleep(self._last + _SECONDS_BETWEEN_MESSAGES - time.monotonic())
            self._last, sent = time.monotonic(), message.get("bytes") or b""
            if len(sent) > _LARGEST_MESSAGE or not await run_in_threadpool(self._is_welcome):
                await self._send({"type": "websocket.close", "code": _REFUSED})
                return {"type": "websocket.disconnect", "code": _REFUSED}
            if internals.is_for_pages(sent):
                break
        return message

    async def send(self, message: Message) -> None:
        """Send it, and note the download that it announces, if any."""
        if path := internals.announced_download(message.get("bytes") or b""):
            self._guest.downloads.add(path)
        await self._send(message)


def _refusal(request: HTTPConnection, guest: Guest | None) -> Response | None:
    path, method = request.scope["path"], request.scope["method"]
    if guest and path.startswith(internals.UPLOAD):
        return _refusal_of_upload(request, guest) if method == "PUT" else None
    if path.startswith(internals.MEDIA):
        allowed = guest is not None and path in guest.downloads
    else:
        allowed = not path.startswith(internals.CORE) or path.startswith(internals.NEEDED_BY_PAGES)
    if allowed and method in ("GET", "HEAD"):
        return None
    return notice(403, "Not for guests", "This belongs to whoever runs this keyx.")


def _refusal_of_upload(request: HTTPConnection, guest: Guest) -> Response | None:
    """The refusal of an upload beyond the limits, before any of it is read."""
    size = request.headers.get("content-length", "")
    if not size.isdecimal() or "transfer-encoding" in request.headers:
        return notice(411, "Refused", "An upload must say how large it is.")
    if not guest.uploads.admits(int(size)):
        return notice(413, "Too large", "This is more than a guest may upload.")
    return None


def _broken(error: Exception) -> Response:
    logging.getLogger(__name__).error("%s", error)
    return notice(503, *_BROKEN, form="folded")


def _cookie_name(access: Access) -> str:
    return f"keyx-guest-{access.port}"


def _cookie(request: HTTPConnection, access: Access) -> tuple[str, str]:
    """The link's token and the guest's secret."""
    token, _, secret = request.cookies.get(_cookie_name(access), "").partition(".")
    return token, secret
