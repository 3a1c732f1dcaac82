"""Which keyphrases should this document really have?"""

import streamlit as st

from keyx.app.ui.correct.correction_desk import correction_desk, suggesting_method
from keyx.app.ui.correct.correction_results import next_uncorrected, progress, results
from keyx.app.ui.shared.fit_controls import current_view
from keyx.app.ui.shared.kept_vocabulary import corrected_under, preferred_labels
from keyx.app.ui.shared.widgets import page_header

page_header(
    "Correct", "Accept or reject each suggestion, and select words in the text to add what is missing."
)
view = current_view()
labels, log = preferred_labels(view), view.workspace.corrections.log(view.entry.id)
corrected = corrected_under(labels, view.corpus, log)
uncorrected = next_uncorrected(view, corrected)

with st.container(horizontal=True, vertical_alignment="bottom"):
    method = suggesting_method(view)
    with_gold = any(document.keyphrases for document in view.corpus.documents) and st.toggle(
        "Show imported keywords", True, key="correct:imported", persist_state="session"
    )
    st.space("stretch")
    progress(len(corrected), len(view.corpus.documents), uncorrected)

correction_desk(view, method, log, labels, with_gold, uncorrected)
results(corrected, labels)
