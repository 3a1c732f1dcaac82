"""The word graph, and each topic's PageRank as a heat map."""

import streamlit as st

from keyx.app.ui.graph.graph_views import graph_downloads, linked_views, needs_words, topic_count
from keyx.app.ui.shared import state
from keyx.app.ui.shared.fit_controls import current_view
from keyx.app.ui.shared.kept_vocabulary import raw_ranking_note
from keyx.app.ui.shared.topic_naming import rename_popover
from keyx.app.ui.shared.widgets import method_label, method_menu, offer_training, page_header
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.knowledge_reach import knowledge_notice

with st.container(horizontal=True, vertical_alignment="center"):
    with st.container():
        page_header(
            "Graph", "Words pass their score along the lines. The numbered arrows spell the top phrases."
        )
    controls = st.container(horizontal=True, width="content")
view = current_view()
raw_ranking_note(view)
method = state.chosen().method or "sr"
with controls:
    with st.container(width=290):
        options = {name: method_label(name) for name in METHODS}
        method_menu("Method", "method", options, method, lambda chosen: state.choose(method=chosen))
    topics = topic_count(view)

needs_words(view)
if not view.can_rank(method):
    offer_training(method)
    st.stop()

settings = view.own_settings(method)
if notice := knowledge_notice(view.corpus.background, settings):
    st.caption(notice)
linked_views(view, settings, topics)
rename_popover(view)

st.header("Take these numbers away", anchor=False)
graph_downloads(view, settings)

with st.expander("How the heat maps are computed", key="graph_theory", on_change="rerun") as theory:
    if theory.open:
        st.markdown(
            "Topical PageRank (TPR) walks the graph once for each topic, and each walk keeps returning to "
            "its own topic's words. That gives a word one score for each topic, Rₜ. TPR weighs these by the "
            "document's share of each topic, p(t | d), adds them up, and scales all words' scores to sum to "
            "1. The heat maps show the terms of that sum, whichever method draws the graph. A phrase's row "
            "is the sum of its words' rows, times its prominence where the method has one."
        )
        st.latex(
            r"R_t(w_i) = \lambda \sum_j \frac{e(w_i, w_j)}{Out(w_j)} R_t(w_j) + (1-\lambda)\,p(t \mid w_i)"
        )
        st.latex(r"R(w) \propto \sum_t p(t \mid d)\, R_t(w)")
        st.page_link("pages/learn.py", label="See it step by step", icon=":material/school:")
