import math
from dataclasses import replace

import numpy as np
import pytest

from keyx.analyses.explanations import lesson
from keyx.analyses.explanations.lesson_preferences import recipe
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import MAIN_METHODS
from keyx.engine.settings import Settings

VARIANTS = [
    Settings(),
    Settings(alpha=1, window=5, damping=0.5, exponent=0.5),
    Settings(alpha=0.01, literal_alpha=True, damping=0.97, without=frozenset({"nodes"})),
    Settings(damping=0, as_published=True),
]


@pytest.fixture(scope="module", params=MAIN_METHODS)
def method(request):
    return request.param


@pytest.fixture(scope="module", params=VARIANTS, ids=range(len(VARIANTS)))
def ranking(request, method):
    return pipeline.rank(sample_corpus().analysis([7]), replace(request.param, method=method))


def all_words(analysis):
    return np.arange(len(analysis.words))


def test_the_last_iteration_is_the_rankers_word_scores(ranking):
    steps = lesson.steps(ranking.walk, all_words(ranking.analysis))
    assert steps.scores[-1] / steps.totals[-1] == pytest.approx(ranking.word_scores, abs=2e-6)
    assert steps.changes[-1] < 1e-6 <= min(steps.changes[:-1], default=1)


def test_each_iteration_follows_from_the_last_by_equation_8(ranking):
    walk = ranking.walk
    scores, weights = lesson.steps(walk, all_words(ranking.analysis)).scores, walk.graph.toarray()
    shares = weights / np.maximum(weights.sum(axis=0), 1e-300)
    assert scores[0].sum() == pytest.approx(1)
    assert scores[1:] == pytest.approx(walk.damping * scores[:-1] @ shares.T + (1 - walk.damping) * scores[0])


def test_the_recipe_gives_the_preference_that_the_ranker_walked_from(ranking):
    made, preference = recipe(ranking, all_words(ranking.analysis)), ranking.walk.preference
    assert np.array(made.raw) / made.total == pytest.approx(preference / preference.sum())


def test_the_phrases_are_the_rankers_and_their_words_add_up(ranking):
    sums = lesson.sums(ranking, all_words(ranking.analysis), 10)
    assert [(each.text, each.score) for each in sums] == [
        (k.phrase, k.score) for k in ranking.keyphrases(10)[0]
    ]
    exponent = ranking.settings.exponent or 1
    for each in sums:
        factor = math.prod(factor.value for factor in each.factors)
        assert sum(part**exponent for part in each.parts) * factor == pytest.approx(each.score)
        assert len(each.factors) == (0 if ranking.settings.as_published else 2)


def test_a_walk_that_never_settles_is_cut_off():
    analysis = sample_corpus().analysis([7])
    ranking = pipeline.rank(analysis, Settings("tpr", damping=1))
    steps = lesson.steps(ranking.walk, all_words(analysis))
    assert steps.scores[-1] / steps.totals[-1] == pytest.approx(ranking.word_scores, abs=2e-6)


def test_tokens_are_counted_by_what_becomes_of_them():
    document = Document("d", "The other batteries store energy in a small battery.", "A battery")
    analysis = pipeline.analyse([document], sample_corpus().background)
    found = lesson.tagging(analysis, all_words(analysis))
    roles = {token.text: token.role for token in found.tokens}
    assert [roles[text] for text in ("The", "other", "small", "energy")] == [
        "",
        "barred",
        "adjective",
        "noun",
    ]
    assert {token.word for token in found.tokens if token.text.startswith("batter")} == {0}
    assert (found.in_title, found.total) == (2, 12)
    assert found.kept == found.total - found.other_tags - found.barred


def test_the_tokens_of_every_sample_text_add_up():
    for number in range(0, 120, 6):
        analysis = sample_corpus().analysis([number])
        found = lesson.tagging(analysis, all_words(analysis))
        assert found.kept == found.total - found.other_tags - found.barred


def test_bayes_rule_holds_and_a_new_word_takes_its_documents_topics():
    analysis = pipeline.analyse([Document("d", "The energy of a zorblax.")], sample_corpus().background)
    found = lesson.topics(analysis, all_words(analysis), analysis.background.topic_names)
    by_bayes = np.array(found.word_given[0]) * found.in_corpus / found.word_prior[0]
    assert found.given_word[0] == pytest.approx(by_bayes, rel=1e-5)
    assert found.word_given[1] is None
    assert found.given_word[1] == pytest.approx(found.in_document)
