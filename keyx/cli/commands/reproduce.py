"""Compute the tables of the Salience Rank and SEAFARER papers again, beside the published figures."""

import argparse
import time
from pathlib import Path
from typing import TYPE_CHECKING

from keyx.cli.console import output, say
from keyx.errors import KeyxError

if TYPE_CHECKING:
    from keyx.analyses.evaluation.text_tables import TextTable
    from keyx.engine.documents import Document


def configure(parser: argparse.ArgumentParser) -> None:
    for flag, held in (("--inspec", "Inspec, with its split"), ("--kpcrowd", "500N-KPCrowd")):
        parser.add_argument(
            flag, type=Path, required=True, metavar="PATH", help=f"{held}: a file, folder or ZIP"
        )
    parser.add_argument(
        "--kb", type=Path, metavar="PATH", help="an index from `keyx kb build`, to try beside WordNet"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FOLDER", help="also write the tables and Figure 1 here"
    )


def run(arguments: argparse.Namespace) -> int:
    from keyx.analyses.evaluation.reproduction import (
        datasets,
        salience_paper,
        seafarer_paper,
        walk_cost,
    )
    from keyx.engine.knowledge import open_index
    from keyx.engine.pipeline import fit

    open_index(arguments.kb)  # All that can be wrong with the input shows before the long work.
    abstracts = datasets.with_splits(datasets.labelled(_read(arguments.inspec), "Inspec"))
    stories = datasets.labelled(_read(arguments.kpcrowd), "KPCrowd")
    if arguments.output:
        _make_folder(arguments.output)
    tables: list[TextTable] = []

    def show(table: "TextTable") -> None:
        tables.append(table)
        print(table.markdown(), flush=True)

    say("Tagging both datasets and fitting their topics.")
    kpcrowd = salience_paper.Bench("KPCrowd", fit(stories, datasets.PAPERS_FIT, peers=False), top=50)
    start = time.process_time()  # The tagger is loaded by now.
    inspec = salience_paper.Bench("Inspec", fit(abstracts, datasets.PAPERS_FIT, peers=False), top=10)
    fit_seconds = time.process_time() - start
    for table in salience_paper.salience_tables(inspec, kpcrowd):
        show(table)
    show(walk_cost.cost_table(inspec.analyses, fit_seconds))
    show(salience_paper.tracing_table(inspec))

    say("Training SEAFARER and its baselines.")
    entries = seafarer_paper.score_entries(inspec.corpus, arguments.kb)
    for table in seafarer_paper.seafarer_tables(entries, inspec.corpus, arguments.kb):
        show(table)
    if arguments.output:
        _save(arguments.output, tables, seafarer_paper.damping_curves(entries))
    say(f"Done in {time.process_time():.0f} seconds of CPU time.")
    return 0


def _read(path: Path) -> list["Document"]:
    from keyx.readers import ReadOptions, read_sources

    found = read_sources([path], ReadOptions(check_language=False))
    if found.report.refused:
        raise KeyxError("\n".join(found.report.messages()))
    for message in found.report.messages():
        say(message)
    return found.documents


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KeyxError(f"Could not make the folder {folder}: {error.strerror}. Name another.") from error


def _save(folder: Path, tables: list["TextTable"], curves: dict[str, dict[float, float]]) -> None:
    from keyx.figures.evaluation_figures import damping_figure

    files = {
        "tables.md": "\n".join(table.markdown() for table in tables),
        "tables.tex": "\n".join(table.latex() for table in tables),
        "seafarer-figure-1.html": damping_figure(curves).to_html(),
    }
    for name, content in files.items():
        with output(folder / name) as stream:
            stream.write(content)
    say(f"Wrote {', '.join(files)} to {folder}.")
