import pytest
from streamlit.testing.v1 import AppTest

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.app.ui.shared.choice import Choice
from keyx.app.ui.shared.concept_source import TAB_KEY, TABS
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.settings import FitSettings
from keyx.support.paths import APP_ROOT
from tests.owner import owners_workspace


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        (["It is so."], ["no concepts to map", "Trends need a column", "Groups come from a column"]),
        (["Coral reefs bleach.", "Kelp grows."], ["No concept rises", "No concept differs", "in the List"]),
    ],
)
def test_thin_input_gets_a_reason_on_every_tab(texts, said):
    documents = [Document(str(n), text, metadata={"year": str(2020 + n)}) for n, text in enumerate(texts)]
    stored = owners_workspace().corpora.add("Thin", documents, fitted=pipeline.fit(documents, FitSettings()))
    messages = ""
    for tab in TABS:
        app = AppTest.from_file(APP_ROOT / "pages" / "concepts.py", default_timeout=90)
        app.session_state["choice"], app.query_params[TAB_KEY] = Choice(corpus=stored), tab
        assert not app.run().exception
        messages += " ".join(each.value for each in app.info)
    assert [each for each in said if each not in messages] == []


def test_the_methods_sentence_of_two_groups_names_their_column_and_the_filter():
    rows = [{"year": str(2020 + n % 2), "Times cited": str(n // 2)} for n in range(4)]
    documents = [Document(str(n), "Coral reefs bleach.", metadata=row) for n, row in enumerate(rows)]
    stored = owners_workspace().corpora.add("Reefs", documents, fitted=pipeline.fit(documents, FitSettings()))
    app = AppTest.from_file(APP_ROOT / "pages" / "concepts.py", default_timeout=90)
    app.session_state["choice"], app.query_params[TAB_KEY] = Choice(corpus=stored), "Two groups"
    app.session_state[f"grouped:{stored}"] = "Times cited"
    app.session_state[f"filter:{stored}:Year"] = ["2021"]
    said = "We grouped the documents with Year 2021 by the column “Times cited”. We compared 0 (1 document)"
    assert app.run().code[0].value.startswith(said)


def test_imported_predictions_are_a_source_of_concepts():
    texts = ["Coral reefs bleach in warm water.", "A coral reef shelters fish.", "Kelp grows in cold water."]
    documents = [Document(str(n), text) for n, text in enumerate(texts)]
    stored = owners_workspace().corpora.add("Sea", documents, fitted=pipeline.fit(documents, FitSettings()))
    outside = OutsideMethod.of("*My* model", {"0": ["coral reefs", "climate"], "1": ["Coral reef", "?"]})
    owners_workspace().predictions.add(stored, outside)
    for tab in TABS:
        app = AppTest.from_file(APP_ROOT / "pages" / "concepts.py", default_timeout=90)
        app.session_state["choice"], app.query_params[TAB_KEY] = Choice(stored, phrases=outside.key), tab
        assert not app.run().exception

    def script():
        import streamlit as st

        from keyx.analyses.concepts.overview import Overview
        from keyx.app.ui.shared import state
        from keyx.app.ui.shared.concept_source import ready_concepts, source_of
        from keyx.exports.concepts_paragraph import concepts_paragraph

        source = source_of(view := state.view_of(state.current_entry()))
        overview = Overview(
            ready_concepts(view, source).among(), None, 10, view.corpus.background, view.topic_names
        )
        st.session_state.found = [(each.concept, each.keyphrase_in) for each in overview.listed()]
        st.session_state.paragraph = concepts_paragraph(view.corpus, source.outside, overview)

    app = AppTest.from_function(script, default_timeout=90)
    app.session_state["choice"] = Choice(stored, phrases=outside.key)
    assert not app.run().exception
    assert app.session_state.found == [("coral reef", 2), ("climate", 1)]
    assert "each from *My* model, which had none for 1 of them." in app.session_state.paragraph


def test_a_stored_corpus_with_copies_counts_each_text_once():
    text = "Coral reefs bleach when the water stays warm for weeks, and the fish that they shelter leave."
    texts = [text, text.upper(), "Coral reefs.", "Coral reefs."]
    documents = [Document(str(n), text, keyphrases=("coral reefs",)) for n, text in enumerate(texts)]
    stored = owners_workspace().corpora.add("Twice", documents, fitted=pipeline.fit(documents, FitSettings()))
    app = AppTest.from_file(APP_ROOT / "pages" / "concepts.py", default_timeout=90)
    app.session_state["choice"], app.query_params[TAB_KEY] = Choice(stored, phrases="gold"), "List"
    captions = " ".join(each.value for each in app.run().caption)
    assert "All 3 documents. Each text counts once, so 1 copy is left out." in captions
    assert "Mentioned in 3 " in captions
