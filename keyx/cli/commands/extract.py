"""Print each document's keyphrases."""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from keyx.cli.console import output, progress_line
from keyx.cli.inputs import Inputs, add_input_arguments
from keyx.cli.output_flags import add_output_arguments, output_format
from keyx.cli.shared_flags import (
    add_fit_arguments,
    add_parallel_arguments,
    add_ranking_arguments,
    add_vocabulary_arguments,
    count,
    fit_settings,
    given_thesaurus,
    ranking_settings,
    workers,
)
from keyx.engine.documents import Keyphrase
from keyx.engine.rankers import METHODS
from keyx.engine.settings import DEFAULT_TOP, require
from keyx.exports.keyphrase_table import HEADER, keyphrase_rows
from keyx.support.progress import quietly
from keyx.support.spreadsheets import write_csv

Results = Iterable[tuple[str, list[Keyphrase]]]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--method", choices=METHODS, default="sr", metavar="NAME", help=f"{', '.join(METHODS)} (default: sr)"
    )
    parser.add_argument(
        "--top",
        type=_top,
        default=DEFAULT_TOP,
        metavar="N",
        help=f"phrases a document, or auto to let the method `learned` choose (default: {DEFAULT_TOP})",
    )
    parser.add_argument("--terms", action="store_true", help="rank single words instead of phrases")
    add_vocabulary_arguments(parser)
    add_output_arguments(parser, WRITERS)
    parser.add_argument(
        "--fit", type=Path, metavar="FILE", help="the app's topics and word counts, in place of a new fit"
    )
    add_input_arguments(parser)
    add_fit_arguments(parser)
    add_ranking_arguments(parser)
    add_parallel_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    fitting, settings = fit_settings(arguments), ranking_settings(arguments, arguments.method)
    METHODS[settings.method].model_in(settings)  # A missing model is better known before the fit than after.
    require(not (arguments.fit and arguments.topics), "--fit brings its own topics. Leave out --topics.")
    require(
        not (arguments.terms and arguments.vocabulary), "A vocabulary applies to phrases. Leave out --terms."
    )
    write = WRITERS[output_format(arguments, {".csv": "csv", ".jsonl": "jsonl"})]
    with output(arguments.output) as stream, workers(arguments) as mapper, progress_line() as shown:
        from keyx.engine.pipeline.saved_background import saved_background, saved_language
        from keyx.engine.pipeline.streaming import extract_against, extract_all, extract_under

        if arguments.fit and not arguments.language:
            arguments.language = saved_language(arguments.fit).code
        inputs, progress = Inputs(arguments), quietly if stream.isatty() else shown
        fitting = inputs.in_language(fitting)
        ranking = settings, arguments.top, arguments.terms, mapper
        saved = saved_background(arguments.fit, fitting) if arguments.fit else None
        if arguments.vocabulary or arguments.controlled:
            thesaurus = given_thesaurus(arguments, fitting)
            write(
                stream,
                extract_under(
                    thesaurus, list(inputs), saved or fitting, settings, arguments.top, mapper, progress
                ),
            )
        elif saved:
            write(stream, extract_against(inputs, saved, *ranking))
        else:
            write(stream, extract_all(inputs, fitting, *ranking, progress))
    return inputs.status


def _top(given: str) -> int | None:
    return None if given == "auto" else count(given)


def _write_table(stream: TextIO, results: Results) -> None:
    for document, found in results:
        lines = [f"{rank:>4}  {each.score:.4f}  {each.phrase}" for rank, each in enumerate(found, 1)]
        print(document, *(lines or ["      no candidate phrases"]), "", sep="\n", file=stream)


def _write_jsonl(stream: TextIO, results: Results) -> None:
    for document, found in results:
        keyphrases = [{"phrase": each.phrase, "score": each.score, "spans": each.spans} for each in found]
        print(json.dumps({"id": document, "keyphrases": keyphrases}, ensure_ascii=False), file=stream)


def _write_csv(stream: TextIO, results: Results) -> None:
    write_csv(stream, HEADER, keyphrase_rows(results))


WRITERS = {"table": _write_table, "jsonl": _write_jsonl, "csv": _write_csv}
