"""The concepts that rise and fall."""

from collections.abc import Iterator

import streamlit as st

from keyx.analyses.concepts.discoveries import FALSE_DISCOVERY_RATE, FEWEST_MENTIONING
from keyx.app.ui.concepts.concept_view import COUNTS_HINT, ConceptView
from keyx.app.ui.concepts.map_tab import opening_component
from keyx.app.ui.shared.column_counts import made_up_years
from keyx.app.ui.shared.widgets import plain, table_downloads
from keyx.figures.concept_scene import trend_charts
from keyx.support.wording import counted


def rising_and_falling(shown: ConceptView) -> None:
    timeline, trends = shown.overview.timeline, shown.overview.trends
    if timeline is None or trends is None:
        st.info("Trends need a column with two or more years. Add a table that has one beside its texts.")
        return
    if warning := made_up_years(shown.view):
        st.caption(warning)
    if len(trends.periods) < 2:
        st.info("These documents are not from two or more years. Widen the filter.")
        return
    if trends.found:
        opening_component(shown, "trends.js", "trends.css", trend_charts(shown.overview, trends))
    else:
        st.info(f"No concept rises or falls by more than chance would explain. {COUNTS_HINT}")
    undated = shown.counts.documents - int(trends.sizes.sum())
    reading = (
        "A bar is the share of one period's documents that mention the concept, and is faint if they are "
        "few. The largest change between the two lines comes first. "
    )
    care = (
        f"keyx tested the {counted(trends.tested, 'leading concept')} that {FEWEST_MENTIONING} or more "
        f"documents mention, by the column “{plain(timeline.column)}”, and keeps the expected share of "
        f"false findings under {FALSE_DISCOVERY_RATE:.0%}."
    )
    left_out = f" Left out for lack of a date: {counted(undated, 'document')}."
    st.caption(reading * bool(trends.found) + care + left_out * bool(undated))

    def rows() -> Iterator[list[object]]:
        for each in trends.found:
            levels = [cell for part in (each.earlier, each.later) for cell in (trends.span(part), part.share)]
            yield [
                shown.concepts.label(each.concept),
                each.kind,
                *levels,
                each.q,
                *each.mentioning / trends.sizes,
            ]

    if trends.found:
        header = [
            "concept",
            "trend",
            "earlier",
            "earlier share",
            "later",
            "later share",
            "q",
            *trends.periods,
        ]
        table_downloads("trends", header, rows)
