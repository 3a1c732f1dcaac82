"""Merging, splitting, renaming and hiding a concept, and undoing the latest of these."""

from functools import partial

import streamlit as st

from keyx.analyses.concepts.concept_list import Edit, adding, merging, owner_of, splitting
from keyx.app.ui.concepts.concept_view import ConceptView
from keyx.app.ui.shared.concept_source import choose_concept
from keyx.app.ui.shared.kept_vocabulary import edit_vocabulary, thesaurus_of
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import plain
from keyx.engine.words.thesaurus import Thesaurus, VocabularyEdit

_OFFERED = 1000
_LONGEST_NAME = 100


def concept_edits(shown: ConceptView, concept: int | None, label: str) -> None:
    view, concepts = shown.view, shown.concepts
    variants = [] if concept is None else concepts.variants(concept)
    # Each edit gives the fields new keys, which empties them and closes their popover.
    key = f"{view.entry.id}:{label}:{hash(concepts.thesaurus)}"

    def apply(edit: Edit, then: str = label) -> None:
        if (now := edit_vocabulary(view, edit)) and now.edits:
            st.session_state[f"edited:{view.entry.id}"] = now.edits[-1], label
            choose_concept(view, then)

    def rename() -> None:
        if (name := " ".join(st.session_state[f"rename:{key}"].split())) in ("", label):
            return
        if taken := owner_of(concepts, name, label):
            st.session_state[f"taken:{key}"] = taken
        else:
            apply(partial(Thesaurus.renamed, label=label, name=name), name)

    def merge() -> None:
        if others := [" ".join(each.split()) for each in st.session_state[f"merge:{key}"] if each.strip()]:
            apply(merging(concepts, others, label))

    def split() -> None:
        if leaving := st.session_state[f"split:{key}"]:
            apply(splitting(concepts, label, leaving))

    with st.container(horizontal=True, gap="xsmall"):
        if concept is None or concepts.standing[concept] == 0:
            offer = "Show it again" if concepts.labels.hidden_as(label) else "Count it as a concept"
            st.button(offer, f"add:{key}", on_click=apply, args=(adding(concepts, label),))
        if concept is None:
            return
        with (
            st.popover("Rename", key=f"renaming:{key}"),
            st.form(f"rename-form:{key}", border=False, width=320),
        ):
            st.text_input("New name", label, _LONGEST_NAME, key=f"rename:{key}")
            st.form_submit_button("Rename it", on_click=rename, type="primary")
            if taken := st.session_state.get(f"taken:{key}"):
                st.warning(
                    f"That name belongs to the concept “{plain(taken)}”. Choose another, or merge them."
                )
                st.form_submit_button(
                    "Merge the two", on_click=apply, args=(merging(concepts, [label], taken), taken)
                )
        with st.popover("Merge", key=f"merging:{key}"), st.form(f"merge-form:{key}", border=False, width=320):
            others = [
                concepts.label(each) for each in shown.counts.best(_OFFERED).tolist() if each != concept
            ]
            st.multiselect(
                "These mean the same",
                others,
                key=f"merge:{key}",
                accept_new_options=True,
                filter_mode="contains",
                select_all=False,
            )
            st.form_submit_button("Merge them into this", on_click=merge, type="primary")
        with (
            st.popover("Split", disabled=not variants, key=f"splitting:{key}"),
            st.form(f"split-form:{key}", border=False, width=320),
        ):
            st.multiselect("These mean something else", variants, key=f"split:{key}")
            st.form_submit_button("Make them a concept", on_click=split, type="primary")
        # The hidden concept stays open, or the second click of a double click would hide the next one.
        st.button("Hide", f"hide:{key}", on_click=apply, args=(partial(Thesaurus.hidden, label=label),))


def latest_edit(view: View) -> None:
    """Say what the visitor has last edited, with a button that undoes it."""
    edit, label = st.session_state.get(f"edited:{view.entry.id}", (None, None))

    def back() -> None:
        undo(view, edit)
        st.session_state[f"concept:{view.entry.id}"] = label

    with st.container(horizontal=True, vertical_alignment="center"):
        if thesaurus_of(view).edits[-1:] == (edit,):
            st.markdown(f":material/check: {plain(edit.said)}.", width="content")
            st.button("Undo", key="undo-latest", icon=":material/undo:", on_click=back)


def undo(view: View, edit: VocabularyEdit) -> None:
    edit_vocabulary(view, partial(Thesaurus.undone, edit=edit))
    st.session_state.pop(f"concept:{view.entry.id}", None)
