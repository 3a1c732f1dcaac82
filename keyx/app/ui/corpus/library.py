"""All that the workspace holds, to rename, export, delete and import."""

from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st

from keyx.app.streamlit_internals import DeltaGenerator
from keyx.app.ui.corpus.uploads import library_uploader, open_corpus
from keyx.app.ui.shared import state
from keyx.app.ui.shared.widgets import download, errors_in_place, file_name, plain
from keyx.app.visitor import is_guest, visitors_jobs, visitors_workspace
from keyx.engine.rankers import METHODS
from keyx.errors import KeyxError
from keyx.storage.workspace import SAMPLE, CorpusEntry, Workspace
from keyx.storage.workspace.catalogue import LONGEST_NAME
from keyx.storage.workspace.database import conversion_note
from keyx.storage.workspace.export_file import SUFFIX
from keyx.storage.workspace.transfer import export_corpus
from keyx.support.wording import counted, listed

_DEFAULT_RETURNS = "Corpora that use it go back to the default."


def library() -> None:
    workspace = visitors_workspace()
    st.subheader("Corpora", anchor=False)
    current = state.current_entry().id
    with st.container(gap="xsmall"):
        for entry in workspace.corpora.entries():
            _corpus(workspace, entry, is_current=entry.id == current)
    st.subheader("Trained models", anchor=False)
    _models(workspace)
    if is_guest():
        return
    st.subheader("Knowledge bases", anchor=False)
    _indexes(workspace)
    library_uploader()
    st.caption(f"All of this is kept in {plain(str(workspace.home))}")
    for copy in workspace.copies():
        st.caption(plain(conversion_note(copy)))


def _corpus(workspace: Workspace, entry: CorpusEntry, *, is_current: bool) -> None:
    facts = [counted(entry.size, "document"), "fitted" if entry.fitted else "not fitted"]
    with _row(entry.id, entry.name, *facts, _added(entry.created) or "comes with keyx"):
        if st.button("Open", key=f"open-{entry.id}", disabled=is_current):
            open_corpus(entry.id)
        if st.button("Export", key=f"export-{entry.id}", icon=":material/download:"):
            _export(entry)
        if not workspace.catalogue.is_lent("corpora", entry.id):
            goes = partial(_what_goes, workspace, entry.id)
            _changes(entry.id, entry.name, workspace.corpora.rename, _delete_corpus, goes)


def _models(workspace: Workspace) -> None:
    if not (entries := workspace.models.entries()):
        st.caption("None yet. Those that you train on the Evaluate page are kept here.")
        return
    with st.container(gap="xsmall"):
        for entry in entries:
            method = METHODS[entry.method].label if entry.method in METHODS else entry.method
            with _row(entry.id, entry.name, method, _added(entry.created)):
                content = partial(lambda id_: workspace.models.load(id_).to_json(), entry.id)
                download("Export", content, file_name(entry.name, ".json"), f"export-{entry.id}")
                if not workspace.catalogue.is_lent("models", entry.id):
                    store = workspace.models
                    _changes(entry.id, entry.name, store.rename, store.delete)


def _indexes(workspace: Workspace) -> None:
    if not (entries := workspace.indexes.entries()):
        st.caption(
            "SEAFARER uses WordNet. For Wikipedia, make a knowledge base with `keyx kb build` and import it."
        )
        return
    with st.container(gap="xsmall"):
        for entry in entries:
            with _row(entry.id, entry.name, _added(entry.created)):
                download("Export", entry.path.read_bytes, file_name(entry.name, ".npz"), f"export-{entry.id}")
                _changes(entry.id, entry.name, workspace.indexes.rename, workspace.indexes.delete)


def _row(id_: str, name: str, *facts: str) -> DeltaGenerator:
    row = st.container(key=f"row-{id_}", border=True, horizontal=True, vertical_alignment="center")
    row.html(f'<div class="keyx-name">{escape(name)}<small>{escape(" · ".join(facts))}</small></div>')
    return row.container(horizontal=True, width="content", gap="xsmall")


def _changes(
    id_: str,
    name: str,
    rename: Callable[[str, str], None],
    delete: Callable[[str], None],
    consequence: Callable[[], str] = lambda: _DEFAULT_RETURNS,
) -> None:
    if st.button("Rename", key=f"rename-{id_}", disabled=id_ == SAMPLE):
        _rename(name, partial(rename, id_))
    if st.button("Delete", key=f"delete-{id_}", disabled=id_ == SAMPLE):
        _confirm_deletion(name, consequence(), partial(delete, id_))


@st.dialog("Rename")
def _rename(name: str, rename: Callable[[str], None]) -> None:
    with st.form("rename", border=False), errors_in_place():
        typed = st.text_input("New name", name, LONGEST_NAME)
        if st.form_submit_button("Save", type="primary"):
            rename(typed)
            st.rerun()


@st.dialog("Delete for good?")
def _confirm_deletion(name: str, consequence: str, delete: Callable[[], None]) -> None:
    st.markdown(f"This deletes “{plain(name)}”, and cannot be undone. {consequence}")
    with st.container(horizontal=True):
        kept, confirmed = st.button("Keep it"), st.button("Delete", type="primary")
    with errors_in_place():
        if confirmed:
            delete()
        if kept or confirmed:
            st.rerun()


@st.dialog("Export")
def _export(entry: CorpusEntry) -> None:
    workspace = visitors_workspace()
    topics = "topics and " if entry.fitted else ""
    st.markdown(
        f"One file with the texts of “{plain(entry.name)}”, its {topics}settings, your "
        "work on it, and the models and knowledge base that it uses. "
        "Drop it on this page in any keyx to open it."
    )
    if not entry.fitted:
        st.info("It has no topics yet, so they are fitted when the file is opened.")
    with errors_in_place():
        st.markdown(_columns_note(workspace.corpora.columns(entry.id)))
        with st.spinner("Packing"):
            content = export_corpus(workspace, entry.id)
        download("Download", lambda: content, file_name(entry.name, SUFFIX))


def _columns_note(columns: list[str]) -> str:
    if not columns:
        return "It holds each document's id, title, text and keywords, and no other columns."
    names = listed([f"“{plain(name)}”" for name in columns])
    return (
        "Beside each document's id, title, text and keywords, it holds "
        f"**{counted(len(columns), 'other column')}**: {names}."
    )


def _delete_corpus(corpus_id: str) -> None:
    if state.chosen().corpus == corpus_id:
        state.choose(corpus=SAMPLE)  # First, since leaving a corpus reads its settings.
    visitors_jobs().forget_about(corpus_id)
    visitors_workspace().corpora.delete(corpus_id)


def _what_goes(workspace: Workspace, corpus_id: str) -> str:
    """What deleting a corpus takes with it, as Markdown."""
    try:
        work = workspace.handwork(corpus_id)
    except KeyxError:
        work = ["any corrections, topic names, vocabulary, stop words and outside methods"]
    stays = "Trained models and review studies stay."
    if not work:
        return f"Its documents, topics and settings go with it. {stays}"
    lines = "".join(f"\n- {each}" for each in work)
    return (
        f"Its documents, topics and settings go with it, and **your own work on it**:\n{lines}\n\n"
        f"To keep that, export the corpus first. {stays}"
    )


def _added(created: str) -> str:
    return created and f"added {created[:10]}"
