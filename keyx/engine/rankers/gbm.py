"""Learns each word's chance of being in a keyphrase from five features, with boosted decision trees.

Friedman (2001), "Greedy Function Approximation: A Gradient Boosting Machine".
"""

from typing import Any

import numpy as np

from keyx.engine.rankers import trees
from keyx.engine.rankers.parameters import numbers, sigmoid
from keyx.engine.rankers.supervision import WordExamples
from keyx.engine.rankers.word_features import FEATURES
from keyx.engine.rankers.word_scorers import Scoring, WordScorer
from keyx.errors import check_version
from keyx.support.arrays import Matrix, Vector

VERSION = 2
_RECIPE = {"objective": "binary", "rounds": 100, "max_depth": 3}


def fit(features: Matrix, examples: WordExamples) -> dict[str, Any]:
    grown = trees.grow(features, FEATURES, examples.positive.astype(float), None, _RECIPE)
    return {"version": VERSION, "trees": grown}


def scoring(parameters: Any) -> Scoring:
    if "version" not in parameters:
        return _version_1_scoring(parameters)
    check_version(float(numbers(parameters["version"], (), VERSION)), VERSION, "This gbm model")
    grown = str(parameters["trees"])
    if trees.names(grown) != list(FEATURES):
        raise ValueError("the trees ask for other features")
    return lambda features: sigmoid(trees.predict(grown, features))


def _version_1_scoring(parameters: Any) -> Scoring:
    """Score with full trees of depth 3 in arrays, which LightGBM cannot read. Fork i leads to 2i + 1 or 2."""
    count, forks = len(parameters["leaves"]), 7
    asked = numbers(parameters["features"], (count, forks), 0, len(FEATURES) - 1).astype(int)
    thresholds = numbers(parameters["thresholds"], (count, forks))
    leaves = numbers(parameters["leaves"], (count, forks + 1), -1e9, 1e9)

    def chances(features: Matrix) -> Vector:
        words, log_odds = np.arange(len(features)), np.zeros(len(features))
        for feature, threshold, leaf in zip(asked, thresholds, leaves, strict=True):
            at = np.zeros(len(features), int)
            for _ in range(3):
                at = 2 * at + 1 + (features[words, feature[at]] > threshold[at])
            log_odds += leaf[at - forks]
        return sigmoid(log_odds)

    return chances


_SCORER = WordScorer("gbm", fit, scoring)
rank, train, check = _SCORER.rank, _SCORER.train, _SCORER.check
