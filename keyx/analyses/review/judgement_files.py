"""Judgements as the rows of a spreadsheet, one answer a row: writing them, and reading them back."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from keyx.analyses.review.judgements import Comment, JudgedPhrase, Judgements, Preference
from keyx.analyses.review.study import SKIPPED
from keyx.errors import KeyxError
from keyx.readers import read_table
from keyx.support.spreadsheets import csv_bytes

ADDED = "added"
_TRAINED, _SEEN = "trained_method", "trained_on_documents"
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
    if judgements.seen:
        header += [_TRAINED, _SEEN]
        rows += [{_TRAINED: method, _SEEN: count} for method, count in judgements.seen.items()]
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


_GRADED = ("document", "phrase", "reviewer", "grade")
_PAIRED = ("document", "reviewer", "first", "second", "choice")
_RANK_COLUMN = re.compile(r"rank[\s_:.-]+(.+)|(.+?)[\s_:.-]+rank", re.IGNORECASE)
_MISSING = ("", "na", "n/a", "nan")
_Facts = dict[Any, Any]  # what rows say of a document or a phrase, such as its ranks
_SWAPPED = {"first": "second", "second": "first", "tie": "tie", SKIPPED: SKIPPED}


@dataclass(frozen=True)
class _Row:
    """A row of the file. `cells` is by the `_key` of the column's name."""

    place: str
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def required(self, column: str) -> str:
        if not self[column]:
            raise KeyxError(f"{self.place}: the {column} is empty. Fill it in, or delete the row.")
        return self[column]

    def number(self, column: str, allowed: range, expected: str) -> int | None:
        if _key(self[column]) in _MISSING:
            return None
        with suppress(ValueError):
            value = float(_key(self[column]).replace(",", "."))
            if value.is_integer() and int(value) in allowed:
                return int(value)
        raise KeyxError(f"{self.place}: the {column} is “{self[column][:40]}”. It must be {expected}.")

    def grade(self, column: str) -> int | None:
        return self.number(column, range(3), "0, 1 or 2, or empty")

    def rank(self, column: str) -> int | None:
        return self.number(column, range(1, 10**6), "a whole number from 1, or empty")


def read_judgements(path: Path) -> Judgements:
    table = read_table(path)
    columns = list(dict.fromkeys(name for _, cells in table for name in cells))
    rows = [
        _Row(f"{path}, {place}", {_key(name): cell for name, cell in cells.items()}) for place, cells in table
    ]
    if not rows:
        raise KeyxError(f"{path} holds no judgements. It needs rows under the columns {', '.join(_GRADED)}.")
    present = set(map(_key, columns))
    wanted = _PAIRED if "choice" in present and "grade" not in present else _GRADED
    if missing := [name for name in wanted if name not in present]:
        raise KeyxError(f"{path} has no column {', '.join(missing)}. It needs {', '.join(wanted)}.")
    ranked = {
        found[1] or found[2]: _key(name)
        for name in columns
        if (found := _RANK_COLUMN.fullmatch(name.strip()))
    }
    _unify_spellings(rows, ranked)
    comments = tuple(
        Comment(row["document"], row["reviewer"], row["comment"]) for row in rows if row["comment"]
    )
    top = max(row.rank("top") or 0 for row in rows)
    seen = {row[_TRAINED]: count for row in rows if row[_TRAINED] and (count := row.rank(_SEEN))}
    if wanted == _PAIRED:
        preferences = _preferences([row for row in rows if row["choice"]])
        methods = dict.fromkeys(name for one in preferences for name in (one.first, one.second))
        return Judgements(tuple(methods), top, preferences=preferences, comments=comments, seen=seen)
    answers = [row for row in rows if row["phrase"] or row["grade"]]
    phrases = tuple(_phrase(own, ranked) for own in _grouped(answers, "document", "phrase").values())
    used = dict.fromkeys(method for phrase in phrases for method in phrase.ranks)
    deepest = max((rank for phrase in phrases for rank in phrase.ranks.values()), default=0)
    top = deepest and (top or deepest)
    return Judgements(tuple({**ranked, **used}), top, phrases, comments=comments, seen=seen)


def _key(cell: str) -> str:
    """A cell without what a reader overlooks: capitals, spacing, invisible characters and Unicode form."""
    visible = (character for character in cell if unicodedata.category(character) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).casefold().split())


def _unify_spellings(rows: Sequence[_Row], rank_columns: dict[str, str]) -> None:
    """Give each reviewer, method, document and phrase its first spelling in all rows.

    Two spellings stay apart only where their ranks show two things, as for the phrases "AIDS" and "aids".
    """

    def ranks(row: _Row) -> _Facts:
        found = {method: row.rank(column) for method, column in _rank_columns(row, rank_columns).items()}
        return found if any(found.values()) or _key(row["note"]) == ADDED else {}

    def phrases_by_rank(row: _Row) -> _Facts:
        return {(method, rank): _key(row["phrase"]) for method, rank in ranks(row).items() if rank}

    _unify(rows, ["reviewer"])
    _unify(rows, ["method", "first", "second"])
    _unify(rows, ["document"], phrases_by_rank)
    for own in _grouped(rows, "document").values():
        _unify(own, ["phrase"], ranks)


def _unify(
    rows: Sequence[_Row], columns: Sequence[str], facts: Callable[[_Row], _Facts] = lambda _: {}
) -> None:
    """Respell the cells of these columns as the first that has their key and no contradicting `facts`."""
    known: dict[str, _Facts] = defaultdict(dict)
    for row, column in product(rows, columns):
        known[row[column]] |= facts(row)
    alike, spelling = defaultdict[str, list[str]](list), {}
    for cell, own in known.items():
        alike[_key(cell)].append(cell)
        agreeing = (
            other
            for other in alike[_key(cell)]
            if all(known[other].get(name, value) == value for name, value in own.items())
        )
        spelling[cell] = next(agreeing)
    for row, column in product(rows, columns):
        row.cells[column] = spelling[row[column]]


def _grouped(rows: Sequence[_Row], *columns: str) -> dict[tuple[str, ...], list[_Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[column] for column in columns)].append(row)
    return groups


def _rank_columns(row: _Row, by_method: dict[str, str]) -> dict[str, str]:
    """Each method's column of ranks: one of its own, or `rank` in a row that names it under `method`."""
    return by_method | ({row["method"]: "rank"} if row["method"] else {})


def _phrase(rows: Sequence[_Row], rank_columns: dict[str, str]) -> JudgedPhrase:
    """A judged phrase, from its rows."""
    document, phrase = rows[0].required("document"), rows[0].required("phrase")
    grades: dict[str, int] = {}
    ranks: dict[str, int] = {}
    settled: dict[str, int] = {}
    for row in rows:
        if (grade := row.grade("grade")) is not None:
            _note(grades, row.required("reviewer"), grade, row, f"{row['reviewer']}'s grade for “{phrase}”")
        if (grade := row.grade("settled_grade")) is not None:
            _note(settled, phrase, grade, row, f"the settled grade of “{phrase}”")
        for method, column in _rank_columns(row, rank_columns).items():
            if rank := row.rank(column):
                _note(ranks, method, rank, row, f"{method}'s rank for “{phrase}”")
    added_by, skipped_by = (
        tuple(r["reviewer"] for r in rows if _key(r["note"]) == n) for n in (ADDED, SKIPPED)
    )
    return JudgedPhrase(document, phrase, grades, ranks, settled.get(phrase), added_by, skipped_by)


def _preferences(rows: Sequence[_Row]) -> tuple[Preference, ...]:
    """The paired preferences in these rows.

    A pair of methods keeps the order in which the file first names it.
    """
    orders: dict[frozenset[str], tuple[str, str]] = {}
    choices: dict[tuple[str, str, str, str], str] = {}
    for row in rows:
        pair, choice = (row.required("first"), row.required("second")), _key(row["choice"])
        if choice not in _SWAPPED:
            raise KeyxError(f"{row.place}: the choice is “{choice[:40]}”. It must be first, second or tie.")
        order = orders.setdefault(frozenset(pair), pair)
        key = (row.required("document"), row.required("reviewer"), *order)
        _note(choices, key, choice if order == pair else _SWAPPED[choice], row, f"{key[1]}'s choice")
    return tuple(Preference(*key, choice) for key, choice in choices.items())


def _note(known: dict, key: object, value: object, row: _Row, what: str) -> None:
    """Record a value under its key.

    A repeated row counts once; one that contradicts another is for the user to decide.
    """
    if known.setdefault(key, value) != value:
        raise KeyxError(
            f"{row.place}: {what} in document {row['document']} is {value} here, "
            f"but {known[key]} further up. Delete one of the two rows."
        )
