"""The concepts that rise and fall."""

import streamlit as st

from keyx.analyses.concepts.discoveries import FALSE_DISCOVERY_RATE, FEWEST_MENTIONING, MOST_TESTED
from keyx.analyses.concepts.timeline import Timeline
from keyx.analyses.concepts.trends import Trend, Trends, named_trends
from keyx.app.ui.concepts.concept_view import ConceptView
from keyx.app.ui.shared import state
from keyx.app.ui.shared.column_counts import (
    FOR_TRENDS,
    lacks_column,
    lines_over_time,
    made_up_years,
    time_column_picker,
)
from keyx.app.ui.shared.widgets import component, plain, table_downloads
from keyx.figures.concept_scene import trend_charts
from keyx.support.wording import counted, listed

_PLOTTED_AT_FIRST, _MOST_PLOTTED = 3, 10


def rising_and_falling(shown: ConceptView) -> None:
    time_column_picker(shown.view)
    timeline, trends = shown.overview.timeline, shown.overview.trends
    if timeline is None or trends is None:
        lacks_column(shown.view, FOR_TRENDS)
        return
    if warning := made_up_years(shown.view):
        st.caption(warning)
    if len(trends.periods) < 2:
        remedy = " Widen the filter." if shown.filters else ""
        st.info(f"These documents are not from two or more periods.{remedy}")
        return
    charts = trend_charts(shown.overview, trends)
    if trends.found:
        draw = component("concept_trends", "concepts/trends.js", ["concepts/trends.css"])
        draw(key="concept_trends", data=charts, on_opened_change=_open_documents)
    else:
        st.info("No concept rises or falls by more than chance and the texts' length explain.")
    said = [charts["reading"], "Click one for its documents."] if trends.found else []
    said.append(
        f"keyx tested the {counted(len(trends.tested), 'leading concept')} that {FEWEST_MENTIONING} or more "
        f"documents mention, by the column “{plain(timeline.column)}”, and keeps the expected share of "
        f"false findings under {FALSE_DISCOVERY_RATE:.0%}."
    )
    if undated := shown.counts.documents - int(trends.sizes.sum()):
        said.append(f"Left out for lack of a date: {counted(undated, 'document')}.")
    st.caption(" ".join(said))
    if trends.found:
        _downloads(shown, trends)
    _any_concepts(shown, timeline, trends)


def _any_concepts(shown: ConceptView, timeline: Timeline, trends: Trends) -> None:
    st.header("Plot any concepts", anchor=False)
    leading = [trend.item for trend in trends.found[:_PLOTTED_AT_FIRST]]
    best = shown.counts.best(MOST_TESTED).tolist()
    names = st.multiselect(
        "Concepts to plot",
        list(map(shown.concepts.label, dict.fromkeys([*best, *leading]))),
        list(map(shown.concepts.label, leading or best[:_PLOTTED_AT_FIRST])),
        key=f"plotted:{shown.view.entry.id}",
        max_selections=_MOST_PLOTTED,
        accept_new_options=True,
        placeholder="Choose concepts, or type any phrase",
        persist_state="session",
    )
    lines = named_trends(shown.counts, timeline, trends, names)
    if missing := [f"“{name}”" for name in names if name not in lines]:
        st.caption(plain(f"None of these documents mentions {listed(missing, 'or')}."))
    if lines:
        lines_over_time("concepts-over-time", trends, timeline.column, lines, adjusted=True)


def _open_documents() -> None:
    if label := st.session_state["concept_trends"].get("opened"):
        state.open_documents(concept=str(label))


def _downloads(shown: ConceptView, trends: Trends) -> None:
    def row(trend: Trend) -> list[object]:
        levels = [cell for part in (trend.earlier, trend.later) for cell in (trends.span(part), part.share)]
        label = shown.concepts.label(trend.item)
        return [label, trend.kind, *levels, trend.q, *trend.shares, *trend.mentioning]

    header = ["concept", "trend", "earlier", "earlier share, adjusted", "later", "later share, adjusted", "q"]
    header += [f"share in {period}, adjusted" for period in trends.periods]
    header += [
        f"documents in {period}, of {size}" for period, size in zip(trends.periods, trends.sizes, strict=True)
    ]
    table_downloads("trends", header, lambda: map(row, trends.found))
