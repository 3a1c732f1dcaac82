"""The word graph, the text and the heat maps: one component, so that a selection shows in all at once."""

from typing import Any

import streamlit as st

from keyx.analyses.explanations import topic_ranks
from keyx.app.ui.graph.graph_scene import scene
from keyx.app.ui.shared import state
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.why_dialog import show_why
from keyx.app.ui.shared.widgets import component, download, table_downloads
from keyx.engine.settings import Settings
from keyx.exports.graphml import MOST_WORDS, graphml

# How many topics get a walk of their own. The first count fits beside the graph.
_TOPIC_COUNTS = (8, 20, 50)


def needs_words(view: View) -> None:
    """End the page if the document has no graph, and say so if it has no topics."""
    if not len(view.analysis.words):
        st.info("This document has no nouns or adjectives, so it has no word graph. Choose another document.")
        st.stop()
    if not view.corpus.background.has_topics:
        st.caption("This corpus is too small to have topics. All words share the “unused” ones alike.")


def topic_count(view: View) -> int:
    """How many topics get a walk; a control appears if the model has more than fit."""
    topics = view.corpus.background.topics.size
    if topics <= _TOPIC_COUNTS[0]:
        return topics
    return st.selectbox(
        "Topics' own walks",
        sorted({min(count, topics) for count in _TOPIC_COUNTS}),
        format_func=lambda count: f"All {topics}" if count == topics else f"Largest {count} of {topics}",
        width=170,
    )


def linked_views(view: View, settings: Settings, topics: int) -> None:
    def sent(event: str) -> Any:
        return st.session_state["graph"].get(event)

    def change_window() -> None:
        window = sent("window")
        state.adopt(window=int(window["size"]), window_over_candidates=bool(window["overCandidates"]))

    styles = ["figure/buttons.css", "graph/controls.css", "graph/linked.css"]
    result = component("graph", "graph/component.js", styles)(
        key="graph",
        data=scene(view, settings, topics),
        on_alpha_change=lambda: state.choose(alpha=sent("alpha")),
        on_window_change=change_window,
        on_picked_change=lambda: None,
    )
    if picked := result.get("picked"):
        show_why(view, settings, picked)


def graph_downloads(view: View, settings: Settings) -> None:
    ranking, names = view.ranking(settings), view.topic_names
    columns = topic_ranks.topic_columns(view.analysis, names)
    graph, words, phrases = st.columns(3)
    with graph:
        whole = len(view.analysis.words) <= MOST_WORDS
        st.caption(
            "The graph, with every edge" if whole else f"The graph of the {MOST_WORDS:,} strongest words"
        )
        download("GraphML", lambda: graphml(ranking, names), "word-graph.graphml")
    with words:
        st.caption("All words by all topics")
        table_downloads("words-by-topics", ["word", *columns], lambda: topic_ranks.word_rows(ranking))
    with phrases:
        st.caption("All phrases by all topics")
        table_downloads("phrases-by-topics", ["phrase", *columns], lambda: topic_ranks.phrase_rows(ranking))
