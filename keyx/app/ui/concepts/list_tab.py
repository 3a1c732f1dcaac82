"""The list of concepts, and the chosen one's counts, edits and passages."""

from dataclasses import asdict, astuple
from functools import partial

import numpy as np
import streamlit as st

from keyx.analyses.concepts.concordance import Occurrences, occurrences_of
from keyx.analyses.documents.records import document_name
from keyx.app.ui.concepts.concept_edits import concept_edits
from keyx.app.ui.concepts.concept_view import ConceptView
from keyx.app.ui.shared import state
from keyx.app.ui.shared.column_counts import column_names, counts_by_column
from keyx.app.ui.shared.concept_source import choose_concept, chosen_concept
from keyx.app.ui.shared.picks import Pick, pick_list
from keyx.app.ui.shared.why_dialog import show_why
from keyx.app.ui.shared.widgets import component, plain, table_downloads
from keyx.exports.concept_files import CONCEPT_HEADER
from keyx.support.arrays import Indices
from keyx.support.wording import counted, first_few

_LISTED, _DOWNLOADED = 100, 5000
_LINES_A_PAGE = 100
_MOST_COMPARED = 4


def concept_listing(shown: ConceptView) -> None:
    view, counts, concepts = shown.view, shown.counts, shown.concepts
    left, right = st.columns([2, 3], gap="medium")
    with left:
        query = st.text_input(
            "Search the concepts",
            key=f"concept-search:{view.entry.id}",
            on_change=partial(choose_concept, view, None),
            placeholder="Search, or type any phrase",
            icon=":material/search:",
            label_visibility="collapsed",
        ).strip()
        found = (
            counts.order[concepts.matching(query)[counts.order]] if query else counts.best(len(counts.order))
        )
        name = chosen_concept(view) or query
        if not chosen_concept(view) and len(found) and not (query and len(occurrences_of(counts, query))):
            name = concepts.label(int(found[0]))
        concept = concepts.named(name) if name else None
        if len(found):
            _list(shown, found, concept)
        else:
            st.caption("No concept has that." if query else "These documents have no concepts.")
    if name:
        with right:
            _concept(shown, concept, name if concept is None else concepts.label(concept))


def _list(shown: ConceptView, found: Indices, current: int | None) -> None:
    counts, concepts = shown.counts, shown.concepts
    listed = found[:_LISTED]
    # Spaces as wide as a digit keep the two figures in columns.
    first, second = (
        f"\u2007>{len(str(each[listed].max()))}" for each in (counts.nominating, counts.mentioning)
    )
    picks = [
        Pick(
            concepts.label(each),
            concepts.label(each),
            int(counts.nominating[each]),
            f"{counts.nominating[each]:{first}} / {counts.mentioning[each]:{second}}",
            current=each == current,
        )
        for each in listed.tolist()
    ]
    heads = "Concept", "Keyphrase in / mentioned in"
    pick_list("concept-list", heads, picks, partial(choose_concept, shown.view), 520)
    st.caption(
        f"{len(picks):,} of {counted(len(found), 'concept')}. The first figure counts the documents where "
        f"it is {plain(shown.source.keyphrase)}, and mostly decides the order; the second those that "
        "mention it at all. Only a search lists generic words and fragments of longer concepts."
        + (f" The downloads have the first {_DOWNLOADED:,}." if len(found) > _DOWNLOADED else "")
    )
    table_downloads(
        "concepts", CONCEPT_HEADER, lambda: map(astuple, shown.overview.listed(found[:_DOWNLOADED]))
    )


def _concept(shown: ConceptView, concept: int | None, name: str) -> None:
    counts, occurrences = shown.counts, occurrences_of(shown.counts, name)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(plain(name), anchor=False)
        st.button(
            "Its documents", icon=":material/article:", on_click=partial(state.open_documents, concept=name)
        )
    if concept is None:
        mentioning = counted(len(np.unique(occurrences.document)), "document")
        standing = (
            "Your vocabulary hides it"
            if shown.concepts.labels.hidden_as(name)
            else "It is not among the concepts"
        )
        st.caption(f"Mentioned in {mentioning}. {standing}.")
    else:
        variants, id_ = shown.concepts.variants(concept), shown.concepts.id_of(concept)
        st.caption(
            f"Mentioned in {counted(counts.mentioning[concept], 'document')}, and a keyphrase in "
            f"{counts.nominating[concept]:,}."
            + (f" Also written {plain(first_few([f'“{each}”' for each in variants]))}." if variants else "")
            + (f" Its id is {plain(id_)}." if id_ else "")
        )
    concept_edits(shown, concept, name)
    if len(occurrences):
        _passages(shown, occurrences, name)
    if column_names(shown.view) and (len(occurrences) or concept is not None):
        _counts(shown, name)


def _passages(shown: ConceptView, occurrences: Occurrences, name: str) -> None:
    documents, lines, first = shown.view.corpus.documents, st.container(), 0
    st.caption(
        f"{counted(len(occurrences), 'passage')}. "
        "Click a document to open it, or the phrase to see its rank there."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        table_downloads(
            "occurrences",
            ["id", "before", "phrase", "after"],
            lambda: (
                (documents[at.number].id, at.before, at.found, at.after)
                for at in occurrences.lines(documents)
            ),
        )
        if len(occurrences) > _LINES_A_PAGE:
            first = st.selectbox(
                "Passages shown",
                range(0, len(occurrences), _LINES_A_PAGE),
                format_func=lambda start: (
                    f"{start + 1:,} to {min(start + _LINES_A_PAGE, len(occurrences)):,}"
                ),
                key=f"lines:{shown.view.entry.id}:{name}:{len(occurrences)}",
                label_visibility="collapsed",
                width=170,
            )
    with lines:
        _lines(shown, occurrences, first)


def _lines(shown: ConceptView, occurrences: Occurrences, first: int) -> None:
    view, documents = shown.view, shown.view.corpus.documents

    def opened() -> None:
        if line := st.session_state["concordance"].get("opened"):
            state.open_document(documents[line["number"]].id)

    data = [
        asdict(line) | {"name": document_name(documents[line.number])}
        for line in occurrences.lines(documents, first, first + _LINES_A_PAGE)
    ]
    draw = component("concordance", "concepts/concordance.js", ["concepts/concordance.css"])
    result = draw(key="concordance", data=data, on_opened_change=opened, on_picked_change=lambda: None)
    if line := result.get("picked"):
        settings = shown.source.settings or view.own_settings(view.best_method)
        show_why(view, settings, line["found"], view.corpus.analysis([line["number"]]))


def _counts(shown: ConceptView, name: str) -> None:
    counts, concepts = shown.counts, shown.concepts

    def mentioning(phrase: str) -> Indices:
        if (concept := concepts.named(phrase)) is None:
            return np.unique(occurrences_of(counts, phrase).document)
        return counts.mentions_of(np.array([concept])).nonzero()[1]

    st.subheader("Documents that mention it", anchor=False)
    others = st.multiselect(
        "Compare with",
        list(map(concepts.label, counts.best(_LISTED).tolist())),
        key=f"compared:{shown.view.entry.id}",
        max_selections=_MOST_COMPARED,
        accept_new_options=True,
        placeholder="Choose or type other concepts",
    )
    series = {each: mentioning(each) for each in (name, *others)}
    counts_by_column(shown.view, "phrase-counts", series, np.flatnonzero(counts.chosen))
