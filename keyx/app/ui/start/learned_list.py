"""The learned ranker's phrases, which the Start page shows beside Salience Rank's."""

import streamlit as st

from keyx.analyses.explanations.alpha import RanksByStep
from keyx.app.ui.shared.picks import Pick, moving_phrases, pick_list
from keyx.app.ui.shared.state import View
from keyx.app.ui.shared.why_dialog import show_why
from keyx.engine.analysis import Analysis
from keyx.engine.rankers import METHODS
from keyx.engine.words.thesaurus import PreferredLabels

_TALLEST = 1600  # pixels; as tall as Salience Rank's longest list


def learned_list(view: View, own: Analysis | None, labels: PreferredLabels | None) -> None:
    """Draw the best phrases of the visitor's own text, or else of the current document."""
    method = METHODS["learned"]
    settings = view.settings_for("learned", own.language) if own else view.own_settings("learned")
    found = (
        RanksByStep.of(own, settings, view.top, labels)
        if own
        else moving_phrases(view, settings, view.top, labels)
    )
    texts = found.ranking.analysis.written(found.ranking.phrases, found.shown)
    with st.container(key="learned-lead", gap=None):
        st.markdown("**Just want keyphrases?**  \n:small[:gray[Start with Learned.]]")
    if not texts:
        st.caption("It finds none in this text.")
        return
    names = found.ranking.named(found.shown)
    picks = [Pick(text, name, 0, "", colour=method.colour) for text, name in zip(texts, names, strict=True)]
    heads = f"{method.label}’s top {min(len(picks), view.top)}", ""
    if phrase := pick_list(
        "learned-phrases", heads, picks, height=_TALLEST, along_alpha=(found, settings.alpha)
    ):
        show_why(view, settings, phrase, own)
