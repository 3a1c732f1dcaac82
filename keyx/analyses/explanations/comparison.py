"""Rankings side by side: of one document, and over a corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations
from statistics import fmean

import numpy as np

from keyx.analyses.evaluation.ranked_lists import RankedList, Source, have_lists, lists_of, ranked_lists
from keyx.analyses.explanations.columns import Column
from keyx.engine.analysis import Analysis
from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.words.base_forms import PhraseFinder, base_key
from keyx.engine.words.matching import gold_forms, keyed
from keyx.engine.words.stems import stem_key
from keyx.support.progress import Progress, quietly
from keyx.support.wording import listed

HEADER = ("id", "column", "rank", "phrase", "score", "unique", "gold", "trained_on_document")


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
        """A warning if a column's model was trained on this document and its gold; else empty."""
        trained = [column.name for column in self.columns if column.was_trained_on(self.document)]
        if not (trained and self.gold):
            return ""
        return (
            f"This document and its keywords were in the training data of {listed(trained)}. "
            "Keyword matches there are no fair test."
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

    `rankings` are those of the first columns; any outside methods follow them. A phrase's inflections
    are one, in any column.
    """
    analysis = rankings[0].analysis
    (document,), language = analysis.documents, analysis.language
    forms = gold_forms(document.keyphrases, language=language)
    lists = [lists_of(ranking, None)[0] for ranking in rankings]
    lists += [ranked_lists(analysis, column.source, None)[0] for column in columns[len(rankings) :]]
    places = [{key: place for place, key in enumerate(keys, 1)} for keys in _keys(lists, document, language)]

    phrases = []
    for key in dict.fromkeys(key for found in places for key, place in found.items() if place <= top):
        ranks = tuple(found.get(key) for found in places)
        scores = tuple(own.scores[at - 1] if at else None for own, at in zip(lists, ranks, strict=True))
        listing = tuple(column for column, place in enumerate(ranks) if place and place <= top)
        first, at = lists[listing[0]], places[listing[0]][key] - 1
        text, spans = first.phrases[at], tuple(first.spans(at))
        phrases.append(Listed(text, ranks, scores, listing, spans, forms.get(stem_key(text, language))))
    met = {phrase.gold for phrase in phrases}
    gold = [(text, key in met) for key, text in keyed(document.keyphrases, language=language).items()]
    return Comparison(document, columns, top, phrases, gold)


def _keys(lists: Sequence[RankedList], document: Document, language: Language) -> list[list[str]]:
    """A key for each phrase of one document's lists, which is the same wherever a list has that phrase."""
    finder, found = PhraseFinder(document.content, language), []
    for own in lists:
        keys: dict[str, None] = {}
        for text, score in zip(own.phrases, own.scores, strict=True):
            # An outside method, which has no scores, may have put an acronym in small letters.
            key = base_key(finder.spelt(text) if score is None else text, language)
            # Where a list tells two spellings apart, the second goes by its spelling.
            keys[f"“{text}”" if key in keys else key] = None
        found.append(list(keys))
    return found


def _by_document(analysis: Analysis, sources: Sequence[Source], top: int) -> Iterator[tuple[RankedList, ...]]:
    """Each document's lists, one from each source."""
    return zip(*(ranked_lists(analysis, source, top) for source in sources), strict=True)


def corpus_rows(
    corpus: Corpus, columns: Sequence[Column], top: int, unique_only: bool = False
) -> Iterator[tuple[object, ...]]:
    """Every document's comparison, under HEADER. A document with nothing to list keeps one row."""
    sources, language = [column.source for column in columns], corpus.language
    for analysis in corpus.analyses():
        for document, lists in zip(analysis.documents, _by_document(analysis, sources, top), strict=True):
            gold, keys = gold_forms(document.keyphrases, language=language), _keys(lists, document, language)
            listings = Counter(chain(*keys))
            rows = [
                _row(document, column, at + 1, text, own.scores[at], unique, stem_key(text, language) in gold)
                for column, own, own_keys in zip(columns, lists, keys, strict=True)
                for at, text in enumerate(own.phrases)
                if (unique := listings[own_keys[at]] == 1 < len(columns)) or not unique_only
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
    corpus: Corpus, numbers: Sequence[int], sources: Sequence[Source], top: int, progress: Progress = quietly
) -> MethodAgreement:
    """The agreement of the sources' lists, on the documents that all of them have answered for."""
    totals, disputes = np.zeros((len(sources), len(sources))), {}
    numbers = [number for number in numbers if have_lists(sources, corpus.documents[number])]
    for batch, analysis in corpus.batches(numbers, progress):
        for number, found in zip(batch, _by_document(analysis, sources, top), strict=True):
            lists = [set(keys) for keys in _keys(found, corpus.documents[number], corpus.language)]
            if any(lists):
                totals += [[overlap(one, other) for other in lists] for one in lists]
                disputes[number] = disagreement(lists)
    order = sorted(disputes, key=lambda number: -round(disputes[number], 9))
    means = totals / max(len(disputes), 1)
    return MethodAgreement(len(numbers), means.tolist(), order, [disputes[number] for number in order])
