"""Learns each word's chance of being in a keyphrase from five features, by logistic regression."""

from typing import Any

from keyx.engine.rankers.supervision import WordExamples
from keyx.engine.rankers.word_scorers import WordScorer, linear_parameters, linear_scoring
from keyx.support.arrays import Matrix


def fit(features: Matrix, examples: WordExamples) -> dict[str, Any]:
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression().fit(features, examples.positive)
    return linear_parameters(fitted.coef_[0], fitted.intercept_[0])


_SCORER = WordScorer("lr", fit, linear_scoring)
rank, train, check = _SCORER.rank, _SCORER.train, _SCORER.check
