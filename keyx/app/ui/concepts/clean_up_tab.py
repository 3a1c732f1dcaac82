"""The suggested clean-up: a tick accepts a suggestion, and taking the tick away undoes it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from keyx.analyses.concepts.clean_up import SuggestedEdit, own_edits, recurring_sentences, suggested_edits
from keyx.analyses.concepts.concept_list import ConceptList
from keyx.app.ui.concepts.concept_view import ConceptView
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.concept_source import copies_in
from keyx.app.ui.shared.fit_controls import fit_progress, offer_refit
from keyx.app.ui.shared.kept_vocabulary import edit_vocabulary
from keyx.app.ui.shared.state import errors_as_notices
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import mirrored, plain
from keyx.engine.words.stop_lists import letters_of
from keyx.engine.words.thesaurus import Thesaurus, VocabularyEdit

_HEADINGS = {
    "synonyms": ("Likely synonyms", "A tick merges the first into the second."),
    "everywhere": ("In most documents", "Probably your search terms. A tick hides one; longer terms stay."),
    "generic": ("Generic words", "A tick hides one; longer terms stay."),
}


def clean_up(shown: ConceptView) -> None:
    view, concepts = shown.view, shown.concepts
    accepted = concepts.thesaurus.edits
    offered = [
        each
        for each in _suggestions((view.key, hash(shown.source)), own_edits(concepts.thesaurus), concepts)
        if each.edit in accepted or each.is_open(concepts)
    ]
    sentences = _sentences(view.key, view)
    if not offered and not sentences:
        st.info("keyx has no clean-up to suggest. In the List you can merge or hide any concept yourself.")
        return
    st.caption("These are guesses, from all documents. Tick what is right; take the tick away to undo it.")
    has_both = len({each.kind == "synonyms" for each in offered} | ({False} if sentences else set())) == 2
    left, right = st.columns(2, gap="large") if has_both else [st.container()] * 2
    for kind, (heading, note) in _HEADINGS.items():
        if of_kind := [each for each in offered if each.kind == kind]:
            with left if kind == "synonyms" else right:
                st.subheader(heading, anchor=False)
                st.caption(note)
                for each in of_kind:
                    _edit_box(view, each, each.edit in accepted)
    if sentences:
        with right:
            _sentence_boxes(view, sentences)


def _edit_box(view: View, suggestion: SuggestedEdit, is_accepted: bool) -> None:
    def changed(stored: Thesaurus, edit: VocabularyEdit, accept: bool) -> Thesaurus:
        return stored.undone(edit).edited(*edit) if accept else stored.undone(edit)

    edit, names = suggestion.edit, filter(None, (suggestion.label, suggestion.into))
    st.checkbox(
        f"{' → '.join(map(plain, names))}  \n:small[:gray[{plain(suggestion.reason)}]]",
        wrap=True,
        **mirrored(
            f"suggested:{view.entry.id}:{edit.said}",
            is_accepted,
            lambda accept: edit_vocabulary(view, partial(changed, edit=edit, accept=accept)),
        ),
    )


def _sentence_boxes(view: View, sentences: dict[str, int]) -> None:
    """Draw them as a form, since each change of the stop words has all documents ranked again."""
    corpora, stop_list = view.workspace.corpora, view.corpus.background.settings.stop_list
    stopped = set(map(letters_of, stop_list.sentences))
    keys = {each: f"sentence:{view.entry.id}:{hash(stop_list)}:{each}" for each in sentences}

    def store() -> None:
        with errors_as_notices():
            kept, offered = corpora.stop_list(view.entry.id), set(map(letters_of, sentences))
            words = [each for each in kept.words if letters_of(each) not in offered]
            words += [each for each, key in keys.items() if st.session_state[key]]
            corpora.set_stop_list(view.entry.id, replace(kept, words=tuple(words)), seen=kept)

    st.subheader("Sentences that recur", anchor=False)
    st.caption("Those that you tick and save join your stop words, and give no keyphrases.")
    with st.form("recurring-sentences", border=False):
        for sentence, documents in sentences.items():
            label = f"{plain(sentence)}  \n:small[:gray[In {documents:,} documents.]]"
            st.checkbox(label, letters_of(sentence) in stopped, keys[sentence], wrap=True)
        st.form_submit_button("Save and rank again", on_click=store)
    if not fit_progress(view.entry):
        offer_refit(view.entry, view.corpus.background)


@cached(4)
def _suggestions(key: object, thesaurus: Thesaurus, _concepts: ConceptList) -> list[SuggestedEdit]:
    return suggested_edits(ConceptList(_concepts.index, thesaurus, _concepts.copies))


@cached(4)
def _sentences(key: object, _view: View) -> dict[str, int]:
    return recurring_sentences(_view.corpus, copies_in(_view))
