"""What the pages say is true."""

import re
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from keyx.analyses.explanations.phrase_verdicts import verdict
from keyx.analyses.review.corrections import Correction
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import OVER_CANDIDATES, Settings, StopList
from keyx.engine.words.thesaurus import PREFERENCE, Thesaurus
from keyx.storage.workspace import guest_limits
from keyx.support.web import web_source
from tests.owner import owners_workspace


def ranked(text):
    return pipeline.rank(pipeline.analyse([Document("d", text)], sample_corpus().background), Settings())


def library():
    from keyx.app.ui.corpus.library import library

    library()


def failing_slider():
    import streamlit as st

    from keyx.app.ui.shared import state
    from keyx.app.ui.shared.widgets import mirrored
    from keyx.errors import KeyxError

    def save(_):
        raise KeyxError("The disk is full.")

    st.slider("Window", **mirrored("window", 2, save))
    st.text(state.notices())


@pytest.mark.parametrize("fitted", [False, True])
def test_an_export_claims_topics_only_if_it_has_them(fitted):
    corpus = sample_corpus()
    stored = owners_workspace().corpora.add("Texts", corpus.documents, fitted=corpus if fitted else None)
    app = AppTest.from_function(library, default_timeout=90).run()
    app.button(f"export-{stored}").click().run()
    (said,) = (text.value for text in app.markdown if "One file" in text.value)
    assert ("its topics" in said, len(app.info)) == (fitted, not fitted)


def test_a_choice_that_cannot_be_saved_is_named_and_not_shown_as_saved():
    app = AppTest.from_function(failing_slider, default_timeout=90).run()
    app.slider[0].set_value(5).run()
    assert not app.exception and "The disk is full." in app.text[0].value and app.slider[0].value == 2


def saving_page():
    import streamlit as st

    from keyx.app.ui.shared import state
    from keyx.errors import KeyxError

    def save():
        if st.session_state["full"]:
            raise KeyxError("The disk is full.")

    st.checkbox("Full", True, key="full")
    st.text_input("Note", on_change=state.errors_as_notices()(save))
    st.button("Save", on_click=state.errors_as_notices()(save))
    st.button("Something else", on_click=state.errors_as_notices()(lambda: None))
    state.settle()
    st.text(" ".join(state.notices()))


def test_an_error_lasts_until_a_retry_succeeds():
    app = AppTest.from_function(saving_page, default_timeout=90).run()
    for _ in range(2):
        assert app.button[0].click().run().text[0].value == "The disk is full."
    assert app.checkbox[0].uncheck().run().text[0].value == "The disk is full."
    assert app.button[0].click().run().text[0].value == ""


def test_an_error_is_shown_though_the_same_click_ran_another_callback():
    app = AppTest.from_function(saving_page, default_timeout=90).run()
    app.text_input[0].set_value("typed")
    assert app.button[1].click().run().text[0].value == "The disk is full."


def test_export_names_the_columns_and_delete_counts_the_handwork():
    workspace, documents = owners_workspace(), [Document("1", "Elk.", metadata={"email": "a", "PY": "2020"})]
    vocabulary = Thesaurus().renamed("elk", "Wapiti").to_record()
    preferences = {"topic_names": {"0": "Deer", "1": "Grass"}, PREFERENCE: vocabulary}
    stored = workspace.corpora.add("Survey", documents, preferences=preferences)
    workspace.corrections.record(stored, [Correction(id_, "1", id_, "accepted", "sr") for id_ in "abc"])
    workspace.corpora.set_stop_list(stored, StopList(("paper",)))
    app = AppTest.from_function(library, default_timeout=90).run()

    def said_after(button):
        return " ".join(text.value for text in app.button(f"{button}-{stored}").click().run().markdown)

    assert "**2 other columns**: “Year” and “email”." in said_after("export")
    assert "- 3 corrections\n- 2 topic names\n- 1 vocabulary edit\n- 1 stop word\n\n" in said_after("delete")


def deleting_the_open_corpus(corpus_id):
    import streamlit as st

    from keyx.app.ui.corpus.library import _delete_corpus
    from keyx.app.ui.shared import state

    state.choose(corpus=corpus_id)
    _delete_corpus(corpus_id)
    state.settle()
    st.text(f"{state.chosen().corpus} {state.notices()}")


def test_deleting_the_open_corpus_opens_the_sample_without_a_warning():
    stored = owners_workspace().corpora.add("Texts", [Document("1", "Elk.")])
    app = AppTest.from_function(deleting_the_open_corpus, args=[stored], default_timeout=90).run()
    assert app.text[0].value == "sample []"


def test_a_page_outside_a_visitors_session_gets_no_workspace(monkeypatch):
    monkeypatch.setattr("streamlit.user_info._get_user_info", dict)
    app = AppTest.from_function(library, default_timeout=90).run()
    assert "cannot tell whose workspace" in app.exception[0].message and not app.button


def test_a_phrase_inside_several_candidates_is_not_said_to_be_in_one():
    (reason,) = verdict(ranked("We mapped shallow reefs, and then we mapped deep reefs."), "reefs").reasons
    assert reason.startswith("It stands only inside 2 longer candidates")


def test_a_run_of_letters_is_no_keyphrase():
    (found,) = ranked(f"The reef is {'abcdefghij' * 5000} and the {'acgt' * 100}.").keyphrases(10)
    assert [each.phrase for each in found] == ["reef"]


def test_the_advice_on_learned_follows_the_measured_quality():
    manual = (Path(__file__).parents[2] / "docs" / "performance.md").read_text(encoding="utf-8")
    table = next(part for part in manual.split("\n\n") if "| keyx `learned`, `abstracts` |" in part)
    head, _, _, *rows = (
        [cell.strip(" *") for cell in line.split("|")[1:-1]] for line in table.strip().splitlines()
    )
    scores = {name: dict(zip(head[2:], map(float, cells), strict=True)) for name, _, *cells in rows}
    usual = [name for name in scores if not name.startswith("keyx `learned`,")]
    won = [max(usual, key=lambda name: scores[name][genre]) == "keyx `learned`" for genre in head[2:]]
    (indexers,) = (genre for genre in head if "indexers" in genre)
    assert sum(won) > len(won) / 2 and not won[head[2:].index(indexers)]
    assert max(scores, key=lambda name: scores[name][indexers]) == "keyx `learned`, `abstracts`"

    said = (
        drawn("keyx.app.ui.shared.takeaway", "st.text(module.learned_advice(current_view()))").text[0].value
    )
    assert re.search("best on most English .* indexers' terms it needs the model “abstracts”", said)


def drawn(module, call):
    imports = "import streamlit as st; from keyx.app.ui.shared.fit_controls import current_view"
    return AppTest.from_string(f"{imports}; import {module} as module; {call}", default_timeout=90).run()


def test_the_graphs_window_switch_has_its_settings_name():
    assert f'"{OVER_CANDIDATES.label}"' in web_source("graph/dials.js")


@pytest.mark.parametrize(
    ("page", "document", "alpha"),
    [
        ("Salience", True, False),
        ("Compare", True, True),
        ("Concepts", False, False),
        ("Documents", False, True),
        ("Correct", True, True),
    ],
)
def test_the_sidebar_has_only_what_the_page_uses(page, document, alpha):
    app = drawn("keyx.app.ui.shared.sidebar", f"module.sidebar({page!r})")
    assert (len(app.selectbox), len(app.slider)) == (1 + document, document + alpha)


def test_the_sidebar_has_alpha_once_the_concepts_come_from_salience_rank():
    app = drawn("keyx.app.ui.shared.sidebar", "module.state.choose(phrases='sr'); module.sidebar('Concepts')")
    assert app.slider[-1].label == "α, for Salience Rank and Learned"


def test_a_menu_of_methods_lists_five_until_more_is_chosen():
    app = drawn("keyx.app.ui.shared.widgets", "module.st.text(module.method_picker())")
    labels = [option.split(" ")[0] for option in app.selectbox[0].options]
    assert labels == ["TPR", "STPR", "SR", "SEAFARER", "Learned", "More…"]
    app.selectbox[0].select("more methods").run()
    assert (app.text[0].value, app.selectbox[0].value) == ("sr", "sr")
    assert app.selectbox[0].select("tfidf").run().text[0].value == "tfidf"


def test_a_new_study_has_learned_among_its_methods():
    app = drawn("keyx.app.ui.review.new_study_form", "module.new_study_form()")
    assert app.button_group[0].value == ["TPR", "STPR", "SR", "SEAFARER", "Learned"]


def test_a_guest_is_told_how_much_they_may_still_upload(monkeypatch, keyx_home):
    monkeypatch.setattr("keyx.app.ui.shared.widgets.is_guest", lambda: True)
    allowance = guest_limits.allowance_of(keyx_home.resolve())
    app = drawn("keyx.app.ui.shared.widgets", "module.file_box('Files')")
    assert not app.caption and not app.warning
    assert all(allowance.admits(4_500_000) for _ in range(6)) and not allowance.admits(4_500_000)
    assert re.fullmatch(
        "A file was not taken.* 30 MB in all, and you have 2 MB left.", app.run().warning[0].value
    )
    assert app.get("file_uploader")[0].proto.max_upload_size_mb == 2
    assert allowance.admits(2 * 2**20 + 500)
    assert app.run().warning[0].value == "A guest may upload 30 MB in all, and you have used that up."
    assert app.get("file_uploader")[0].proto.disabled
