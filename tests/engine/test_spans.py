import copy
from dataclasses import FrozenInstanceError, asdict

import pytest

from keyx import Document, Keyphrase
from keyx.engine import pipeline
from keyx.engine.languages import ENGLISH
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.engine.words.base_forms import base_key

READY = [name for name, method in METHODS.items() if not method.supervised or method.presets]
REEFS = Document("a", "🐠 We study a coral\n reef. Warm water harms coral reefs.", "On the coral reefs")


@pytest.mark.parametrize(
    ("terms", "phrase", "written"),
    [
        (False, "coral reefs", ["coral reefs", "coral\n reef", "coral reefs"]),
        (True, "reefs", ["reefs", "reef", "reefs"]),
    ],
)
def test_spans_are_each_occurrence_in_the_title_and_the_text(terms, phrase, written):
    analysis = pipeline.analyse(
        [Document("b", "Bees."), Document("c", "It is."), REEFS], sample_corpus().background
    )
    found = {each.phrase: each for each in pipeline.extract(analysis, Settings(), 10, terms)[2]}
    assert [REEFS.content[start:end] for start, end in found[phrase].spans] == written


@pytest.mark.parametrize("method", READY)
def test_every_methods_spans_spell_their_phrase(method):
    corpus = sample_corpus()
    for document, found in zip(
        corpus.documents, corpus.keyphrases(Settings(method), 10, numbers=range(8)), strict=False
    ):
        for each in found:
            written = [" ".join(document.content[start:end].split()) for start, end in each.spans]
            assert each.phrase in written
            assert {base_key(one, ENGLISH) for one in written} == {base_key(each.phrase, ENGLISH)}


def test_a_keyphrase_compares_and_prints_as_its_phrase_and_score():
    found, plain = Keyphrase("reefs", 0.5, ((0, 5),)), Keyphrase("reefs", 0.5)
    assert (copy.deepcopy(found).spans, plain.spans) == (((0, 5),), ())
    assert {found} == {plain} and repr(found) == "Keyphrase(phrase='reefs', score=0.5)"
    assert asdict(found) == {
        "phrase": "reefs",
        "score": 0.5,
        "spans": ((0, 5),),
        "sources": (),
        "base_form": "",
    }
    with pytest.raises(FrozenInstanceError):
        found.score = 1
