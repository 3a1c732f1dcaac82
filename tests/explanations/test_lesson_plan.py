"""What docs/lesson.md tells a teacher to expect of the sample. If one fails, bring the plan up to date."""

import numpy as np
import pytest

from keyx.analyses.concepts.topic_concepts import naming_terms, topic_names
from keyx.analyses.explanations.columns import columns_of
from keyx.analyses.explanations.comparison import compare
from keyx.analyses.explanations.differences import differences
from keyx.analyses.explanations.phrase_verdicts import verdict
from keyx.analyses.explanations.topic_ranks import topic_ranks
from keyx.engine import pipeline
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import MAIN_METHODS
from keyx.engine.settings import Settings
from keyx.engine.words.thesaurus import Thesaurus


@pytest.fixture(scope="module")
def analysis():
    corpus = sample_corpus()
    return corpus.analysis([[document.id for document in corpus.documents].index("medicine-15")])


def best(analysis, settings):
    return [found.phrase for found in pipeline.extract(analysis, settings, 10)[0]]


def test_the_candidates_the_graph_and_the_walk(analysis):
    ranking, labels = pipeline.rank(analysis, Settings()), analysis.words.labels
    assert (len(labels), len(analysis.phrases)) == (58, 35)
    assert "only inside the longer candidate “acute stroke”" in verdict(ranking, "stroke").reasons[0]
    neighbours = np.diff(ranking.walk.graph.indptr)
    assert (labels[neighbours.argmax()], neighbours.max(), np.median(neighbours)) == ("aphasia", 4, 2)
    at_first, after_one, at_last = (
        [labels[word] for word in np.argsort(-scores)]
        for scores in (*ranking.walk.iterations(1), ranking.word_scores)
    )
    assert (at_first[0], at_last[0]) == ("language", "words")
    assert [order.index("aphasia") + 1 for order in (at_first, after_one, at_last)] == [18, 2, 4]


def test_the_topics(analysis):
    names = topic_names(naming_terms(sample_corpus()), Thesaurus(), analysis.background)
    ranks = topic_ranks(analysis, Settings())
    assert len(names) == 8 and ranks.shares[:2].round(2).tolist() == [0.86, 0.13]
    assert {topic + 1: names[topic] for topic in ranks.topics[:2]} == {
        8: "clinical trials, patients, blood pressure",
        6: "words, language, young children",
    }
    for word, topic, share in (("patients", 8, 0.4), ("words", 6, 0.95)):
        row = ranks.contributions[analysis.words.labels.index(word)]
        assert row[ranks.topics.tolist().index(topic - 1)] / row.sum() == pytest.approx(share, abs=0.03)


@pytest.mark.parametrize("method", MAIN_METHODS)
def test_the_four_lists(analysis, method):
    phrases, ranking = best(analysis, Settings(method)), pipeline.rank(analysis, Settings(method))
    assert phrases[0] == "language network" and "speech therapy" not in phrases
    assert ranking.prominence[verdict(ranking, "speech therapy").phrase] < 0.5


def test_the_two_ends_of_alpha(analysis):
    common, special = set(best(analysis, Settings(alpha=0))), set(best(analysis, Settings(alpha=1)))
    assert {"little meaning", "classical model"} <= common - special
    assert {"Broca's area", "left hemisphere"} <= special - common


def test_the_window_and_the_other_settings(analysis):
    walks = (pipeline.rank(analysis, Settings(window=n, window_over_candidates=False)).walk for n in (2, 4))
    assert [(walk.graph.sum(axis=0) == 0).sum() for walk in walks] == [18, 0]
    assert "aphasia" in set(best(analysis, Settings())) - set(best(analysis, Settings(damping=0)))
    assert "speech therapy" in best(analysis, Settings(as_published=True))


def test_the_cards_on_compare(analysis):
    chosen = [Settings(method) for method in MAIN_METHODS]
    rankings = [pipeline.rank(analysis, settings) for settings in chosen]
    comparison = compare(columns_of(chosen), rankings, 10)
    found = differences(comparison, rankings, analysis.background.topic_names, 3)
    (card,) = (each for each in found if comparison.phrases[each.phrase].text == "patients")
    assert [comparison.phrases[card.phrase].ranks[column] for column in (card.high, card.low)] == [5, 16]
    assert "common in the corpus" in card.gist
