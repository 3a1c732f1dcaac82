"""Print each document's main topic, its keyphrases and the five most similar documents."""

import argparse
from collections.abc import Sequence
from dataclasses import asdict, astuple, fields
from typing import TextIO

from keyx.cli.console import add_output_arguments, aligned, output, output_format, progress_line, write_jsonl
from keyx.cli.inputs import Inputs, add_input_arguments
from keyx.cli.shared_flags import add_fit_arguments, add_parallel_arguments, fit_settings, workers
from keyx.engine.documents import DocumentSummary
from keyx.support.spreadsheets import write_csv
from keyx.support.wording import shortened

_FORMAT_OF_ENDING = {".csv": "csv", ".jsonl": "jsonl"}
_WIDEST_CELL, _KEYPHRASES_SHOWN = 45, 3


def configure(parser: argparse.ArgumentParser) -> None:
    add_output_arguments(parser, WRITERS)
    add_input_arguments(parser)
    add_fit_arguments(parser)
    add_parallel_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from keyx.analyses.documents.summaries import summaries_of

    write, fitting = WRITERS[output_format(arguments, _FORMAT_OF_ENDING)], fit_settings(arguments)
    with output(arguments.output) as stream, workers(arguments) as mapper:
        inputs = Inputs(arguments)
        with progress_line() as progress:
            summaries = summaries_of(list(inputs), inputs.in_language(fitting), mapper, progress)
        write(stream, summaries)
    return inputs.status


def _write_table(stream: TextIO, summaries: Sequence[DocumentSummary]) -> None:
    lines = [["id", "title", "topic", "keyphrases", "similar"]]
    for each in summaries:
        topic = f"{each.topic} · {each.topic_name}" if each.topic else ""
        cells = each.title, topic, "; ".join(each.keyphrases[:_KEYPHRASES_SHOWN])
        cut = (shortened(" ".join(cell.split()), _WIDEST_CELL) for cell in cells)
        lines.append([each.id, *cut, "; ".join(each.similar)])
    print(aligned(lines), file=stream)


def _write_jsonl(stream: TextIO, summaries: Sequence[DocumentSummary]) -> None:
    write_jsonl(stream, map(asdict, summaries))


def _write_csv(stream: TextIO, summaries: Sequence[DocumentSummary]) -> None:
    write_csv(stream, [field.name for field in fields(DocumentSummary)], map(astuple, summaries))


WRITERS = {"table": _write_table, "jsonl": _write_jsonl, "csv": _write_csv}
