"""The input files of the commands that read documents."""

import argparse
import glob
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from keyx.cli.console import say, spare_inputs
from keyx.engine.settings import FitSettings
from keyx.engine.text.language_choice import asked_language, in_language, require_readable

if TYPE_CHECKING:
    from keyx.engine.documents import Document

COLUMNS = {"id": "ids", "title": "titles", "text": "texts", "gold": "gold keyphrases"}


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help="texts, tables, PDF, Word, web pages, subtitles or bibliographic exports; or folders and ZIPs",
    )
    group = parser.add_argument_group(
        "reading", "Columns are proposed unless named; name one none to do without."
    )
    for role, held in COLUMNS.items():
        group.add_argument(f"--{role}-column", metavar="NAME", help=f"the column that holds the {held}")
    group.add_argument("--lines", action="store_true", help="make each line of a text file a document")
    group.add_argument(
        "--no-clean", action="store_true", help="keep copyright notices, ligatures and the like"
    )
    group.add_argument("--encoding", metavar="NAME", help="such as windows-1252 (default: detected)")


class Inputs:
    """The documents that the arguments name. Making one reads the files and prints the report.

    It has a length and can be gone through again and again in little memory; `list(inputs)` loads it all.
    """

    def __init__(self, arguments: argparse.Namespace) -> None:
        from keyx.readers import ReadOptions, stream_documents

        asked = asked_language(getattr(arguments, "language", None), getattr(arguments, "spacy_model", None))
        columns = {role: getattr(arguments, f"{role}_column") for role in COLUMNS}
        options = ReadOptions(
            lines=arguments.lines, clean=not arguments.no_clean, encoding=arguments.encoding
        )
        paths = [path for given in arguments.inputs for path in _matching(given)]
        spare_inputs(arguments.output, [*paths, *_side_files(arguments)])
        self._stream = stream_documents(paths, options.with_columns(columns))
        self.report = self._stream.report
        self.report.require_documents()
        self._detected = asked is None
        self.language = asked or self.report.language
        for message in self.report.messages(self.language):
            say(message)

    def in_language(self, fitting: FitSettings) -> FitSettings:
        """The settings with the texts' language and its tagger. It says what it has detected or chosen."""
        settings = in_language(fitting, self.language)
        require_readable(self, settings)
        if self._detected and settings.language != FitSettings.language:
            say(f"The texts are in {self.language.name}. If they are not, give --language.")
        if settings.spacy_model and not fitting.spacy_model:
            say(f"The spaCy pipeline {settings.spacy_model} tags the texts.")
        return settings

    def __len__(self) -> int:
        return len(self._stream)

    def __iter__(self) -> Iterator["Document"]:
        return iter(self._stream)

    @property
    def status(self) -> int:
        """The command's exit status: 1 if a file was refused, though the others were processed."""
        return int(self.report.refused)


def _matching(path: Path) -> list[Path]:
    """The files that a path or a pattern names. Windows shells leave `*.pdf` to the program."""
    found = [] if os.path.lexists(path) else sorted(glob.glob(str(path)))  # noqa: PTH207
    return [Path(name) for name in found] or [path]


def _side_files(arguments: argparse.Namespace) -> list[Path]:
    """The files that flags name for reading: stop words, a vocabulary, predictions, a model and the like."""
    given = vars(arguments)
    named = [value for name, value in given.items() if name != "output" and isinstance(value, Path)]
    named += (path for _, path in given.get("predictions") or ())
    return [*named, Path(given["model"])] if given.get("model") and not given.get("replaces_model") else named
