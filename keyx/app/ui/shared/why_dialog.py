"""The dialog that takes a phrase's score apart, or says why it has none."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

import streamlit as st

from keyx.analyses.explanations.phrase_verdicts import verdict
from keyx.analyses.themes.topics import Topic
from keyx.app.ui.shared.kept_vocabulary import raw_ranking_note
from keyx.app.ui.shared.topic_naming import rename_popover
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import html_table, method_picker, plain
from keyx.engine import pipeline
from keyx.engine.analysis import Analysis
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.explanations import Breakdown, Part, score_text
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import Settings
from keyx.errors import KeyxError
from keyx.figures.theme import NEUTRAL

_PARTS_SHOWN = 8


def show_why(view: View, settings: Settings, phrase: str, analysis: Analysis | None = None) -> None:
    """Open the dialog on a phrase, as clicked or typed, of the current document or of `analysis`."""
    st.session_state["why_phrase"], st.session_state["why_method"] = phrase, settings.method
    _dialog(view, settings, analysis or view.analysis)


def reopen_why(view: View) -> None:
    """Open the dialog again, if it has had the page rerun."""
    if left_open := st.session_state.pop("why_left_open", None):
        show_why(view, *left_open)


def why_not_box(view: View, settings: Settings) -> None:
    """Draw a box for a phrase that the visitor misses."""
    with st.form("why_not", border=False, clear_on_submit=True):
        row = st.container(horizontal=True, vertical_alignment="bottom")
        typed = row.text_input("Missing a phrase?", placeholder="Type any phrase of this text")
        asked = row.form_submit_button("Why not?")
    if asked and typed.strip():
        show_why(view, settings, typed)


@st.dialog("Why this phrase?", width="large")
def _dialog(view: View, settings: Settings, analysis: Analysis) -> None:
    left, right = st.columns(2, gap="medium")
    typed = left.text_input("Phrase", key="why_phrase")
    ready = [name for name in METHODS if name == settings.method or view.can_rank(name)]
    with right:
        method = method_picker("why_method", settings.method, ready)
    if method != settings.method:
        settings = view.settings_for(method, analysis.language)
    if replace(view).topics != view.topics:  # One was renamed here, and the page behind must follow.
        st.session_state["why_left_open"] = settings, typed, analysis
        st.rerun()
    try:
        ranking = view.ranking(settings) if analysis is view.analysis else pipeline.rank(analysis, settings)
    except KeyxError as error:
        st.error(plain(str(error)))
        return
    raw_ranking_note(view)
    if typed.strip():
        _explain(view, ranking, typed)


def _explain(view: View, ranking: Ranking, typed: str) -> None:
    found, method = verdict(ranking, typed), METHODS[ranking.settings.method]
    if found.phrase is None:
        st.markdown("**It is not a candidate.**")
    elif found.rank is not None:
        outside = "" if found.rank <= view.top else f", outside the top {view.top}"
        st.markdown(
            f"**Rank {found.rank:,} of {len(ranking.phrases):,} candidates**{outside}, "
            f"with a score of {score_text(ranking.scores[found.phrase])}."
        )
    for reason in found.reasons:
        st.text(reason)
    if found.phrase is not None:
        breakdowns = method.explain(ranking, found.phrase)
        # Side by side, so that what is particular to the method, which comes last, shows without scrolling.
        columns = st.columns(2 if len(breakdowns) > 1 else 1, gap="medium")
        for place, breakdown in enumerate(breakdowns):
            with columns[2 * place // len(breakdowns)].container(gap="xxsmall"):
                st.markdown(f"**{breakdown.title}**  \n:small[:gray[{plain(breakdown.note)}]]")
                html_table(_rows(breakdown, view.topic_names, method.colour), "parts")
        if any(part.topic is not None for breakdown in breakdowns for part in breakdown.parts):
            with columns[-1]:
                rename_popover(view, key="why")


def _rows(breakdown: Breakdown, topic_names: Sequence[str], colour: str) -> list[list[str]]:
    """A label, a bar and a number for each part, each factor and the total, as HTML."""
    parts = breakdown.parts
    if len(parts) > _PARTS_SHOWN + 1:
        small = set(sorted(range(len(parts)), key=lambda i: -abs(parts[i].value))[_PARTS_SHOWN:])
        rest = Part(f"{len(small)} others", sum(parts[i].value for i in small))
        parts = [*(part for i, part in enumerate(parts) if i not in small), rest]
    low = min(0, breakdown.sum_of_parts, *(part.value for part in parts))
    reach = (max(0, breakdown.sum_of_parts, *(part.value for part in parts)) - low) or 1

    def row(label: str, value: float, kind: str = "part") -> list[str]:
        place = f"margin-left:{(min(value, 0) - low) / reach:.1%};width:{abs(value) / reach:.1%}"
        bar = f'<i class="{kind}" style="{place};background:{colour if value >= 0 else NEUTRAL}"></i>'
        return [escape(label), bar, score_text(value)]

    rows = [
        row(
            part.label if part.topic is None else Topic(part.topic, topic_names[part.topic]).label,
            part.value,
        )
        for part in parts
    ]
    if breakdown.factors and len(parts) > 1:
        rows.append(row("Their sum", breakdown.sum_of_parts, "sum"))
    rows += ([escape(factor.label), "", f"×&nbsp;{factor.value:#.3g}"] for factor in breakdown.factors)
    total = f"{'The' if breakdown.factors else 'Together: the'} {breakdown.total_is}"
    return [*rows, row(total, breakdown.total, "total")]
