"""What α does to a document's phrases, and where in a corpus it does most."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from keyx.analyses.explanations.comparison import agreement
from keyx.analyses.explanations.passages import Passage, passage
from keyx.engine.analysis import Analysis
from keyx.engine.graphs import Walk
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.salience import end_walks, mixed
from keyx.engine.settings import DEFAULT_TOP, Settings
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.support.arrays import Indices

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

    def only_at(self, step: int) -> list[str]:
        """The top phrases at one end (0 or -1) that the other end lacks: the paper's Table 4."""
        other = -1 - step
        alone = [phrase for phrase in self.phrases if phrase.ranks[step] < self.top == phrase.ranks[other]]
        return [phrase.text for phrase in sorted(alone, key=lambda phrase: phrase.ranks[step])]

    def rows(self) -> list[tuple[float, int, str]]:
        """α, rank from 1, and phrase."""
        return sorted(
            (step / (self.steps - 1), rank + 1, phrase.text)
            for phrase in self.phrases
            for step, rank in enumerate(phrase.ranks)
            if rank < self.top
        )


def _best_at(
    alphas: Iterable[float],
    analysis: Analysis,
    settings: Settings,
    ends: tuple[Walk, Walk],
    top: int,
    labels: PreferredLabels | None = None,
) -> list[list[Indices]]:
    listing = Ranking.of_walk(analysis, settings, ends[0]).under(labels)
    scores = (Ranking.of_walk(analysis, settings, mixed(*ends, alpha)).scores for alpha in alphas)
    return [replace(listing, scores=each).best(top) for each in scores]


def ranks_by_step(
    analysis: Analysis,
    settings: Settings,
    ends: tuple[Walk, Walk],
    top: int,
    labels: PreferredLabels | None = None,
) -> tuple[Indices, Indices]:
    """The phrases that are among the top at some α, and their ranks as `MovingPhrase` has them."""
    orders = _best_at(np.arange(STEPS) / (STEPS - 1), analysis, settings, ends, top, labels)
    shown = np.unique(np.concatenate([order for (order,) in orders]))
    ranks = np.full((len(shown), STEPS), top)
    for step, (order,) in enumerate(orders):
        ranks[np.searchsorted(shown, order), step] = np.arange(len(order))
    return shown, ranks


def alpha_sweep(
    analysis: Analysis, settings: Settings, top: int, labels: PreferredLabels | None = None
) -> AlphaSweep:
    """Rank one document's phrases at every step of α."""
    settings = replace(settings, exponent=None)
    corpus, topic = end_walks(analysis, settings)
    shown, ranks = ranks_by_step(analysis, settings, (corpus, topic), top, labels)
    ranking = Ranking.of_walk(analysis, settings, corpus).under(labels)
    members = ranking.members(shown)
    trends = {(True, False): "falls", (False, True): "rises"}
    rows = zip(
        ranking.named(shown),
        analysis.written(ranking.phrases, shown),
        (members @ corpus.settled).tolist(),
        (members @ topic.settled).tolist(),
        ranks.tolist(),
        strict=True,
    )
    phrases = [
        MovingPhrase(*row, trends.get((row[-1][0] < top, row[-1][-1] < top), "steady")) for row in rows
    ]
    strongest = np.argsort(-np.maximum(corpus.scores, topic.scores), kind="stable")[:_WORDS_PLOTTED]
    words = [
        PlottedWord(analysis.words.labels[i], float(corpus.preference[i]), float(topic.preference[i]))
        for i in strongest
    ]
    spans = ((*span, i) for i, phrase in enumerate(shown) for span in ranking.phrases.spans(phrase))
    left_out = len(ranking.scores) > 0 and not phrases
    return AlphaSweep(top, phrases, words, passage(analysis.documents[0], spans), left_out)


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
        ends = _best_at((0, 1), analysis, settings, end_walks(analysis, settings), top)
        changed += (len(set(first.tolist()) - set(last.tolist())) for first, last in zip(*ends, strict=True))
    # Of two that change as much, the shorter is easier to take in.
    pairs = zip(numbers, changed, strict=True)
    found = sorted(pairs, key=lambda pair: (-pair[1], len(corpus.documents[pair[0]].text)))
    return MostChanged(found, len(numbers))


# About so many abstracts' worth are searched, and the methods are compared on the best few.
_SEARCHED, _COMPARED = 250, 8
# SEAFARER is left out, as the first page would have to wait for its knowledge base.
_METHODS = ("tpr", "stpr", "sr")


def opening_document(corpus: Corpus) -> int:
    """The position of a document on which α matters and the methods disagree, for Salience and Compare."""
    changed = dict(most_changed(corpus, Settings(), DEFAULT_TOP, _SEARCHED).documents[:_COMPARED])
    found = agreement(corpus, sorted(changed), [Settings(method) for method in _METHODS], DEFAULT_TOP)
    disputed = dict(zip(found.numbers, found.disagreement, strict=True))
    return max(changed, key=lambda number: changed[number] / DEFAULT_TOP + disputed.get(number, 0))
