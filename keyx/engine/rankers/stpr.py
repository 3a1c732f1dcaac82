"""Walks the graph once, favouring words whose topics resemble the document's.

Sterckx, Demeester, Deleu and Develder (2015), as Section 2.2 of the Salience Rank paper gives it.
"""

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.rankers.ranking import Ranking, cooccurrence_walks
from keyx.engine.settings import Settings
from keyx.support.arrays import Vector, normalised


def topical_word_importance(analysis: Analysis) -> Vector:
    """The cosine between a word's p(w | t) and its document's p(t | d). Shape (nodes,)."""
    # p(w | t) is p(t | w) / p(t) up to a factor, which a cosine ignores; unknown words have only p(t | w).
    word = analysis.topic_given_word() / analysis.background.topics.topic_prior
    document = analysis.topic_given_document[analysis.words.document]
    return (word * document).sum(axis=1) / (np.linalg.norm(word, axis=1) * np.linalg.norm(document, axis=1))


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    preference = normalised(topical_word_importance(analysis), analysis.words.document)
    return Ranking.of_walk(analysis, settings, *cooccurrence_walks(analysis, settings, preference))
