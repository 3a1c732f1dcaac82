"""The Start page's box for the visitor's own text, and its list of Learned's phrases."""

from dataclasses import replace

import streamlit as st

from keyx.analyses.explanations.alpha import STEPS, RanksByStep
from keyx.app.ui.shared import state
from keyx.app.ui.shared.picks import Pick, moving_phrases, pick_list
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.why_dialog import show_why
from keyx.app.ui.shared.widgets import plain
from keyx.app.visitor import visitors_workspace
from keyx.engine import pipeline
from keyx.engine.analysis import Analysis
from keyx.engine.rankers import METHODS
from keyx.engine.text.language_choice import refusal_of_language
from keyx.engine.words.thesaurus import PreferredLabels

_LONGEST = 200_000


def own_text_box(view: View, own: Analysis | None) -> None:
    with st.form("own_form", border=False):
        st.text_area(
            "Try your own text",
            key="own_text",
            max_chars=_LONGEST,
            placeholder="Paste an abstract, a news story or any other text, in English or another language.",
            persist_state="session",
        )
        covers = {"own_covers": (view.entry.id, view.number)}
        with st.container(horizontal=True, vertical_alignment="center"):
            asked = st.form_submit_button(
                "Find its keyphrases", type="primary", on_click=st.session_state.update, kwargs=covers
            )
            if asked and own is None:
                st.warning(
                    visitors_workspace().limits.refusal_of_text(len(st.session_state["own_text"]))
                    or "There is no text in the box. Paste one first; the text above is not yours."
                )


def own_text_actions(view: View, analysis: Analysis) -> None:
    if refusal := refusal_of_language(analysis.documents, analysis.background.settings):
        st.error(plain(refusal))
        st.button("Clear", on_click=st.session_state.update, kwargs={"own_text": ""})
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"Your text, {plain(_how_ranked(view, analysis))}.")
        if st.button("Explore it on every page", help="Stores it as a corpus of one document."):
            state.choose(corpus=_stored(view, analysis), alpha=view.settings.alpha, top=view.top)
            st.session_state["own_text"] = ""
            st.switch_page("pages/salience.py")
        st.button("Clear", on_click=st.session_state.update, kwargs={"own_text": ""})


def _how_ranked(view: View, analysis: Analysis) -> str:
    if analysis.language is view.corpus.language:
        return f"ranked against the topics and word counts of {view.entry.name}"
    return f"read as {analysis.language.name}, and ranked by its own word counts"


def _stored(view: View, analysis: Analysis) -> str:
    """Store the text as a corpus that ranks it as the view does, and return its id."""
    corpora = visitors_workspace().corpora
    note = f"This text is {_how_ranked(view, analysis)}."
    background = replace(analysis.background, notes=(note,), borrowed=True)
    fitted = pipeline.Corpus(analysis.documents, analysis.tokens, background)
    kept = corpora.preferences(view.entry.id)
    if analysis.language is not view.corpus.language:  # Models and topics' names hold for one language.
        kept = {key: value for key, value in kept.items() if key == "settings"}
    return corpora.add("Pasted text", analysis.documents, fitted=fitted, preferences=kept)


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
    listed = found.lists()[round(settings.alpha * (STEPS - 1))]
    heads = f"{method.label}’s top {len(listed)}", ""
    if phrase := pick_list(
        "learned-phrases", heads, picks, height=_TALLEST, along_alpha=(found, settings.alpha)
    ):
        show_why(view, settings, phrase, own)
