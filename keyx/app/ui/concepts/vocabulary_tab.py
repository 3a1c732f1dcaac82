"""The corpus's vocabulary: its edits, its files, and whether only its terms count."""

from dataclasses import replace

import streamlit as st

from keyx.analyses.concepts.thesaurus_files import (
    SKOS_MEGABYTES,
    read_vocabulary,
    vocabulary_csv,
    vosviewer_thesaurus,
)
from keyx.analyses.concepts.thesaurus_tables import MOST_LABELS
from keyx.app.ui.concepts.concept_edits import undo
from keyx.app.ui.concepts.concept_view import ConceptView
from keyx.app.ui.shared.kept_vocabulary import edit_vocabulary
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import checked_upload, download, file_box, mirrored, plain
from keyx.engine.words.thesaurus import VocabularyEntry, folded
from keyx.errors import KeyxError
from keyx.support.wording import counted

_WITH_VARIANTS = 1000


def vocabulary_editor(shown: ConceptView) -> None:
    view, thesaurus, labels = shown.view, shown.concepts.thesaurus, shown.concepts.labels
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.subheader("Your edits", anchor=False)
        st.caption(
            f"{counted(len(labels.entries), 'label')}, for {counted(len(labels.terms), 'term')}. "
            "They are kept with the corpus, and go into its export."
            if thesaurus.edits
            else "None yet. In the list, choose a concept to merge, split, rename or hide it."
        )
        for place, edit in reversed(list(enumerate(thesaurus.edits))):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.button("Undo", f"undo:{place}:{hash(edit)}", on_click=undo, args=(view, edit))
                st.markdown(plain(edit.said))
    with right:
        _loading(view)
        st.toggle(
            "Only its terms count",
            disabled=not (labels.terms or thesaurus.controlled),
            **mirrored(
                f"controlled:{view.entry.id}",
                thesaurus.controlled,
                lambda on: edit_vocabulary(view, lambda stored: replace(stored, controlled=on)),
            ),
        )
        st.caption(
            "That makes it a controlled vocabulary: a document then gets only the terms that fit it, "
            "on Start, Documents and Correct, and under “Take it away”."
        )
        _saving(shown)


def _loading(view: View) -> None:
    loaded, fault = (
        st.session_state.get("vocabularies_loaded", 0),
        st.session_state.pop("vocabulary_fault", ""),
    )
    key = f"vocabulary-file:{loaded}"  # A new key empties the widget.

    def load() -> None:
        st.session_state["vocabularies_loaded"] = loaded + 1
        if file := st.session_state[key]:
            try:
                with st.spinner("Reading the vocabulary…"):
                    read = read_vocabulary(checked_upload(file), view.corpus.language)
            except KeyxError as error:
                st.session_state["vocabulary_fault"] = str(error)
                return
            said = f"Loaded {file.name} {read.reading}"
            edit_vocabulary(view, lambda stored: stored.edited(said, read.entries))

    file_box("Load a vocabulary", SKOS_MEGABYTES, key=key, on_change=load)
    if fault:
        st.error(plain(fault))
    st.caption(
        "A SKOS, Annif or VOSviewer thesaurus; a table with the columns label, preferred label and, if you "
        f"like, id; or a list of terms, each with any synonyms. Up to {MOST_LABELS:,} labels."
    )


def _saving(shown: ConceptView) -> None:
    concepts = shown.concepts
    st.subheader("Save the vocabulary", anchor=False)
    whole = st.checkbox(
        "Save keyx's own merges too", help=f"The variants of the first {_WITH_VARIANTS:,} concepts."
    )

    def entries() -> list[VocabularyEntry]:
        own = {folded(entry.label): entry for entry in concepts.labels.entries}
        for concept in shown.counts.best(_WITH_VARIANTS if whole else 0).tolist():
            for variant in concepts.variants(concept):
                own.setdefault(
                    folded(variant),
                    VocabularyEntry(variant, concepts.label(concept), concepts.id_of(concept)),
                )
        return list(own.values())

    if whole or concepts.labels.entries:
        with st.container(horizontal=True):
            download("CSV", lambda: vocabulary_csv(entries()), "vocabulary.csv")
            download("VOSviewer thesaurus", lambda: vosviewer_thesaurus(entries()), "thesaurus.txt")
