"""Open the app in a browser (the default)."""

import argparse
import threading
import webbrowser

from keyx.cli.console import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, metavar="N", help="default: the first free port from 8501")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="where to listen; 0.0.0.0 serves the network, behind a secret (default: this computer only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--public-url",
        metavar="URL",
        help="the address at which a proxy offers keyx; it then asks for a secret",
    )


def run(arguments: argparse.Namespace) -> int:
    from keyx.support.workers import collect_seldom

    collect_seldom()
    from keyx.app.server.access import access_for
    from keyx.app.server.launch import listen, serve

    host = arguments.host or "127.0.0.1"
    with listen(host, arguments.port) as listener:
        access = access_for(host, listener.getsockname()[1], arguments.public_url)
        entrance = f"/?token={access.secret}" if access.secret else ""
        print(f"keyx is running at {access.local_origin}{entrance}", flush=True)
        if access.origin != access.local_origin:
            print(f"From other computers: {access.origin}{entrance}", flush=True)
        if access.secret:
            say("Keep the token to yourself: it opens everything.")
            say("Reviewers' links are on the Review page, and guests' under Invite a class in the sidebar.")
        say("Press Ctrl+C to stop.")
        if not arguments.no_browser:
            # A browser inside the terminal would not return until it is closed.
            threading.Thread(
                target=webbrowser.open, args=[access.local_origin + entrance], daemon=True
            ).start()
        serve(listener, access)
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is not a port number, such as 8501")
    return int(text)
