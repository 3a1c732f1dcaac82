"""The Compare page's two views: of the current document, and of the corpus."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import streamlit as st

from keyx.analyses.documents.records import document_name
from keyx.analyses.evaluation.ranked_lists import Source
from keyx.analyses.explanations.columns import Column, outside_in, settings_in
from keyx.analyses.explanations.comparison import (
    HEADER,
    Comparison,
    MethodAgreement,
    agreement,
    compare,
    corpus_rows,
)
from keyx.analyses.explanations.differences import differences
from keyx.analyses.explanations.passages import passage
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.concept_source import copies_in
from keyx.app.ui.shared.job_progress import PendingJobError, offer_job, result_of
from keyx.app.ui.shared.picks import Pick, clickable_drawing, pick_list
from keyx.app.ui.shared.topic_naming import rename_popover
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.why_dialog import show_why
from keyx.app.ui.shared.widgets import chart, component, download, plain, table_downloads
from keyx.app.visitor import visitors_jobs, visitors_workspace
from keyx.exports.comparison_table import comparison_latex, comparison_markdown
from keyx.figures.comparison_figures import overlap_matrix, rank_moves
from keyx.storage.jobs.corpus_jobs import AgreementJob
from keyx.storage.jobs.job import within_a_click
from keyx.support.spreadsheets import csv_bytes
from keyx.support.wording import counted

TABS = ("This document", "Over the corpus")
TAB_KEY = "compare-tab"
_DIFFERENCES_SHOWN, _DISPUTED_SHOWN = 3, 30


def corpus_download(view: View, columns: Sequence[Column], unique_only: bool) -> None:
    corpus, top = view.corpus, view.top
    if not visitors_workspace().limits.may_download_whole(corpus.documents):
        return
    download(
        "CSV of the whole corpus",
        lambda: csv_bytes(HEADER, corpus_rows(corpus, columns, top, unique_only)),
        "comparison.csv",
    )


def this_document(view: View, columns: Sequence[Column], unique_only: bool) -> None:
    ranked = settings_in(columns)
    comparison = compare(columns, [view.ranking(settings) for settings in ranked], view.top)
    draw = component("compare", "compare/component.js", ["compare/board.css"])
    gold_name = "Keywords (model-labelled)" if view.entry.sample == "abstracts" else "Keywords"
    names = tuple(topic.label for topic in view.topics)
    key = (
        view.key,
        view.number,
        view.top,
        *map(hash, ranked),
        *(each.digest for each in outside_in(columns)),
    )
    data = board_data(comparison, unique_only) | {
        "goldName": gold_name,
        "differences": _differences(key, names, comparison, view),
    }
    picked = draw(key="board", data=data, on_picked_change=lambda: None).get("picked")
    if comparison.warning:
        st.warning(plain(comparison.warning))
    for method in outside_in(columns):
        if not method.covers(view.document):
            st.info(plain(f"{method.name} has no predictions for this document."))
    if not comparison.phrases:
        st.info("This document has no candidate phrases: a phrase needs a noun that is not a stop word.")
    else:
        rename_popover(view)
        picked = _rank_moves(comparison) or picked
        _take_away(comparison, unique_only)
    if picked:
        # An outside method gives no reasons, so its phrase is looked up in the first column.
        show_why(view, ranked[picked["column"] if picked["column"] < len(ranked) else 0], picked["phrase"])


@cached(64)
def _differences(
    key: object, names: tuple[str, ...], _comparison: Comparison, _view: View
) -> list[dict[str, Any]]:
    rankings = [_view.ranking(settings) for settings in settings_in(_comparison.columns)]
    return [asdict(each) for each in differences(_comparison, rankings, names, _DIFFERENCES_SHOWN)]


def board_data(comparison: Comparison, unique_only: bool) -> dict[str, Any]:
    """What assets/web/compare/board.js draws."""
    # Unique phrases first: of two marks that overlap, the first is shown.
    marked = sorted(enumerate(comparison.phrases), key=lambda pair: len(pair[1].columns))
    spans = ((*span, i) for i, phrase in marked if phrase.unique or not unique_only for span in phrase.spans)
    columns = [
        {"name": column.name, "label": column.label, "detail": column.detail, "list": listed}
        | {"title": column.title, "colour": column.colour}
        for column, listed in zip(comparison.columns, comparison.lists, strict=True)
    ]
    return {
        "passage": asdict(passage(comparison.document, spans)),
        "columns": columns,
        "phrases": [
            {"text": phrase.text, "ranks": phrase.ranks, "columns": phrase.columns, "gold": phrase.gold}
            | {"absent": not phrase.spans}
            for phrase in comparison.phrases
        ],
        "gold": comparison.gold,
        "uniqueOnly": unique_only,
    }


def _rank_moves(comparison: Comparison) -> dict[str, Any] | None:
    """Draw how ranks move between the columns.

    Returns the phrase that has just been clicked, and its column.
    """
    if len(comparison.columns) < 2:
        return None
    st.header("How the ranks move", anchor=False)
    st.caption(f"One line a phrase. A line that enters the grey band has left the top {comparison.top}.")
    return clickable_drawing(rank_moves(comparison), "rank-moves")


def _take_away(comparison: Comparison, unique_only: bool) -> None:
    st.header("Take this table away", anchor=False)
    with st.container(horizontal=True):
        download("LaTeX", lambda: comparison_latex(comparison, unique_only), "document-comparison.tex")
        download("Markdown", lambda: comparison_markdown(comparison, unique_only), "document-comparison.md")
        table_downloads("document-comparison", HEADER, lambda: comparison.rows(unique_only))


def over_corpus(view: View, columns: Sequence[Column]) -> None:
    if len(columns) < 2:
        st.info("Overlap needs two columns. Add one above.")
        return
    outside, found = outside_in(columns), _agreement(view, columns)
    if not found.numbers:
        st.info(
            "No document has phrases in these columns." if outside else "No document has a candidate phrase."
        )
        return
    left, right = st.columns([5, 6], gap="large")
    names = [column.name for column in columns]
    extent = counted(len(found.numbers), "document") + (" with predictions" if outside else "")
    with left:
        st.subheader("Overlap", anchor=False)
        st.caption(
            f"The share of the top {view.top} that two columns have in common, on average over {extent}."
        )
        chart(overlap_matrix(columns, found.overlap), "overlap")
        rows = [[name, *shares] for name, shares in zip(names, found.overlap, strict=True)]
        table_downloads("overlap", ["column", *names], lambda: rows)
    with right:
        _disputed(view, found)


def _agreement(view: View, columns: Sequence[Column]) -> MethodAgreement:
    """How far the columns agree. A large corpus is sampled, until a job has ranked all of it."""
    ranked, total = list(settings_in(columns)), len(view.corpus.documents)
    numbers = within_a_click(view.corpus, ranked)
    if len(numbers) < total:
        note = f"These figures come from a random {len(numbers):,} of the {total:,} documents."
        if outside_in(columns):  # A job takes only keyx's own methods.
            st.caption(note)
        else:
            job = AgreementJob(view.entry.id, view.entry.revision, ranked, view.top)
            try:
                return _of_all(visitors_jobs().key_of(job), view, job)
            except PendingJobError:
                offer_job(job, "Use all documents", note, style="secondary")
    return _of_some(view, numbers, [column.source for column in columns], view.top)


@cached(4)
def _of_all(key: str, _view: View, _job: AgreementJob) -> MethodAgreement:
    return result_of(_view.workspace, _job)


@cached(16, "Ranking the documents…")
def _of_some(view: View, numbers: list[int], sources: list[Source], top: int) -> MethodAgreement:
    return agreement(view.corpus, numbers, sources, top)


def _disputed(view: View, found: MethodAgreement) -> None:
    def open_document(document_id: str) -> None:
        state.choose(document=document_id)
        st.session_state[TAB_KEY] = TABS[0]

    documents, copies = view.corpus.documents, copies_in(view)
    shares = zip(found.numbers, found.disagreement, strict=True)
    ranked = [(documents[number], share) for number, share in shares if number not in copies]
    st.subheader("Where they disagree most", anchor=False)
    st.caption(
        "The share of a document's phrases that differ between two columns, on average. Click one to open it."
    )
    picks = [
        Pick(document.id, document_name(document), share, f"{share:.0%}", current=document is view.document)
        for document, share in ranked[:_DISPUTED_SHOWN]
    ]
    pick_list("disputed", ("Document", "Differ"), picks, open_document, 345)
    table_downloads(
        "disagreement",
        ["id", "title", "disagreement"],
        lambda: ((document.id, document.title, share) for document, share in ranked),
    )
