"""Learns from five features which of two words is likelier in a keyphrase, with a support vector machine.

Joachims (2006), "Training Linear SVMs in Linear Time".
"""

from typing import Any

import numpy as np

from keyx.engine.rankers.supervision import WordExamples
from keyx.engine.rankers.word_scorers import WordScorer, linear_parameters, linear_scoring
from keyx.support.arrays import Matrix


def fit(features: Matrix, examples: WordExamples) -> dict[str, Any]:
    from sklearn.svm import LinearSVC

    better, worse = examples.pairs()
    if len(better) == 1:
        better, worse = better.repeat(2), worse.repeat(2)
    # A classifier needs two classes, so every other pair is turned round.
    sign = np.resize([1, -1], len(better))
    differences = (features[better] - features[worse]) * sign[:, None]
    return linear_parameters(LinearSVC(fit_intercept=False, dual=False).fit(differences, sign).coef_[0])


_SCORER = WordScorer("ranksvm", fit, linear_scoring)
rank, train, check = _SCORER.rank, _SCORER.train, _SCORER.check
