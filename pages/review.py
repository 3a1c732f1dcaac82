"""Which method do people prefer, when they cannot tell whose phrases they judge?"""

import streamlit as st

from keyx.app.ui.review.new_study_form import new_study_form
from keyx.app.ui.review.reviewer_list import reviewers
from keyx.app.ui.review.settling_disputes import disputes
from keyx.app.ui.review.study_downloads import exports
from keyx.app.ui.review.study_picker import (
    chosen_study,
    opening_tab,
    study_actions,
    study_design,
    study_summary,
    welcome,
)
from keyx.app.ui.review.study_results import results
from keyx.app.ui.shared.open_studies import NEW, studies
from keyx.app.ui.shared.widgets import page_header

with st.container(horizontal=True, vertical_alignment="center"):
    with st.container(gap=None):
        page_header("Review", "Let people judge the methods’ phrases, without knowing whose they are.")
    study_id = chosen_study()

if study_id is None:
    welcome()
elif study_id == NEW:
    new_study_form()
else:
    fieldwork = studies().fieldwork(study_id)
    with st.container(horizontal=True, vertical_alignment="center"):
        study_summary(fieldwork)
        study_actions(fieldwork)
    panels = {
        "Reviewers": reviewers,
        "Results": results,
        "Disputes": disputes,
        "Export": exports,
        "Design": study_design,
    }
    # Not "tab": leaving the page would clear that from a link to one of Evaluate's tabs.
    tabs = st.tabs(
        list(panels), default=opening_tab(fieldwork), key="part", on_change="rerun", bind="query-params"
    )
    for tab, panel in zip(tabs, panels.values(), strict=True):
        if tab.open:
            with tab:
                panel(fieldwork)
