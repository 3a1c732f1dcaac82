"""What does α do to this document's phrases, and why is this phrase here?"""

import streamlit as st

from keyx.app.ui.salience.alpha_views import (
    live_alpha,
    shown_settings,
    unique_to_each_end,
    where_alpha_matters,
)
from keyx.app.ui.shared.fit_controls import current_view
from keyx.app.ui.shared.kept_vocabulary import raw_ranking_note
from keyx.app.ui.shared.why_dialog import why_not_box
from keyx.app.ui.shared.widgets import chart, page_header, table_downloads
from keyx.figures.alpha_figures import ranks_across_alpha, word_specificities

with st.container(horizontal=True, vertical_alignment="center"):
    page_header("Salience", "Drag α and watch the phrases trade places. Click one to see why it ranks there.")
    action = st.container(horizontal=True, width="content")
view = current_view()
raw_ranking_note(view)
with action:
    settings = shown_settings(view)
    where_alpha_matters(view, settings)

sweep = live_alpha(view, settings, charts=True)
if settings.method == "learned":
    st.caption(
        "At α = 0.4 the bars are Learned's chances. Elsewhere each is weighed by how many documents mention "
        "the phrase."
        if view.corpus.background.peers
        else "An earlier keyx fitted this corpus. Fit it again on Topics, and α will move Learned's phrases."
    )
elif view.settings.literal_alpha:
    st.info("α is taken literally (see Method settings), so the topic term wins at almost any value above 0.")

st.header("What each end keeps to itself", anchor=False)
unique_to_each_end(view, settings, sweep)
why_not_box(view, settings)

with st.expander("How Salience Rank works", key="salience_theory", on_change="rerun") as theory:
    if theory.open:
        st.markdown(
            "Each word gets a **salience**: a mix of how common it is in the corpus (CS) and how much it "
            "belongs to few topics (TS). A random walk over neighbouring words spreads that salience, and a "
            "phrase scores the sum of its words. The lists above mirror Table 4 of Teneva and Cheng (2017)."
        )
        st.latex(r"S(w) = (1-\alpha)\,CS(w) + \alpha\,TS(w)")
        st.latex(r"R(w_i) = \lambda \sum_j \frac{e(w_j, w_i)}{Out(w_j)} R(w_j) + (1-\lambda)\,S(w_i)")
        st.page_link("pages/learn.py", label="See it step by step", icon=":material/school:")

with st.expander("Figures and tables for a paper", key="salience_figures", on_change="rerun") as figures:
    if figures.open and sweep.phrases:
        st.markdown("**Each phrase's rank at every α**")
        chart(ranks_across_alpha(sweep), "ranks-across-alpha")
        table_downloads("ranks-across-alpha", ["alpha", "rank", "phrase"], sweep.rows)
    if figures.open and sweep.phrases and sweep.words:
        st.markdown("**The words, by corpus and topic specificity**")
        chart(word_specificities(sweep), "word-specificities")
