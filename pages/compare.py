"""The methods side by side, and what is unique to each."""

import streamlit as st

from keyx.app.ui.compare.column_picker import column_picker
from keyx.app.ui.compare.comparison_views import TAB_KEY, TABS, corpus_download, over_corpus, this_document
from keyx.app.ui.shared.fit_controls import current_view
from keyx.app.ui.shared.kept_vocabulary import raw_ranking_note
from keyx.app.ui.shared.widgets import page_header

with st.container(horizontal=True, vertical_alignment="center"):
    with st.container(gap=None):
        page_header(
            "Compare", "One text, ranked several ways: where they differ most, and why. Click any phrase."
        )
    action = st.container(width="content")
view = current_view()
raw_ranking_note(view)

columns, unique_only = column_picker(view)
if not columns:
    st.stop()
with action:
    corpus_download(view, columns, unique_only)

document, corpus = st.tabs(TABS, key=TAB_KEY, on_change="rerun", bind="query-params")
if document.open:
    with document:
        this_document(view, columns, unique_only)
if corpus.open:
    with corpus:
        over_corpus(view, columns)
