"""Rankings side by side: of one document, and over a corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, islice, repeat
from statistics import fmean
from typing import NamedTuple

import numpy as np

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.explanations.columns import Column, outside_in, settings_in
from keyx.engine.analysis import Analysis
from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.pipeline import Corpus, rank
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import Settings
from keyx.engine.words.matching import gold_forms, keyed, occurrences, signed_key, top_phrases
from keyx.engine.words.stems import stem_key
from keyx.support.progress import Progress, quietly
from keyx.support.wording import listed

HEADER = ("id", "column", "rank", "phrase", "score", "unique", "gold", "trained_on_document")


class _Entry(NamedTuple):
    key: str
    text: str
    score: float | None


@dataclass(frozen=True)
class Listed:
    """A phrase that is among the best of at least one column. Its tuples have one entry a column."""

    text: str
    ranks: tuple[int | None, ...]  # from 1, among all candidates; None where it is not one
    scores: tuple[float | None, ...]
    columns: tuple[int, ...]  # those that have it among their best
    spans: tuple[tuple[int, int], ...]  # none for an outside method's phrase that is not in the text
    gold: str | None  # the key of the gold phrase that it meets

    @property
    def unique(self) -> bool:
        return len(self.columns) == 1 < len(self.ranks)


@dataclass(frozen=True, eq=False)
class Comparison:
    document: Document
    columns: Sequence[Column]
    top: int
    phrases: Sequence[Listed]
    gold: Sequence[tuple[str, bool]]  # each gold phrase, and whether any column lists it

    @cached_property
    def lists(self) -> list[list[int]]:
        """Each column's best, best first, as places in `phrases`."""
        return [
            sorted(
                (place for place, phrase in enumerate(self.phrases) if column in phrase.columns),
                key=lambda place: self.phrases[place].ranks[column] or 0,
            )
            for column in range(len(self.columns))
        ]

    @property
    def warning(self) -> str:
        """That gold matches prove nothing, if a column's model was trained on this document; else empty."""
        trained = [column.name for column in self.columns if column.was_trained_on(self.document)]
        if not (trained and self.gold):
            return ""
        return (
            f"This document and its gold were in the training data of {listed(trained)}. "
            "Gold matches there are no fair test."
        )

    def listed(self, column: int, unique_only: bool = False) -> list[Listed]:
        phrases = (self.phrases[place] for place in self.lists[column])
        return [phrase for phrase in phrases if phrase.unique or not unique_only]

    def rows(self, unique_only: bool = False) -> list[tuple[object, ...]]:
        """The comparison as rows under HEADER."""
        return [
            _row(self.document, column, p.ranks[i], p.text, p.scores[i], p.unique, bool(p.gold))
            for i, column in enumerate(self.columns)
            for p in self.listed(i, unique_only)
        ]


def compare(columns: Sequence[Column], rankings: Sequence[Ranking], top: int) -> Comparison:
    """Set rankings of one and the same document side by side.

    `rankings` are those of the first columns; any outside methods follow them. Phrases with the same stems
    are one, in any column.
    """
    (document,) = rankings[0].analysis.documents
    language = rankings[0].analysis.language
    forms = gold_forms(document.keyphrases, language=language)
    orders = [ranking.best(None)[0] for ranking in rankings]
    lists = [each.analysis.written(each.phrases, order) for each, order in zip(rankings, orders, strict=True)]
    lists += (_outside_list(method, document, None, language) for method in outside_in(columns))
    places = [{key: place for place, key in enumerate(keys, 1)} for keys in _keys(lists, language)]
    outside = [signed_key(text, language) for texts in lists[len(rankings) :] for text in texts[:top]]
    standing = occurrences(outside, document.content, language, signed=True) if outside else {}

    phrases = []
    for key in dict.fromkeys(key for found in places for key, place in found.items() if place <= top):
        ranks = tuple(found.get(key) for found in places)
        scores: list[float | None] = [None] * len(columns)
        for column, (ranking, order) in enumerate(zip(rankings, orders, strict=True)):
            if key in places[column]:
                scores[column] = float(ranking.scores[order[places[column][key] - 1]])
        listing = tuple(column for column, place in enumerate(ranks) if place and place <= top)
        first, at = listing[0], places[listing[0]][key] - 1
        text = lists[first][at]
        if first < len(rankings):
            spans = rankings[first].phrases.spans(orders[first][at])
        else:
            spans = standing[signed_key(text, language)]
        phrases.append(
            Listed(text, ranks, tuple(scores), listing, tuple(spans), forms.get(stem_key(text, language)))
        )
    met = {phrase.gold for phrase in phrases}
    gold = [(text, key in met) for key, text in keyed(document.keyphrases, language=language).items()]
    return Comparison(document, columns, top, phrases, gold)


def _outside_list(
    method: OutsideMethod, document: Document, top: int | None, language: Language
) -> list[str]:
    return list(top_phrases(method.phrases(document.id), top, language).values())


def _keys(lists: Sequence[Sequence[str]], language: Language) -> list[list[str]]:
    """A key for each phrase of one document's lists, which is the same wherever a list has that phrase.

    Phrases that a list tells apart though their stems agree, as "AIDS" and "aids", go by their spelling.
    """
    signed = [{text: signed_key(text, language) for text in texts} for texts in lists]
    twins = {key for keys in signed for key, count in Counter(keys.values()).items() if count > 1}
    return [
        [f"“{text}”" if keys[text] in twins else keys[text] for text in texts]
        for keys, texts in zip(signed, lists, strict=True)
    ]


def _best_phrases(ranking: Ranking, top: int) -> Iterator[tuple[list[str], list[float]]]:
    """Each document's best phrases and their scores, without the time that their spans would take."""
    best = ranking.best(top)
    written = iter(ranking.analysis.written(ranking.phrases, np.concatenate(best)))
    return ((list(islice(written, len(rows))), ranking.scores[rows].tolist()) for rows in best)


def _best_lists(
    analysis: Analysis, chosen: Sequence[Settings], outside: Sequence[OutsideMethod], top: int
) -> Iterator[tuple[Document, list[list[_Entry]]]]:
    """Each document with the best phrases of each of the settings, and then of each outside method."""
    ranked = [_best_phrases(rank(analysis, settings), top) for settings in chosen]
    for document, *own in zip(analysis.documents, *ranked, strict=True):
        lists = [texts for texts, _ in own]
        lists += (_outside_list(method, document, top, analysis.language) for method in outside)
        scores = chain((scores for _, scores in own), repeat([None] * top))
        columns = zip(_keys(lists, analysis.language), lists, scores, strict=False)
        yield document, [list(map(_Entry, *column)) for column in columns]


def corpus_rows(
    corpus: Corpus, columns: Sequence[Column], top: int, unique_only: bool = False
) -> Iterator[tuple[object, ...]]:
    """Every document's comparison, under HEADER. A document with nothing to list keeps one row."""
    for analysis in corpus.analyses():
        for document, lists in _best_lists(analysis, settings_in(columns), outside_in(columns), top):
            gold = gold_forms(document.keyphrases, language=corpus.language)
            listings = Counter(entry.key for entries in lists for entry in entries)
            rows = [
                _row(document, column, place, text, score, unique, stem_key(text, corpus.language) in gold)
                for column, entries in zip(columns, lists, strict=True)
                for place, (key, text, score) in enumerate(entries, 1)
                if (unique := listings[key] == 1 < len(columns)) or not unique_only
            ]
            yield from rows or [(document.id, *[None] * (len(HEADER) - 1))]


def _row(
    document: Document,
    column: Column,
    place: int | None,
    text: str,
    score: float | None,
    unique: bool,
    gold: bool,
) -> tuple[object, ...]:
    matches = ("yes" if gold else "no") if document.keyphrases else None
    trained = "yes" if column.was_trained_on(document) else "no"
    return document.id, column.name, place, text, score, "yes" if unique else "no", matches, trained


def overlap(one: Set[str], other: Set[str]) -> float:
    """The share of the longer list that the other has too. Two empty lists agree."""
    return len(one & other) / max(len(one), len(other)) if one or other else 1.0


def disagreement(lists: Sequence[Set[str]]) -> float:
    """From 0 to 1: the share of their phrases in which two of the lists differ, on average."""
    return 1 - fmean(overlap(*pair) for pair in combinations(lists, 2)) if len(lists) > 1 else 0.0


@dataclass(frozen=True)
class MethodAgreement:
    """How far the columns' best phrases overlap across a corpus, and in which documents least."""

    documents: int  # how many were ranked
    overlap: list[list[float]]  # (columns, columns) the mean over the documents that have phrases
    numbers: list[int]  # the positions of those documents, the most disputed first
    disagreement: list[float]


def agreement(
    corpus: Corpus,
    numbers: Sequence[int],
    chosen: Sequence[Settings],
    top: int,
    progress: Progress = quietly,
    outside: Sequence[OutsideMethod] = (),
) -> MethodAgreement:
    """The agreement of the chosen settings and then the outside methods, on the documents that all have."""
    totals, disputes = np.zeros((len(chosen) + len(outside),) * 2), {}
    numbers = [number for number in numbers if all(each.covers(corpus.documents[number]) for each in outside)]
    for batch, analysis in corpus.batches(numbers, progress):
        for number, (_, found) in zip(batch, _best_lists(analysis, chosen, outside, top), strict=True):
            lists = [{entry.key for entry in entries} for entries in found]
            if any(lists):
                totals += [[overlap(one, other) for other in lists] for one in lists]
                disputes[number] = disagreement(lists)
    order = sorted(disputes, key=lambda number: -round(disputes[number], 9))
    means = totals / max(len(disputes), 1)
    return MethodAgreement(len(numbers), means.tolist(), order, [disputes[number] for number in order])
