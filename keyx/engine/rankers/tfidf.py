"""Favours words that are frequent in the text and rare in the corpus, with no graph at all."""

from keyx.engine.analysis import Analysis
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.word_features import tfidf
from keyx.engine.settings import Settings
from keyx.support.arrays import normalised


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    return Ranking.of_words(analysis, settings, normalised(tfidf(analysis), analysis.words.document))
