"""Choosing documents by their columns or their words. The filters hold on both Concepts and Documents."""

import numpy as np
import streamlit as st

from keyx.analyses.concepts.columns import Grouping
from keyx.analyses.documents.records import Records
from keyx.analyses.documents.word_search import WordSearch
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.column_counts import column_grouping, column_names
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import plain
from keyx.support.arrays import Mask, Vector
from keyx.support.wording import first_few, listed

_MOST_VALUES = 1000


def column_filters(view: View) -> tuple[Mask, list[str]]:
    """Draw the filters, and return the documents that pass them, and each filter in words."""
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


@cached(2)
def records_of(view: View) -> Records:
    return Records(view.corpus.documents)


@cached(16)
def relevance_to(view: View, query: str) -> Vector:
    """Each document's relevance to the words, or 0 if it lacks one."""
    return word_search(view).scores(query)


@cached(2, "Preparing the search…")
def word_search(view: View) -> WordSearch:
    return WordSearch(view.corpus.documents, view.corpus.tokens, records_of(view).bylines)
