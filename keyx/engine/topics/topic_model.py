"""A fitted LDA model as plain arrays, and what follows from them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from keyx.support.arrays import Indices, Matrix, Vector, bounds_of

# The Dirichlet priors, alike for both engines.
DOCUMENT_PRIOR = 0.1
WORD_PRIOR = 0.01
_FOLDING_STEPS = 20
# Rows times topics that are worked on at once.
_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class TopicModel:
    """A fitted LDA model. The largest topic comes first. A word is its row of the corpus's vocabulary."""

    word_given_topic: Matrix  # (words, topics) p(w | t)
    topic_prior: Vector  # (topics,) p(t)

    @property
    def size(self) -> int:
        return len(self.topic_prior)

    def topic_given_word(self, words: Indices) -> Matrix:
        """p(t | w), by Bayes' rule. Shape (len(words), topics)."""
        joint = self.word_given_topic[words] * self.topic_prior
        return joint / joint.sum(axis=1, keepdims=True)

    def divergence(self, distributions: Matrix) -> Vector:
        """The Kullback-Leibler divergence of each row from p(t)."""
        return (distributions * np.log(distributions / self.topic_prior)).sum(axis=1)

    @cached_property
    def word_divergence(self) -> Vector:
        """KL(p(t | w) ‖ p(t)) of every word. Shape (words,)."""
        words = np.arange(len(self.word_given_topic))
        blocks = np.array_split(words, 1 + self.word_given_topic.size // _CELLS)
        return np.concatenate([self.divergence(self.topic_given_word(block)) for block in blocks])

    def top_words(self, count: int) -> Indices:
        """Each topic's likeliest words. Shape (topics, count)."""
        return np.array([np.argsort(-topic, kind="stable")[:count] for topic in self.word_given_topic.T])

    def fold_in(self, document: Indices, word: Indices, count: Indices, documents: int) -> Matrix:
        """p(t | d) from word counts, by a fixed number of EM steps, so that a text always gets the same.

        The three arrays hold one row for each word of each document, by document. Shape (documents, topics).
        """
        likelihood = self.word_given_topic[word].astype(float)
        bounds, rows = bounds_of(document, documents), np.arange(len(word))
        mixture = np.full((documents, self.size), 1 / self.size)
        for _ in range(_FOLDING_STEPS):
            weight = count / np.einsum("wt,wt->w", likelihood, mixture[document])
            expected = mixture * (csr_array((weight, rows, bounds), (documents, len(word))) @ likelihood)
            mixture = expected + DOCUMENT_PRIOR
            mixture /= mixture.sum(axis=1, keepdims=True)
        return mixture


def from_counts(counts: Matrix) -> TopicModel:
    """The model of these counts of words in topics, the word prior included. Shape (words, topics)."""
    totals = counts.sum(axis=0, dtype=float)
    assigned = np.maximum(totals - WORD_PRIOR * len(counts), 0) + DOCUMENT_PRIOR
    order = np.argsort(-assigned, kind="stable")
    word_given_topic = np.ascontiguousarray((counts / totals)[:, order], dtype=np.float32)
    return TopicModel(word_given_topic, assigned[order] / assigned.sum())
