"""A corpus's metadata columns, and concepts or topics counted by one."""

from collections.abc import Mapping, Sequence

import numpy as np
import streamlit as st

from keyx.analyses.concepts.columns import Grouping, grouping, metadata_columns
from keyx.analyses.concepts.timeline import Timeline, time_columns, timeline_of
from keyx.analyses.concepts.trends import Trend, Trends
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import chart, mirrored_box, plain, table_downloads
from keyx.figures.concept_scene import fewest_for_a_share
from keyx.figures.count_figures import MOST_BARS, Axis, counts_figure, time_figure
from keyx.support.arrays import Indices
from keyx.support.wording import counted

_DOCUMENTS, _SHARE = "Documents", "Share of documents"
_TIME_COLUMN = "time_column"  # the preference
FOR_TRENDS = "Trends need a column with two or more years or dates."
FOR_GROUPS = "Groups come from a column, such as the year or the journal."


def column_names(view: View) -> list[str]:
    """The columns to count by. The one that dates the documents comes first."""
    timeline = corpus_timeline(view)
    dating = timeline.column if timeline else None
    return sorted(_columns(view), key=lambda column: column != dating)


def lacks_column(view: View, need: str) -> None:
    """Say what kind of column is needed, and who can supply it."""
    is_withheld = view.entry.revision != view.entry.text_revision
    remedy = (
        "Your link shares none for this corpus; whoever invited you chooses its columns."
        if is_withheld
        else "Add a table that has one beside the texts."
    )
    st.info(f"{need} {remedy}")


def column_grouping(view: View, column: str) -> Grouping:
    return _grouping(view, column, column == _chosen_time_column(view))


def corpus_timeline(view: View) -> Timeline | None:
    """When the documents were written, by the column that is kept with the corpus or else the likeliest."""
    return _timeline(view, _chosen_time_column(view))


def time_column_picker(view: View) -> None:
    """Draw the choice of the column that dates the documents, and any doubt about its dates."""
    if not (columns := _time_columns(view)):
        return
    timeline = corpus_timeline(view)
    options = (
        {column: column for column in columns} if timeline else {"": "No column"} | {c: c for c in columns}
    )
    mirrored_box(
        "Dates from",
        f"time-column:{view.entry.id}",
        options,
        timeline.column if timeline else "",
        lambda column: view.workspace.corpora.set_preference(view.entry.id, _TIME_COLUMN, column),
        width=270,
        help="The column that says when each text was written. It is kept with the corpus, for every page.",
    )
    if timeline and timeline.doubt:
        st.warning(plain(timeline.doubt))


def _chosen_time_column(view: View) -> str | None:
    """The stored column of dates, unless the corpus lacks it by now or a guest does not see it."""
    chosen = view.workspace.corpora.preferences(view.entry.id).get(_TIME_COLUMN)
    return chosen if chosen and chosen in _time_columns(view) else None


def made_up_years(view: View) -> str:
    """A warning for the sample and its copies; for any other corpus it is empty."""
    warning = "The sample's years are model-written, to show how this works. They say nothing of any field."
    return warning if view.entry.sample == "abstracts" else ""


def counts_by_column(view: View, name: str, series: Mapping[str, Indices], among: Indices) -> None:
    """Draw counts by a metadata column. Each series holds positions of documents, some of `among`."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        columns = column_names(view)
        column = st.selectbox(
            "Count by", columns, key=f"by:{view.entry.id}", width=260, persist_state="session"
        )
        unit = _unit_picker("unit", _DOCUMENTS)
    groups = column_grouping(view, column)
    counts, sizes = {label: groups.counts(numbers) for label, numbers in series.items()}, groups.counts(among)
    divisor = np.maximum(sizes, 1) if unit == _SHARE else np.ones(len(sizes))
    amounts = {label: each / divisor for label, each in counts.items()}
    chart(counts_figure(Axis(column, groups.values, groups.ordered), amounts, unit, unit == _SHARE), name)
    if not groups.ordered and len(groups.values) > MOST_BARS:
        st.caption(
            f"The top {MOST_BARS} of {len(groups.values):,} values of {plain(column)}; the table has all."
        )
    if unit == _SHARE:
        st.caption("These are plain shares, which make no allowance for the texts' length.")
    if groups.ordered and (warning := made_up_years(view)):
        st.caption(warning)
    rows = list(zip(groups.values, sizes, *counts.values(), strict=True))
    table_downloads(name, [column, "all documents", *counts], lambda: rows)


def _unit_picker(key: str, default: str) -> str:
    units = _DOCUMENTS, _SHARE
    return st.segmented_control(
        "Show", units, default=default, required=True, key=key, persist_state="session"
    )


def lines_over_time(
    name: str,
    trends: Trends,
    column: str,
    lines: Mapping[str, Trend],
    colours: Sequence[str] = (),
    *,
    adjusted: bool = False,
) -> None:
    """Draw concepts or topics over time, as a figure to save. `adjusted` says that their shares are."""
    shares = (unit := _unit_picker("time-unit", _SHARE)) == _SHARE
    title = f"{unit}, adjusted for length" if shares and adjusted else unit
    chart(time_figure(trends, column, lines, title, shares, colours), name)
    said = "The legend's tests are of the shares of documents."
    if shares and (few := int((trends.sizes < fewest_for_a_share(trends)).sum())):
        said += f" Not drawn for having few documents: {counted(few, 'period')}."
    st.caption(said)
    rows = list(
        zip(trends.periods, trends.sizes, *(trend.mentioning for trend in lines.values()), strict=True)
    )
    table_downloads(name, [column, "all documents", *lines], lambda: rows)


@cached(8)
def _columns(view: View) -> list[str]:
    return metadata_columns(view.corpus.documents)


@cached(8)
def _time_columns(view: View) -> list[str]:
    return time_columns(view.corpus.documents)


@cached(16)
def _grouping(view: View, column: str, as_time: bool) -> Grouping:
    return grouping(view.corpus.documents, column, as_time=as_time)


@cached(8)
def _timeline(view: View, column: str | None) -> Timeline | None:
    return timeline_of(view.corpus.documents, column)
