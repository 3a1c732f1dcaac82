"""Open the app in a browser (the default)."""

import argparse
from contextlib import nullcontext

from keyx.cli.console import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, metavar="N", help="default: the first free port from 8501")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="where to listen; 0.0.0.0 serves the network (default: this computer only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--public-url",
        metavar="URL",
        help="the address at which a proxy offers keyx",
    )


def run(arguments: argparse.Namespace) -> int:
    from keyx.support.workers import collect_seldom

    collect_seldom()
    from keyx.app.server.access import access_for
    from keyx.app.server.launch import browser_at, listen, serve
    from keyx.support.paths import owners_home

    host = arguments.host or "127.0.0.1"
    with listen(host, arguments.port) as listener:
        access = access_for(host, listener.getsockname()[1], arguments.public_url, owners_home())
        address = access.local_origin + access.entrance
        print(f"keyx is running at {address}", flush=True)
        if access.origin != access.local_origin:
            print(f"From other computers: {access.origin}{access.entrance}", flush=True)
        say("Keep the token to yourself: it opens everything.")
        if access.is_shared:
            say("Reviewers' links are on the Review page, and guests' under Invite a class in the sidebar.")
        say("Press Ctrl+C to stop.")
        with nullcontext() if arguments.no_browser else browser_at(address):
            serve(listener, access)
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is not a port number, such as 8501")
    return int(text)
