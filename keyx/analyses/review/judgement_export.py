"""Judgements as the rows of a spreadsheet, one answer a row. `judgement_import` is the inverse."""

from collections.abc import Iterator

from keyx.analyses.review.judgements import JudgedPhrase, Judgements
from keyx.analyses.review.study import SKIPPED
from keyx.support.spreadsheets import csv_bytes

ADDED = "added"
Row = dict[str, object]


def judgements_csv(judgements: Judgements) -> bytes:
    if judgements.preferences:
        header = ["document", "reviewer", "first", "second", "choice", "comment", "top"]
    else:
        header = ["document", "phrase", "reviewer", "grade", "settled_grade", "note", "comment", "top"]
        header += [f"rank_{method}" for method in judgements.methods]
    rows = [row for phrase in judgements.phrases for row in _phrase_rows(phrase)]
    rows += [vars(preference) for preference in judgements.preferences]
    rows += [{**vars(comment), "comment": comment.text} for comment in judgements.comments]
    return csv_bytes(header, ([{**row, "top": judgements.top}.get(name) for name in header] for row in rows))


def _phrase_rows(phrase: JudgedPhrase) -> Iterator[Row]:
    """One row for each answer on a phrase.

    A phrase without answers has a row too: it shows that its document is not fully judged.
    """
    shared: Row = {"document": phrase.document, "phrase": phrase.phrase, "settled_grade": phrase.settled}
    shared |= {f"rank_{method}": rank for method, rank in phrase.ranks.items()}
    answers: list[Row] = [{"reviewer": name, "grade": grade} for name, grade in phrase.grades.items()]
    answers += [{"reviewer": name, "note": SKIPPED} for name in phrase.skipped_by]
    answers += [{"reviewer": name, "note": ADDED} for name in phrase.added_by]
    for answer in answers or [{"note": "not yet graded"}]:
        yield shared | answer
