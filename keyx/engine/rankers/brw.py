"""Walks the co-occurrence graph with no favourite words, as TextRank does."""

from keyx.engine.analysis import Analysis
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.relations import rank_by_relation
from keyx.engine.settings import Settings


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    return rank_by_relation(analysis, settings, "cooccurrence")
