"""What α does to a document's phrases, and where in a corpus it does most."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from keyx.analyses.explanations.comparison import agreement
from keyx.analyses.explanations.passages import Passage, passage
from keyx.engine.analysis import Analysis
from keyx.engine.graphs import Walk
from keyx.engine.pipeline import Corpus, rank
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.salience import end_walks, mixed
from keyx.engine.settings import DEFAULT_ALPHA, DEFAULT_TOP, Settings
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.support.arrays import Indices, Matrix, Vector

# The slider's positions: 0, 0.01, ..., 1.
STEPS = 101
_WORDS_PLOTTED = 80
_TOKENS_OF_AN_ABSTRACT = 160


@dataclass(frozen=True)
class MovingPhrase:
    text: str
    written: str  # as it stands in the document; a vocabulary may call it otherwise
    corpus: float  # its score before normalising at α = 0
    topic: float  # and at α = 1
    ranks: list[int]  # from 0, at each step; `top` where it is not among the top
    trend: str  # rises or falls if it is among the top at just one end, else steady
    scores: list[float] = field(default_factory=list)  # at each step, for Learned, whose ends do not mix


@dataclass(frozen=True)
class PlottedWord:
    text: str
    corpus: float
    topic: float


@dataclass(frozen=True)
class AlphaSweep:
    """Every phrase that is among the top at some α. The passage's ids are positions in `phrases`."""

    top: int
    phrases: list[MovingPhrase]
    words: list[PlottedWord]
    passage: Passage
    left_out: bool = False  # it has candidates, but a vocabulary lists none of them
    steps: int = STEPS
    method: str = "sr"

    def only_at(self, step: int) -> list[str]:
        """The top phrases at one end (0 or -1) that the other end lacks: the paper's Table 4."""
        other = -1 - step
        alone = [phrase for phrase in self.phrases if phrase.ranks[step] < self.top == phrase.ranks[other]]
        return [phrase.text for phrase in sorted(alone, key=lambda phrase: phrase.ranks[step])]

    def rows(self) -> list[tuple[float, int, str]]:
        """The top phrases at every step, as rows of α, rank from 1 and phrase."""
        return sorted(
            (step / (self.steps - 1), rank + 1, phrase.text)
            for phrase in self.phrases
            for step, rank in enumerate(phrase.ranks)
            if rank < self.top
        )


ScoresAt = Callable[[float], Vector]  # from α to each phrase's score


def _along_alpha(analysis: Analysis, settings: Settings) -> tuple[Ranking, ScoresAt]:
    """A ranking by Salience Rank or Learned, and its scores at any α, which cost little."""
    if settings.method != "learned":
        return _along_walks(analysis, settings, end_walks(analysis, settings))
    from keyx.engine.rankers.learned.corpus_stages import alpha_factors, mentions_of

    ranking = rank(analysis, replace(settings, alpha=DEFAULT_ALPHA))
    spread = mentions_of(analysis, ranking.phrases)
    return ranking, lambda alpha: ranking.scores * alpha_factors(*spread, alpha)


def _along_walks(analysis: Analysis, settings: Settings, ends: tuple[Walk, Walk]) -> tuple[Ranking, ScoresAt]:
    def scores_at(alpha: float) -> Vector:
        return Ranking.of_walk(analysis, settings, mixed(*ends, alpha)).scores

    return Ranking.of_walk(analysis, settings, ends[0]), scores_at


@dataclass(frozen=True, eq=False)
class RanksByStep:
    """The phrases of one document that are among the top at some α."""

    ranking: Ranking
    shown: Indices  # (shown,) rows of its phrases
    ranks: Indices  # (shown, STEPS) as `MovingPhrase` has them
    scores: Matrix  # (shown, STEPS)
    top: int

    @classmethod
    def of(
        cls, analysis: Analysis, settings: Settings, top: int, labels: PreferredLabels | None = None
    ) -> "RanksByStep":
        ranking, scores_at = _along_alpha(analysis, settings)
        return cls.along(ranking.under(labels), scores_at, top)

    @classmethod
    def along(cls, ranking: Ranking, scores_at: ScoresAt, top: int) -> "RanksByStep":
        scores = [scores_at(step / (STEPS - 1)) for step in range(STEPS)]
        orders = [replace(ranking, scores=each).best(top)[0] for each in scores]
        shown = np.unique(np.concatenate(orders))
        ranks = np.full((len(shown), STEPS), top)
        for step, order in enumerate(orders):
            ranks[np.searchsorted(shown, order), step] = np.arange(len(order))
        return cls(ranking, shown, ranks, np.column_stack([each[shown] for each in scores]), top)

    def lists(self) -> list[list[tuple[int, float]]]:
        """At each step, the listed phrases' places in `shown` with their scores, best first."""
        lists = []
        for ranks, scores in zip(self.ranks.T, self.scores.T, strict=True):
            places = np.argsort(ranks)[: np.count_nonzero(ranks < self.top)]
            falling = np.minimum.accumulate(scores[places]).round(4)
            lists.append(list(zip(places.tolist(), falling.tolist(), strict=True)))
        return lists

    def spans(self) -> Iterator[tuple[int, int, int]]:
        """Each occurrence with its place in `shown`. Where phrases overlap, the one that ranks best leads."""
        for place in np.argsort(self.ranks.sum(axis=1), kind="stable").tolist():
            yield from ((*span, place) for span in self.ranking.phrases.spans(self.shown[place]))


def ranks_by_step(
    analysis: Analysis, settings: Settings, ends: tuple[Walk, Walk], top: int
) -> tuple[Indices, Indices]:
    """The `shown` and the `ranks` of RanksByStep, for Salience Rank with these walks at its ends."""
    found = RanksByStep.along(*_along_walks(analysis, settings, ends), top)
    return found.shown, found.ranks


def alpha_sweep(
    analysis: Analysis, settings: Settings, top: int, labels: PreferredLabels | None = None
) -> AlphaSweep:
    """Rank one document's phrases at every step of α, by Salience Rank or Learned."""
    settings, words = replace(settings, exponent=None), list[PlottedWord]()
    if settings.method == "learned":
        found = RanksByStep.of(analysis, settings, top, labels)
        at_ends, sizes = found.scores[:, [0, -1]].T, found.scores.round(4).tolist()
    else:
        corpus, topic = end_walks(analysis, settings)
        ranking, scores_at = _along_walks(analysis, settings, (corpus, topic))
        found = RanksByStep.along(ranking.under(labels), scores_at, top)
        members, sizes = ranking.members(found.shown), [[] for _ in found.shown]
        at_ends = np.array([members @ corpus.settled, members @ topic.settled])
        strongest = np.argsort(-np.maximum(corpus.scores, topic.scores), kind="stable")[:_WORDS_PLOTTED]
        words = [
            PlottedWord(analysis.words.labels[i], float(corpus.preference[i]), float(topic.preference[i]))
            for i in strongest
        ]
    trends = {(True, False): "falls", (False, True): "rises"}
    names, written = found.ranking.named(found.shown), analysis.written(found.ranking.phrases, found.shown)
    rows = zip(names, written, at_ends[0].tolist(), at_ends[1].tolist(), found.ranks.tolist(), strict=True)
    phrases = [
        MovingPhrase(*row, trends.get((row[-1][0] < top, row[-1][-1] < top), "steady"), scores)
        for row, scores in zip(rows, sizes, strict=True)
    ]
    left_out = len(found.ranking.scores) > 0 and not phrases
    shown = passage(analysis.documents[0], found.spans())
    return AlphaSweep(top, phrases, words, shown, left_out, method=settings.method)


@dataclass(frozen=True)
class MostChanged:
    documents: list[tuple[int, int]]  # a document's position, and how many of its top phrases α replaces
    searched: int


def most_changed(corpus: Corpus, settings: Settings, top: int, among: int) -> MostChanged:
    """The documents whose top phrases α changes most, searching `among` abstracts' worth."""
    total = len(corpus.documents)
    step = min(total, max(1, round(len(corpus.tokens.form) / (among * _TOKENS_OF_AN_ABSTRACT))))
    numbers = range(0, total, step)
    changed: list[int] = []
    for analysis in corpus.analyses(numbers):
        ranking, scores_at = _along_alpha(analysis, settings)
        ends = [replace(ranking, scores=scores_at(alpha)).best(top) for alpha in (0, 1)]
        changed += (len(set(first.tolist()) - set(last.tolist())) for first, last in zip(*ends, strict=True))
    # Of two that change as much, the shorter is easier to take in.
    pairs = zip(numbers, changed, strict=True)
    found = sorted(pairs, key=lambda pair: (-pair[1], len(corpus.documents[pair[0]].text)))
    return MostChanged(found, len(numbers))


# About so many abstracts' worth are searched. The best are asked for their topics, and a few are compared.
_SEARCHED, _FOLDED_IN, _COMPARED = 250, 40, 4
# SEAFARER is left out, as the first page would have to wait for its knowledge base.
_METHODS = ("tpr", "stpr", "sr")


def opening_document(corpus: Corpus) -> int:
    """The position of a document that shows the methods off: α matters, topics mix, and methods disagree."""
    changed = dict(most_changed(corpus, Settings(), DEFAULT_TOP, _SEARCHED).documents[:_FOLDED_IN])
    beside_main_topic = 1 - corpus.analysis(list(changed)).topic_given_document.max(axis=1)
    worth = {
        number: changed[number] * share for number, share in zip(changed, beside_main_topic, strict=True)
    }
    best = sorted(worth, key=worth.__getitem__, reverse=True)[:_COMPARED]
    found = agreement(corpus, sorted(best), [Settings(method) for method in _METHODS], DEFAULT_TOP)
    disputed = dict(zip(found.numbers, found.disagreement, strict=True))
    return max(best, key=lambda number: worth[number] * disputed.get(number, 0))
