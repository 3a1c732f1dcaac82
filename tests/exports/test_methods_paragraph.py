from dataclasses import replace

import pytest

from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus, sample_documents
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.citations import PRESET_DATA
from keyx.engine.rankers.relations import NEIGHBOURS
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.exports.methods_paragraph import methods_paragraph


def paragraph(method="sr", corpus=None, **settings):
    return methods_paragraph(corpus or sample_corpus(), Settings(method, **settings), 7)


def test_it_states_settings_versions_and_sources():
    for stated in (
        "top 7",
        "120 documents",
        "keyx 0.",
        "8 topics",
        "seed 0",
        "α = 0.25",
        "Teneva, N.",
        "Blei, D.",
    ):
        assert stated in paragraph(alpha=0.25)
    supervised = paragraph("seafarer")
    assert "WordNet" in supervised and "Zhang, W." in supervised and "α" not in supervised


def test_it_says_that_candidates_go_by_base_forms_and_not_by_stems():
    text = "The universe is vast. The university is old. The universities are many."
    analysis = pipeline.analyse([Document("1", text)], sample_corpus().background)
    (found,) = pipeline.rank(analysis, Settings("sr")).keyphrases(10)
    assert sum(each.phrase.startswith("univers") for each in found) == 2
    assert "Candidates with the same base forms were one" in paragraph()


def test_it_names_the_tagger():
    assert "keyx's own English tagger" in paragraph() and "with spaCy" not in paragraph()
    background = replace(sample_corpus().background, settings=FitSettings(spacy_model="de_core_news_sm"))
    named = paragraph(corpus=replace(sample_corpus(), background=background))
    assert "with spaCy 3." in named and "de_core_news_sm" in named and "English" not in named


def test_it_credits_lightgbm_for_the_trees_and_not_for_the_learned_ranker():
    assert "keyx's learned ranker, which uses gradient-boosted trees (LightGBM; Ke et al" in paragraph(
        "learned"
    )


@pytest.mark.parametrize("method", ["learned", "tfidf", "brw", "wrw"])
def test_a_method_without_topics_claims_none(method):
    assert "LDA" not in paragraph(method) and "Blei" not in paragraph(method)
    assert ("Word counts" in paragraph(method)) == (method == "tfidf")


def test_it_says_what_the_corpus_and_alpha_did_for_learned():
    assert "a corpus of 120 distinct texts" in paragraph("learned") and "α" not in paragraph("learned")
    assert "α = 0.9 (which favours phrases that few documents mention)" in paragraph("learned", alpha=0.9)
    assert "distinct texts" not in paragraph("learned", model=METHODS["learned"].load_model("news"))
    without_peers = replace(sample_corpus(), background=replace(sample_corpus().background, peers=None))
    assert paragraph("learned", without_peers, alpha=0.9) == paragraph("learned", without_peers)


def test_it_says_what_a_preset_was_trained_on_and_nothing_of_a_namesake():
    assert {preset for method in METHODS.values() for preset in method.presets} <= set(PRESET_DATA)
    assert "trained on Inspec" in paragraph("seafarer") and "Hulth, A." in paragraph("seafarer")
    preset = METHODS["seafarer"].load_model("inspec")
    own = replace(preset, parameters={**preset.parameters, "damping": 0.35})
    assert "Hulth" not in paragraph("seafarer", model=own)
    assert "a damping factor of 0.35" in paragraph("seafarer", model=own)


@pytest.mark.parametrize("method", ["sr", "tpr", "stpr", "seafarer", "brw"])
def test_as_published_takes_its_departures_out(method):
    own, published = (paragraph(method, window_over_candidates=True, as_published=on) for on in (False, True))
    for departure in ("whole terms", "prominence", "candidate words (the papers count all words)"):
        assert departure in own and departure not in published
    assert "Citations, reference lists, formulas, code" in published and "window of 2 tokens" in published


def test_seafarers_exponent_is_stated_when_it_is_in_force():
    preset = METHODS["seafarer"].load_model("inspec")
    model = replace(preset, parameters={**preset.parameters, "exponent": 0.25, "exponent_up_to": 90})
    assert "the power 0.25 in texts of up to 90 different" in paragraph("seafarer", model=model)
    assert "power" not in paragraph("seafarer", model=model, as_published=True)
    assert "the power 0.5 (" in paragraph("seafarer", model=model, as_published=True, exponent=0.5)


def test_departures_that_no_setting_removes_stay():
    assert "normalises each topic's preference" in paragraph("tpr", as_published=True)
    for departure in (
        "any run of nouns and adjectives",
        "stop words before tagging",
        f"{NEIGHBOURS} most related",
    ):
        assert departure in paragraph("seafarer", as_published=True)


def test_a_part_that_is_switched_off_is_not_described():
    text = paragraph("seafarer", without=frozenset({"topics", "knowledge", "cooccurrence"}))
    assert "without cooccurrence or knowledge or topics" in text
    assert not any(word in text for word in ("LDA", "WordNet", "window of"))
    assert "window of" in paragraph("sr", without=frozenset({"cooccurrence"}))


def test_it_says_if_the_topics_are_older_than_the_stop_words():
    stop_list = StopList(("Prices",))
    later = paragraph(corpus=sample_corpus().with_stop_list(stop_list))
    assert "We added 1 stop word of our own." in later and "before we last changed the stop words" in later
    refitted = pipeline.refit(sample_documents(), sample_corpus().tokens, FitSettings(4, stop_list=stop_list))
    assert "before we last" not in paragraph(corpus=refitted)
    assert "before we last" in paragraph(corpus=refitted.with_stop_list(StopList()))


def test_a_lone_text_is_ranked_against_another_corpus():
    text = paragraph(corpus=pipeline.fit(sample_documents()[:1], FitSettings()))
    assert (
        "from 1 document with" in text and "another corpus, of 120 texts" in text and "We fitted" not in text
    )


def test_the_short_form_has_the_choices_and_not_the_training_data():
    corpus = sample_corpus().with_stop_list(StopList(("paper", "All rights are reserved.")))
    long, short = (methods_paragraph(corpus, Settings("learned"), 7, short=each) for each in (False, True))
    assert "Hulth" in long and "Hulth" not in short and "trained on" not in short
    assert len(short) < len(long) / 2
    for stated in ("top 7", "keyx's model “general”", "1 stop word of", "1 sentence from"):
        assert stated in short
    walk = methods_paragraph(corpus, Settings("sr", alpha=0.25), 7, short=True)
    assert all(each in walk for each in ("α = 0.25", "8 topics", "Teneva, N.", "depart from the paper's"))
