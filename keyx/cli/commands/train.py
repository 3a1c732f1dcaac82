"""Train a supervised method on documents with gold keyphrases."""

import argparse
from dataclasses import replace
from pathlib import Path

from keyx.cli.console import output, say
from keyx.cli.inputs import Inputs, add_input_arguments
from keyx.cli.shared_flags import add_fit_arguments, add_ranking_arguments, fit_settings, ranking_settings
from keyx.engine.rankers import METHODS
from keyx.engine.settings import require
from keyx.errors import warn

SUPERVISED = [method.name for method in METHODS.values() if method.supervised]
_FIGURE_NAMES = {"auc": "AUC", "damping": "Damping", "exponent": "Exponent"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--method", choices=SUPERVISED, required=True, metavar="NAME", help=", ".join(SUPERVISED)
    )
    parser.add_argument(
        "--split",
        metavar="NAME",
        help="learn from the documents with this value in the column split (default: train, or else all)",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="the model to write, such as own.json",
    )
    add_input_arguments(parser)
    add_fit_arguments(parser)
    add_ranking_arguments(parser)
    parser.set_defaults(replaces_model=True)  # A model may be adapted in its own file.


def run(arguments: argparse.Namespace) -> int:
    from keyx.analyses.evaluation.corpus_training import TrainingSplit, train
    from keyx.analyses.evaluation.splits import ALL, with_gold
    from keyx.analyses.explanations.model_summary import figures_of, provenance
    from keyx.engine.pipeline import fit

    path, fitting = arguments.output, fit_settings(arguments)
    require(
        not arguments.model or arguments.method == "learned",
        f"{arguments.method} is always trained afresh. Leave out --model; -o names the file to write.",
    )
    settings = ranking_settings(arguments, arguments.method)
    require(not path.is_dir(), f"{path} is a folder. After -o, name a file, such as own.json.")
    with output(path) as stream:
        inputs = Inputs(arguments)
        documents, fitting = list(inputs), inputs.in_language(fitting)
        division = TrainingSplit.of(with_gold(documents), arguments.split)
        source = "with gold keyphrases" if division.split == ALL else f"of the split {division.split!r}"
        say(f"Training {settings.method} on the {len(division.training):,} documents {source}.")
        corpus = fit(documents, fitting, peers=settings.model is not None)
        warn(*corpus.background.notes)
        model = replace(train(corpus, division, settings), name=path.stem)
        stream.write(model.to_json())
    say(provenance(model))
    for name, value in figures_of(model).items():
        say(f"{_FIGURE_NAMES[name]}: {value:.3g}")
    # A model suits the graph that it was learned on, and does not set that itself.
    flags = METHODS[settings.method].flags(replace(settings, model=model), f'"{path}"', f'"{settings.kb}"')
    say(f"Wrote {path}. Rank with it by: keyx extract INPUT {' '.join(flags)}")
    return inputs.status
