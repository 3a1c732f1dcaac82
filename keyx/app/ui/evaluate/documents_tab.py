"""The Documents tab: the hits, false alarms and misses behind a score."""

from dataclasses import replace

import streamlit as st

from keyx.analyses.documents.records import document_name
from keyx.analyses.evaluation import evaluation, score_tables
from keyx.analyses.evaluation.metrics import averages
from keyx.analyses.evaluation.outcomes import OUTCOME_COLUMNS, ScoredPhrase, outcome, outcome_rows
from keyx.analyses.evaluation.outside_methods import colour_of
from keyx.analyses.evaluation.runs import Run
from keyx.analyses.evaluation.text_tables import decimal
from keyx.app.ui.evaluate.cached_runs import assessed, is_supervised, learns, runs_for
from keyx.app.ui.evaluate.scoring_choices import (
    caption,
    choose_measure,
    choose_retrain,
    choose_scored,
    compared_methods,
    has_gold,
    outside_methods,
)
from keyx.app.ui.shared import state
from keyx.app.ui.shared.picks import Highlight, marked_text
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.why_dialog import show_why
from keyx.app.ui.shared.widgets import method_label, method_menu, plain, table_downloads
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.engine.words.base_forms import PhraseFinder
from keyx.engine.words.matching import occurrences

METHOD_KEY, _OUTSIDE_KEY = "method", "evaluate:outside-method"
_COLOURS = {"Hits": "#009E73", "False alarms": "#E69F00", "Misses": "#7A68C7"}


def open_documents_of(method: str) -> None:
    """Open the Documents tab on this method. For a callback."""
    st.session_state["tab"] = "Documents"
    _choose(method)


def _choose(method: str) -> None:
    """Choose a method. The Settings tab shares the choice, unless it is an outside one, which has none."""
    st.session_state[_OUTSIDE_KEY] = method
    if method in METHODS:
        st.session_state[METHOD_KEY] = method


def _method_picker(view: View) -> str:
    outside = {key: method.name for key, method in outside_methods(view).items()}
    method = st.session_state.get(_OUTSIDE_KEY)
    method = method if method in outside else st.session_state.get(METHOD_KEY, "sr")
    method_menu(
        "Method", _OUTSIDE_KEY, {name: method_label(name) for name in METHODS} | outside, method, _choose
    )
    return method


def documents_tab(view: View) -> None:
    if not has_gold(view):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = _method_picker(view)
        # So that a score is the one that the Scores tab shows.
        beside = [method, *compared_methods(view)]
        measure, scored = choose_measure(), choose_scored(view, beside)
        retrain = is_supervised(method) and choose_retrain()
    if not (runs := runs_for(view, [method], scored.numbers, measure.terms, retrain)):
        return
    assessment = assessed(view, runs, scored)
    (run,) = assessment.runs
    warnings = [*evaluation.missing_warnings(runs), *evaluation.seen_warnings(runs)]
    for warning in [*warnings, *evaluation.gold_warnings(runs, view.top)]:
        st.warning(plain(warning))
    caption(
        f"F is {decimal(averages(run.counts(view.top), measure.micro)[2])}.",
        f"{score_tables.scope(run, view.top, scored.split, measure.micro)}.",
        *assessment.notes,
        *evaluation.origins(runs),
    )
    stored = method in METHODS and not learns(view, method, scored.numbers, retrain)
    documents_behind(view, run, view.top, view.settings_for(method) if stored else None)


def documents_behind(view: View, run: Run, top: int, settings: Settings | None) -> None:
    """Draw the run's documents, worst first, and below them the current one, or else the worst.

    `settings` explain a clicked phrase. They are None if the run had a model or topics that were not kept.
    """
    documents, counts = view.corpus.documents, run.counts(top)
    f = counts.per_document()[:, 2]
    order = f.argsort(kind="stable")
    # A new key for new rows, so that a selection never points at another document.
    key = f"evaluate:documents:{hash(order.tobytes())}"

    def open_selected() -> None:
        for row, _ in st.session_state[key].selection.cells:
            state.choose(document=documents[run.numbers[order[row]]].id)

    st.dataframe(
        {
            "Document": [document_name(documents[run.numbers[place]]) for place in order],
            "F": f[order],
            "Hits": counts.hits[order],
            "False alarms": (counts.returned - counts.hits)[order],
            "Misses": (counts.wanted - counts.hits)[order],
        },
        height=min(212, 37 + 35 * len(order)),
        hide_index=True,
        column_config={
            "Document": st.column_config.TextColumn("Document, worst first: click one to read it", width=480),
            "F": st.column_config.ProgressColumn(
                format="%.2f", min_value=0, max_value=1, color=colour_of(run.method)
            ),
        },
        key=key,
        on_select=open_selected,
        selection_mode="single-cell",
    )
    place = run.numbers.index(view.number) if view.number in run.numbers else int(order[0])
    if run.numbers[place] != view.number:
        caption("The document chosen in the sidebar is not among these, so the first of the list is shown.")
    _document(replace(view, number=run.numbers[place]), run, place, top, settings)
    table_downloads("hits-and-misses", OUTCOME_COLUMNS, lambda: outcome_rows(documents, run, top))


def _document(view: View, run: Run, place: int, top: int, settings: Settings | None) -> None:
    found = outcome(run, place, view.document, top)
    groups = dict(zip(_COLOURS, (found.hits, found.false_alarms, found.misses), strict=True))
    finder = PhraseFinder(view.document.content, run.language)
    # A gold phrase also counts as present where only its stems stand.
    by_stems = occurrences((answer.key for answer in found.misses), view.document.content, run.language)
    spans = {
        answer.key: finder.spans(finder.spelt(answer.text)) or by_stems.get(answer.key, [])
        for answers in groups.values()
        for answer in answers
    }
    marks = [
        Highlight(answer.text, spans[answer.key], _COLOURS[name], f"{name}: {answer.note}")
        for name, answers in groups.items()
        for answer in answers
    ]
    marks.sort(key=lambda mark: -len(mark.phrase))  # A word must not hide the phrase that it stands in.
    picked = marked_text(view.document, marks, "evaluate-text", height=300)
    explained = settings is not None and not run.terms
    for column, (name, answers) in zip(st.columns(3), groups.items(), strict=True):
        with column, st.container(gap=None, key=f"outcome-{name}"):
            picked = _answers(name, answers, explained) or picked
    if picked and settings and explained:
        show_why(view, settings, picked)


def _answers(name: str, answers: list[ScoredPhrase], clickable: bool) -> str | None:
    """Draw a list of phrases. Returns the one that has just been clicked."""
    st.html(f'<b style="border-bottom:4px solid {_COLOURS[name]};line-height:2.2">{name}: {len(answers)}</b>')
    labels = {answer: f"{plain(answer.text)} :gray[:small[· {answer.note}]]" for answer in answers}
    if not clickable:
        st.markdown("  \n".join(labels.values()))
        return None
    clicked = [
        each.text for each in answers if st.button(labels[each], f"{name}:{each.key}", type="tertiary")
    ]
    return clicked[0] if clicked else None
