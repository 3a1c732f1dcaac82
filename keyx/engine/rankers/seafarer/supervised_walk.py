"""The supervised walk: learned edge weights (Eq. 3), learned priors (Eq. 8), and the walk itself (Eq. 9)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.graphs import Walk
from keyx.engine.models import TrainedModel
from keyx.engine.rankers.parameters import numbers, reading, rounded, sigmoid, stored_exponent
from keyx.engine.rankers.relations import RELATIONS, RelationEdges, related_words
from keyx.engine.rankers.word_features import NODE_WEIGHTS, standard_features
from keyx.engine.settings import SEAFARER_PARTS, Settings, require
from keyx.support.arrays import Indices, Matrix, Vector, normalised

EDGE_WEIGHTS = (*RELATIONS, "bias")


@dataclass(frozen=True, eq=False)
class Parameters:
    edge: Vector  # ω_e, in the order of EDGE_WEIGHTS
    node: Vector  # ω_n, in the order of NODE_WEIGHTS
    damping: float  # the paper's α
    exponent: float = 1.0
    without: frozenset[str] = frozenset()
    exponent_up_to: int = 0  # different words; a longer text has Eq. 1 as printed

    @classmethod
    def of(cls, model: TrainedModel) -> "Parameters":
        with reading(model):
            stored = model.parameters
            without = frozenset(stored["without"])
            if not without < set(SEAFARER_PARTS):
                raise ValueError("unknown parts")
            return cls(
                numbers([stored["edge_weights"][name] for name in EDGE_WEIGHTS], (len(EDGE_WEIGHTS),)),
                numbers([stored["node_weights"][name] for name in NODE_WEIGHTS], (len(NODE_WEIGHTS),)),
                float(numbers(stored["damping"], (), 0, 1)),
                stored_exponent(model),
                without,
                int(numbers(stored["exponent_up_to"], (), 0, 1e9)),
            )

    def record(self) -> dict[str, Any]:
        return {
            "edge_weights": dict(zip(EDGE_WEIGHTS, rounded(self.edge), strict=True)),
            "node_weights": dict(zip(NODE_WEIGHTS, rounded(self.node), strict=True)),
            "damping": self.damping,
            "exponent": self.exponent,
            "exponent_up_to": self.exponent_up_to,
            "without": sorted(self.without),
        }


def in_force(settings: Settings) -> tuple[Parameters, Settings]:
    """The model's parameters, and the settings with what they leave to the model filled in."""
    assert settings.model is not None
    own = Parameters.of(settings.model)
    damping = settings.damping_or(own.damping)
    exponent, without = settings.exponent_or(own.exponent), settings.without | own.without
    require(
        without < set(SEAFARER_PARTS),
        f"The model {settings.model.name!r} was trained without {', '.join(sorted(own.without))}, and the "
        "other parts are switched off. Switch one of them on.",
    )
    return (
        replace(own, damping=damping, exponent=exponent, without=without),
        replace(settings, damping=damping, exponent=exponent, without=without),
    )


@dataclass(frozen=True, eq=False)
class Graphs:
    """The word graphs of some documents, with their features but no weights yet."""

    edges: RelationEdges
    z: Matrix  # (nodes, 6) the node features and a 1 for the bias; all 0 if they are switched off
    document: Indices  # (nodes,)

    @classmethod
    def of(cls, analyses: Sequence[Analysis], settings: Settings) -> "Graphs":
        used = [relation for relation in RELATIONS if relation not in settings.without]
        first_nodes = np.cumsum([0, *(len(analysis.words) for analysis in analyses)]).tolist()[:-1]
        edges = RelationEdges.joined(
            [related_words(analysis, settings, used) for analysis in analyses], first_nodes
        )
        sizes = np.concatenate([np.diff(analysis.words.bounds) for analysis in analyses])
        z = np.zeros((sizes.sum(), len(NODE_WEIGHTS)))
        if "nodes" not in settings.without:
            z[:, :-1], z[:, -1] = np.concatenate([standard_features(analysis) for analysis in analyses]), 1
        return cls(edges, z, np.repeat(np.arange(len(sizes)), sizes))

    @cached_property
    def x(self) -> Matrix:
        """The edge features: ln(1 + co-occurrences), Eq. 5, Eq. 6, and a 1 for the bias. Shape (edges, 4)."""
        counts, cosine, relatedness = self.edges.relations.T
        return np.array([np.log1p(counts), cosine, relatedness, np.ones(len(counts))]).T


def edge_weights(graphs: Graphs, parameters: Parameters) -> Vector:
    """Each edge's weight φ (Eq. 3). Shape (edges,)."""
    return sigmoid(graphs.x @ parameters.edge)


def node_weights(graphs: Graphs, parameters: Parameters) -> Vector:
    """Each word's prior ψ (Eq. 8). Shape (nodes,)."""
    return sigmoid(graphs.z @ parameters.node)


def walk(graphs: Graphs, parameters: Parameters) -> Walk:
    """Solve the walk S = α A(φ) S + (1 − α) P(ψ) (Eq. 9)."""
    graph = graphs.edges.graph(edge_weights(graphs, parameters), len(graphs.document))
    prior = normalised(node_weights(graphs, parameters), graphs.document)
    return Walk.run(graph, prior, graphs.document, parameters.damping)
