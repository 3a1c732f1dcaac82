"""Downloads of keyphrases, corrections and methods paragraphs. A large corpus is first ranked as a job."""

from collections.abc import Callable, Iterable, Sequence

import streamlit as st

from keyx.analyses.review.corrections import CorrectedDocument
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.job_progress import PendingJobError, offer_job, result_of
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import download, table_downloads
from keyx.app.visitor import visitors_jobs
from keyx.engine.documents import Keyphrase
from keyx.engine.pipeline import Corpus
from keyx.engine.settings import Settings
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.exports.bibliographies import bibtex, ris
from keyx.exports.corrected_keyphrases import corrections_table, with_keywords
from keyx.exports.keyphrase_table import (
    HEADER,
    document_header,
    document_rows,
    keyphrase_rows,
)
from keyx.storage.jobs.corpus_jobs import KeyphraseJob, ScoredPhrases
from keyx.storage.jobs.job import within_a_click
from keyx.support.spreadsheets import csv_bytes, xlsx_bytes

# The session's flag that has the sidebar open “Take it away” again, since a rerun closes it.
REOPEN = "taking_away"
# A corpus of up to this many times `within_a_click` is ranked during the download, which takes seconds.
# A larger one needs a job: a download shows no progress, and the browser gives up after three minutes.
_MOST_SAMPLES_AT_ONCE = 40

Ranker = Callable[[], Iterable[list[Keyphrase]]]


def keyphrase_downloads(
    view: View, corpus: Corpus, settings: Settings, labels: PreferredLabels | None
) -> None:
    """Draw the downloads for the view's corpus, or for another that is small."""
    documents, top = corpus.documents, view.top
    ranked: Ranker | None = lambda: corpus.keyphrases(settings, top, labels=labels)  # noqa: E731
    if len(documents) > _MOST_SAMPLES_AT_ONCE * len(within_a_click(corpus, [settings])):
        ranked = _ranked_by_job(view, settings, labels)
    if ranked is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        by_document = st.toggle(
            "One row a document, with its title, keywords and other columns",
            key="takeaway_by_document",
            persist_state="session",
        )
        with st.container(width="content"):
            if by_document:
                name, header = f"documents-{settings.method}", document_header(documents)
                table_downloads(name, header, lambda: document_rows(documents, ranked()))
            else:
                name, ids = f"keyphrases-{settings.method}", [document.id for document in documents]
                table_downloads(name, HEADER, lambda: keyphrase_rows(zip(ids, ranked(), strict=True)))


def correction_downloads(corrected: Sequence[CorrectedDocument], labels: PreferredLabels, key: str) -> None:
    files: list[tuple[str, str, Callable[[], bytes | str]]] = [
        ("CSV", "csv", lambda: csv_bytes(*corrections_table(corrected, labels))),
        ("Excel", "xlsx", lambda: xlsx_bytes(*corrections_table(corrected, labels))),
        ("RIS", "ris", lambda: ris(with_keywords(corrected, labels))),
        ("BibTeX", "bib", lambda: bibtex(with_keywords(corrected, labels))),
    ]
    for label, ending, make in files:
        download(label, make, f"corrected.{ending}", f"{key}-corrected.{ending}")


def methods_text(text: str, name: str) -> None:
    """Draw a paragraph for a methods section, and its download: a keyboard cannot select it to copy it."""
    st.code(text, None, wrap_lines=True)
    download("Text file", lambda: text, f"methods-{name}.txt")


def long_or_short_methods(paragraph: Callable[..., str], name: str) -> None:
    """Draw a paragraph that also has a short form, which `paragraph(short=True)` gives."""
    short = st.toggle(
        "Short form",
        key=f"short-methods:{name}",
        persist_state="session",
        help="Your own choices, without how keyx works and what its models were trained on.",
    )
    methods_text(paragraph(short=short), name)


def _ranked_by_job(view: View, settings: Settings, labels: PreferredLabels | None) -> Ranker | None:
    """A function that gives the job's result. Until there is one it is None, and the job is offered."""
    job = KeyphraseJob(
        view.entry.id, view.entry.revision, settings, view.top, labels.thesaurus if labels else None
    )
    try:
        scored = _scored_phrases(visitors_jobs().key_of(job), view, job)
    except PendingJobError:
        offer_job(
            job,
            f"Rank all {len(view.corpus.documents):,} documents",
            "Ranking goes on if you close this. The table is then here.",
            on_end=lambda: st.session_state.update({REOPEN: True}),
        )
        return None
    return lambda: ([Keyphrase(*pair) for pair in found] for found in scored)


@cached(1)
def _scored_phrases(key: str, _view: View, _job: KeyphraseJob) -> ScoredPhrases:
    return result_of(_view.workspace, _job)
