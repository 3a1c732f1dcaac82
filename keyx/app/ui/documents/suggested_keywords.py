"""Suggesting keywords for the records that lack them. They are shown and saved, never stored as gold."""

from contextlib import suppress

import streamlit as st

from keyx.analyses.documents.missing_keywords import lacking_keywords
from keyx.app.ui.documents.corpus_documents import CorpusDocuments
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.concept_source import copies_in
from keyx.app.ui.shared.job_progress import PendingJobError, offer_job, result_of
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import table_downloads
from keyx.app.visitor import visitors_jobs
from keyx.engine.documents import Keyphrase
from keyx.engine.rankers import METHODS
from keyx.exports.keyphrase_table import SUGGESTIONS_HEADER, suggestion_rows
from keyx.storage.jobs.corpus_jobs import SuggestionJob
from keyx.storage.jobs.job import is_short
from keyx.support.wording import counted

_ASKED_FOR = "documents-suggesting"  # the id of the corpus


def suggestion_bar(shown: CorpusDocuments) -> list[int] | None:
    """Draw the button or, once it is clicked, the suggestions' state. Then it returns their records."""
    view = shown.view
    if not (numbers := _lacking(view)):
        return None
    lack = f"{counted(len(numbers), 'record')} {'has' if len(numbers) == 1 else 'have'} no keywords"
    row = st.container(horizontal=True, vertical_alignment="center")
    if st.session_state.get(_ASKED_FOR) != view.entry.id:
        row.button("Suggest missing keywords", icon=":material/sell:", on_click=_ask, args=(view.entry.id,))
        row.caption(f"{lack}. keyx can learn from those of the others.")
        return None
    row.button("Show all documents", icon=":material/arrow_back:", on_click=_ask, args=(None,))
    try:
        found = _suggestions(shown)
    except PendingJobError as pending:
        offer_job(pending.job, "Suggest missing keywords", unasked=True)
        return numbers
    row.caption(f"{lack}. These are keyx's suggestions, and are not stored as the records' keywords.")
    with row, st.container(width="content"), st.popover("Save the suggestions", icon=":material/download:"):
        results = [(view.corpus.documents[number].id, own) for number, own in found.items()]
        table_downloads("suggested-keywords", SUGGESTIONS_HEADER, lambda: suggestion_rows(results))
    return numbers


def ready_suggestions(shown: CorpusDocuments) -> dict[int, list[Keyphrase]]:
    """The suggestions by position, if they have been asked for and made."""
    if st.session_state.get(_ASKED_FOR) == shown.view.entry.id:
        with suppress(PendingJobError):
            return _suggestions(shown)
    return {}


def _ask(corpus: str | None) -> None:
    st.session_state[_ASKED_FOR] = corpus


def _suggestions(shown: CorpusDocuments) -> dict[int, list[Keyphrase]]:
    view, settings = shown.view, METHODS["learned"].narrowed(shown.view.settings_for("learned"))
    thesaurus = shown.labels.thesaurus if shown.labels else None
    job = SuggestionJob(view.entry.id, view.entry.revision, settings, thesaurus)
    return _result(visitors_jobs().key_of(job), view, job)


@cached(2, "Suggesting keywords…")
def _result(key: str, _view: View, _job: SuggestionJob) -> dict[int, list[Keyphrase]]:
    return dict(result_of(_view.workspace, _job, is_short=is_short(_view.corpus, [_job.settings])))


@cached(4)
def _lacking(view: View) -> list[int]:
    return lacking_keywords(view.corpus.documents, copies_in(view))
