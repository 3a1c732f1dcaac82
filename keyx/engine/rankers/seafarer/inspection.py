"""A SEAFARER ranking laid open: its edges, its nodes, and what each feature did for a phrase."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import comb

import numpy as np

from keyx.engine.rankers.explanations import Breakdown, Part
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.relations import RELATION_LABELS, RELATIONS
from keyx.engine.rankers.seafarer.supervised_walk import Graphs, Parameters, edge_weights, in_force, walk
from keyx.engine.rankers.word_features import FEATURE_LABELS
from keyx.support.arrays import Indices, Matrix, Vector


@dataclass(frozen=True, eq=False)
class EdgeDetails:
    """Each pair of joined words once. A relation that is switched off is 0."""

    source: Indices  # (edges,)
    target: Indices  # (edges,)
    relations: Matrix  # (edges, 3) co-occurrences, Eq. 5 and Eq. 6, as RELATION_LABELS names them
    weight: Vector  # (edges,) Eq. 3


def edge_details(ranking: Ranking) -> EdgeDetails:
    parameters, settings = in_force(ranking.settings)
    graphs = Graphs.of([ranking.analysis], settings)
    edges = graphs.edges
    return EdgeDetails(edges.source, edges.target, edges.relations, edge_weights(graphs, parameters))


def explain(ranking: Ranking, phrase: int) -> list[Breakdown]:
    """A phrase's score, split among the features.

    Sigmoids and a walk lie between a feature and a score, so each feature gets its Shapley value.
    """
    parameters, settings = in_force(ranking.settings)
    graphs, members = Graphs.of([ranking.analysis], settings), ranking.members([phrase])

    def score(changed: Parameters) -> float:
        return (members @ walk(graphs, changed).scores ** parameters.exponent).item()

    def with_features(on: Vector) -> float:
        return score(replace(parameters, node=parameters.node * np.append(on, 1)))

    def with_relations(on: Vector) -> float:
        return score(replace(parameters, edge=parameters.edge * np.append(on, 1)))

    breakdowns = []
    if "nodes" not in settings.without:
        parts = _shapley(with_features, FEATURE_LABELS, "If all words were alike")
        note = "What each feature of the words adds to the score, or takes away, by changing their priors."
        breakdowns.append(Breakdown("By feature", note, parts))
    unused = [RELATION_LABELS[i] for i, relation in enumerate(RELATIONS) if relation in settings.without]
    if len(unused) < len(RELATIONS):
        parts = _shapley(with_relations, RELATION_LABELS, "If all edges were alike")
        note = "What each relation between words adds to the score, or takes away, by weighting the edges."
        breakdowns.append(
            Breakdown("By relation", note, [part for part in parts if part.label not in unused])
        )
    return breakdowns


def _shapley(score: Callable[[Vector], float], labels: Sequence[str], with_none: str) -> list[Part]:
    """The score with every feature off, then each one's mean gain over all orders of switching them on."""
    count = len(labels)
    scores = {on: score(np.array(on)) for on in product((0, 1), repeat=count)}

    def gain(i: int) -> float:
        return sum(
            (scores[(*on[:i], 1, *on[i + 1 :])] - before) / (count * comb(count - 1, sum(on)))
            for on, before in scores.items()
            if not on[i]
        )

    return [Part(with_none, scores[(0,) * count]), *(Part(label, gain(i)) for i, label in enumerate(labels))]
