"""What are the topics, and which phrases and documents belong to each?"""

import streamlit as st

from keyx.app.ui.shared.fit_controls import (
    fit_form,
    fit_panel,
    fit_progress,
    offer_readable_topics,
    offer_refit,
)
from keyx.app.ui.shared.state import current_entry, view_of
from keyx.app.ui.shared.widgets import page_header
from keyx.app.ui.topics.topic_browser import fit_summary, topic_browser
from keyx.app.ui.topics.topic_sweep_tab import choosing_topics
from keyx.app.ui.topics.topic_tables import appendix_table, topics_by_column, topics_over_time

page_header(
    "Topics",
    "The corpus's themes by LDA (latent Dirichlet allocation), with their words, concepts and documents.",
)
entry = current_entry()
if (view := view_of(entry)) is None:
    st.info("This corpus has no topics yet. They appear here as soon as LDA is fitted.")
    fit_panel(entry)
    st.stop()
if not view.corpus.background.has_topics:
    st.info(f"This corpus has no topics: LDA needs more {view.corpus.language.name} texts to find them in.")
    fit_panel(entry)
    st.stop()

with st.container():
    if not fit_progress(entry):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(fit_summary(view), width="content")
            if st.button("Fit LDA again", icon=":material/refresh:"):
                st.session_state["refitting"] = not st.session_state.get("refitting")
        if st.session_state.get("refitting"):
            with st.container(border=True):
                fit_form(entry)
        offer_readable_topics(view)
        offer_refit(entry, view.corpus.background)
    else:
        st.session_state["refitting"] = False

tabs = {
    "Topics": topic_browser,
    "Table": appendix_table,
    "Over time": topics_over_time,
    "By column": topics_by_column,
    "How many topics?": choosing_topics,
}
drawn = st.tabs(list(tabs), key="topics-tab", on_change="rerun", bind="query-params")
for tab, draw in zip(drawn, tabs.values(), strict=True):
    if tab.open:
        with tab:
            draw(view)
