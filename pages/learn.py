"""The algorithm one step at a time, on the current document."""

import streamlit as st

from keyx.app.ui.graph.graph_views import needs_words
from keyx.app.ui.learn.lesson_steps import lesson_steps
from keyx.app.ui.shared.fit_controls import current_view
from keyx.app.ui.shared.kept_vocabulary import raw_ranking_note
from keyx.app.ui.shared.topic_naming import rename_popover
from keyx.app.ui.shared.widgets import page_header

page_header(
    "Learn", "Follow one word of this document from the text to the ranking. Click any word to follow it."
)
view = current_view()
raw_ranking_note(view)
needs_words(view)
lesson_steps(view)
rename_popover(view)

st.caption(
    "Equations marked SR are those of Teneva and Cheng (2017), *Salience Rank*; those marked SEAFARER are of "
    "Zhang, Feng and Wang (2013). Numbers are rounded for reading, so a sum may be off in its last digit."
)
