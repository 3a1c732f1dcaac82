"""Walks the graph once, favouring words that come early and often.

Florescu and Caragea (2017), Section 3.1.
"""

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.rankers.ranking import Ranking, cooccurrence_walks
from keyx.engine.settings import Settings
from keyx.engine.words.candidate_words import Words
from keyx.support.arrays import Vector, normalised


def position_bias(words: Words) -> Vector:
    """The sum of each word's inverse positions: 1/2 + 1/5 for the 2nd and 5th token. Shape (nodes,)."""
    at = np.flatnonzero(words.node >= 0)
    position = 1 + at - words.tokens.bounds[words.tokens.document[at]]
    return np.bincount(words.node[at], 1 / position, len(words)).astype(float)


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    preference = normalised(position_bias(analysis.words), analysis.words.document)
    return Ranking.of_walk(analysis, settings, *cooccurrence_walks(analysis, settings, preference))
