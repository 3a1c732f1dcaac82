import pytest
from streamlit.testing.v1 import AppTest

from keyx.readers import read_text

FRENCH = (
    "La réforme des retraites provoque une grève dans les transports. Les syndicats refusent la réforme des "
    "retraites, et le gouvernement propose une nouvelle négociation sur la durée de cotisation."
)


@pytest.mark.parametrize(
    "text",
    [
        '{"wolves": "hunt elk"} is how the log begins.',
        "@article{key, title = {Wolves}} is a BibTeX entry.\nWolves hunt elk.",
        "TY  - JOUR\nTI  - Wolves\nER  -\nThat is a record about wolves.",
        "%PDF-1.4 is the first line of such files.",
        "name,text\nwolves,They hunt elk.\nelk,They graze.",
    ],
)
def test_a_pasted_text_is_plain_text_whatever_it_resembles(text):
    (document,) = read_text(text, "Your text").documents
    assert document.text.split() == text.split()


def test_a_text_of_control_characters_is_no_document():
    assert read_text("\x00 \x01", "Your text").documents == []


def pasted_with_a_chosen_model(text):
    import streamlit as st

    from keyx.app.ui.shared import state
    from keyx.app.ui.shared.fit_controls import current_view
    from keyx.app.ui.shared.pasted_text import pasted_text
    from keyx.app.ui.shared.takeaway import take_away
    from keyx.engine import pipeline
    from keyx.engine.rankers import METHODS

    state.adopt(model=METHODS["learned"].load_model("abstracts"))
    view = current_view()
    st.session_state.update(own_text=text, own_covers=(view.entry.id, view.number))
    own = pasted_text(view)
    take_away(view, own)
    explained = METHODS["tpr"].explain(pipeline.rank(own, view.settings_for("tpr")), 0)
    st.session_state["shown"] = [each.title for each in explained], set(own.background.topic_names)


def test_a_french_text_gets_neither_the_corpus_model_nor_its_english_topics():
    app = AppTest.from_function(pasted_with_a_chosen_model, args=[FRENCH], default_timeout=90).run()
    assert "“multilingual”" in app.caption[0].value and "multilingual" in app.code[0].value
    titles, topic_names = app.session_state["shown"]
    assert "By topic" not in titles and topic_names == {"unused"}
