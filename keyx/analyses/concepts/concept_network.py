"""Which concepts occur together, how strongly, and in which topics."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptCounts
from keyx.analyses.concepts.topic_concepts import home_topics
from keyx.engine.analysis import Background
from keyx.support.arrays import Indices, Matrix

USUALLY_MAPPED, MOST_MAPPED = 75, 300
_NEIGHBOURS = 7


@dataclass(frozen=True, eq=False)
class ConceptNetwork:
    """Some concepts, the best first. A node is a place among them."""

    counts: ConceptCounts
    concepts: Indices  # (nodes,)
    together: Matrix  # (nodes, nodes) how many documents mention both; 0 on the diagonal
    topic: Indices  # (nodes,) the place of each one's topic, or -1

    @cached_property
    def labels(self) -> list[str]:
        return list(map(self.counts.concepts.label, self.concepts.tolist()))

    @cached_property
    def strength(self) -> Matrix:
        """Association strength: how many times as often as by chance two occur together. Shape as `together`.

        As in van Eck and Waltman (2009), but chance counts one document more, so that a single meeting of two
        rare concepts is not the strongest link of all.
        """
        links = self.together.sum(axis=1)
        return self.together / (np.outer(links, links) / max(links.sum(), 1) + 1)

    @cached_property
    def backbone(self) -> Matrix:
        """The strength where it is among the _NEIGHBOURS strongest of either concept, and else 0."""
        place = np.argsort(-self.strength, axis=1, kind="stable").argsort(axis=1)
        return self.strength * ((place < _NEIGHBOURS) | (place.T < _NEIGHBOURS))

    @cached_property
    def regions(self) -> dict[int, list[int]]:
        """The nodes of each topic that has any. First come the often chosen and closely tied."""
        ties = (self.strength * (self.topic[:, None] == self.topic)).sum(axis=1)
        order = np.argsort(-self.counts.nominating[self.concepts] * np.sqrt(ties), kind="stable")
        topics = np.unique(self.topic[self.topic >= 0]).tolist()
        return {topic: order[self.topic[order] == topic].tolist() for topic in topics}


def concept_network(counts: ConceptCounts, size: int, background: Background) -> ConceptNetwork:
    """The network of the `size` best concepts."""
    concepts = counts.best(min(size, MOST_MAPPED))
    mentions = counts.mentions_of(concepts)
    together = (mentions @ mentions.T).toarray()
    np.fill_diagonal(together, 0)
    return ConceptNetwork(counts, concepts, together, home_topics(counts.concepts, concepts, background))
