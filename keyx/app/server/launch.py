"""Running the app: a socket, Streamlit's settings, and uvicorn."""

import errno
import importlib.util
import socket
import sys
from pathlib import Path

import streamlit as st
import uvicorn
from streamlit import config
from streamlit.components.v2 import manifest_scanner
from streamlit.web.bootstrap import load_config_options

from keyx.app.server.access import Access
from keyx.app.server.warm_up import warm_up
from keyx.errors import KeyxError
from keyx.support.paths import APP_ROOT

USUAL_PORTS = range(8501, 8601)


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
        ws_max_size=config.get_option("server.maxMessageSize") * 2**20,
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
    # As `streamlit run` does, so that .streamlit/config.toml beside the script wins over the user's own.
    config._main_script_path = str(script)
    # keyx registers its own components. Searching every installed package for others takes half a second.
    manifest_scanner.scan_component_manifests = lambda max_workers=None: []
    load_config_options(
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
        }
    )


def _imported(script: Path) -> st.App:
    spec = importlib.util.spec_from_file_location("keyx_app", script)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.app
