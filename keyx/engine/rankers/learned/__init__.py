"""Gives each phrase its chance of being a keyphrase, by decision trees trained on labelled texts."""

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.models import TrainedModel
from keyx.engine.rankers.learned.candidates import wide_phrases
from keyx.engine.rankers.learned.contributions import explain
from keyx.engine.rankers.learned.features import features_of
from keyx.engine.rankers.learned.stage_training import train
from keyx.engine.rankers.learned.stages import stages_of
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.rankers.ranking import Ranking, best_first
from keyx.engine.settings import Settings
from keyx.support.arrays import Indices, Vector

__all__ = ["check", "explain", "rank", "train"]

# The chances of a book's phrases add up to thousands, and nobody wants such a list.
MOST_SUGGESTED = 100


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    assert settings.model is not None
    stages, phrases = stages_of(settings.model), wide_phrases(analysis)
    chances: Vector = np.zeros(0)
    if len(phrases):
        chances = sigmoid(stages.log_odds(phrases, features_of(analysis, phrases, stages.usage)))
    orders = best_first(chances, phrases.document, phrases.bounds)
    suggested: Indices = np.array([best_count(chances[order], stages.reach) for order in orders], int)
    return Ranking(analysis, settings, phrases, chances, suggested=suggested, says_once=stages.says_once)


def best_count(chances: Vector, reach: float) -> int:
    """How many phrases to return for the highest expected F, given their chances in descending order.

    F is 2 hits / (returned + wanted), and only the share `reach` of the wanted phrases are candidates.
    """
    if not len(chances):
        return 0
    hits = np.cumsum(chances[:MOST_SUGGESTED])
    return int(np.argmax(hits / (np.arange(1, len(hits) + 1) + chances.sum() / reach))) + 1


def check(model: TrainedModel) -> None:
    stages_of(model)
