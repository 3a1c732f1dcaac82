"""What all tabs of the Concepts page show: the concepts of the documents that pass the filters."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from keyx.analyses.concepts.columns import Grouping
from keyx.analyses.concepts.concept_list import ConceptCounts, ConceptList
from keyx.analyses.concepts.concept_network import USUALLY_MAPPED
from keyx.analyses.concepts.overview import Overview
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.column_counts import column_grouping, column_names, corpus_timeline
from keyx.app.ui.shared.concept_source import ConceptSource, concepts_of, copies_in, source_of, source_picker
from keyx.app.ui.shared.kept_vocabulary import preferred_labels, thesaurus_of
from keyx.app.ui.shared.state import View
from keyx.app.ui.shared.widgets import plain
from keyx.readers.copies import counted_once
from keyx.support.arrays import Mask
from keyx.support.wording import counted, first_few, listed

COUNTS_HINT = "For any concept's own counts, choose it in the List, and look below its passages."
_SIZES = (25, 50, USUALLY_MAPPED, 100, 150, 200)
_MOST_VALUES = 1000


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
        chosen, filters = _filters(view)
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
    dating = timeline.column if (timeline := corpus_timeline(view)) else None
    key = (view.key, hash(source), hash(concepts.thesaurus), hash(chosen.tobytes()), size, dating)
    return ConceptView(view, source, _overview(key, view, concepts, chosen, size), filters, key)


def _filters(view: View) -> tuple[Mask, list[str]]:
    chosen, said = np.ones(len(view.corpus.documents), bool), list[str]()
    if not (columns := column_names(view)):
        return chosen, said
    with st.popover("Filter", icon=":material/filter_list:"), st.container(width=380):
        key = f"filtered:{view.entry.id}"
        for column in st.multiselect("Columns", columns, columns[:1], key=key, persist_state="session"):
            groups = column_grouping(view, column)
            values, words = value_picker(plain(column), groups, f"filter:{view.entry.id}:{column}")
            if 0 < len(values) < len(groups.values):
                chosen &= groups.having(set(values))
                said.append(f"{column} {words if is_range(groups) else listed(values, 'or')}")
    return chosen, said


def value_picker(
    label: str, groups: Grouping, key: str, opening: slice | None = None
) -> tuple[list[str], str]:
    """Draw the choice of a range of ordered values, or of any of the others. Returns them, also in words."""
    if is_range(groups):
        start = groups.values[opening or slice(None)]
        first, last = st.select_slider(
            label, groups.values, (start[0], start[-1]), _plain_value, key=key, persist_state="session"
        )
        values = groups.values[groups.values.index(first) : groups.values.index(last) + 1]
        return values, first if first == last else f"{first} to {last}"
    sizes = dict(zip(groups.values, groups.members.sum(axis=1).astype(int).tolist(), strict=True))
    offered = sorted(sizes, key=lambda value: -sizes[value])[:_MOST_VALUES]
    values = st.multiselect(
        label,
        offered,
        offered[opening or slice(0)],
        lambda value: f"{value} ({sizes[value]:,})",
        key=key,
        persist_state="session",
        filter_mode="contains",
        help=f"These are the {_MOST_VALUES:,} commonest values." if len(offered) < len(sizes) else None,
    )
    return values, first_few(values) if values else ""


def is_range(groups: Grouping) -> bool:
    """Whether the column's values are chosen on a slider."""
    return groups.ordered and 2 < len(groups.values) <= _MOST_VALUES


def _plain_value(value: str) -> str:
    return value if value.replace(".", "").replace("-", "").isalnum() else plain(value)


@cached(12)
def _overview(key: object, _view: View, _concepts: ConceptList, _chosen: Mask, _size: int) -> Overview:
    return Overview(_concepts.among(_chosen), corpus_timeline(_view), _size)
