"""Who may use a server, given where it listens, and the page that a refused visitor sees."""

import hashlib
import ipaddress
import re
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from starlette.responses import HTMLResponse

from keyx.errors import KeyxError
from keyx.storage.workspace.database import make_folder, make_private

BROWSER_KEY_FILE = "browser.key"
_EVERY_INTERFACE = ("0.0.0.0", "::")
_DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Access:
    """Where a server listens, and the secrets that let its owner in.

    `secret` is the token, which each start makes anew. A browser on this computer that has shown it gets
    `browser_key`, which outlasts a restart.
    """

    host: str = "127.0.0.1"
    port: int = 8501
    public_origin: str = ""
    secret: str = field(default_factory=secrets.token_urlsafe, repr=False)
    browser_key: str = field(default_factory=secrets.token_urlsafe, repr=False)

    @property
    def is_shared(self) -> bool:
        """Whether other computers can reach the server, directly or through a proxy."""
        return bool(self.public_origin) or not is_loopback(self.host)

    @property
    def entrance(self) -> str:
        """The path that lets the owner in."""
        return f"/?token={self.secret}"

    @property
    def local_origin(self) -> str:
        """Where a browser on this machine finds the server."""
        return _origin({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host), self.port)

    @property
    def origin(self) -> str:
        """Where browsers on other machines find the server."""
        name = socket.gethostname() if self.host in _EVERY_INTERFACE else self.host
        return self.public_origin or _origin(name, self.port)

    @property
    def host_names(self) -> list[str]:
        """The names the server answers to. On a network it has many, and the secret guards them all."""
        if not is_loopback(self.host):
            return ["*"]
        public = urlsplit(self.public_origin).hostname
        return sorted({"localhost", "127.0.0.1", "::1", self.host, public or self.host})


def access_for(host: str, port: int, public_url: str | None, home: Path) -> Access:
    """The access rules for a server of this workspace at this address."""
    public_origin = "" if public_url is None else _checked_origin(public_url)
    return Access(host, port, public_origin, browser_key=_browser_key(home))


def _browser_key(home: Path) -> str:
    """The workspace's key for browsers, made if it has none. Where none can be kept, it lasts one start."""
    path, key = home / BROWSER_KEY_FILE, secrets.token_urlsafe()
    with suppress(KeyxError, OSError):
        make_folder(home)
        make_private(home)
        if path.exists() and re.fullmatch(rb"[\w-]{43}", kept := path.read_bytes()):
            return kept.decode()
        path.touch(0o600)
        path.write_text(key, encoding="ascii")
    return key


def lasting_cookie_name(browser_key: str) -> str:
    """The name of the cookie that holds this key. It is the same on every port, and for no other key."""
    return f"keyx-browser-{hashlib.sha256(browser_key.encode()).hexdigest()[:8]}"


def is_same_secret(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), secret.encode())


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _origin(host: str, port: int, scheme: str = "http") -> str:
    """An address as a browser writes it in the Origin header."""
    name = f"[{host}]" if ":" in host else host.lower()
    return f"{scheme}://{name}" + ("" if port == _DEFAULT_PORTS[scheme] else f":{port}")


def _checked_origin(url: str) -> str:
    advice = "Give the address that people will type, such as https://keyx.example.org."
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError as error:
        raise KeyxError(f"--public-url {url} is not a web address. {advice}") from error
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or parts.username:
        raise KeyxError(f"--public-url {url} is not a web address. {advice}")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise KeyxError(
            f"--public-url {url} has a path, but keyx needs a host name or port of its own. {advice}"
        )
    return _origin(parts.hostname, port or _DEFAULT_PORTS[parts.scheme], parts.scheme)


PRIVATE_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}

_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>keyx</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<body style="font: 1.05rem/1.6 system-ui, sans-serif; max-width: 34rem; margin: 18vh auto; padding: 0 1rem">
<h1 style="font-size: 1.5rem">{title}</h1><p>{text}</p>{form}</html>"""

_SECRET_FORM = """<details {open}><summary>I run this keyx</summary>
<p>Open the address that keyx printed when it started, or paste what follows “token=” in it.</p>
<form style="display: flex; flex-wrap: wrap; gap: 0.5rem"><label>Token
<input name="token" type="password" required style="font: inherit"></label>
<button style="font: inherit">Open keyx</button></form></details>"""


def notice(status: int, title: str, text: str, *, form: Literal["", "folded", "open"] = "") -> HTMLResponse:
    """A page that says why. The `form` for the token is folded where most who see it have none."""
    asking = _SECRET_FORM.format(open="open" if form == "open" else "") if form else ""
    page = _PAGE.format(title=escape(title), text=escape(text), form=asking)
    return HTMLResponse(page, status, PRIVATE_HEADERS)
