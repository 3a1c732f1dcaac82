"""What training maximises, and its gradient (Section 4.3)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.rankers.seafarer.supervised_walk import Graphs, Parameters, edge_weights, node_weights
from keyx.engine.rankers.supervision import WordExamples
from keyx.support.arrays import Indices, Vector, bounds_of, group_totals

# Two of a document's n scores differ by about 1 / n, where a plain sigmoid is flat. It gets this times n.
SHARPNESS = 5
# At a damping of 1, Eq. 9 has many solutions. The walk finds their limit, and this is as good as there.
_MOST_DAMPING = 0.999


@dataclass(frozen=True, eq=False)
class Objective:
    """The smoothed AUC that training maximises.

    Eq. 4 with a sigmoid for its step, summed over the documents.
    """

    graphs: Graphs
    better: Indices  # (pairs,) a keyterm
    worse: Indices  # (pairs,) another word of its document
    share: Vector  # (pairs,) 1 / (|I_p| |I_n|)
    tolerance: float = 1e-5

    @classmethod
    def of(cls, graphs: Graphs, examples: WordExamples) -> "Objective":
        better, worse = examples.pairs()
        owner = examples.document[better]
        return cls(graphs, better, worse, 1 / np.bincount(owner)[owner])

    def smooth_auc(self, scores: Vector) -> tuple[float, Vector]:
        """The objective at these scores, and its derivative by each score (Eq. 10)."""
        document, nodes = self.graphs.document, len(scores)
        sharpness = SHARPNESS * np.bincount(document)[document]
        sharpened = sharpness * scores
        ahead = sigmoid(sharpened[self.better] - sharpened[self.worse])
        slope = self.share * ahead * (1 - ahead)
        by_score = np.bincount(self.better, slope, nodes) - np.bincount(self.worse, slope, nodes)
        return float(self.share @ ahead), sharpness * by_score

    def with_gradient(self, parameters: Parameters) -> tuple[float, Vector, Vector]:
        """The objective, its gradient by ω_e and then ω_n, and the scores S.

        Eqs. 11 and 12 are one walk for each weight, all of the form ∂S = α A ∂S + b. Eq. 10 needs only
        g · ∂S, which is u · b for the adjoint u = α Aᵀ u + g. So one more walk serves all weights.
        """
        graphs, alpha = self.graphs, min(parameters.damping, _MOST_DAMPING)
        source, target, document = graphs.edges.source, graphs.edges.target, graphs.document
        phi, psi = edge_weights(graphs, parameters), node_weights(graphs, parameters)
        psi_total = group_totals(psi, document)
        prior = psi / psi_total

        upper = csr_array((phi, target, bounds_of(source, len(psi))), shape=(len(psi), len(psi)))
        out = upper.sum(axis=0) + upper.sum(axis=1)
        out[out == 0] = 1
        solve = _solver(upper, out, alpha, self.tolerance)
        passed = (1 - alpha) * solve(prior)  # what a word sends along an edge, for each unit of φ
        total = group_totals(out * passed, document)  # below 1 where a word has no edge
        scores = out * passed / total  # Eq. 9

        value, by_score = self.smooth_auc(scores)  # Eq. 10
        adjoint = solve(out * (by_score - group_totals(by_score * scores, document)) / total)

        # Eq. 11: b = α ∂A S. An edge's φ draws a word's score to its other end, and away from the rest.
        rest = passed * (upper @ adjoint + upper.T @ adjoint) / out
        drawn = passed[source] * adjoint[target] + passed[target] * adjoint[source]
        by_phi = alpha * (drawn - rest[source] - rest[target])
        # Eq. 12: b = (1 − α) ∂P.
        by_psi = (1 - alpha) * (adjoint - group_totals(adjoint * prior, document)) / psi_total
        gradient = [(by_phi * phi * (1 - phi)) @ graphs.x, (by_psi * psi * (1 - psi)) @ graphs.z]
        return value, np.concatenate(gradient), scores


def _solver(upper: csr_array, out: Vector, alpha: float, tolerance: float) -> Callable[[Vector], Vector]:
    """Solves (D − α W) v = b, where A = W D⁻¹: the walk and its adjoint are both of this form.

    As the matrix is symmetric, conjugate gradients need far fewer steps than walking would.
    """
    from scipy.sparse.linalg import LinearOperator, cg

    scale, lower = out**-0.5, upper.T

    def times(vector: Vector) -> Vector:
        return vector - alpha * scale * (upper @ (scale * vector) + lower @ (scale * vector))

    system = LinearOperator(upper.shape, times, dtype=float)
    return lambda b: scale * cg(system, scale * b, rtol=tolerance, maxiter=1000)[0]
