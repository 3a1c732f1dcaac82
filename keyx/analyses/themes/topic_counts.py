"""Documents counted by their main topic: in all, over time, and by the values of a column."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from keyx.analyses.concepts.columns import Grouping
from keyx.analyses.concepts.contrasts import contrasts_of
from keyx.analyses.concepts.discoveries import FALSE_DISCOVERY_RATE, FEWEST_MENTIONING, q_values
from keyx.analyses.concepts.mentions import text_lengths
from keyx.analyses.concepts.timeline import Timeline
from keyx.analyses.concepts.trends import Trends, trends_of
from keyx.analyses.themes.topics import DocumentTopics
from keyx.engine.pipeline import Corpus
from keyx.support.arrays import Indices, Mask, Matrix

MOST_VALUES = 25


@dataclass(frozen=True, eq=False)
class TopicsByValue:
    """The commonest values of a column against the topics. Shapes (values, topics), but for `sizes`."""

    column: str
    values: list[str]
    sizes: Indices  # (values,) documents
    counts: Indices
    q: Matrix  # of the value against all others
    sign: Indices  # 1 where the topic is significantly commoner than under the other values, -1 where rarer


@dataclass(frozen=True, eq=False)
class TopicCounts:
    """A text that occurs several times counts once, and one without a topic not at all."""

    topics: int
    documents: DocumentTopics
    lengths: Indices  # (documents,)
    counted: Mask  # (documents,)

    @classmethod
    def of(cls, corpus: Corpus, documents: DocumentTopics, copies: Collection[int]) -> "TopicCounts":
        counted = documents.main >= 0
        counted[list(copies)] = False
        return cls(corpus.background.topics.size, documents, text_lengths(corpus.tokens), counted)

    @cached_property
    def present(self) -> csr_array:
        """1 where a topic is a counted document's main one. Shape (topics, documents)."""
        at = np.flatnonzero(self.counted)
        return csr_array((np.ones(len(at)), (self.documents.main[at], at)), (self.topics, len(self.counted)))

    @cached_property
    def sizes(self) -> Indices:
        """How many counted documents have each topic as their main one. Shape (topics,)."""
        return np.bincount(self.documents.main[self.counted], minlength=self.topics)

    def documents_of(self, topic: int) -> Indices:
        """The topic's counted documents, the most typical first."""
        members = self.documents.documents_of(topic)
        return members[self.counted[members]]

    def over_time(self, timeline: Timeline) -> Trends:
        """Each topic's trend. The tests allow for length; the shares are plain, and sum to 1 in a period."""
        return trends_of(np.arange(self.topics), self.present, self.lengths, timeline, self.counted)

    def by_value(self, groups: Grouping) -> TopicsByValue:
        """Each of the commonest values tested against the documents that have another.

        The Benjamini–Hochberg correction is over the whole table.
        """
        sizes = groups.counts(np.flatnonzero(self.counted))
        rows = np.sort(np.argsort(-sizes, kind="stable")[: min(MOST_VALUES, np.count_nonzero(sizes))])
        members = groups.members[rows].toarray().astype(bool) & self.counted
        valued = groups.having(set(groups.values)) & self.counted
        counts = (self.present @ members.T).T.astype(int)
        tested = np.flatnonzero((sizes[rows] >= FEWEST_MENTIONING) & (sizes[rows] < valued.sum()))
        p, more = np.ones(counts.shape), np.zeros(counts.shape, bool)
        for row in tested:
            groups_compared = members[row], valued & ~members[row]
            found = contrasts_of(np.arange(self.topics), self.present, self.lengths, *groups_compared).tested
            p[row], more[row] = [each.p for each in found], [each.difference > 0 for each in found]
        q = np.ones(counts.shape)
        q[tested] = q_values(p[tested].ravel()).reshape(-1, self.topics)
        sign = np.where(more, 1, -1) * (q <= FALSE_DISCOVERY_RATE)
        return TopicsByValue(
            groups.column, [groups.values[row] for row in rows], sizes[rows], counts, q, sign
        )
