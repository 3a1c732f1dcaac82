"""What a ranker returns, and the lists that follow from it.

A phrase's sum of word scores is weighed by its recurrence and earliness. Sums alone favour long phrases that
occur once, and a full paper has thousands of those.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, islice, pairwise
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array, diags_array

from keyx.engine.analysis import Analysis
from keyx.engine.documents import Keyphrase
from keyx.engine.graphs import DAMPING, Walk, cooccurrence_graph
from keyx.engine.rankers import repeats, vocabulary_terms
from keyx.engine.settings import Settings
from keyx.engine.words.base_forms import citation_form
from keyx.engine.words.phrases import Phrases
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.errors import KeyxError
from keyx.support.arrays import Indices, Vector, ranges

# Both in tokens, and chosen on the validation splits of abstracts, news and full papers.
PASSAGE = 250
HALVING = 100


def recurrence(phrases: Phrases) -> Vector:
    """The chance that the phrase occurs in PASSAGE tokens drawn from its text. Shape (phrases,)."""
    tokens = np.diff(phrases.words.tokens.bounds)[phrases.document]
    return 1 - (1 - np.minimum(1, PASSAGE / tokens)) ** phrases.count


def earliness(phrases: Phrases) -> Vector:
    """1 for a phrase that opens its text, and a half for one that comes at HALVING. Shape (phrases,)."""
    first = phrases.start[phrases.first] - phrases.words.tokens.bounds[phrases.document]
    return 1 / (1 + first / HALVING)


def cooccurrence_walks(analysis: Analysis, settings: Settings, *preferences: Vector) -> list[Walk]:
    """One walk for each preference, of shape (nodes,), over the co-occurrence graph."""
    graph = cooccurrence_graph(analysis.words, settings.window, settings.over_candidates)
    damping = settings.damping_or(DAMPING)
    return [Walk.run(graph, preference, analysis.words.document, damping) for preference in preferences]


T = TypeVar("T")

# Scores that agree this far are a tie, which the first position breaks.
_TIE_SCALE = 1e12


@dataclass(frozen=True, eq=False)
class Ranking:
    """The score of every candidate phrase in a batch.

    Word scores and a walk are there if the method has them.
    """

    analysis: Analysis
    settings: Settings
    phrases: Phrases
    scores: Vector  # (phrases,)
    word_scores: Vector | None = None  # (nodes,)
    walk: Walk | None = None
    # A method whose scores are probabilities can say how many phrases each document should get.
    suggested: Indices | None = None  # (documents,)
    prominence: Vector | None = None  # (phrases,) the factor on a sum of word scores, unless as published
    says_once: bool = False  # its lists leave out the variants of better phrases
    names: list[str | None] | None = None  # (phrases,) under a vocabulary; None for one that it leaves out
    controlled: bool = False  # its lists have only the vocabulary's terms that fit

    @classmethod
    def of_words(
        cls, analysis: Analysis, settings: Settings, word_scores: Vector, walk: Walk | None = None
    ) -> "Ranking":
        """Score a phrase by its words' sum (Salience Rank, Eq. 3; SEAFARER, Eq. 1) and its prominence."""
        phrases = analysis.candidates(settings)
        scores = phrases.members @ word_scores ** (settings.exponent or 1)
        if settings.as_published:
            return cls(analysis, settings, phrases, scores, word_scores, walk)
        prominence = recurrence(phrases) * earliness(phrases)
        return cls(analysis, settings, phrases, scores * prominence, word_scores, walk, prominence=prominence)

    @classmethod
    def of_walk(cls, analysis: Analysis, settings: Settings, walk: Walk) -> "Ranking":
        return cls.of_words(analysis, settings, walk.scores, walk)

    def under(self, labels: PreferredLabels | None) -> "Ranking":
        """The ranking whose lists follow the user's vocabulary, as every list that is meant for use does."""
        if labels is None or not labels.entries:
            return self
        names = list(map(labels.of, self.analysis.written(self.phrases, np.arange(len(self.scores)))))
        # A controlled vocabulary says which phrases repeat each other, so the method's own sieve is off.
        says_once = self.says_once and not labels.restricts
        return replace(self, names=names, controlled=labels.restricts, says_once=says_once)

    def named(self, phrases: Indices) -> list[str]:
        """These phrases as a list shows them: by the vocabulary's labels, or else as they are written."""
        if self.names is None:
            return self.analysis.written(self.phrases, phrases)
        return [self.names[phrase] or "" for phrase in phrases.tolist()]

    def members(self, phrases: Indices | list[int]) -> csr_array:
        """The factor by which each word's score counts in each of these phrases. Shape (phrases, nodes)."""
        counts = self.phrases.members[phrases]
        return counts if self.prominence is None else diags_array(self.prominence[phrases]).tocsr() @ counts

    def best(self, top: int | None) -> list[Indices]:
        """Each document's best phrases, best first, as rows of `phrases`. None gives them all."""
        orders = best_first(self.scores, self.phrases.document, self.phrases.bounds)
        if self.names is not None and self.controlled:
            orders = [vocabulary_terms.fitting(order, self.phrases, self.names) for order in orders]
        if self.names is not None:
            orders = [vocabulary_terms.each_once(order, self.names) for order in orders]
        sieves = [repeats.said_once] if self.says_once else []
        if self.settings.distinct:
            sieves.append(repeats.distinct)
        if not sieves:
            return [order[:top] for order in orders]
        kept: list[Iterator[int]] = [iter(order.tolist()) for order in orders]
        for sieve in sieves:
            kept = [sieve(order, self.phrases) for order in kept]
        return [np.fromiter(islice(order, top), int) for order in kept]

    def listed_scores(self, best: Indices) -> list[float]:
        """The scores of one list. A phrase that had to wait for its place gets that of the one before it."""
        scores = self.scores[best]
        return (np.minimum.accumulate(scores) if self.says_once else scores).tolist()

    def keyphrases(self, top: int | None) -> list[list[Keyphrase]]:
        best = self.best(top)
        rows = np.concatenate([np.zeros(0, int), *best])
        written, scores = self.named(rows), [score for own in best for score in self.listed_scores(own)]
        spans = _spans_of(rows, self.phrases.phrase, self.phrases.offsets)
        found = list(map(Keyphrase, written, scores, spans))
        if self.analysis.language.cases or self.analysis.language.nominative:
            found = list(map(self._with_base_form, found, self.phrases.document[rows].tolist()))
        return _cut(found, map(len, best))

    def _with_base_form(self, found: Keyphrase, document: int) -> Keyphrase:
        content = self.analysis.documents[document].content
        spellings = [" ".join(content[start:end].split()) for start, end in found.spans]
        if found.phrase not in spellings:  # The vocabulary has named it.
            return found
        return replace(found, base_form=citation_form([found.phrase, *spellings], self.analysis.language))

    def terms(self, top: int | None) -> list[list[Keyphrase]]:
        """Each document's best single words."""
        if self.word_scores is None:
            raise KeyxError(f"{self.settings.method} ranks whole phrases only, not single words.")
        words, tokens = self.analysis.words, self.analysis.tokens
        best = [order[:top] for order in best_first(self.word_scores, words.document, words.bounds)]
        nodes = np.concatenate([np.zeros(0, int), *best])
        labels, scores = [words.labels[i] for i in nodes.tolist()], self.word_scores[nodes].tolist()
        owner = np.where(words.is_like_label, words.node, -1)
        spans = _spans_of(nodes, owner, np.column_stack([tokens.start, tokens.end]))
        return _cut(list(map(Keyphrase, labels, scores, spans)), map(len, best))


def best_first(scores: Vector, document: Indices, bounds: Indices) -> list[Indices]:
    order = np.lexsort((-np.floor(scores * _TIE_SCALE + 0.5), document))
    return [order[start:stop] for start, stop in pairwise(bounds.tolist())]


def _spans_of(chosen: Indices, owner: Indices, offsets: Indices) -> list[tuple[tuple[int, int], ...]]:
    """Each chosen phrase's or word's offsets, given every occurrence's `owner` and `offsets`."""
    order = np.argsort(owner, kind="stable")
    starts, stops = np.searchsorted(owner[order], (chosen, chosen + 1))
    spans = [(start, end) for start, end in offsets[order[ranges(starts, stops)]].tolist()]
    return [tuple(each) for each in _cut(spans, (stops - starts).tolist())]


def _cut(items: list[T], lengths: Iterable[int]) -> list[list[T]]:
    return [items[start:stop] for start, stop in pairwise(accumulate(lengths, initial=0))]
