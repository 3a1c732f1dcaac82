"""Recompute a review's statistics from its file of judgements."""

import argparse
import json
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from keyx.cli.console import aligned

if TYPE_CHECKING:
    from keyx.analyses.review.study_report import Report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "judgements",
        type=Path,
        metavar="JUDGEMENTS.csv",
        help="columns document, phrase, reviewer and grade (0, 1, 2); rank_METHOD to compare methods",
    )
    parser.add_argument("--format", choices=["table", "json"], default="table", help="default: table")


def run(arguments: argparse.Namespace) -> int:
    from keyx.analyses.review.judgement_files import read_judgements
    from keyx.analyses.review.study_report import report
    from keyx.analyses.review.study_verdict import verdict

    found = report(read_judgements(arguments.judgements))
    words = str(verdict(found))
    if arguments.format == "json":
        print(json.dumps(found.to_record() | {"verdict": words}, indent=2, ensure_ascii=False))
    else:
        print(textwrap.fill(words, 100), *_sections(found), sep="\n\n")
    return 0


def _sections(report: "Report") -> Iterator[str]:
    from keyx.analyses.review import study_tables

    yield f"Judgements: {report.judgements:,}. Reviewers: {report.reviewers}. Documents: {report.documents}."
    yield _aligned(study_tables.agreement_table(report.agreement))
    if report.win_rates:
        yield _aligned(study_tables.wins_table(report))
    if report.measures:
        yield _aligned(study_tables.scores_table(report))
    for measure, name in study_tables.MEASURE_NAMES.items():
        if (comparison := report.measures.get(measure)) and comparison.pairs:
            heading = f"{name}@{report.top}. {study_tables.friedman_line(comparison)}"
            yield f"{heading}\n{_aligned(study_tables.pairs_table(comparison))}"


def _aligned(table: list[dict[str, str]]) -> str:
    return aligned([list(table[0]), *(list(row.values()) for row in table)])
