"""All topics side by side: as a table for an appendix, over time, and by a column."""

from typing import Any

import numpy as np
import streamlit as st

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.discoveries import FALSE_DISCOVERY_RATE, FEWEST_MENTIONING
from keyx.analyses.concepts.timeline import Timeline
from keyx.analyses.concepts.topic_concepts import concepts_by_topic
from keyx.analyses.concepts.trends import Trends
from keyx.analyses.themes.topic_counts import TopicCounts, TopicsByValue
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.column_counts import (
    FOR_GROUPS,
    FOR_TRENDS,
    column_grouping,
    column_names,
    corpus_timeline,
    lacks_column,
    lines_over_time,
    made_up_years,
    time_column_picker,
)
from keyx.app.ui.shared.concept_source import concepts_of, copies_in, source_of
from keyx.app.ui.shared.keyphrase_downloads import methods_text
from keyx.app.ui.shared.picks import clickable_drawing, follow_click, topic_link
from keyx.app.ui.shared.topic_naming import rename_popover
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import component, plain, table_downloads
from keyx.engine.analysis import Background
from keyx.exports.concepts_paragraph import topics_paragraph
from keyx.exports.topic_table import TOPIC_HEADER, TopicRow, topic_rows
from keyx.figures.concept_scene import percent, topic_trend_charts
from keyx.figures.topic_figures import topics_by_value_drawing
from keyx.support.wording import counted

_PLOTTED_AT_FIRST, _MOST_DRAWN = 4, 50
_CARE = (
    "The tests allow for the texts' length, and keep the expected share of false findings under "
    f"{FALSE_DISCOVERY_RATE:.0%}."
)


@cached(4)
def topic_counts(view: View) -> TopicCounts:
    return TopicCounts.of(view.corpus, view.document_topics, copies_in(view))


def topic_concepts(view: View) -> list[dict[str, int]] | None:
    """Each topic's concepts. Until all documents are ranked it is None, and the progress is drawn."""
    source = source_of(view)
    if (concepts := concepts_of(view, source)) is None:
        return None
    return _concepts(view.key, hash((source, concepts.thesaurus)), concepts, view.corpus.background)


def appendix_table(view: View) -> None:
    if not _has_documents(view):
        return
    with st.container():
        concepts = topic_concepts(view) or [{} for _ in view.topics]
    counts, timeline = topic_counts(view), corpus_timeline(view)
    trends = _trends(view, timeline.column, timeline) if timeline else None
    rows = topic_rows(view.topics, counts, [list(each) for each in concepts], trends, view.corpus.documents)
    component("topic_table", "topics/table.js", ["documents/documents.css", "topics/table.css"])(
        key="topic-table",
        data=list(map(_row_data, rows)),
        on_clicked_change=lambda: follow_click(st.session_state["topic-table"].get("clicked") or {}),
    )
    st.caption(
        f"Click a topic, a concept or a title. {_counting(view)} Key documents are the most typical. "
        + made_up_years(view)
    )
    with st.container(horizontal=True):
        rename_popover(view)
        table_downloads("topics", TOPIC_HEADER, lambda: map(TopicRow.cells, rows))
    with st.expander("For your methods section", key="topic-methods", on_change="rerun") as box:
        if box.open:
            methods_text(topics_paragraph(view.corpus, counts, timeline), "topics")


def _row_data(row: TopicRow) -> dict[str, Any]:
    """What assets/web/topics/table.js draws."""
    return {
        "topic": topic_link(row.topic),
        "documents": f"{counted(row.documents, 'document')} ({percent(row.share)})",
        "trend": row.trend and f"Trend: {row.trend}",
        "concepts": row.concepts,
        "keys": list(row.key_documents.items()),
    }


def topics_over_time(view: View) -> None:
    if not _has_documents(view):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        time_column_picker(view)
        rename_popover(view)
    timeline = corpus_timeline(view)
    if not (timeline and (trends := _trends(view, timeline.column, timeline)).tested):
        lacks_column(view, FOR_TRENDS)
        return
    if warning := made_up_years(view):
        st.caption(warning)
    places = {topic.label: topic.place for topic in view.topics}

    def opened() -> None:
        if (label := st.session_state["topic-trends"].get("opened")) in places:
            state.open_documents(topic=places[label])

    charts = topic_trend_charts(view.topics, trends)
    draw = component("topic_trends", "concepts/trends.js", ["concepts/trends.css"])
    draw(key="topic-trends", data=charts, on_opened_change=opened)
    undated = int(topic_counts(view).sizes.sum() - trends.sizes.sum())
    lacking = f" Left out for lack of a date: {counted(undated, 'document')}." if undated else ""
    st.caption(f"{charts['reading']} Click a topic for its documents. {_counting(view)} {_CARE}{lacking}")

    st.header("Plot any topics", anchor=False)
    leading = [trend.item for trend in trends.found or trends.tested][:_PLOTTED_AT_FIRST]
    plotted = st.multiselect(
        "Topics to plot",
        list(places.values()),
        sorted(leading),
        lambda place: view.topics[place].label,
        key=f"plotted-topics:{view.key}:{hash(tuple(places))}",
    )
    if topics := [view.topics[place] for place in plotted]:
        lines = {topic.label: trends.tested[topic.place] for topic in topics}
        lines_over_time("topics-over-time", trends, timeline.column, lines, [each.colour for each in topics])


def topics_by_column(view: View) -> None:
    if not _has_documents(view):
        return
    if not (columns := column_names(view)):
        lacks_column(view, FOR_GROUPS)
        return
    timeline = corpus_timeline(view)
    dating = timeline.column if timeline else None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        offered = sorted(columns, key=lambda column: column == dating)
        key = f"topics-by:{view.entry.id}"
        column = st.selectbox("Column", offered, key=key, width=270, persist_state="session")
        rename_popover(view)
    table, groups = _by_value(view, column, dating), column_grouping(view, column)
    if not table.values:
        st.info(f"No document that has a topic has a value in the column “{plain(column)}”.")
        return

    def opened(cell: list[int]) -> None:
        state.open_documents(topic=cell[1], group=(column, table.values[cell[0]]))

    clickable_drawing(topics_by_value_drawing(table, view.topics[:_MOST_DRAWN]), "topics-by-column", opened)
    said = [
        f"Click a cell for its documents. {_counting(view)} Each value with {FEWEST_MENTIONING} or more "
        f"documents is tested against the documents with any other. {_CARE}"
    ]
    if len(table.values) < len(groups.values):
        said.append(f"These are the {len(table.values)} commonest of {len(groups.values):,} values.")
    if len(view.topics) > _MOST_DRAWN:
        said.append(f"The downloads have all {len(view.topics):,} topics.")
    st.caption(" ".join([*said, made_up_years(view) if groups.ordered else ""]))
    rows = [
        [table.values[row], place + 1, view.topics[place].name, count, table.sizes[row], table.q[row, place]]
        for (row, place), count in np.ndenumerate(table.counts)
    ]
    table_downloads("topics-by-column", [column, "topic", "name", "documents", "of", "q"], lambda: rows)


def _has_documents(view: View) -> bool:
    """Whether any document has a topic. If none has, the page says so."""
    if not (has_any := bool(topic_counts(view).counted.any())):
        st.info("These topics were not fitted to this corpus, so its documents are not counted by them.")
    return has_any


def _counting(view: View) -> str:
    counts = topic_counts(view)
    left_out = len(counts.counted) - int(counts.counted.sum())
    reason = (
        f" Left out as copies or for having no topic: {counted(left_out, 'document')}." if left_out else ""
    )
    return f"A document counts for its main topic.{reason}"


@cached(8)
def _trends(view: View, column: str, _timeline: Timeline) -> Trends:
    return topic_counts(view).over_time(_timeline)


@cached(8)
def _by_value(view: View, column: str, dating: str | None) -> TopicsByValue:
    return topic_counts(view).by_value(column_grouping(view, column))


@cached(8)
def _concepts(
    key: object, source: int, _concepts: ConceptList, _background: Background
) -> list[dict[str, int]]:
    return concepts_by_topic(_concepts, _background)
