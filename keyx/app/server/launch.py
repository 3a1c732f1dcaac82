"""Running the app: a socket, Streamlit's settings, and uvicorn."""

import errno
import importlib.util
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from html import escape
from pathlib import Path

import streamlit as st
import uvicorn

from keyx.app import streamlit_internals
from keyx.app.server.access import Access
from keyx.app.server.warm_up import warm_up
from keyx.errors import KeyxError
from keyx.support.paths import APP_ROOT

USUAL_PORTS = range(8501, 8601)
_FORWARDING_PAGE = """<!doctype html><meta charset="utf-8"><title>Opening keyx</title>
<meta http-equiv="refresh" content="0; url={0}"><a href="{0}">Open keyx</a>"""
_SECONDS_FOR_THE_BROWSER = 120


def listen(host: str, port: int | None) -> socket.socket:
    """A socket on the named port, or else on the first usual one that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family, backlog=1024)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise KeyxError(
                    f"keyx cannot listen on {host}, which is not an address of this computer. "
                    "Leave --host out, or use --host 0.0.0.0 to serve the network."
                ) from error
    taken = f"Ports {USUAL_PORTS[0]} to {USUAL_PORTS[-1]} are" if port is None else f"Port {port} is"
    raise KeyxError(
        f"{taken} in use or reserved. Stop the program that uses it, or name another with --port."
    )


@contextmanager
def browser_at(address: str) -> Iterator[None]:
    """Open a browser at an address that holds the token.

    Other accounts can read a command line, so the browser is given a private file that forwards it.
    """
    # A browser from Ubuntu's Snap store can read neither /tmp nor a hidden folder.
    folder = Path.home() if (Path.home() / "snap").is_dir() else None
    page: Path | None = None

    def remove_page() -> None:
        if page:
            with suppress(OSError):
                page.unlink()

    with suppress(OSError):  # On a full disk the printed address must do.
        with tempfile.NamedTemporaryFile(
            "wb", prefix="keyx-", suffix=".html", dir=folder, delete=False
        ) as file:
            page = Path(file.name)
            file.write(_FORWARDING_PAGE.format(escape(address)).encode())
        # A browser inside the terminal would not return until it is closed.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
    timer = threading.Timer(_SECONDS_FOR_THE_BROWSER, remove_page)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        remove_page()


def serve(listener: socket.socket, access: Access, script: Path = APP_ROOT / "app.py") -> None:
    """Serve the script's `app` until the process is interrupted."""
    _configure_streamlit(script, access)
    app = _imported(script)
    app.state["access"] = access
    # Accepted sockets inherit this; without it a small answer waits 40 ms for the client's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    settings = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # Paths hold reviewers' and guests' links.
        proxy_headers=False,
        ws_max_size=st.get_option("server.maxMessageSize") * 2**20,
        ws_per_message_deflate=False,
        ws_ping_interval=30,
        ws_ping_timeout=120,
        timeout_graceful_shutdown=2,
    )
    # While a page computes, Python would keep the thread that sends files waiting 5 ms for each small step.
    sys.setswitchinterval(0.0005)
    warm_up()
    uvicorn.Server(settings).run(sockets=[listener])


def _configure_streamlit(script: Path, access: Access) -> None:
    streamlit_internals.configure(
        script,
        {
            "server.address": access.host,
            "server.port": access.port,
            "server.baseUrlPath": "",
            "server.allowedHosts": access.host_names,
            "server.corsAllowedOrigins": [access.origin],
            "server.headless": True,
            "server.fileWatcherType": "none",
            "server.runOnSave": False,
            "runner.postScriptGC": False,  # It takes longer than most pages; the shell collects now and then.
            "browser.gatherUsageStats": False,
            "global.developmentMode": False,
        },
    )


def _imported(script: Path) -> st.App:
    spec = importlib.util.spec_from_file_location("keyx_app", script)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.app
