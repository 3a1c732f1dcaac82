"""The learned ranker's phrases, which the Start page shows beside Salience Rank's."""

import streamlit as st

from keyx.app.ui.shared.picks import Pick, pick_list
from keyx.app.ui.shared.state import View
from keyx.app.ui.shared.why_dialog import show_why
from keyx.engine import pipeline
from keyx.engine.analysis import Analysis
from keyx.engine.rankers import METHODS
from keyx.engine.words.thesaurus import PreferredLabels

_TALLEST = 1600  # pixels; as tall as Salience Rank's longest list


def learned_list(view: View, own: Analysis | None, labels: PreferredLabels | None) -> None:
    """Draw the best phrases of the visitor's own text, or else of the current document."""
    method = METHODS["learned"]
    settings = view.settings_for("learned", own.language) if own else view.own_settings("learned")
    ranking = (pipeline.rank(own, settings) if own else view.ranking(settings)).under(labels)
    (best,) = ranking.best(view.top)
    texts = ranking.analysis.written(ranking.phrases, best)
    with st.container(key="learned-lead", gap=None):
        st.markdown("**Just want keyphrases?**  \n:small[:gray[Start with Learned.]]")
    if not texts:
        st.caption("It finds none in this text.")
        return
    picks = [
        Pick(text, name, score, "", colour=method.colour)
        for text, name, score in zip(texts, ranking.named(best), ranking.scores[best].tolist(), strict=True)
    ]
    heads = f"{method.label}’s top {len(picks)}", ""
    if phrase := pick_list("learned-phrases", heads, picks, height=_TALLEST):
        show_why(view, settings, phrase, own)
