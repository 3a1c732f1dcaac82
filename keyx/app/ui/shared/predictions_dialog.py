"""Adding a corpus's outside methods, taking them away as files, and removing them."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

import streamlit as st

from keyx.analyses.evaluation.outside_methods import LONGEST_NAME, OutsideMethod
from keyx.analyses.evaluation.prediction_files import (
    GOLD_COLUMN,
    column_predictions,
    phrase_columns,
    read_predictions,
)
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import checked_upload, download, errors_in_place, file_box, plain
from keyx.app.visitor import visitors_workspace
from keyx.support.spreadsheets import csv_bytes
from keyx.support.wording import counted

_FILE, _COLUMN = "A file", "A column of this corpus"
_UNNAMED = "It"


def predictions_button(view: View, on_add: Callable[[OutsideMethod], object] = lambda _: None) -> None:
    """Draw the button that opens the dialog. `on_add` gets a new method, before the page is drawn again."""
    if st.button(
        "Add predictions",
        icon=":material/add:",
        type="tertiary",
        help="Another system's phrases, or the authors' keywords, as a method beside those of keyx.",
    ):
        _dialog(view, on_add)


@st.dialog("Add predictions", width="medium")
def _dialog(view: View, on_add: Callable[[OutsideMethod], object]) -> None:
    st.caption("They become a method on Compare, Evaluate, Review and Concepts, and stay with the corpus.")
    with errors_in_place():
        if added := _form(view):
            on_add(added)
            st.rerun()
    for method in view.workspace.predictions.methods(view.entry.id):
        _stored(view, method)


def _form(view: View) -> OutsideMethod | None:
    """Draw the form. Returns the method that has just been stored."""
    kind = st.radio("Take them from", (_FILE, _COLUMN), horizontal=True, label_visibility="collapsed")
    if not (found := _from_file(view) if kind == _FILE else _from_column(view)):
        return None
    method, proposed = found
    documents = view.corpus.documents
    covered = [document for document in documents if method.covers(document)]
    phrases = counted(sum(map(len, method.lists.values())), "phrase")
    st.markdown(f"**{phrases} for {counted(len(covered), 'document')}.**")
    for document in covered[:1]:
        st.caption(plain(f"{document.id}: {'; '.join(method.phrases(document.id)[:10])}"[:400]))
    if missing := method.missing_note(documents):
        st.warning(plain(f"{missing}."))
    with st.form("predictions", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name of the method", proposed[:LONGEST_NAME], LONGEST_NAME)
        if not st.form_submit_button("Add the method", type="primary"):
            return None
    named = OutsideMethod.of(name, method.lists, method.source)
    view.workspace.predictions.add(view.entry.id, named)
    return named


def _from_file(view: View) -> tuple[OutsideMethod, str] | None:
    file = file_box("JSON Lines, JSON, CSV or Excel")
    if file is None:
        st.caption(
            "A row a phrase, with the columns `id` and `phrase`, best first; or a row a document, with `id` "
            "and `keyphrases` between semicolons. What `keyx extract` writes will do."
        )
        documents = view.corpus.documents
        if visitors_workspace().limits.may_download_whole(documents):
            download(
                "This corpus's ids and texts, for the other system",
                lambda: csv_bytes(
                    ("id", "title", "text"), ((each.id, each.title, each.text) for each in documents)
                ),
                "texts.csv",
            )
        return None
    upload = checked_upload(file)
    with visitors_workspace().limits.turn():
        method, warnings = read_predictions(_UNNAMED, upload, view.corpus.documents)
    for warning in warnings:
        st.warning(plain(warning))
    return method, PurePath(file.name).stem


def _from_column(view: View) -> tuple[OutsideMethod, str] | None:
    if not (columns := phrase_columns(view.corpus.documents)):
        st.info("This corpus has no keywords, and no other column with words.")
        return None
    gold = "The imported keyphrases, such as the authors' keywords"
    column = st.selectbox("Column", columns, format_func=lambda name: gold if name == GOLD_COLUMN else name)
    proposed = "Authors" if column == GOLD_COLUMN else column
    return column_predictions(_UNNAMED, column, view.corpus.documents), proposed


def _stored(view: View, method: OutsideMethod) -> None:
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        facts = f"{counted(len(method.lists), 'document')}, from {method.source}"
        st.markdown(f"**{plain(method.name)}** · {plain(facts)}", width="stretch")
        download("CSV", partial(_as_csv, method), "predictions.csv", f"download:{method.key}")
        with st.popover("Remove", key=f"removal:{method.key}"):
            st.markdown("Studies that have it keep their lists.")
            if st.button("Remove for good", key=f"remove:{method.key}", type="primary"):
                view.workspace.predictions.delete(view.entry.id, method.name)
                st.rerun()


def _as_csv(method: OutsideMethod) -> bytes:
    rows: list[tuple[object, ...]] = []
    for id_, phrases in method.lists.items():
        rows += [(id_, *ranked) for ranked in enumerate(phrases, 1)] if phrases else [(id_, "", "")]
    return csv_bytes(("id", "rank", "phrase"), rows)
