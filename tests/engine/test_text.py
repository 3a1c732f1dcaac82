import re
import textwrap
from dataclasses import replace

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem import PorterStemmer

from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.languages import porter
from keyx.engine.pipeline.samples import lee_documents, sample_corpus, sample_documents
from keyx.engine.settings import Settings, StopList
from keyx.engine.text.tagging import tag
from keyx.engine.words.stems import runs
from keyx.errors import KeyxError


def phrases(text, title="", stop_list=None, method="sr"):
    background = sample_corpus().with_stop_list(stop_list or StopList()).background
    analysis = pipeline.analyse([Document("1", text, title)], background)
    return [found.phrase for found in pipeline.extract(analysis, Settings(method), 1000)[0]]


def test_stems_are_those_of_nltk():
    texts = [document.content for document in (*sample_documents(), *lee_documents())]
    words = sorted(
        {word for text in texts for word in runs(text)} | {"skies", "dying", "ies", "innings", "y"}
    )
    assert list(map(porter.stem, words)) == list(map(PorterStemmer().stem, words))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "We study large neural networks in a small laboratory.",
            {"large neural networks", "small laboratory"},
        ),
        ("The 5G network uses multi-agent systems.", {"5G network", "multi-agent systems"}),
        ("A novel method for the analysis of COVID-19.", {"COVID-19"}),
        ("Write to info@example.org or see https://example.org/a for 25 recipes.", {"recipes"}),
        ("The virus mutates, and the vaccine protects against it.", {"virus", "vaccine"}),
        ("It is so. Is it not?", set()),
        ("深度学习 ???", set()),
        ("", set()),
    ],
)
def test_candidates_are_adjectives_and_nouns_as_written(text, expected):
    assert set(phrases(text)) == expected


def test_a_phrase_crosses_neither_a_title_nor_a_sentence():
    found = phrases(
        "Water quality is poor in the river. Salmon farms are the cause.", "Effects on fish stocks"
    )
    assert set(found) == {"fish stocks", "Water quality", "river", "Salmon farms"}


def test_case_and_number_make_one_phrase_in_its_commonest_spelling_with_the_fewest_capitals():
    assert phrases("Neural Networks are here. It is a neural network. They are neural networks.") == [
        "neural networks"
    ]


def test_wrapping_and_spacing_change_nothing():
    text = sample_documents()[5].text
    wrapped = textwrap.fill(text, 70).replace("\n", "\r\n")
    assert phrases(wrapped) == phrases(text.replace(" ", "\u00a0 ")) == phrases(text)


def test_a_stop_word_parts_phrases_and_a_stop_phrase_goes_only_whole():
    text = "We study neural networks and deep neural networks in a small laboratory."
    stop_list = StopList(words=("Small",), phrases=("neural network",))
    assert set(phrases(text, stop_list=stop_list)) == {"deep neural networks", "laboratory"}


def test_words_that_the_corpus_lacks_still_score():
    analysis = pipeline.analyse([Document("1", "The quokka is on the island.")], sample_corpus().background)
    assert all(found.score > 0 for found in pipeline.extract(analysis, Settings(), 10)[0])


PIECES = st.sampled_from([*sample_documents()[0].text.split()[:40], " ", " ", "\n", "\n\n", "-", "\ud800"])
TEXTS = st.lists(PIECES.map(lambda piece: piece + " ") | PIECES | st.text(max_size=4), max_size=40).map(
    "".join
)


@pytest.mark.parametrize("method", ["sr", "seafarer", "learned"])
@given(text=TEXTS, title=TEXTS)
def test_every_phrase_stands_in_its_text(method, text, title):
    parts = [re.sub(r"\s+", " ", part) for part in (title, text)]
    for phrase in phrases(text, title, method=method):
        assert phrase.strip() and any(phrase in part for part in parts)


def test_a_text_past_spacys_own_limit_is_tagged():
    tokens = tag(["." * 50 + " " + "x" * 1_000_001])
    assert tokens.end[-1] == 1_000_052


def test_any_installed_pipeline_can_stand_in(tmp_path):
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("attribute_ruler")
    for word, part_of_speech in {"red": "ADJ", "fox": "NOUN", "dens": "VERB"}.items():
        ruler.add([[{"LOWER": word}]], {"POS": part_of_speech})
    nlp.to_disk(tmp_path / "own")
    corpus = sample_corpus()
    settings = replace(corpus.background.settings, spacy_model=str(tmp_path / "own"))
    analysis = pipeline.analyse(
        [Document("1", "They are red fox dens.")], replace(corpus.background, settings=settings)
    )
    assert [found.phrase for found in pipeline.extract(analysis, Settings(), 5)[0]] == ["red fox"]


def test_a_missing_or_tagless_pipeline_is_named(tmp_path):
    with pytest.raises(KeyxError, match=r"xx_none.* is not an installed"):
        tag(["text"], "xx_none")
    spacy.blank("de").to_disk(tmp_path / "blank")
    with pytest.raises(KeyxError, match="no parts of speech"):
        tag(["Ein Text"], str(tmp_path / "blank"))
