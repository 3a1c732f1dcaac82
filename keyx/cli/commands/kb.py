"""Build a knowledge base for SEAFARER from Wikipedia or from a list of links."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from time import monotonic

from keyx.cli.console import say, spare_inputs
from keyx.errors import KeyxError

SECONDS_BETWEEN_REPORTS = 10


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    summary = "Make a link index, to use with --kb or in the app."
    build = actions.add_parser("build", help=summary, description=summary, allow_abbrev=False)
    build.add_argument(
        "source",
        type=Path,
        metavar="SOURCE",
        help="a Wikipedia XML dump, or a list of links with two titles a line; plain, .bz2, .gz or .xz",
    )
    build.add_argument(
        "-o", "--output", type=Path, required=True, metavar="PATH", help="the file to write, such as wiki.npz"
    )


def run(arguments: argparse.Namespace) -> int:
    from keyx.engine.knowledge.index_building import build_index

    source, output = arguments.source, arguments.output
    # A build can take hours, so a place that will not do is refused first.
    if output.is_dir() or not output.parent.is_dir() or not os.access(output.parent, os.W_OK):
        raise KeyxError(f"Cannot write {output}. After -o, name a file in a folder that you can write to.")
    spare_inputs(output, [source])
    index = build_index(source, _reporter())
    index.save(output)
    say(
        f"Wrote “{index.name}” to {output}: "
        f"{len(index.row_of):,} words, {index.pages:,} pages, {len(index.links):,} links."
    )
    return 0


def _reporter() -> Callable[[float], None]:
    last = monotonic()

    def report(share: float) -> None:
        nonlocal last
        if monotonic() - last >= SECONDS_BETWEEN_REPORTS:
            last = monotonic()
            say(f"Read {share:.1%}")

    return report
