"""A corpus's metadata columns, and concepts or topics counted by one."""

from collections.abc import Mapping

import numpy as np
import streamlit as st

from keyx.analyses.concepts.columns import Grouping, Timeline, grouping, metadata_columns, timeline_of
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.state import View
from keyx.app.ui.shared.widgets import chart, plain, table_downloads
from keyx.engine.pipeline import Corpus
from keyx.figures.count_figures import MOST_BARS, counts_figure
from keyx.support.arrays import Indices

_DOCUMENTS, _SHARE = "Documents", "Share of documents"


def column_names(view: View) -> list[str]:
    return _columns(view.key, view.corpus)


def column_grouping(view: View, column: str) -> Grouping:
    return _grouping(view.key, column, view.corpus)


def corpus_timeline(view: View) -> Timeline | None:
    return _timeline(view.key, view.corpus)


def made_up_years(view: View) -> str:
    """A warning for the sample and its copies; for any other corpus it is empty."""
    warning = "The sample's years are model-written, to show how this works. They say nothing of any field."
    return warning if view.entry.sample == "abstracts" else ""


def counts_by_column(
    view: View, name: str, series: Mapping[str, Indices], among: Indices, only: int | None = None
) -> None:
    """Draw counts by a metadata column.

    Each series holds positions of documents, which are some of `among`. The figure may show `only` one.
    """
    with st.container(horizontal=True, vertical_alignment="bottom"):
        columns = _columns(view.key, view.corpus)
        column = st.selectbox(
            "Count by", columns, key=f"by:{view.entry.id}", width=260, persist_state="session"
        )
        unit = st.segmented_control(
            "Show",
            (_DOCUMENTS, _SHARE),
            default=_DOCUMENTS,
            required=True,
            key="unit",
            persist_state="session",
        )
    groups = _grouping(view.key, column, view.corpus)
    counts, sizes = {label: groups.counts(numbers) for label, numbers in series.items()}, groups.counts(among)
    divisor = np.maximum(sizes, 1) if unit == _SHARE else np.ones(len(sizes))
    drawn = list(counts) if only is None else [list(counts)[only]]
    amounts = {label: counts[label] / divisor for label in drawn}
    chart(counts_figure(groups, amounts, unit, unit == _SHARE, only or 0), name)
    if not groups.ordered and len(groups.values) > MOST_BARS:
        st.caption(
            f"The top {MOST_BARS} of {len(groups.values):,} values of {plain(column)}; the table has all."
        )
    if groups.ordered and (warning := made_up_years(view)):
        st.caption(warning)
    rows = list(zip(groups.values, sizes, *counts.values(), strict=True))
    table_downloads(name, [column, "all documents", *counts], lambda: rows)


@cached(8)
def _columns(key: object, _corpus: Corpus) -> list[str]:
    return metadata_columns(_corpus.documents)


@cached(16)
def _grouping(key: object, column: str, _corpus: Corpus) -> Grouping:
    return grouping(_corpus.documents, column)


@cached(8)
def _timeline(key: object, _corpus: Corpus) -> Timeline | None:
    return timeline_of(_corpus.documents)
