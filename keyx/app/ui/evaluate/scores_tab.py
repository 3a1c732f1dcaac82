"""The Scores tab: which method suits these texts, and whether the difference is more than noise."""

from collections.abc import Sequence

import streamlit as st

from keyx.analyses.evaluation import evaluation, score_tables
from keyx.analyses.evaluation.assessment import Assessment
from keyx.analyses.evaluation.evaluation import Standing
from keyx.analyses.evaluation.runs import Run
from keyx.analyses.evaluation.text_tables import TextTable
from keyx.app.ui.evaluate.cached_runs import assessed, is_cross_validated, runs_for
from keyx.app.ui.evaluate.documents_tab import open_documents_of
from keyx.app.ui.evaluate.scoring_choices import (
    caption,
    choose_measure,
    choose_methods,
    choose_retrain,
    choose_scored,
    has_gold,
)
from keyx.app.ui.shared.choice import MOST_PHRASES
from keyx.app.ui.shared.picks import clickable_drawing
from keyx.app.ui.shared.predictions_dialog import predictions_button
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import chart, download, plain, text_table
from keyx.engine.rankers import METHODS
from keyx.figures.evaluation_figures import depth_figure, standings_drawing
from keyx.support.spreadsheets import csv_bytes, xlsx_bytes

_PHRASES_ONLY = {name for name, method in METHODS.items() if not method.sums_words}


def scores_tab(view: View) -> None:
    if not has_gold(view):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.popover("Choose methods", icon=":material/checklist:"):
            methods = choose_methods(view)
        with st.popover("How to count", icon=":material/functions:"):
            measure = choose_measure()
        scored, retrain = choose_scored(view, methods), choose_retrain()
        st.space("stretch")
        predictions_button(view)
    if measure.terms and (unable := [name for name in methods if name in _PHRASES_ONLY]):
        caption(*(f"{METHODS[name].label} ranks whole phrases only, so it is left out." for name in unable))
        methods = [name for name in methods if name not in unable]
    if not methods:
        st.info("Choose at least one method.")
        return
    replaced = [name for name in methods if not retrain and is_cross_validated(view, name, scored.numbers)]
    if not (runs := runs_for(view, methods, scored.numbers, measure.terms, retrain)):
        for name in replaced:
            caption(
                evaluation.cross_validated(name),
                "That can take minutes. For the other scores now, switch it off under “Choose methods”.",
            )
        return

    assessment = assessed(view, runs, scored)
    runs, table = list(assessment.runs), evaluation.standings(assessment.runs, view.top, measure.micro)
    shown = assessment.standings_table(table, view.top, measure.micro)
    for warning in evaluation.missing_warnings(runs):
        st.warning(plain(warning))
    for warning in evaluation.seen_warnings(runs):
        st.warning(f"{warning} Choose another split, or switch on “Train on this corpus”.")
    for warning in evaluation.gold_warnings(runs, view.top):
        st.info(plain(warning))
    with st.container(gap="xsmall"):
        if verdict := evaluation.verdict(table):
            st.markdown(f"**{plain(verdict)}**")
        caption(f"{shown.title}.", *assessment.notes)
        _standings(table, shown)
    caption(
        evaluation.ceilings(assessment.in_text, runs),
        *map(evaluation.cross_validated, replaced),
        *evaluation.origins(runs),
    )
    _downloads(assessment, shown)
    _presence(assessment, table, view.top, measure.micro)
    _details(runs, view.top, measure.micro)


def _standings(table: Sequence[Standing], shown: TextTable) -> None:
    clickable_drawing(standings_drawing(table), "scores", open_documents_of)
    caption("Click a point for the documents behind it.")
    text_table(_rows(shown))


def _downloads(assessment: Assessment, shown: TextTable) -> None:
    def table() -> tuple[list[str], list[list[object]]]:
        records = assessment.records()
        return list(records[0]), [list(record.values()) for record in records]

    with st.container(horizontal=True):
        download("CSV", lambda: csv_bytes(*table()), "scores.csv")
        download("Excel", lambda: xlsx_bytes(*table()), "scores.xlsx")
        download("LaTeX", shown.latex, "scores.tex")


def _presence(assessment: Assessment, table: Sequence[Standing], top: int, micro: bool) -> None:
    with st.expander("Present and absent gold", key="evaluate:presence", on_change="rerun") as presence:
        if presence.open:
            shown = assessment.presence_table(table, top, micro)
            text_table(_rows(shown))
            caption(*shown.notes)
            download("LaTeX", shown.latex, "present-and-absent.tex")


def _details(runs: Sequence[Run], top: int, micro: bool) -> None:
    with st.expander("F at every k", key="evaluate:depths", on_change="rerun") as depths:
        if depths.open:
            chart(depth_figure(runs, MOST_PHRASES, top, micro), "f-against-k")
    with st.expander("Every pair of methods", key="evaluate:pairs", on_change="rerun") as pairs:
        if pairs.open:
            if rows := _rows(score_tables.pairs_table(runs, top, micro)):
                text_table(rows)
            else:
                caption("There are no two methods that can be compared.")
    with st.expander("How to read this"):
        st.markdown(
            "A phrase is a **hit** if its word stems are those of a gold phrase. **Precision** is the share "
            "of the returned phrases that are hits, **recall** the share of the gold phrases that were "
            "returned, and **F** their harmonic mean.\n\n"
            "An **interval** holds the score that all such documents would give, 95 times in 100. Methods "
            "are compared document by document, so a difference can be more than noise even where their "
            "intervals overlap. Among equally good methods, however many, some difference passes for "
            "**more than noise** at most once in 20 evaluations.\n\n"
            "TF-IDF and BRW are **baselines**: a method that does not beat them adds nothing on these texts."
        )
        st.caption("; ".join(f"**{each.label}**: {each.title}" for each in METHODS.values()) + ".")


def _rows(table: TextTable) -> list[dict[str, str]]:
    return [dict(zip(table.header, row, strict=True)) for row in table.rows]
