import math

import numpy as np
import pytest

from keyx.analyses.explanations import lesson
from keyx.analyses.explanations.phrase_verdicts import verdict
from keyx.analyses.explanations.word_graph import word_graph
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.explanations import score_text
from keyx.engine.settings import Settings

TEXT = "Sensors join the Internet of Things. The Internet of Things needs cheap sensors."


def explained(text, settings, typed):
    ranking = pipeline.rank(pipeline.analyse([Document("d", text)], sample_corpus().background), settings)
    phrase = verdict(ranking, typed).phrase
    return ranking, phrase, METHODS[settings.method].explain(ranking, phrase)


def test_the_words_times_the_prominence_make_the_score_and_a_stop_word_adds_nothing():
    ranking, phrase, (words, *others) = explained(TEXT + " It is so." * 120, Settings(), "Internet of Things")
    scores = {term.phrase: term.score for term in ranking.terms(None)[0]}
    assert [(part.label, part.value) for part in words.parts] == [
        (w, scores[w]) for w in ("Internet", "Things")
    ]
    # It stands twice in 495 tokens, first after three of them.
    assert {factor.label: factor.value for factor in words.factors} == pytest.approx(
        {"Recurrence: stands twice": 1 - (1 - 250 / 495) ** 2, "Earliness: first at token 4": 1 / 1.03}
    )
    assert [each.total for each in (words, *others)] == pytest.approx([ranking.scores[phrase]] * 3)
    sums = {each.text: each for each in lesson.sums(ranking, np.arange(len(scores)), 10)}
    assert sums["Internet of Things"].labels == ["Internet", "Things"]


def test_as_published_there_is_no_factor():
    ranking, phrase, (words, *_) = explained(TEXT, Settings(as_published=True), "cheap sensors")
    assert not words.factors and "prominence" not in words.note
    assert words.total == pytest.approx(ranking.scores[phrase])


def test_an_exponent_is_named_beside_the_score_that_the_graph_shows():
    ranking, _, (words, *_) = explained(TEXT, Settings("seafarer", exponent=0.25), "cheap sensors")
    graph = word_graph(ranking, np.arange(len(ranking.analysis.words)))
    score = graph.scores[graph.labels.index("cheap")]
    assert words.parts[0].label == f"cheap: {score:.4f} to the power 0.25"
    assert words.parts[0].value == pytest.approx(math.sqrt(math.sqrt(score)))
    assert "exponent 0.25" in words.note


def test_a_small_score_keeps_three_digits():
    written = [score_text(score) for score in (0, 2.5, 0.04081, -0.0012345, 0.00001234, 1e-12)]
    assert written == ["0.0000", "2.5000", "0.0408", "-0.00123", "0.0000123", "0.0000"]
