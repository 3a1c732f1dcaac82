"""Walks a graph that joins words if they ever stand together, with no favourite words.

Mihalcea and Tarau (2004), Section 3.1. BRW is the same walk with edges weighted by their counts.
"""

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.graphs import DAMPING, Walk, cooccurrence_graph
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import Settings


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    words = analysis.words
    graph = cooccurrence_graph(words, settings.window, settings.over_candidates).sign()
    uniform = 1 / np.diff(words.bounds)[words.document]
    damping = settings.damping_or(DAMPING)
    return Ranking.of_walk(analysis, settings, Walk.run(graph, uniform, words.document, damping))
