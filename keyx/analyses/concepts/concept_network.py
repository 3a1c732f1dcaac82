"""Which concepts occur together, how strongly, and the clusters that this makes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptCounts
from keyx.support.arrays import Indices, Matrix

USUALLY_MAPPED, MOST_MAPPED = 75, 300
MOST_CLUSTERS = 10
NEIGHBOURS = 7
_NAMING = 3


@dataclass(frozen=True, eq=False)
class ConceptNetwork:
    """Some concepts, the best first. A node is a place among them."""

    counts: ConceptCounts
    concepts: Indices  # (nodes,)
    together: Matrix  # (nodes, nodes) how many documents mention both; 0 on the diagonal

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
        """The strength where it is among the NEIGHBOURS strongest of either concept, and else 0."""
        place = np.argsort(-self.strength, axis=1, kind="stable").argsort(axis=1)
        return self.strength * ((place < NEIGHBOURS) | (place.T < NEIGHBOURS))

    @cached_property
    def cluster(self) -> Indices:
        """Each node's cluster, from 0 for the largest; -1 if it occurs with no other. Shape (nodes,)."""
        import networkx as nx

        linked = np.flatnonzero(self.together.any(axis=1))
        cluster = np.full(len(self.concepts), -1)
        if not len(linked):
            return cluster
        found = nx.community.louvain_communities(
            nx.from_numpy_array(self.backbone[linked][:, linked]), seed=0
        )
        groups = self._without_small([sorted(linked[list(group)].tolist()) for group in found])
        for number, group in enumerate(groups):
            cluster[group] = number
        return cluster

    def _without_small(self, groups: list[list[int]]) -> list[list[int]]:
        """The groups by size, once the smallest have joined those that they are most associated with."""
        fewest, islands = min(4, len(self.concepts) // 12), list[list[int]]()
        while True:
            groups.sort(key=lambda group: (-len(group), min(group)))
            if len(groups) < 2 or (len(groups) <= MOST_CLUSTERS and len(groups[-1]) >= fewest):
                return sorted(groups + islands, key=lambda group: (-len(group), min(group)))
            smallest = groups.pop()
            ties = [self.strength[np.ix_(smallest, group)].mean() for group in groups]
            if max(ties) > 0:
                groups[int(np.argmax(ties))] += smallest
            else:
                islands.append(smallest)

    @cached_property
    def members(self) -> list[list[int]]:
        """Each cluster's nodes. First come those that are often a keyphrase and most tied to the rest."""
        ties = (self.strength * (self.cluster[:, None] == self.cluster)).sum(axis=1)
        order = np.argsort(-self.counts.nominating[self.concepts] * np.sqrt(ties), kind="stable")
        return [order[self.cluster[order] == n].tolist() for n in range(self.cluster.max(initial=-1) + 1)]

    @cached_property
    def cluster_names(self) -> list[str]:
        return [joined_name([self.labels[node] for node in nodes], _NAMING) for nodes in self.members]

    def clusters_of(self, others: Indices) -> Indices:
        """For concepts outside the network, the cluster that each occurs with most beyond chance, or -1."""
        if not (self.cluster_names and len(others)):
            return np.full(len(others), -1)
        members = self.cluster[:, None] == np.arange(len(self.cluster_names))
        meetings = (self.counts.mentions_of(others) @ self.counts.mentions_of(self.concepts).T) @ members
        lift = meetings / (self.counts.mentioning[self.concepts] @ members)
        return np.where(meetings.any(axis=1), lift.argmax(axis=1), -1)


def concept_network(counts: ConceptCounts, size: int) -> ConceptNetwork:
    """The network of the `size` best concepts."""
    concepts = counts.best(min(size, MOST_MAPPED))
    mentions = counts.mentions_of(concepts)
    together = (mentions @ mentions.T).toarray()
    np.fill_diagonal(together, 0)
    return ConceptNetwork(counts, concepts, together)


def joined_name(labels: list[str], most: int, room: int = 56) -> str:
    """The first labels that fit the room and do not hold one another, as "dark matter, galaxies"."""
    chosen: list[str] = []
    for label in labels[: 4 * most]:
        a = label.casefold().removesuffix("s")
        repeats = any(a in b or b in a for b in (each.casefold().removesuffix("s") for each in chosen))
        if not chosen or (len(chosen) < most and not repeats and len(", ".join([*chosen, label])) <= room):
            chosen.append(label)
    return ", ".join(chosen)
