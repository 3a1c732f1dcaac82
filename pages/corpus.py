"""What was read from my files, and what was left out?"""

import streamlit as st

from keyx.app.ui.corpus.corpus_overview import overview
from keyx.app.ui.corpus.draft_panel import draft_panel
from keyx.app.ui.corpus.library import library
from keyx.app.ui.corpus.stop_words import stop_words
from keyx.app.ui.corpus.uploads import current_draft, tabs_key, ways_in
from keyx.app.ui.shared.state import current_entry
from keyx.app.ui.shared.widgets import page_header
from keyx.support.paths import ASSETS

st.html(ASSETS / "web" / "corpus" / "page.css")
page_header("Corpus", "Drop in your files as they are, and see what was read and what was left out.")
entry = current_entry()
with st.container():
    ways_in()

if draft := current_draft():
    draft_panel(draft)
else:
    tabs = st.tabs(["Overview", "Stop words", "Library"], key=tabs_key(), on_change="rerun")
    with tabs[0]:
        if tabs[0].open:
            overview(entry)
    with tabs[1]:
        if tabs[1].open:
            stop_words(entry)
    with tabs[2]:
        if tabs[2].open:
            library()
