"""The live α slider, and what stands around it."""

from dataclasses import asdict, replace

import streamlit as st

from keyx.analyses.documents.records import document_name
from keyx.analyses.explanations.alpha import AlphaSweep, MostChanged, alpha_sweep, most_changed
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.why_dialog import show_why
from keyx.app.ui.shared.widgets import component, plain
from keyx.engine.analysis import Analysis
from keyx.engine.settings import Settings
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.support.wording import counted

_SEARCHED = 1000
_OFFERED = 8


def shown_settings(view: View) -> Settings:
    """Draw the choice between the two methods that take α, and return the settings of the chosen one."""
    names = {"sr": "Salience Rank", "learned": "Learned"}
    method = st.segmented_control(
        "Method",
        names,
        default="sr",
        format_func=names.__getitem__,
        required=True,
        key="salience_method",
        label_visibility="collapsed",
        persist_state="session",
    )
    return view.settings_for("learned") if method == "learned" else view.settings


def live_alpha(
    view: View,
    settings: Settings,
    *,
    charts: bool,
    analysis: Analysis | None = None,
    labels: PreferredLabels | None = None,
) -> AlphaSweep:
    """Draw the α slider and all that follows it, for the current document, or for `analysis`."""
    if analysis is None:
        sweep = _sweep((view.key, view.number), replace(settings, alpha=0), view.top, labels, view.analysis)
    else:
        sweep = alpha_sweep(analysis, settings, view.top, labels)
    identity = str(hash(repr(sweep)))
    draw = component("salience", "salience/component.js", ["salience/live.css"])
    key = f"live-{charts}"
    result = draw(
        key=key,
        data=asdict(sweep)
        | {
            "alpha": view.settings.alpha,
            "charts": charts,
            "identity": identity,
            "pasted": analysis is not None,
        },
        on_alpha_change=lambda: state.choose(alpha=st.session_state[key].get("alpha")),
        on_picked_change=lambda: None,
    )
    if picked := result.get("picked"):
        written = next((each.written for each in sweep.phrases if each.text == picked), picked)
        show_why(view, settings, written, analysis)
    return sweep


def unique_to_each_end(view: View, settings: Settings, sweep: AlphaSweep) -> None:
    """Draw the phrases unique to α = 0 and to α = 1: Table 4 of the Salience Rank paper."""
    special = "special to this text" if settings.method == "learned" else "special to a topic"
    ends = ((0, "falls", "common in the corpus"), (1, "rises", special))
    for column, (alpha, trend, meaning) in zip(st.columns(2, border=True), ends, strict=True):
        column.markdown(f"**Only at α = {alpha}**, {meaning}")
        if not (phrases := sweep.only_at(-alpha)):
            column.caption(f"None: both ends agree on the top {sweep.top}.")
        row = column.container(key=f"only-{trend}", horizontal=True, gap="xsmall")
        for place, phrase in enumerate(phrases):
            if row.button(plain(phrase), key=f"{trend}:{place}"):
                show_why(view, replace(settings, alpha=alpha), phrase)


def where_alpha_matters(view: View, settings: Settings) -> None:
    if st.button("Find where α matters most", icon=":material/travel_explore:"):
        _documents_dialog(view, settings)


@st.dialog("Where α matters most", width="medium")
def _documents_dialog(view: View, settings: Settings) -> None:
    found, documents = _most_changed(view, settings, view.top), view.corpus.documents
    among = "" if found.searched == len(documents) else f"an even sample of {found.searched:,} of "
    extent = f"{among}the {counted(len(documents), 'document')}"
    st.caption(f"In {extent}: how many of the top {view.top} change from α = 0 to 1.")
    for number, changed in found.documents[:_OFFERED]:
        label = f"**{changed} change** · {plain(document_name(documents[number], 75))}"
        if st.button(label, key=f"matters:{number}", type="tertiary"):
            state.choose(document=documents[number].id)
            st.rerun()


@cached(16, "Ranking the documents at both ends…")
def _most_changed(view: View, settings: Settings, top: int) -> MostChanged:
    return most_changed(view.corpus, settings, top, _SEARCHED)


@cached(16)
def _sweep(
    key: object, settings: Settings, top: int, labels: PreferredLabels | None, _analysis: Analysis
) -> AlphaSweep:
    return alpha_sweep(_analysis, settings, top, labels)
