"""The supervised baselines (SEAFARER, Section 5.4): each scores a word from its five features alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.models import TrainedModel
from keyx.engine.rankers.parameters import numbers, reading, rounded, sigmoid, stored_exponent
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.supervision import TrainingData, WordExamples, choose_exponent
from keyx.engine.rankers.word_features import NODE_WEIGHTS, standard_features
from keyx.engine.settings import Settings
from keyx.support.arrays import Matrix, Vector, normalised
from keyx.support.progress import Progress

# From features of shape (nodes, 5) to positive scores of shape (nodes,).
Scoring = Callable[[Matrix], Vector]


@dataclass(frozen=True)
class WordScorer:
    """A method that scores each word from its features.

    `fit` learns parameters that are JSON, and `scoring` reads them.
    """

    method: str
    fit: Callable[[Matrix, WordExamples], dict[str, Any]]
    scoring: Callable[[Any], Scoring]

    def rank(self, analysis: Analysis, settings: Settings) -> Ranking:
        assert settings.model is not None
        scoring, exponent = self._read(settings.model)
        scores = normalised(scoring(standard_features(analysis)), analysis.words.document)
        return Ranking.of_words(analysis, replace(settings, exponent=settings.exponent_or(exponent)), scores)

    def train(
        self,
        training: Sequence[Analysis],
        validation: Sequence[Analysis],
        settings: Settings,
        progress: Progress,
    ) -> TrainedModel:
        progress(0, "Finding the gold keyphrases' words")
        data = TrainingData.of(training, validation)
        progress(0.4, "Learning from the words' features")
        seen, unseen = _features(data.training), _features(data.validation)
        parameters = self.fit(seen, data.training)
        scoring = self.scoring(parameters)

        progress(0.8, "Choosing the exponent")
        scores = normalised(scoring(unseen), data.validation.document)
        exponent, exponents = choose_exponent(data.validation, scores, settings)
        aucs = {"training": data.training.auc(scoring(seen)), "validation": data.validation.auc(scores)}
        history = {"auc": [aucs], "exponents": exponents, **data.history}
        parameters["exponent"] = exponent
        return TrainedModel(self.method, self.method, parameters, data.trained_on, history)

    def check(self, model: TrainedModel) -> None:
        self._read(model)

    def _read(self, model: TrainedModel) -> tuple[Scoring, float]:
        with reading(model):
            return self.scoring(model.parameters), stored_exponent(model)


def _features(examples: WordExamples) -> Matrix:
    return np.concatenate([standard_features(analysis) for analysis in examples.analyses])


def linear_parameters(weights: Vector, bias: float = 0) -> dict[str, Any]:
    return {"node_weights": dict(zip(NODE_WEIGHTS, rounded(np.append(weights, bias)), strict=True))}


def linear_scoring(parameters: Any, link: Callable[[Vector], Vector] = sigmoid) -> Scoring:
    """Score words by a weighted sum of their features.

    `link` makes the weighted sums positive, so that phrases can add them up.
    """
    weights = numbers([parameters["node_weights"][name] for name in NODE_WEIGHTS], (len(NODE_WEIGHTS),))
    return lambda features: link((features * weights[:-1]).sum(axis=1) + weights[-1])
