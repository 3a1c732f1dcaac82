"""Gives each phrase its chance of being a keyphrase, by decision trees trained on labelled texts."""

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.models import TrainedModel
from keyx.engine.peers import FirstPass
from keyx.engine.rankers.learned.candidates import wide_phrases
from keyx.engine.rankers.learned.contributions import explain
from keyx.engine.rankers.learned.corpus_stages import alpha_factors, corpus_trees, mentions_of, profiles_of
from keyx.engine.rankers.learned.features import features_of
from keyx.engine.rankers.learned.stage_training import train
from keyx.engine.rankers.learned.stages import stages_of
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.rankers.ranking import Ranking, best_first
from keyx.engine.settings import DEFAULT_ALPHA, Settings
from keyx.engine.words.phrases import Phrases
from keyx.support.arrays import Indices, Vector

__all__ = ["check", "explain", "rank", "train"]

# The chances of a book's phrases add up to thousands, and nobody wants such a list.
MOST_SUGGESTED = 100


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    assert settings.model is not None
    stages, (phrases, log_odds) = stages_of(settings.model), scored_phrases(analysis, settings.model)
    scores = sigmoid(log_odds)
    orders = best_first(scores, phrases.document, phrases.bounds)
    suggested: Indices = np.array([best_count(scores[order], stages.reach) for order in orders], int)
    if settings.alpha != DEFAULT_ALPHA:
        scores = scores * alpha_factors(*mentions_of(analysis, phrases), settings.alpha)
    return Ranking(analysis, settings, phrases, scores, suggested=suggested, says_once=stages.says_once)


def scored_phrases(analysis: Analysis, model: TrainedModel) -> tuple[Phrases, Vector]:
    """The candidates, and their log-odds."""
    stages, done, background = stages_of(model), analysis.first_pass, analysis.background
    if done and (done.model, done.stop_list) == (model.digest, background.settings.stop_list):
        phrases, log_odds = (
            Phrases(analysis.words, *(each.astype(int) for each in done.candidates)),
            done.log_odds,
        )
        if stages.corpus_after and background.peers:
            log_odds = corpus_trees().log_odds(
                background.peers, done.profiles, phrases, log_odds, stages.usage
            )
        return phrases, log_odds
    if not len(phrases := wide_phrases(analysis)):
        return phrases, np.zeros(0)
    features = features_of(analysis, phrases, stages.usage, stages.names)
    return phrases, stages.log_odds(analysis, phrases, features)


def first_pass(analysis: Analysis, preset: TrainedModel) -> FirstPass:
    """Score texts alone, against a background without peers. A preset has no stage after the corpus's."""
    phrases, log_odds = scored_phrases(analysis, preset)
    arrays = phrases.first, phrases.phrase, phrases.start, phrases.stop
    return FirstPass(
        preset.digest,
        analysis.background.settings.stop_list,
        tuple(each.astype(np.int32) for each in arrays),
        log_odds,
        profiles_of(analysis, phrases, log_odds),
    )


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
