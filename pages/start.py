"""What is this?"""

import streamlit as st

from keyx.app.ui.salience.alpha_views import live_alpha
from keyx.app.ui.shared.fit_controls import current_view
from keyx.app.ui.shared.kept_vocabulary import labels_for_lists, vocabulary_note
from keyx.app.ui.shared.pasted_text import pasted_text
from keyx.app.ui.shared.widgets import page_header
from keyx.app.ui.start.start_panels import learned_list, own_text_actions, own_text_box
from keyx.storage.workspace import SAMPLE

page_header(
    "See how keyphrases are found",
    "keyx picks the phrases that sum up a text, and shows why. Drag the slider, or click a phrase.",
)
view = current_view()
own = pasted_text(view)
if labels := labels_for_lists(view, own):
    st.caption(f":material/info: {vocabulary_note(labels)}")
with_learned = view.best_method == "learned"
salience, *beside = st.columns([3, 1] if with_learned else 1, gap="medium")
with salience:
    live_alpha(view, view.settings, charts=False, analysis=own, labels=labels)
if own:
    own_text_actions(view, own)
elif view.entry.id == SAMPLE:
    st.caption(
        f"One of {view.entry.size} sample abstracts, written for keyx by a language model. "
        "They are not real papers."
    )
own_text_box(view, own)

st.header("Where next", anchor=False)
corpus, compare, learn = st.columns(3, border=True)
corpus.page_link("pages/corpus.py", label="**Bring your own corpus**", icon=":material/upload_file:")
corpus.caption("A spreadsheet, a Scopus export or a folder of PDFs, just as it is.")
compare.page_link("pages/compare.py", label="**Compare four methods**", icon=":material/view_column:")
compare.caption("TPR, STPR, Salience Rank and SEAFARER, side by side on one text.")
learn.page_link("pages/learn.py", label="**Learn how it works**", icon=":material/school:")
learn.caption("From tags to phrase scores, one step at a time.")

# Last, so that nothing above waits for the model.
if with_learned:
    with beside[0]:
        learned_list(view, own, labels)
