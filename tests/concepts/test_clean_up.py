from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from keyx.analyses.concepts.clean_up import recurring_sentences, suggested_edits
from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.themes.topic_map import stop_words_in_topics
from keyx.app.ui.shared.choice import GOLD, Choice
from keyx.app.ui.shared.concept_source import TAB_KEY
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.engine.words.thesaurus import Thesaurus
from keyx.support.paths import APP_ROOT
from tests.concepts.examples import indexed
from tests.owner import owners_workspace

NOTICE = "Acme Holdings disclaims all liability for trading losses, as of 2019."


def suggested(rows):
    found = suggested_edits(ConceptList(indexed(*rows), Thesaurus()))
    return {(each.kind, each.label, each.into) for each in found}


def mentioning(term, times):
    return [f"We looked at {term}.|{term}"] * times


@pytest.mark.parametrize(
    ("rarer", "usual"),
    [
        ("indoor positioning", "indoor localization"),
        ("CH4", "methane"),
        ("CO2 emissions", "carbon dioxide emissions"),
        ("quality of water", "water quality"),
        ("motorway", "freeway"),
    ],
)
def test_a_likely_synonym_is_offered_for_the_commoner_term(rarer, usual):
    assert suggested(mentioning(rarer, 3) + mentioning(usual, 5)) == {("synonyms", rarer, usual)}


@pytest.mark.parametrize(
    "terms", [("indoor positioning", "outdoor positioning"), ("production", "generation"), ("CO2", "CO")]
)
def test_terms_that_only_look_alike_are_not_offered(terms):
    assert suggested(mentioning(terms[0], 4) + mentioning(terms[1], 4)) == set()


def test_a_formula_is_learned_from_brackets_and_gives_way_to_the_name():
    rows = ["We added magnetite (Fe3O4) to it.|magnetite"] * 3 + mentioning("Fe3O4", 6)
    assert suggested(rows) == {("synonyms", "Fe3O4", "magnetite")}


def test_the_search_term_and_a_word_of_any_field_are_offered_for_hiding():
    rows = (
        ["Kelp is good for performance.|kelp"] * 12
        + ["Kelp and otters.|kelp;otters"] * 12
        + ["Performance.|performance"]
    )
    assert suggested(rows) == {("everywhere", "kelp", ""), ("generic", "performance", "")}


def with_notices():
    documents = [
        replace(each, text=f"{each.text} {NOTICE.replace('2019', str(2000 + n))}") if n < 6 else each
        for n, each in enumerate(sample_corpus().documents[:12])
    ]
    return pipeline.fit(documents, FitSettings(), peers=False)


def test_a_recurring_sentence_is_found_whatever_its_year_and_then_gives_no_phrases():
    corpus = with_notices()
    ((sentence, documents),) = recurring_sentences(corpus).items()
    assert (sentence, documents) == (NOTICE.replace("2019", "2000"), 6)
    assert recurring_sentences(corpus, copies={0, 1, 2, 3}) == {}

    def phrases(corpus):
        return {each.phrase for found in corpus.keyphrases(Settings("sr"), 200) for each in found}

    stopped = corpus.with_stop_list(StopList((sentence,)))
    assert phrases(corpus) - phrases(stopped) >= {"Acme Holdings", "liability"}
    assert stop_words_in_topics(stopped.background) == [sentence]
    refitted = pipeline.refit(corpus.documents, corpus.tokens, stopped.background.settings)
    assert "Acme" not in refitted.background.vocabulary.labels
    assert stop_words_in_topics(refitted.with_stop_list(StopList((sentence,))).background) == []


def test_nothing_changes_until_a_tick_and_taking_it_away_undoes_it():
    terms = ["methane"] * 4 + ["CH4"] * 3
    documents = [
        Document(str(n), f"{'Cows' + 'ab'[n % 2] * n} emit {term}. {NOTICE}", keyphrases=(term,))
        for n, term in enumerate(terms)
    ]
    corpora = owners_workspace().corpora
    stored = corpora.add("Cows", documents, fitted=pipeline.fit(documents, FitSettings()))
    app = AppTest.from_file(APP_ROOT / "pages" / "concepts.py", default_timeout=90)
    app.session_state["choice"] = Choice(stored, phrases=GOLD)

    def tick(box, value):
        app.query_params[TAB_KEY] = "Clean up"
        app.checkbox[box].set_value(value)
        if app.checkbox[box].form_id:
            next(each for each in app.button if each.label == "Save and rank again").click()
        app.run()
        return [edit.said for edit in corpora.thesaurus(stored).edits], corpora.stop_list(stored).words

    app.query_params[TAB_KEY] = "Clean up"
    assert [box.value for box in app.run().checkbox] == [False, False]
    merged = ["Merged “CH4” into “methane”, as suggested"]
    assert tick(0, True) == (merged, ())
    assert tick(1, True) == (merged, (NOTICE,))
    assert tick(0, False) == ([], (NOTICE,))
    assert tick(1, False) == ([], ())


def test_a_name_in_capitals_is_not_offered_for_the_word():
    assert suggested(mentioning("CRASH model", 3) + mentioning("crash model", 5)) == set()
