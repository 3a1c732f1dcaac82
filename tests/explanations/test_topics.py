from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from keyx.analyses.themes.coherence import Trial, coherence, range_advice, sweep
from keyx.analyses.themes.topic_map import (
    MAP_HEIGHT,
    MAP_WIDTH,
    MOST_MAPPED,
    relevant_words,
    stop_words_in_topics,
    topic_map,
)
from keyx.engine import pipeline
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import FitSettings, StopList
from keyx.engine.topics.lda import LONGEST_PASSAGE, passages_of
from keyx.engine.topics.topic_model import from_counts
from keyx.errors import KeyxError


def test_coherence_is_gensims_npmi_with_a_window_as_long_as_a_passage():
    from gensim.corpora import Dictionary
    from gensim.models import CoherenceModel

    corpus = sample_corpus()
    words, background = corpus.analysis(range(120)).words, corpus.background
    texts = [[words.stems[stem] for stem in passage] for passage in passages_of(words)]
    top_words = background.topics.top_words(10)
    expected = CoherenceModel(
        topics=[[background.vocabulary.stems[word] for word in top] for top in top_words],
        texts=texts,
        dictionary=Dictionary(texts),
        coherence="c_npmi",
        window_size=LONGEST_PASSAGE,
        processes=1,
    ).get_coherence_per_topic()
    in_batches = (corpus.analysis(range(start, start + 40)) for start in (0, 40, 80))
    assert coherence(in_batches, top_words) == pytest.approx(expected, abs=1e-6)


def test_a_sweep_prefers_about_as_many_topics_as_the_sample_has_fields():
    corpus = sample_corpus()
    trials = sweep(corpus, [2, 8, 30])
    assert len({document.metadata["field"] for document in corpus.documents}) == 8
    assert max(trials, key=lambda trial: trial.coherence).topics == 8


def test_a_sweep_tries_no_more_topics_than_texts_and_refuses_a_lone_text():
    corpus = sample_corpus()
    few = pipeline.refit(corpus.documents[:4], corpus.tokens.select(range(4)), FitSettings(2))
    assert [trial.topics for trial in sweep(few, [2, 10, 20])] == [2, 4]
    with pytest.raises(KeyxError, match="too little text"):
        sweep(replace(few, documents=few.documents[:1], tokens=few.tokens.select([0])), [2])


def test_relevance_goes_from_a_topics_own_words_to_its_commonest():
    counts = np.array([[50, 200], [10, 0.01], [30, 10]])
    vocabulary = replace(
        sample_corpus().background.vocabulary, labels=["common", "own", "mixed"], count=counts.sum(1)
    )
    background = replace(sample_corpus().background, vocabulary=vocabulary, topics=from_counts(counts))
    assert [word.word for word in relevant_words(background, 1, 1, 3)] == ["common", "mixed", "own"]
    words = relevant_words(background, 1, 0, 3)
    assert [word.word for word in words] == ["own", "mixed", "common"]
    assert [word.in_topic for word in words] == pytest.approx([10, 30, 50], rel=0.01)


@pytest.mark.parametrize("size", [2, 3, 8, 50, 150])
@pytest.mark.parametrize("kind", ["even", "skewed", "identical"])
def test_the_maps_circles_lie_inside_it_and_apart(size, kind):
    counts = np.random.default_rng(size).gamma(0.1, 50, (400, size)) + 0.01
    counts = {"even": counts, "skewed": counts / np.arange(1, size + 1), "identical": np.ones((400, size))}[
        kind
    ]
    layout = topic_map(from_counts(counts))
    assert len(layout.radii) == min(size, MOST_MAPPED)
    assert (np.abs(layout.centres) + layout.radii[:, None] <= [MAP_WIDTH / 2, MAP_HEIGHT / 2]).all()
    touching = squareform(layout.radii[:, None] + layout.radii, checks=False)
    assert (pdist(layout.centres) > touching - 1).all()


def test_topics_with_words_in_common_are_neighbours_on_the_map():
    group = np.arange(12) % 3
    counts = (
        np.random.default_rng(0).gamma(1, 20, (300, 12)) * (np.arange(300)[:, None] // 100 == group) + 0.01
    )
    topics = from_counts(counts)
    group = topics.word_given_topic.argmax(axis=0) // 100
    apart, alike = pdist(topic_map(topics).centres), pdist(group[:, None]) == 0
    assert apart[alike].mean() < 0.6 * apart[~alike].mean()


@pytest.mark.parametrize(
    ("word", "lingers"),
    [("price", True), ("Prices", True), ("child", True), ("generalise", False), ("xyzzy", False)],
)
def test_a_new_stop_word_lingers_in_the_topics_by_its_inflections_and_not_after_a_fit(word, lingers):
    corpus = sample_corpus().with_stop_list(StopList((word,)))
    assert stop_words_in_topics(corpus.background) == [word] * lingers
    again = pipeline.refit(corpus.documents, corpus.tokens, replace(corpus.background.settings, topics=2))
    assert stop_words_in_topics(again.background) == []


@pytest.mark.parametrize(
    ("sizes", "best", "advice"),
    [
        ((5, 10), 10, "larger"),
        ((5, 10), 5, "smaller"),
        ((500, 1000), 1000, "the most"),
        ((2, 10), 2, None),
        ((5, 10, 20), 10, None),
    ],
)
def test_a_sweep_advises_only_numbers_that_can_be_fitted(sizes, best, advice):
    said = range_advice([Trial(size, float(size == best), 1, []) for size in sizes])
    assert advice in said if advice else said == ""


def test_a_sweep_knows_that_there_are_no_more_topics_than_texts():
    sample = sample_corpus()
    few = pipeline.refit(sample.documents[:6], sample.tokens.select(range(6)), FitSettings(2))
    fewer, most = sweep(few, [3, 50])
    assert (fewer.most, most.most, most.topics) == (False, True, 6)
    assert range_advice([fewer, replace(most, coherence=1)]).startswith("6 topics are the most")
