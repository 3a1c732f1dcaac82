"""Learns from gold keyphrases how to weigh three relations between words and five features of each word.

Zhang, Feng and Wang (2013), "Integrating Semantic Relatedness and Words' Intrinsic Features for Keyword
Extraction". Where its equations are:

    Eq. 1          ../ranking.py       Ranking.of_words
    Eq. 2          ../relations.py     rank_by_relation
    Eqs. 3, 7-9    supervised_walk.py  edge_weights, node_weights, walk
    Eq. 4          ../supervision.py   WordExamples.auc
    Eqs. 5, 6      ../relations.py     related_words
    Eqs. 10-12     objective.py        Objective.smooth_auc, Objective.with_gradient
"""

from dataclasses import replace

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.models import TrainedModel
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.seafarer.inspection import explain
from keyx.engine.rankers.seafarer.supervised_walk import Graphs, Parameters, in_force, walk
from keyx.engine.rankers.seafarer.weight_learning import train
from keyx.engine.settings import Settings

__all__ = ["check", "explain", "rank", "train"]


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    """Score phrases by the supervised walk (Eq. 9).

    An exponent that suits abstracts would fill a book's list with its longest runs of nouns.
    """
    parameters, used = in_force(settings)
    ranking = Ranking.of_walk(analysis, used, walk(Graphs.of([analysis], used), parameters))
    long = np.diff(analysis.words.bounds) > parameters.exponent_up_to
    if settings.exponent is not None or not long.any():
        return ranking
    assert ranking.walk is not None
    as_printed = Ranking.of_walk(analysis, replace(used, exponent=1), ranking.walk)
    if long.all():
        return as_printed
    # Settings hold one exponent, so a long text among short ones has to be ranked alone to be explained.
    return replace(
        ranking, scores=np.where(long[ranking.phrases.document], as_printed.scores, ranking.scores)
    )


def check(model: TrainedModel) -> None:
    Parameters.of(model)
