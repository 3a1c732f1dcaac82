"""Score methods against the documents' gold keyphrases."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from keyx.cli.console import add_output_arguments, output, output_format, say
from keyx.cli.inputs import Inputs, add_input_arguments
from keyx.cli.shared_flags import add_fit_arguments, add_ranking_arguments, fit_settings, ranking_settings
from keyx.engine.documents import Document
from keyx.engine.models import TrainedModel
from keyx.engine.rankers import MAIN_METHODS, METHODS
from keyx.engine.settings import DEFAULT_TOP, Settings, require
from keyx.errors import warn
from keyx.support.spreadsheets import write_csv

if TYPE_CHECKING:
    from keyx.analyses.evaluation.assessment import Assessment
    from keyx.analyses.evaluation.outside_methods import OutsideMethod

_FORMAT_OF_ENDING = {".json": "json", ".csv": "csv", ".tex": "latex"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--method",
        action="append",
        choices=METHODS,
        metavar="NAME",
        help=f"{', '.join(METHODS)}; may be repeated "
        f"(default: learned, {', '.join(MAIN_METHODS)} and two baselines)",
    )
    parser.add_argument(
        "--predictions",
        action="append",
        type=_named_file,
        metavar="NAME=FILE",
        help="another system's phrases by document id, as JSON Lines or a table; may be repeated",
    )
    parser.add_argument(
        "--top",
        action="append",
        type=int,
        metavar="K",
        help=f"may be repeated (default: {DEFAULT_TOP}, or the k of the study that made the gold)",
    )
    parser.add_argument(
        "--split",
        metavar="NAME",
        help='a value of the column "split", or all (default: all, or test if a method learns from the rest)',
    )
    parser.add_argument("--terms", action="store_true", help="score single words instead of phrases")
    parser.add_argument("--micro", action="store_true", help="show micro averages; json and csv have both")
    parser.add_argument(
        "--retrain",
        action="store_true",
        help="train supervised methods on the other splits, or cross-validate",
    )
    add_output_arguments(parser, ("table", "json", "csv", "latex"))
    add_input_arguments(parser)
    add_fit_arguments(parser)
    add_ranking_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from keyx.analyses.evaluation.assessment import assess
    from keyx.analyses.evaluation.pooled_gold import judged_top

    fitting, chosen = fit_settings(arguments), _chosen(arguments)
    form = output_format(arguments, _FORMAT_OF_ENDING)
    with output(arguments.output) as stream:
        inputs = Inputs(arguments)
        documents = list(inputs)
        assessment = assess(
            documents,
            inputs.in_language(fitting),
            chosen,
            list(_outside_methods(arguments, documents)),
            tops=list(dict.fromkeys(arguments.top or [judged_top(documents) or DEFAULT_TOP])),
            split=arguments.split or "",
            terms=arguments.terms,
            retrain=arguments.retrain,
            by_default=not (arguments.method or arguments.model),
            say=say,
        )
        _write(stream, assessment, form, arguments.micro)
    return inputs.status


def _named_file(given: str) -> tuple[str, Path]:
    name, _, path = given.partition("=")
    if not (name.strip() and path):
        raise argparse.ArgumentTypeError(f"give a name and a file, as in YAKE=yake.jsonl, not {given!r}")
    return name, Path(path).expanduser()  # A shell leaves ~ alone after =.


def _outside_methods(arguments: argparse.Namespace, documents: list[Document]) -> Iterator["OutsideMethod"]:
    from keyx.analyses.evaluation.prediction_files import read_predictions

    for name, path in arguments.predictions or ():
        method, warnings = read_predictions(name, path, documents)
        warn(*warnings)
        yield method


def _chosen(arguments: argparse.Namespace) -> list[Settings]:
    """The settings of each method to score.

    --model goes to the method that it belongs to, which is scored even if --method does not name it.
    """
    from keyx.analyses.evaluation.evaluation import DEFAULT_METHODS

    names, owner = arguments.method or DEFAULT_METHODS, None
    if arguments.model:
        require(not arguments.retrain, "--retrain makes models of its own. Give it or --model, not both.")
        owner = next((name for name, method in METHODS.items() if arguments.model in method.presets), None)
        owner = owner or TrainedModel.load(Path(arguments.model)).method
        require(
            not arguments.method or owner in names,
            f"The model {arguments.model} is for {owner}. Add --method {owner}.",
        )
        names = [*names, owner]
    return [ranking_settings(arguments, name, with_model=name == owner) for name in dict.fromkeys(names)]


def _write(stream: TextIO, assessment: "Assessment", form: str, micro: bool) -> None:
    from keyx.analyses.evaluation.evaluation import standings

    if form == "csv":
        records = assessment.records()
        write_csv(stream, list(records[0]), (list(record.values()) for record in records))
    elif form == "json":
        whole = {"scores": assessment.records(), "comparisons": assessment.comparisons()}
        print(json.dumps(whole, indent=1, ensure_ascii=False), file=stream)
    else:
        for top in assessment.tops:
            shown = standings(assessment.runs, top, micro), top, micro
            for table in (assessment.standings_table(*shown), assessment.presence_table(*shown)):
                print(table.latex() if form == "latex" else table.markdown(), file=stream)
