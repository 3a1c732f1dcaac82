"""What all tabs of the Concepts page show: the concepts of the documents that pass the filters."""

from dataclasses import dataclass

import streamlit as st

from keyx.analyses.concepts.concept_list import ConceptCounts, ConceptList
from keyx.analyses.concepts.concept_network import USUALLY_MAPPED
from keyx.analyses.concepts.overview import Overview
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.column_counts import corpus_timeline
from keyx.app.ui.shared.concept_source import ConceptSource, concepts_of, copies_in, source_of, source_picker
from keyx.app.ui.shared.document_filters import column_filters
from keyx.app.ui.shared.kept_vocabulary import preferred_labels, thesaurus_of
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import plain
from keyx.readers.copies import counted_once
from keyx.support.arrays import Mask
from keyx.support.wording import counted

COUNTS_HINT = "For any concept's own counts, choose it in the List, and look below its passages."
_SIZES = (25, 50, USUALLY_MAPPED, 100, 150, 200)


@dataclass(frozen=True, eq=False)
class ConceptView:
    view: View
    source: ConceptSource
    overview: Overview
    filters: list[str]  # each in words, such as "year 2015 to 2019"
    key: tuple[object, ...]  # for caches; it changes when the overview does

    @property
    def counts(self) -> ConceptCounts:
        return self.overview.counts

    @property
    def concepts(self) -> ConceptList:
        return self.counts.concepts


def concept_view(view: View) -> ConceptView | None:
    """Draw the choices that hold for the whole page. None if there are no concepts to show yet."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source_picker(view)
        size = st.selectbox(
            "On the map",
            _SIZES,
            _SIZES.index(USUALLY_MAPPED),
            key="mapped",
            width=100,
            persist_state="session",
        )
        chosen, filters = column_filters(view)
        copies = copies_in(view)
        chosen[list(copies)] = False
        total = counted(len(chosen) - len(copies), "document")
        restricted = thesaurus_of(view).controlled and preferred_labels(view).restricts
        note = " Only the terms of your vocabulary count." if restricted else ""
        extent = f"{chosen.sum():,} of {total}: {plain('; '.join(filters))}." if filters else f"All {total}."
        st.caption(extent + note + (f" {counted_once(len(copies))}" if copies else ""))
    source = source_of(view)
    with st.container():
        concepts = concepts_of(view, source)
    if concepts is None:
        return None
    if not chosen.any():
        st.info("No document passes all the filters. Widen one of them.")
        return None
    names = tuple(view.topic_names)
    dating = timeline.column if (timeline := corpus_timeline(view)) else None
    key = (view.key, hash(source), hash(concepts.thesaurus), hash(chosen.tobytes()), size, dating, names)
    return ConceptView(view, source, _overview(key, view, concepts, chosen, size), filters, key)


@cached(12)
def _overview(key: object, _view: View, _concepts: ConceptList, _chosen: Mask, _size: int) -> Overview:
    return Overview(
        _concepts.among(_chosen), corpus_timeline(_view), _size, _view.corpus.background, _view.topic_names
    )
