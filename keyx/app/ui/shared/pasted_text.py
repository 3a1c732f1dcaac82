"""The text that the visitor has pasted on the Start page."""

import json
from dataclasses import replace

import streamlit as st

from keyx.app.ui.shared.view import View
from keyx.app.visitor import is_guest, visitors_home, visitors_workspace
from keyx.engine import pipeline
from keyx.engine.analysis import Analysis, Background
from keyx.engine.text.language_choice import in_language
from keyx.readers import ImportReport, read_text
from keyx.support.files import written_atomically


def pasted_text(view: View) -> Analysis | None:
    """The text that the visitor has pasted, against the view's corpus, until another document is chosen."""
    if is_guest():
        _keep_for_a_refresh()
    text = st.session_state.get("own_text", "")
    if visitors_workspace().limits.refusal_of_text(len(text)):
        return None
    if not text.strip() or st.session_state.get("own_covers") != (view.entry.id, view.number):
        return None
    if st.session_state.get("own_analysed") != (text, view.key):
        found = read_text(text, "Your text")
        with st.spinner("Reading your text…"):
            documents, background = found.documents, _background_for(found.report, view)
            st.session_state["own"] = documents and pipeline.analyse(documents, background)
        st.session_state["own_analysed"] = (text, view.key)
    return st.session_state["own"] or None


def _background_for(report: ImportReport, view: View) -> Background:
    """The corpus's, unless the text is clearly in another language. Then none of its words is known."""
    background, language = view.corpus.background, report.language
    if language is background.language or language.code not in report.languages:
        return background
    settings = in_language(replace(background.settings, spacy_model=None), language)
    return replace(background, settings=settings, vocabulary=background.vocabulary.as_foreign(), peers=None)


def _keep_for_a_refresh() -> None:
    """Keep the text in the guest's workspace, and bring it back in a new session."""
    path, session = visitors_home() / "pasted.json", st.session_state
    if "own_kept" not in session and path.exists():
        text, covers = json.loads(path.read_bytes())
        session.update(own_text=text, own_covers=tuple(covers), own_kept=(text, tuple(covers)))
    now = session.get("own_text", ""), session.get("own_covers", ())
    if session.setdefault("own_kept", now) != now:
        with written_atomically(path) as file:
            file.write(json.dumps(now).encode())
        session["own_kept"] = now
