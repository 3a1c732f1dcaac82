"""Walks the graph once for each topic, and weighs the walks by the document's share of that topic.

Liu, Huang, Zheng and Sun (2010). The equations' numbers are those of the Salience Rank paper.
"""

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.graphs import Walk
from keyx.engine.rankers.explanations import Breakdown, Part, in_phrase
from keyx.engine.rankers.ranking import Ranking, cooccurrence_walks
from keyx.engine.settings import Settings
from keyx.support.arrays import Matrix


def topic_preferences(analysis: Analysis) -> Matrix:
    """p(t | w), each topic's normalised over the document's words. Shape (nodes, topics)."""
    preferences, sizes = analysis.topic_given_word(), np.diff(analysis.words.bounds)
    totals = np.add.reduceat(preferences, analysis.words.bounds[:-1][sizes > 0])
    return preferences / np.repeat(totals, sizes[sizes > 0], axis=0)


def topic_walks(analysis: Analysis, settings: Settings) -> list[Walk]:
    """R_t for each topic t (Eq. 2)."""
    return cooccurrence_walks(analysis, settings, *topic_preferences(analysis).T)


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    """Score phrases by Topical PageRank (Eq. 4).

    A walk is linear in its preference, so one walk from their mix equals the mix of K walks.
    """
    shares = analysis.topic_given_document[analysis.words.document]
    (walk,) = cooccurrence_walks(analysis, settings, (topic_preferences(analysis) * shares).sum(axis=1))
    return Ranking.of_walk(analysis, settings, walk)


def explain(ranking: Ranking, phrase: int) -> list[Breakdown]:
    assert ranking.walk is not None
    analysis = ranking.analysis
    if not analysis.background.has_topics:
        return []
    shares = analysis.topic_given_document[ranking.phrases.document[phrase]]
    walks = zip(analysis.background.topic_names, shares, topic_walks(analysis, ranking.settings), strict=True)
    parts = [
        Part(name, in_phrase(ranking, phrase, share * walk.settled / ranking.walk.total), topic)
        for topic, (name, share, walk) in enumerate(walks)
    ]
    note = "The phrase's score in each topic's walk, times the document's share of that topic."
    return [Breakdown("By topic", note, sorted(parts, key=lambda part: -part.value))]
