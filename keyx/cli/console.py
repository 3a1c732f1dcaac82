"""Where the commands write, and the flags for it. Only results go to standard output."""

import argparse
import io
import json
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO, cast

from keyx.engine.settings import require
from keyx.errors import KeyxError
from keyx.support.files import written_atomically
from keyx.support.progress import Progress
from keyx.support.wording import listed


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def aligned(lines: Sequence[Sequence[str]]) -> str:
    """A table for the screen, with each column as wide as its widest cell."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def write_jsonl(stream: TextIO, records: Iterable[Mapping[str, object]]) -> None:
    for record in records:
        print(json.dumps(record, ensure_ascii=False), file=stream)


@contextmanager
def progress_line() -> Iterator[Progress]:
    """One line that is written over and at last wiped, if a person is watching."""

    def show(_: float, step: str) -> None:
        if sys.stderr.isatty():
            print(step.ljust(60), end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        show(1, "")


class _Destination:
    """A stream whose failure to write is an error that names it."""

    def __init__(self, stream: TextIO, name: str) -> None:
        self._stream, self._name = stream, name

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._failure_named():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._failure_named():
            self._stream.flush()

    @contextmanager
    def _failure_named(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # What is still in the buffer goes nowhere, or closing the stream would fail again.
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if isinstance(error, BrokenPipeError):
                raise
            raise KeyxError(
                f"Could not write to {self._name}: {error.strerror}. The output is incomplete. "
                "Make room on its disk, or send it elsewhere."
            ) from error


@contextmanager
def checked_standard_output() -> Iterator[None]:
    """Make a failure to print, at any time in the block or at its end, a KeyxError or a BrokenPipeError."""
    if sys.stdout is None:  # It was closed before keyx began.
        yield
        return
    with redirect_stdout(cast("TextIO", _Destination(sys.stdout, "standard output"))) as stream:
        try:
            yield
        finally:
            stream.flush()


@contextmanager
def output(path: Path | None) -> Iterator[TextIO]:
    """Standard output, or a file that appears only once it is complete."""
    if path is None or _is_standard_output(path):
        yield sys.stdout
        sys.stdout.flush()
    elif path.is_char_device() or path.is_fifo():  # Such as /dev/null: written to, and not replaced.
        with path.open("w", encoding="utf-8", newline="") as device:
            yield (stream := cast("TextIO", _Destination(device, str(path))))
            stream.flush()
    else:
        with written_atomically(path) as file:
            text = io.TextIOWrapper(file, encoding="utf-8", newline="")
            yield text
            text.detach()


def _is_standard_output(path: Path) -> bool:
    """Whether the path, such as /dev/stdout, leads to where standard output goes."""
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(1))
    return False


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
