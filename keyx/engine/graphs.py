"""Word graphs, and personalised PageRank on them, for many documents at once.

All documents share one sparse matrix, each in a block of its own on the diagonal.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.words.candidate_words import Words
from keyx.support.arrays import Indices, Vector, group_totals


def cooccurrence_graph(words: Words, window: int = 2, over_candidates: bool = False) -> csr_array:
    """How often two words stand within `window` tokens; 2 means side by side. Symmetric, (nodes, nodes).

    Punctuation takes up a place in the window, and so does the end of a title or a sentence without any.
    With `over_candidates`, only candidate words do.
    """
    at = np.flatnonzero(words.node >= 0)
    node = words.node[at]
    place = np.arange(len(at)) if over_candidates else at + np.cumsum(words.tokens.opens)[at]
    document = words.document[node]
    graph = csr_array((len(words), len(words)))
    for step in range(1, window):
        left, right = node[:-step], node[step:]
        near = (place[step:] - place[:-step] < window) & (document[step:] == document[:-step])
        near &= left != right
        graph += csr_array((np.ones(near.sum()), (left[near], right[near])), shape=graph.shape)
    return csr_array(graph + graph.T)


DAMPING = 0.85
TOLERANCE = 1e-6
# Enough for a damping of 0.98; at 1 a walk need not settle at all.
MOST_ITERATIONS = 1000


def transitions(graph: csr_array) -> csr_array:
    """e(i, j) / Out(j): the share of word j's score that goes to word i. Each column sums to 1, or to 0."""
    out = graph.sum(axis=0)
    shares = graph.data / np.where(out > 0, out, 1)[graph.indices]
    return csr_array((shares, graph.indices, graph.indptr), shape=graph.shape)


def pagerank(graph: csr_array, preference: Vector, document: Indices, damping: float = DAMPING) -> Vector:
    """Solve R = λ A R + (1 − λ) P (Salience Rank, Eq. 8). All shapes are (nodes,).

    R is linear in P, which need not sum to 1. A word with no edge passes nothing on: handing its score out
    along P instead would break that linearity. Each document stops as soon as it has settled itself.
    """
    mass = group_totals(preference, document)
    scores = preference / np.where(mass > 0, mass, 1)
    step, restart = damping * transitions(graph), (1 - damping) * scores
    starts = np.flatnonzero(np.diff(document, prepend=-1))
    sizes = np.diff(starts, append=len(document))
    moving = np.ones(len(starts), bool)
    for _ in range(MOST_ITERATIONS):
        if not moving.any():
            break
        change = step @ scores + restart - scores
        scores += change * np.repeat(moving, sizes)
        moving &= np.add.reduceat(change * change, starts) >= TOLERANCE**2
    return scores * mass


@dataclass(frozen=True, eq=False)
class Walk:
    """A finished walk: `settled` is R for `preference`, before it is normalised."""

    graph: csr_array
    preference: Vector
    document: Indices
    damping: float
    settled: Vector

    @classmethod
    def run(cls, graph: csr_array, preference: Vector, document: Indices, damping: float) -> "Walk":
        return cls(graph, preference, document, damping, pagerank(graph, preference, document, damping))

    @cached_property
    def total(self) -> Vector:
        """What each word's R is divided by, so that its document's scores sum to 1."""
        total = group_totals(self.settled, self.document)
        return np.where(total > 0, total, 1)

    @cached_property
    def scores(self) -> Vector:
        return self.settled / self.total

    @property
    def own(self) -> Vector:
        """The part of each score that is the word's own preference; its neighbours passed on the rest."""
        return (1 - self.damping) * self.preference / self.total

    def iterations(self, count: int) -> list[Vector]:
        """R at the start and after each of `count` steps, on the scale of `scores`."""
        step = self.damping * transitions(self.graph)
        history: list[Vector] = [self.preference / self.total]
        for _ in range(count):
            history.append(step @ history[-1] + self.own)
        return history
