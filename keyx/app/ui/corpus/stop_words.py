"""The user's own stop words and stop phrases, and what they do to the current document."""

import re

import streamlit as st

from keyx.app.ui.shared import state
from keyx.app.ui.shared.fit_controls import fit_progress, offer_refit
from keyx.app.ui.shared.kept_vocabulary import raw_ranking_note
from keyx.app.ui.shared.picks import marked_text, marks_of
from keyx.app.ui.shared.sidebar import document_picker
from keyx.app.ui.shared.why_dialog import show_why
from keyx.app.visitor import is_guest, visitors_workspace
from keyx.engine.settings import StopList, is_sentence, require
from keyx.storage.workspace import CorpusEntry
from keyx.storage.workspace.guest_limits import STOP_WORDS

Entries = tuple[str, ...]


def stop_words(entry: CorpusEntry) -> None:
    _editor(entry.id)
    if view := state.view_of(entry):
        with st.container():
            if not fit_progress(entry):
                offer_refit(entry, view.corpus.background)
        choice, text = st.columns([1, 3], gap="medium")
        with choice:
            document_picker(view)
        with text:
            st.caption("Its keyphrases, by Salience Rank:")
            marks = marks_of(view.ranking(view.settings), view.top)
            phrase = marked_text(view.document, marks, "stop-list-text")
            raw_ranking_note(view)
        if phrase:
            show_why(view, view.settings, phrase)


def _editor(corpus_id: str) -> None:
    """Draw the two boxes. What is typed stays in the session until it is saved, also on another tab."""
    unsaved = st.session_state.setdefault("unsaved_stop_lists", {})
    stored = visitors_workspace().corpora.stop_list(corpus_id)
    shown, words, phrases = unsaved.get(corpus_id) or (stored, *_as_lines(stored))
    # Only a change of the list makes new boxes, so what is typed outlasts a fit and the sample's copy.
    keys = [f"stop-list:{hash(shown)}:{part}" for part in ("words", "phrases")]

    def remember() -> None:
        unsaved[corpus_id] = (shown, *(st.session_state[key] for key in keys))

    def save() -> None:
        with state.errors_as_notices():
            _save(corpus_id, shown, StopList(*(_entries(st.session_state[key]) for key in keys)))
            unsaved.pop(corpus_id, None)

    left, right = st.columns(2)
    words = left.text_area(
        "Stop words", words, 130, key=keys[0], on_change=remember, placeholder="For example: paper"
    )
    left.caption(
        "One a line. No phrase will have one of these in it, in the singular or the plural. "
        "A line of two words becomes a stop phrase. A whole sentence, with its full stop, gives no phrases."
    )
    phrases = right.text_area(
        "Stop phrases", phrases, 130, key=keys[1], on_change=remember, placeholder="For example: future work"
    )
    right.caption("One a line. Each is dropped where it stands whole; longer phrases stay.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Save", type="primary", on_click=save)
        is_saved = StopList(_entries(words), _entries(phrases)) == shown
        st.caption("This corpus's keyphrases follow at once." if is_saved else "Not saved yet.")


def _as_lines(stop_list: StopList) -> tuple[str, str]:
    return "\n".join(stop_list.words), "\n".join(stop_list.phrases)


def _save(corpus_id: str, shown: StopList, typed: StopList) -> None:
    """Store the visitor's changes to the list that they were shown, beside those of any other tab."""
    corpora = visitors_workspace().corpora
    require(
        not is_guest()
        or len(typed.words + typed.phrases) <= max(STOP_WORDS, len(shown.words + shown.phrases)),
        f"A guest may have {STOP_WORDS} stop words and phrases.",
    )
    kept = corpora.stop_list(corpus_id)
    words = _merged(shown.words, typed.words, kept.words)
    phrases = _merged(shown.phrases, typed.phrases, kept.phrases)
    corpora.set_stop_list(corpus_id, StopList(words, phrases), seen=kept)
    if kept != shown:
        st.toast("Saved, together with the changes that were made in another tab.", duration="long")


def _merged(shown: Entries, typed: Entries, kept: Entries) -> Entries:
    added_there, removed_there = [each for each in kept if each not in shown], set(shown) - set(kept)
    return tuple(dict.fromkeys(each for each in (*typed, *added_there) if each not in removed_there))


def _entries(typed: str) -> Entries:
    lines = map(str.strip, typed.split("\n"))
    entries = (each for line in lines for each in ([line] if is_sentence(line) else re.split("[,;]", line)))
    return tuple(dict.fromkeys(filter(None, map(str.strip, entries))))
