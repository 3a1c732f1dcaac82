import numpy as np
import pytest

from keyx.analyses.themes.topics import corpus_topics, document_topics, topics_named
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline import fit
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import FitSettings


def test_a_given_name_changes_neither_number_nor_colour():
    own, renamed = topics_named(["stars", "reefs"]), topics_named(["stars", "reefs"], {"1": "Sea", "9": "x"})
    assert [topic.label for topic in renamed] == ["1 · stars", "2 · Sea"]
    assert own[1].colour == renamed[1].colour != own[0].colour


def test_each_document_is_listed_under_the_topic_that_its_heat_map_has_first():
    corpus, found = sample_corpus(), document_topics(sample_corpus())
    listed = {number: topic for topic in range(8) for number in found.documents_of(topic)}
    for number in range(0, 120, 7):
        (mixture,) = corpus.analysis([number]).topic_given_document
        assert (listed[number], found.shares[number, 0]) == (mixture.argmax(), pytest.approx(mixture.max()))
    (stars,) = (topic for topic in corpus_topics(corpus) if "stars" in topic.name)
    assert {corpus.documents[n].metadata["field"] for n in found.documents_of(stars.place)[:10]} == {
        "Astronomy"
    }


def test_a_text_of_words_that_no_other_has_is_the_least_typical():
    odd = "The coral reefs are full of octopuses, lobsters, anemones, sponges, urchins, eels and sharks."
    texts = [odd, *["Coral reefs bleach in warm water."] * 8, *["Banks lend money to firms."] * 8]
    found = document_topics(pipeline.fit([Document(str(n), t) for n, t in enumerate(texts)], FitSettings(2)))
    assert found.documents_of(found.main[1]).tolist() == [*range(1, 9), 0]


@pytest.mark.parametrize("text", ["", "Eat them.", "Zorblax quuxes."])
def test_a_text_that_the_topics_know_nothing_of_belongs_to_none(text):
    found = document_topics(pipeline.fit([Document("a", text)], FitSettings()))
    assert found.main.tolist() == [-1] and not np.any(found.shares) and not len(found.documents_of(0))


def test_a_term_that_one_long_text_repeats_can_name_its_topic():
    texts = ["The tablet server holds a row. " * 30, "The heart valve needs a stent. " * 30]
    documents = [
        Document(str(number), f"{text} We have a small number.") for number, text in enumerate(texts)
    ]
    names = [topic.name for topic in corpus_topics(fit(documents, FitSettings(topics=2), peers=False))]
    assert {"tablet server", "heart valve"} <= {label for name in names for label in name.split(", ")}
