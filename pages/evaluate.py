"""Which method, and which settings, suit these texts?"""

import streamlit as st

from keyx.app.ui.evaluate.documents_tab import documents_tab
from keyx.app.ui.evaluate.scores_tab import scores_tab
from keyx.app.ui.evaluate.scoring_choices import choose_gold
from keyx.app.ui.evaluate.settings_tab import settings_tab
from keyx.app.ui.shared.fit_controls import current_view
from keyx.app.ui.shared.widgets import page_header

with st.container(horizontal=True, vertical_alignment="center"):
    with st.container(gap=None):
        page_header(
            "Evaluate", "Score the methods against gold keyphrases, find the best settings, and train."
        )
    action = st.container(width="content")
view = current_view()
if st.query_params.get("tab") == "Scores":  # Streamlit passes over a link to the first tab.
    st.session_state["tab"] = "Scores"
scores, settings, documents, train, teach = st.tabs(
    ["Scores", "Settings", "Documents", "Train", "Teach"], key="tab", on_change="rerun", bind="query-params"
)

for tab, draw in ((scores, scores_tab), (settings, settings_tab), (documents, documents_tab)):
    if tab.open:
        with action:
            scored = choose_gold(view)
        with tab:
            draw(scored)

if train.open:
    from keyx.app.ui.evaluate.train_tab import training_panel

    with train:
        training_panel(view)

if teach.open:
    from keyx.app.ui.evaluate.teach_tab import teaching_panel

    with teach:
        teaching_panel(view)
