"""A method's result for one document, whether keyx ranked it or an outside method did."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.engine.analysis import Analysis
from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.pipeline import rank
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import Settings
from keyx.engine.words.base_forms import PhraseFinder, top_phrases
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.support.arrays import Indices

Source = Settings | OutsideMethod
Spans = Sequence[tuple[int, int]]


@dataclass(frozen=True, eq=False)
class RankedList:
    """Distinct phrases, best first. An outside method's have no scores, and may have no spans."""

    phrases: list[str]
    scores: Sequence[float | None]
    spans: Callable[[int], Spans]  # of the phrase at this place; finding them all would take long


def ranked_lists(
    analysis: Analysis, source: Source, top: int | None, labels: PreferredLabels | None = None
) -> list[RankedList]:
    """Each document's first `top` phrases as written, or all. keyx's own lists follow the `labels`."""
    if isinstance(source, Settings):
        return lists_of(rank(analysis, source).under(labels), top)
    return [_outside_list(source, document, top, analysis.language) for document in analysis.documents]


def have_lists(sources: Iterable[Source], document: Document) -> bool:
    """Whether every source answers for the document. An outside method's file may lack it."""
    return all(isinstance(source, Settings) or source.covers(document) for source in sources)


def lists_of(ranking: Ranking, top: int | None) -> list[RankedList]:
    def spans(rows: Indices, place: int) -> Spans:
        return ranking.phrases.spans(rows[place])

    best = ranking.best(top)
    written = iter(ranking.analysis.written(ranking.phrases, np.concatenate(best)))
    return [
        RankedList(list(islice(written, len(rows))), ranking.scores[rows].tolist(), partial(spans, rows))
        for rows in best
    ]


def _outside_list(
    method: OutsideMethod, document: Document, top: int | None, language: Language
) -> RankedList:
    phrases = list(top_phrases(method.phrases(document.id), top, language).values())
    finder = PhraseFinder(document.content, language)
    return RankedList(
        phrases, [None] * len(phrases), lambda place: finder.spans(finder.spelt(phrases[place]))
    )
