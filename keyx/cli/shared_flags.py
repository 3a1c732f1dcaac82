"""The flags for fitting and ranking that several commands share."""

import argparse
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keyx.cli.console import say
from keyx.engine.languages import LANGUAGES
from keyx.engine.rankers import OPTIONS, method_named, taken_by
from keyx.engine.settings import (
    ENGINES,
    MODEL,
    SEAFARER_PARTS,
    STARTS,
    FitSettings,
    Option,
    Settings,
    StopList,
)
from keyx.errors import KeyxError

if TYPE_CHECKING:
    from keyx.engine.words.thesaurus import Thesaurus
    from keyx.support.workers import BatchMapper

# In bytes of input. The workers then import their libraries while this process reads.
_WORTH_A_HEAD_START = 1_000_000
# The options that are neither switches nor numbers.
_PARSED: dict[str, dict[str, Any]] = {
    "without": {"action": "append", "choices": SEAFARER_PARTS},
    "kb": {"type": lambda path: Path(path).resolve(), "metavar": "PATH"},
    "model": {"metavar": "FILE|PRESET"},
}


def add_fit_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("fitting")
    group.add_argument(
        "--topics", type=int, metavar="K", help="LDA's topics (default: 5 to 20, by the texts)"
    )
    group.add_argument("--lda", choices=ENGINES, default=ENGINES[0], help="LDA's engine (default: gibbs)")
    group.add_argument("--lda-start", choices=STARTS, default=STARTS[0], help="its start (default: clusters)")
    group.add_argument("--seed", type=int, default=0, metavar="N", help="the random seed (default: 0)")
    group.add_argument("--language", metavar="CODE", help="such as en or fr (default: detected)")
    group.add_argument(
        "--spacy-model",
        metavar="NAME",
        help="a spaCy pipeline to tag with, or none (default: outside English, one that is installed)",
    )
    group.add_argument("--stop-words", type=Path, metavar="FILE", help="words to keep out, one a line")
    group.add_argument("--stop-phrases", type=Path, metavar="FILE", help="phrases to keep out, one a line")


def add_ranking_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the flags for ranking: all but --method and --top, which differ from command to command."""
    group = parser.add_argument_group("ranking")
    for option in OPTIONS:
        default = f" (default: {option.default})" if option.default else ""
        described = f"For {taken_by(option)}. {option.help}{default}".replace("%", "%%")
        group.add_argument(option.flag, default=None, help=described, **_parsing(option))


def _parsing(option: Option) -> dict[str, Any]:
    if option.is_switch:
        return {"action": argparse.BooleanOptionalAction if option.default else "store_true"}
    number = {"type": int, "metavar": "N"} if option.is_whole else {"metavar": option.name[0].upper()}
    return _PARSED.get(option.name, {"type": float} | number)


def fit_settings(arguments: argparse.Namespace) -> FitSettings:
    """The fit that the flags ask for. `Inputs.in_language` settles its language and its tagger."""
    stop_list = StopList(_entries(arguments.stop_words), _entries(arguments.stop_phrases))
    return FitSettings(
        arguments.topics,
        arguments.lda,
        arguments.seed,
        arguments.spacy_model,
        stop_list,
        start=arguments.lda_start,
    )


def ranking_settings(arguments: argparse.Namespace, method: str, *, with_model: bool = True) -> Settings:
    """The settings that the flags ask for.

    `with_model` is false for a method, one among several, that --model is not meant for.
    """
    entry, settings = method_named(method), Settings(method)
    for option in OPTIONS:
        if (value := getattr(arguments, option.name)) is not None and option is not MODEL:
            settings = option.set(settings, frozenset(value) if isinstance(value, list) else value)
    return MODEL.set(settings, entry.load_model(arguments.model) if arguments.model and with_model else None)


def _entries(path: Path | None) -> tuple[str, ...]:
    if path is None:
        return ()
    from keyx.readers import ReadOptions, read_sources

    found = read_sources([path], ReadOptions(lines=True, clean=False, check_language=False))
    if found.report.refused:
        raise KeyxError("\n".join(found.report.messages()))
    return tuple(document.text for document in found.documents)


def add_vocabulary_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vocabulary",
        type=Path,
        metavar="FILE",
        help="a SKOS, Annif or VOSviewer thesaurus, or a table of labels or synonyms",
    )
    parser.add_argument("--controlled", action="store_true", help="take only the vocabulary's terms")


def given_thesaurus(arguments: argparse.Namespace, fitting: FitSettings) -> "Thesaurus":
    """The vocabulary of the flags, in the texts' language. It says how the file was read."""
    from keyx.analyses.concepts.thesaurus_files import thesaurus_from

    thesaurus, reading = thesaurus_from(
        arguments.vocabulary, arguments.controlled, LANGUAGES[fitting.language]
    )
    if reading:
        say(reading)
    return thesaurus


def add_parallel_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("working in parallel", "The results are the same either way.")
    group.add_argument("--jobs", type=count, metavar="N", help="processes (default: one a core, up to 8)")
    group.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler, to work on its cluster")


def workers(arguments: argparse.Namespace) -> "AbstractContextManager[BatchMapper]":
    """The cluster or the processes that the flags ask for."""
    if arguments.scheduler:
        from keyx.engine.pipeline.cluster import cluster

        return cluster(arguments.scheduler)
    from keyx.support.workers import processes

    large = sum(path.stat().st_size for path in arguments.inputs if path.is_file()) > _WORTH_A_HEAD_START
    return processes(arguments.jobs, ("keyx.engine.pipeline",) if large else ())


def count(given: str) -> int:
    """Parse a flag's value as a whole number from 1 up."""
    if not (given.isdecimal() and int(given) > 0):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 up, not {given!r}")
    return int(given)
