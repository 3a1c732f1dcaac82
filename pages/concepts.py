"""What is this corpus about, what is rising, and how do its parts differ?"""

import streamlit as st

from keyx.app.ui.concepts.clean_up_tab import clean_up
from keyx.app.ui.concepts.concept_edits import latest_edit
from keyx.app.ui.concepts.concept_view import concept_view
from keyx.app.ui.concepts.groups_tab import two_groups
from keyx.app.ui.concepts.list_tab import concept_listing
from keyx.app.ui.concepts.map_tab import concept_map
from keyx.app.ui.concepts.trends_tab import rising_and_falling
from keyx.app.ui.concepts.vocabulary_tab import vocabulary_editor
from keyx.app.ui.shared.concept_source import TAB_KEY, TABS
from keyx.app.ui.shared.fit_controls import current_view
from keyx.app.ui.shared.widgets import page_header

page_header("Concepts", "What the whole corpus is about, what is rising, and how its parts differ.")
view = current_view()
if (shown := concept_view(view)) is None:
    st.stop()

latest_edit(view)
if st.query_params.get(TAB_KEY) == TABS[0]:  # Streamlit passes over a link to the first tab.
    st.session_state[TAB_KEY] = TABS[0]
for tab, draw in zip(
    st.tabs(TABS, key=TAB_KEY, on_change="rerun", bind="query-params"),
    (concept_map, concept_listing, rising_and_falling, two_groups, clean_up, vocabulary_editor),
    strict=True,
):
    if tab.open:
        with tab:
            draw(shown)
