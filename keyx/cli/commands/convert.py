"""Print what keyx reads from the files, as JSON Lines."""

import argparse
from pathlib import Path

from keyx.cli.console import output, output_format, write_jsonl
from keyx.cli.inputs import Inputs, add_input_arguments


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write to this file")
    parser.set_defaults(format=None)


def run(arguments: argparse.Namespace) -> int:
    output_format(arguments, {".jsonl": "jsonl", ".json": "jsonl"})
    with output(arguments.output) as stream:
        inputs = Inputs(arguments)
        write_jsonl(stream, (document.to_record() for document in inputs))
    return inputs.status
