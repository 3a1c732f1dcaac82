"""The `keyx` command. Each module in `commands` is a subcommand, with `configure` and `run`.

Those modules import the engine inside `run`, so that `keyx --help` answers at once.
"""

import argparse
import atexit
import gc
import importlib
import io
import os
import pkgutil
import sys
import warnings
from collections.abc import Sequence

from keyx.cli import commands
from keyx.cli.console import checked_standard_output, say
from keyx.errors import KeyxError, KeyxWarning


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="keyx",
        description="Explore and compare keyphrase extraction. Without a command, keyx opens the app.",
        allow_abbrev=False,
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{found.name}")
        subparser = subparsers.add_parser(
            found.name, help=command.__doc__, description=command.__doc__, allow_abbrev=False
        )
        command.configure(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "app")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # keyx's matrices are small: more threads would only spin, and compete with the workers of --jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # Spares Python a last search of all objects for cycles.
    with warnings.catch_warnings():
        warnings.simplefilter("always", KeyxWarning)
        warnings.showwarning = lambda message, *_, **__: say(f"Warning: {message}")
        try:
            with checked_standard_output():
                arguments = build_parser().parse_args(words)
                return int(arguments.run(arguments))
        except KeyxError as error:
            say(f"Error: {error}")
            return 1
        except BrokenPipeError:  # The reader, such as `head`, has had enough.
            return 1
        except OSError as error:
            cause = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
            say(f"Error: {cause}. Check that the disk and the temporary folder have room, and may be used.")
            return 1
        except KeyboardInterrupt:
            return 130
