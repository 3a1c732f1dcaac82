from streamlit.testing.v1 import AppTest

from keyx.engine.settings import StopList
from keyx.storage.workspace import SAMPLE
from tests.owner import owners_workspace


def tab():
    import streamlit as st

    from keyx.app.ui.corpus.stop_words import _editor

    if st.toggle("Open", True):
        _editor("sample")


def test_unsaved_stop_words_outlast_a_change_of_tab_and_another_tabs_save():
    app = AppTest.from_function(tab, default_timeout=90).run()
    owners_workspace().corpora.set_stop_list(SAMPLE, StopList(("reef",)))
    app.text_area[0].set_value("kelp").run()
    app.toggle[0].set_value(False).run().toggle[0].set_value(True).run()
    assert (app.text_area[0].value, app.caption[-1].value) == ("kelp", "Not saved yet.")
    app.button[0].click().run()
    assert owners_workspace().corpora.stop_list(SAMPLE).words == ("kelp", "reef")
    app.text_area[0].set_value("").run().button[0].click().run()
    assert app.text_area[0].value == "" and owners_workspace().corpora.stop_list(SAMPLE) == StopList()
