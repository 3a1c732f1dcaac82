"""Print the concepts of a whole corpus, with their topics and trends."""

import argparse
from dataclasses import asdict, astuple
from typing import TYPE_CHECKING, TextIO

from keyx.cli.console import (
    add_output_arguments,
    aligned,
    output,
    output_format,
    progress_line,
    say,
    write_jsonl,
)
from keyx.cli.inputs import Inputs, add_input_arguments
from keyx.cli.shared_flags import (
    add_fit_arguments,
    add_parallel_arguments,
    add_ranking_arguments,
    add_vocabulary_arguments,
    fit_settings,
    given_thesaurus,
    ranking_settings,
    workers,
)
from keyx.engine.rankers import DEFAULT_METHOD, METHODS
from keyx.engine.settings import DEFAULT_CONCEPTS, require
from keyx.support.spreadsheets import write_csv

if TYPE_CHECKING:
    from keyx.analyses.concepts.overview import Overview

_FORMAT_OF_ENDING = {".csv": "csv", ".jsonl": "jsonl", ".json": "vosviewer"}
_VARIANTS_SHOWN = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--top",
        type=int,
        default=DEFAULT_CONCEPTS,
        metavar="N",
        help=f"concepts (default: {DEFAULT_CONCEPTS})",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--method", choices=METHODS, metavar="NAME", help=f"{', '.join(METHODS)} (default: {DEFAULT_METHOD})"
    )
    source.add_argument("--from-gold", action="store_true", help="take the authors' keywords, not a method's")
    add_vocabulary_arguments(parser)
    parser.add_argument(
        "--time-column", metavar="NAME", help="the column of years or dates (default: the likeliest)"
    )
    add_output_arguments(parser, WRITERS)
    add_input_arguments(parser)
    add_fit_arguments(parser)
    add_ranking_arguments(parser)
    add_parallel_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from keyx.analyses.concepts.overview import overview_of

    require(arguments.top >= 1, f"--top must be at least 1, not {arguments.top}.")
    write = WRITERS[output_format(arguments, _FORMAT_OF_ENDING)]
    fitting = fit_settings(arguments)
    settings = (
        None if arguments.from_gold else ranking_settings(arguments, arguments.method or DEFAULT_METHOD)
    )
    if settings:
        METHODS[settings.method].model_in(settings)  # A missing model is better known before the fit.
    with output(arguments.output) as stream, workers(arguments) as mapper:
        inputs = Inputs(arguments)
        fitting = inputs.in_language(fitting)
        thesaurus = given_thesaurus(arguments, fitting)
        with progress_line() as progress:
            overview = overview_of(
                list(inputs),
                fitting,
                settings,
                thesaurus,
                arguments.top,
                mapper,
                progress,
                arguments.time_column,
            )
        write(stream, overview)
    return inputs.status


def _write_table(stream: TextIO, overview: "Overview") -> None:
    lines = [["concept", "mentioned in", "keyphrase in", "topic", "trend", "variants"]]
    for each in overview.listed():
        figures = f"{each.documents:>12,}", f"{each.keyphrase_in:>12,}", f"{each.cluster or '':>5}"
        trend = f"burst {each.burst}" if each.burst else each.trend or ""
        lines.append([each.concept, *figures, trend, "; ".join(each.variants[:_VARIANTS_SHOWN])])
    print(aligned(lines), file=stream)
    if overview.timeline:
        say(f"Trends are by the column “{overview.timeline.column}”. --time-column chooses another.")


def _write_jsonl(stream: TextIO, overview: "Overview") -> None:
    write_jsonl(stream, map(asdict, overview.listed()))


def _write_csv(stream: TextIO, overview: "Overview") -> None:
    from keyx.exports.concept_files import CONCEPT_HEADER

    write_csv(stream, CONCEPT_HEADER, map(astuple, overview.listed()))


def _write_vosviewer(stream: TextIO, overview: "Overview") -> None:
    from keyx.exports.concept_files import vosviewer_json

    stream.write(vosviewer_json(overview))


WRITERS = {"table": _write_table, "jsonl": _write_jsonl, "csv": _write_csv, "vosviewer": _write_vosviewer}
