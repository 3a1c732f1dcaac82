"""Learns from five features which word of a whole document should come first.

Cao, Qin, Liu, Tsai and Li (2007), "Learning to Rank: From Pairwise Approach to Listwise Approach".
"""

from functools import partial
from typing import Any

import numpy as np

from keyx.engine.rankers.supervision import WordExamples
from keyx.engine.rankers.word_scorers import WordScorer, linear_parameters, linear_scoring
from keyx.support.arrays import Matrix, Vector, normalised


def fit(features: Matrix, examples: WordExamples) -> dict[str, Any]:
    """Minimises the cross entropy between the gold's and the model's chances of each word coming first."""
    from scipy.optimize import minimize

    gold = normalised(examples.positive.astype(float), examples.document)

    def loss(weights: Vector) -> tuple[float, Vector]:
        first = normalised(_exponential(features @ weights), examples.document)
        return float(weights @ weights / 2 - gold @ np.log(first)), weights + (first - gold) @ features

    return linear_parameters(minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x)


def _exponential(values: Vector) -> Vector:
    return np.exp(np.clip(values, -200, 200))


_SCORER = WordScorer("listnet", fit, partial(linear_scoring, link=_exponential))
rank, train, check = _SCORER.rank, _SCORER.train, _SCORER.check
