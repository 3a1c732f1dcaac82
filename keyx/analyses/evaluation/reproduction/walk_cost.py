"""Salience Rank's claim about cost: one walk in place of TPR's K."""

import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from keyx.analyses.evaluation.reproduction.datasets import as_published
from keyx.analyses.evaluation.text_tables import TextTable
from keyx.engine.analysis import Analysis
from keyx.engine.graphs import cooccurrence_graph, pagerank
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.salience import corpus_specificity, topic_specificity
from keyx.engine.rankers.tpr import topic_preferences
from keyx.engine.settings import DEFAULT_ALPHA, DEFAULT_TOP
from keyx.support.arrays import Vector

_REPEATS = 3
Walker = Callable[[Vector], Vector]


def walk_for_each_topic(analysis: Analysis, walk: Walker) -> Vector:
    """Topical PageRank with one walk a topic: Eqs. 2 and 4, as printed."""
    shares = analysis.topic_given_document[analysis.words.document]
    return np.sum(
        [walk(topic) * share for topic, share in zip(topic_preferences(analysis).T, shares.T, strict=True)],
        axis=0,
    )


def walk_from_the_mix(analysis: Analysis, walk: Walker) -> Vector:
    shares = analysis.topic_given_document[analysis.words.document]
    return walk((topic_preferences(analysis) * shares).sum(axis=1))


def walk_from_salience(analysis: Analysis, walk: Walker) -> Vector:
    return walk(
        (1 - DEFAULT_ALPHA) * corpus_specificity(analysis) + DEFAULT_ALPHA * topic_specificity(analysis)
    )


def cost_table(analyses: Sequence[Analysis], fit_seconds: float) -> TextTable:
    """The table of each method's CPU time.

    `fit_seconds` is the CPU time of tagging and LDA, which every method pays.
    """
    topics = analyses[0].background.topics.size
    walkers = [
        partial(pagerank, cooccurrence_graph(each.words), document=each.words.document) for each in analyses
    ]

    def timed(method: Callable[[Analysis, Walker], Vector]) -> tuple[float, list[list[int]]]:
        seconds = []
        for _ in range(_REPEATS):
            start = time.process_time()
            found = list(map(method, analyses, walkers))
            seconds.append(time.process_time() - start)
        rankings = (
            Ranking.of_words(each, as_published(), words) for each, words in zip(analyses, found, strict=True)
        )
        return min(seconds), [
            sorted(best.tolist()) for ranking in rankings for best in ranking.best(DEFAULT_TOP)
        ]

    (separate, by_topic), (mixed, by_mix) = timed(walk_for_each_topic), timed(walk_from_the_mix)
    salience = max(timed(walk_from_salience)[0], 1e-3)
    times = {
        f"TPR as {topics} walks": separate,
        "TPR as one walk from their mix": mixed,
        "SR, one walk": salience,
        "Tagging and LDA, which all need": fit_seconds,
    }
    rows = [[name, f"{seconds:.2f}", f"{seconds / salience:.1f}"] for name, seconds in times.items()]
    same = sum(a == b for a, b in zip(by_topic, by_mix, strict=True))
    notes = [
        f"A walk's time includes its preferences but not the graph, and is the least of {_REPEATS} runs.",
        f"Both forms of TPR give the same top ten for {same:,} of {len(by_mix):,} documents.",
    ]
    return TextTable("Salience Rank's cost, on Inspec", ["Work", "CPU seconds", "Times SR"], rows, notes)
