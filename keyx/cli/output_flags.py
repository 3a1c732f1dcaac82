"""The flags that say where a command's results go, and in which format."""

import argparse
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from keyx.engine.settings import require
from keyx.support.wording import listed

# A table for the screen is no use in a file with one of these.
_FORMAT_ENDINGS = (".csv", ".graphml", ".json", ".jsonl", ".svg", ".tsv", ".xlsx")


def add_output_arguments(parser: argparse.ArgumentParser, formats: Collection[str]) -> None:
    parser.add_argument("--format", choices=formats, help="(default: by the ending of FILE, else table)")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here, not to the screen")


def output_format(arguments: argparse.Namespace, by_ending: Mapping[str, str]) -> str:
    """The format that --format names, or else the file's ending, or else "table"."""
    if arguments.format:
        return str(arguments.format)
    ending = arguments.output.suffix.lower() if arguments.output else ""
    require(
        ending in by_ending or ending not in _FORMAT_ENDINGS,
        f"This command does not write {ending}. End the file's name in {listed([*by_ending], 'or')}.",
    )
    return by_ending.get(ending, "table")


def spare_inputs(output: Path | None, read: Iterable[Path]) -> None:
    """Refuse an output that would take the place of a file that the command reads."""
    if output and output.is_file():
        require(
            not any(path.exists() and path.samefile(output) for path in read),
            f"{output} is an input, and would be overwritten. Name another after -o.",
        )
