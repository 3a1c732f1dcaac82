"""Each topic's own PageRank of one document's words and phrases (Salience Rank, Eqs. 2 and 3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.rankers.ranking import Ranking, cooccurrence_walks
from keyx.engine.rankers.tpr import topic_preferences
from keyx.engine.settings import Settings
from keyx.support.arrays import Indices, Matrix, Vector

# A topic with less of the document than this is negligible, and so is any after the largest four.
NEGLIGIBLE, _MOST_NAMED = 0.05, 4


@dataclass(frozen=True, eq=False)
class TopicRanks:
    """The scores of words in the walks of the document's largest topics, largest first."""

    topics: Indices  # (topics,)
    shares: Vector  # (topics,) p(t | d)
    scores: Matrix  # (nodes, topics) R_t(w)
    mixed: Vector  # (nodes,) the sum of p(t | d) R_t(w) over all of the model's topics
    in_model: int

    @property
    def named(self) -> int:
        """How many topics are not negligible. The largest never is."""
        return max(1, int((self.shares[:_MOST_NAMED] >= NEGLIGIBLE).sum()))

    @property
    def contributions(self) -> Matrix:
        """The terms of Eq. 4, scaled as TPR scales its scores, so that a row adds up to the word's score.

        A column for each named topic, and one for all others if there are any.
        """
        terms = (self.scores * self.shares)[:, : self.named]
        if self.named < self.in_model:
            terms = np.column_stack([terms, np.maximum(self.mixed - terms.sum(axis=1), 0)])
        return terms / (self.mixed.sum() or 1)


def largest_topics(analysis: Analysis, count: int | None = None) -> Indices:
    return np.argsort(-analysis.topic_given_document[0], kind="stable")[:count]


def topic_ranks(analysis: Analysis, settings: Settings, count: int | None = None) -> TopicRanks:
    """Score words in each topic.

    Solves one walk for each of the `count` largest topics, and one for the mix of all.
    """
    topics, preferences = largest_topics(analysis, count), topic_preferences(analysis)
    (shares,) = analysis.topic_given_document
    mixed, *walks = cooccurrence_walks(analysis, settings, preferences @ shares, *preferences.T[topics])
    scores = np.column_stack([walk.settled for walk in walks])
    return TopicRanks(topics, shares[topics], scores, mixed.settled, len(shares))


def topic_columns(analysis: Analysis, names: Sequence[str]) -> list[str]:
    """The headings of the numbers in `word_rows` and `phrase_rows`."""
    shares = analysis.topic_given_document[0]
    return [f"Topic {t + 1}: {names[t]} ({shares[t]:.1%})" for t in largest_topics(analysis).tolist()]


def word_rows(ranking: Ranking) -> Iterator[list[object]]:
    """Every word in every topic; the words that TPR ranks highest come first."""
    ranks = topic_ranks(ranking.analysis, ranking.settings)
    for node in np.argsort(-ranks.mixed, kind="stable").tolist():
        yield [ranking.analysis.words.labels[node], *ranks.scores[node].tolist()]


def phrase_rows(ranking: Ranking) -> Iterator[list[object]]:
    """Every phrase in every topic, in the ranking's order."""
    (order,) = ranking.best(None)
    scores = ranking.members(order) @ topic_ranks(ranking.analysis, ranking.settings).scores
    for text, row in zip(ranking.analysis.written(ranking.phrases, order), scores.tolist(), strict=True):
        yield [text, *row]
