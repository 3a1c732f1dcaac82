"""The ways in: files, keyx's own exports, and the samples."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from keyx.app.ui.shared import state
from keyx.app.ui.shared.widgets import file_box, plain
from keyx.app.visitor import is_guest, visitors_workspace
from keyx.engine.pipeline.samples import lee_documents
from keyx.engine.settings import FitSettings
from keyx.errors import KeyxError
from keyx.readers import Upload
from keyx.storage.jobs.fit_job import first_fit, start_fit
from keyx.storage.workspace import SAMPLE
from keyx.storage.workspace.drafts import Draft
from keyx.storage.workspace.export_file import checked_model, is_export, read_export
from keyx.storage.workspace.transfer import import_export

LEE = "lee"
_DRAFT, _ROUND, _OPENED = "draft", "upload-round", "corpora-opened"
_WANTS_LEE = "wants-lee"
_TEXTS, _LIBRARY = "texts", "library"
_OTHER_FORMATS = (
    "Also Markdown, HTML, EPUB, RTF, OpenDocument, subtitles and Parquet; RIS, BibTeX and JATS; "
    "Web of Science, PubMed, OpenAlex, Zotero, EndNote and Qualtrics; and a corpus exported from "
    "keyx. Many files upload faster as one ZIP."
)


def ways_in() -> None:
    files, samples = st.columns([5, 2], vertical_alignment="bottom")
    with files:
        file_box(
            "Add more files to these"
            if current_draft()
            else "Add your own, which no other visitor sees: text, CSV, Excel, JSON, PDF or Word"
            if is_guest()
            else "Add your own: text, CSV, Excel, JSON, PDF, Word, a ZIP of these, or a Scopus or other "
            "export",
            help=None if is_guest() else _OTHER_FORMATS,
            **_uploader(_TEXTS),
        )
    with samples, st.container(gap="xsmall"):
        if st.button("Sample abstracts", width="stretch", icon=":material/science:"):
            open_corpus(SAMPLE)
        if st.button("Lee news corpus", width="stretch", icon=":material/newspaper:"):
            st.session_state[_WANTS_LEE] = True
    # Storing it takes a moment, in which this run may be cut short; the next one then opens it.
    if st.session_state.get(_WANTS_LEE):
        try:
            _choose(_lee())
        except KeyxError:
            st.session_state[_WANTS_LEE] = False
            raise
        st.session_state[_WANTS_LEE] = False
        set_draft(None)
        st.rerun()
    _import_queued(_TEXTS)


def library_uploader() -> None:
    file_box(
        "Import a corpus (.keyx), a trained model (.json) or a knowledge base (.npz)",
        **_uploader(_LIBRARY),
    )
    _import_queued(_LIBRARY)


def current_draft() -> Draft | None:
    return st.session_state.get(_DRAFT)


def set_draft(draft: Draft | None) -> None:
    """Make this the visitor's draft. Also empties the uploaders, which only a new key can do."""
    st.session_state[_DRAFT] = draft
    st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1


def open_corpus(corpus_id: str) -> None:
    """Show a corpus's documents. This run of the page ends here."""
    set_draft(None)
    _choose(corpus_id)
    st.rerun()


def tabs_key() -> str:
    """The key of the page's tabs.

    It changes when a corpus is opened, which brings the first tab to the front.
    """
    return f"corpus-tabs-{st.session_state.get(_OPENED, 0)}"


def _choose(corpus_id: str) -> None:
    st.session_state[_OPENED] = st.session_state.get(_OPENED, 0) + 1
    state.choose(corpus=corpus_id)


def _uploader(name: str) -> dict[str, Any]:
    """Arguments for a file uploader that hands its files on, and is then emptied for the next."""
    drawn_in = st.session_state.get(_ROUND, 0)
    key = f"upload-{name}-{drawn_in}"

    def on_change() -> None:
        # A slow browser may still send the files of an uploader that has been emptied since.
        if drawn_in == st.session_state.get(_ROUND, 0):
            _take(name, [Upload(file.name, file.getvalue()) for file in st.session_state[key]])

    return {"accept_multiple_files": True, "key": key, "on_change": on_change}


def _take(uploader: str, uploads: Sequence[Upload]) -> None:
    """Queue keyx's own files for import, and add all others to the draft."""
    own = [
        one for one in uploads if is_export(one.name, one.data) or (uploader == _LIBRARY and _is_trained(one))
    ]
    draft = current_draft()
    if texts := [one for one in uploads if one not in own]:
        with state.errors_as_notices():
            larger = draft or Draft(visitors_workspace(), [])
            larger.add(texts)
            draft = larger
    # The Library's uploader is not on show while there is a draft.
    st.session_state[f"to-import:{_TEXTS if draft else uploader}"] = own
    set_draft(draft)


def _is_trained(upload: Upload) -> bool:
    """Whether it is named as a model or an index is."""
    return upload.name.lower().endswith((".json", ".npz"))


def _import_queued(uploader: str) -> None:
    """Import the files that wait in this uploader.

    What came of each file is said below the uploader that took it.
    """
    if uploads := st.session_state.pop(f"to-import:{uploader}", None):
        with st.spinner("Importing"):
            outcomes = [_imported(upload, choose=uploader == _TEXTS) for upload in uploads]
            st.session_state[f"imported:{uploader}"] = outcomes
        st.rerun()
    for succeeded, message in st.session_state.pop(f"imported:{uploader}", ()):
        (st.success if succeeded else st.error)(plain(message))


def _imported(upload: Upload, *, choose: bool) -> tuple[bool, str]:
    """Import a file, and return whether it went well, and what to say."""
    workspace, name, data = visitors_workspace(), upload.name, upload.data
    try:
        if is_export(name, data):
            workspace.limits.require_owner("import exported corpora")  # before it is unpacked
            entry = workspace.corpora.entry(import_export(workspace, read_export(name, data)))
            if not entry.fitted:
                start_fit(workspace, entry.id, first_fit(workspace, entry.id))
            if choose:
                _choose(entry.id)
            return True, f"{name} is imported as the corpus {entry.name}."
        if name.lower().endswith(".npz"):
            workspace.indexes.add(name.removesuffix(".npz"), data)
        else:
            workspace.limits.require_owner("import models")
            workspace.models.add(checked_model(data, name))
    except KeyxError as error:
        return False, str(error)
    return True, f"{name} is imported. To use it, choose it under Method settings."


def _lee() -> str:
    workspace = visitors_workspace()
    for entry in workspace.corpora.entries():
        if entry.sample == LEE:
            return entry.id
    corpus_id = workspace.corpora.add("Lee news corpus", lee_documents(), sample=LEE)
    start_fit(workspace, corpus_id, FitSettings())
    return corpus_id
