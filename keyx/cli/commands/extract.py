"""Print each document's keyphrases."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from keyx.cli.console import add_output_arguments, output, output_format, progress_line, write_jsonl
from keyx.cli.inputs import Inputs, add_input_arguments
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
from keyx.engine.rankers import DEFAULT_METHOD, METHODS, OPTIONS
from keyx.engine.settings import DEFAULT_TOP, FitSettings, require
from keyx.errors import KeyxError
from keyx.exports.keyphrase_table import HEADER, SUGGESTIONS_HEADER, keyphrase_rows, suggestion_rows
from keyx.support.progress import quietly
from keyx.support.spreadsheets import write_csv
from keyx.support.wording import listed

Results = Iterable[tuple[str, list[Keyphrase]]]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--method", choices=METHODS, metavar="NAME", help=f"{', '.join(METHODS)} (default: {DEFAULT_METHOD})"
    )
    parser.add_argument(
        "--top",
        type=_top,
        default=DEFAULT_TOP,
        metavar="N",
        help=f"phrases a document, or auto to let the method `learned` choose (default: {DEFAULT_TOP})",
    )
    parser.add_argument("--terms", action="store_true", help="rank single words instead of phrases")
    parser.add_argument(
        "--from-gold",
        action="store_true",
        help="also learn from the other documents' keywords, and suggest some that are not in the text",
    )
    add_vocabulary_arguments(parser)
    add_output_arguments(parser, WRITERS)
    parser.add_argument(
        "--fit", type=Path, metavar="FILE", help="a corpus's saved fit, to rank against in place of a new one"
    )
    add_input_arguments(parser)
    add_fit_arguments(parser)
    add_ranking_arguments(parser)
    add_parallel_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    require(not (arguments.fit and arguments.topics), "--fit brings its own topics. Leave out --topics.")
    fitting, settings = fit_settings(arguments), ranking_settings(arguments, _method(arguments))
    METHODS[settings.method].model_in(settings)  # A missing model is better known before the fit than after.
    require(
        not (arguments.terms and arguments.vocabulary), "A vocabulary applies to phrases. Leave out --terms."
    )
    if arguments.from_gold:
        require(settings.method == "learned", "Only Learned can learn --from-gold. Leave out --method.")
        require(not arguments.fit, "--from-gold learns from the input as its own corpus. Leave out --fit.")
    form = output_format(arguments, {".csv": "csv", ".jsonl": "jsonl"})
    write = _write_suggestions if arguments.from_gold and form == "csv" else WRITERS[form]
    with output(arguments.output) as stream, workers(arguments) as mapper, progress_line() as shown:
        from keyx.engine.pipeline.fit_file import saved_background, saved_language
        from keyx.engine.pipeline.streaming import extract_against, extract_all, extract_under
        from keyx.readers import find_copies

        if arguments.fit and not arguments.language:
            arguments.language = saved_language(arguments.fit).code
        inputs, progress = Inputs(arguments), quietly if stream.isatty() else shown
        fitting = inputs.in_language(fitting)
        ranking = settings, arguments.top, arguments.terms, mapper
        saved = saved_background(arguments.fit, fitting) if arguments.fit else None
        copies = find_copies(inputs) if arguments.from_gold else None
        if arguments.vocabulary or arguments.controlled:
            corpus = given_thesaurus(arguments, fitting), list(inputs), saved or fitting
            results = extract_under(*corpus, settings, arguments.top, mapper, progress, from_gold=copies)
        elif saved:
            results = extract_against(inputs, saved, *ranking)
        else:
            results = extract_all(inputs, fitting, *ranking, progress, from_gold=copies)
        write(stream, results)
    return inputs.status


def _method(arguments: argparse.Namespace) -> str:
    """The method that is named, or else the default, unless a flag is given that it would ignore."""
    if arguments.method:
        return arguments.method
    usual = FitSettings()
    takers = {
        option.flag: "sr" if option in METHODS["sr"].options else methods[0].name
        for option, methods in OPTIONS.items()
        if getattr(arguments, option.name) is not None and option not in METHODS[DEFAULT_METHOD].options
    }
    of_walks = {
        "--terms": arguments.terms,
        "--topics": arguments.topics,
        "--lda": arguments.lda != usual.engine,
        "--lda-start": arguments.lda_start != usual.start,
    }
    if takers := takers | dict.fromkeys(filter(of_walks.get, of_walks), "sr"):
        method = next((name for name in takers.values() if name != "sr"), "sr")
        raise KeyxError(f"Learned, the default, does not take {listed(list(takers))}. Add --method {method}.")
    return DEFAULT_METHOD


def _top(given: str) -> int | None:
    return None if given == "auto" else count(given)


def _write_table(stream: TextIO, results: Results) -> None:
    for document, found in results:
        lines = [f"{rank:>4}  {each.score:.4f}  {each.marked}" for rank, each in enumerate(found, 1)]
        print(document, *(lines or ["      no candidate phrases"]), "", sep="\n", file=stream)


def _write_jsonl(stream: TextIO, results: Results) -> None:
    write_jsonl(stream, ({"id": id_, "keyphrases": list(map(_record, found))} for id_, found in results))


def _record(keyphrase: Keyphrase) -> dict[str, object]:
    record = {"phrase": keyphrase.phrase, "score": keyphrase.score, "spans": keyphrase.spans}
    return record | {"in_text": False, "sources": keyphrase.sources} if keyphrase.sources else record


def _write_csv(stream: TextIO, results: Results) -> None:
    write_csv(stream, HEADER, keyphrase_rows(results))


def _write_suggestions(stream: TextIO, results: Results) -> None:
    write_csv(stream, SUGGESTIONS_HEADER, suggestion_rows(results))


WRITERS = {"table": _write_table, "jsonl": _write_jsonl, "csv": _write_csv}
