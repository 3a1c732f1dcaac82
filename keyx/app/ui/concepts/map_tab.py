"""The map of concepts, its files, and the paragraph on how it was made."""

from functools import partial
from typing import Any

import streamlit as st

from keyx.analyses.concepts.overview import Overview
from keyx.app.ui.concepts.concept_view import ConceptView
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.column_counts import made_up_years
from keyx.app.ui.shared.concept_source import choose_concept
from keyx.app.ui.shared.fit_controls import offer_readable_topics
from keyx.app.ui.shared.keyphrase_downloads import long_or_short_methods
from keyx.app.ui.shared.topic_naming import rename_popover
from keyx.app.ui.shared.widgets import component, download
from keyx.exports.concept_files import concept_graphml, vosviewer_json
from keyx.exports.concepts_paragraph import concepts_paragraph
from keyx.figures.concept_scene import map_scene


def concept_map(shown: ConceptView) -> None:
    overview, view = shown.overview, shown.view
    if not len(overview.network.concepts):
        st.info("These documents have no concepts to map.")
        return
    offer_readable_topics(view)
    _draw_map(shown)
    if warning := made_up_years(view):
        st.caption(warning)
    with st.container(horizontal=True):
        rename_popover(view)
        download("GraphML", lambda: concept_graphml(overview), "concept-map.graphml")
        download("For VOSviewer", lambda: vosviewer_json(overview), "concept-map.json")
    with st.expander("For your methods section", key="concept-methods", on_change="rerun") as box:
        if box.open:
            source = shown.source.settings or shown.source.outside
            paragraph = partial(concepts_paragraph, view.corpus, source, overview, shown.filters)
            long_or_short_methods(paragraph, "concepts")


def _draw_map(shown: ConceptView) -> None:
    """Draw the map, whose clicks open a concept's passages, or its or a topic's documents."""
    name, data = "concept_map", _scene(shown.key, shown.overview)

    def opened() -> None:
        if label := st.session_state[name].get("opened"):
            choose_concept(shown.view, str(label))

    def listed() -> None:
        of = st.session_state[name].get("listed") or {}
        if "topic" in of:
            state.open_documents(topic=int(of["topic"]) - 1)
        elif "concept" in of:
            state.open_documents(concept=str(of["concept"]))

    component(name, "concepts/component.js", ["concepts/map.css"])(
        key=name, data=data, on_opened_change=opened, on_listed_change=listed
    )


@cached(12)
def _scene(key: object, _overview: Overview) -> dict[str, Any]:
    return map_scene(_overview)
