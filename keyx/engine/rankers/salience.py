"""Favours words that are common in the corpus or special to a topic, in a mix that α sets.

Teneva and Cheng (2017), "Salience Rank: Efficient Keyphrase Extraction with Topic Modeling".
"""

from dataclasses import replace

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.graphs import Walk
from keyx.engine.rankers.explanations import Breakdown, Part, in_phrase
from keyx.engine.rankers.ranking import Ranking, cooccurrence_walks
from keyx.engine.settings import Settings
from keyx.support.arrays import Vector, group_totals

# Stands in for a preference that is 0 throughout a document: uniform alone, and nothing beside another.
_FAINT = 1e-15


def topic_specificity(analysis: Analysis) -> Vector:
    """How far each word's topics are from the corpus's (Eq. 5), in [0, 1]. Shape (nodes,)."""
    topics, unknown = analysis.background.topics, ~analysis.known
    divergence = topics.word_divergence[analysis.rows]
    if unknown.any():
        # An unknown word is a rare one, so it is at least as specific as the corpus's median word.
        of_document = topics.divergence(analysis.topic_given_document).clip(np.median(topics.word_divergence))
        divergence[unknown] = of_document[analysis.words.document[unknown]]
    return _scaled(divergence, topics.word_divergence)


def corpus_specificity(analysis: Analysis, literal: bool = False) -> Vector:
    """p(w | corpus) (Eq. 6). Unless `literal`, scaled like Eq. 5, which else drowns it. Shape (nodes,)."""
    counts = analysis.background.vocabulary.count
    return analysis.corpus_count / counts.sum() if literal else _scaled(analysis.corpus_count, counts)


def _scaled(values: np.ndarray, over_corpus: np.ndarray) -> Vector:
    low, high = over_corpus.min(), over_corpus.max()
    return np.clip((values - low) / (high - low), 0, 1) if high > low else np.ones(len(values))


def end_walks(analysis: Analysis, settings: Settings) -> tuple[Walk, Walk]:
    """The walks at α = 0 and α = 1. Eq. 8 is linear in the salience, so they serve every α."""
    ends = corpus_specificity(analysis, settings.literal_alpha), topic_specificity(analysis)
    preferences = (np.where(group_totals(end, analysis.words.document) > 0, end, _FAINT) for end in ends)
    corpus, topic = cooccurrence_walks(analysis, settings, *preferences)
    return corpus, topic


def mixed(corpus: Walk, topic: Walk, alpha: float) -> Walk:
    """The walk whose preference is the salience (Eqs. 7 and 8)."""
    return replace(
        corpus,
        preference=(1 - alpha) * corpus.preference + alpha * topic.preference,
        settled=(1 - alpha) * corpus.settled + alpha * topic.settled,
    )


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    return Ranking.of_walk(analysis, settings, mixed(*end_walks(analysis, settings), settings.alpha))


def explain(ranking: Ranking, phrase: int) -> list[Breakdown]:
    assert ranking.walk is not None
    corpus, topic = end_walks(ranking.analysis, ranking.settings)
    alpha, total = ranking.settings.alpha, ranking.walk.total
    common = in_phrase(ranking, phrase, (1 - alpha) * corpus.settled / total)
    special = in_phrase(ranking, phrase, alpha * topic.settled / total)
    if not ranking.analysis.background.has_topics:
        note = "This text has no topics, so no word is more special to one than any other."
        return [
            Breakdown(
                "Count or links", note, [Part("Common in the text", common), Part("Its links alone", special)]
            )
        ]
    parts = [Part("Common in the corpus", common), Part("Special to a topic", special)]
    note = f"At α = {alpha:g}, corpus specificity counts {1 - alpha:g} and topic specificity {alpha:g}."
    return [Breakdown("Corpus or topic", note, parts)]
