"""Who may use a server, given where it listens."""

import ipaddress
import secrets
import socket
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from keyx.errors import KeyxError

_EVERY_INTERFACE = ("0.0.0.0", "::")
_DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Access:
    """Where a server listens, and the secret that it asks for.

    Without a secret the server is for one person at this machine; with one, others can reach it.
    """

    host: str = "127.0.0.1"
    port: int = 8501
    public_origin: str = ""
    secret: str = field(default="", repr=False)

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

    def admits(self, offered: str) -> bool:
        return bool(self.secret) and secrets.compare_digest(offered.encode(), self.secret.encode())


def access_for(host: str, port: int, public_url: str | None) -> Access:
    """The access rules for a server at this address.

    A proxy connects from loopback, so with a public URL the client's address proves nothing.
    """
    shared = public_url is not None or not is_loopback(host)
    public_origin = "" if public_url is None else _checked_origin(public_url)
    return Access(host, port, public_origin, secrets.token_urlsafe(32) if shared else "")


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
