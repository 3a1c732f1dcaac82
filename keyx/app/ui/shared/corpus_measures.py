"""Statistics of a corpus: computed at once on a sample, and on request on all documents by a job."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import streamlit as st

from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.job_progress import PendingJobError, offer_job, result_of
from keyx.app.ui.shared.state import View
from keyx.app.visitor import visitors_jobs
from keyx.engine.pipeline import Corpus
from keyx.engine.settings import Settings
from keyx.storage.jobs.job import MeasuringJob, within_a_click
from keyx.storage.workspace import Workspace

T = TypeVar("T")


@dataclass(frozen=True)
class CorpusMeasure(Generic[T]):
    name: str
    of_sample: Callable[[Corpus, Sequence[int], Sequence[Settings], int], T]
    of_whole: type[MeasuringJob[T]]


def measured(view: View, measure: CorpusMeasure[T], rankings: Sequence[Settings], subject: str) -> T:
    """The measure of the corpus, or of a sample.

    If it is of a sample, says so, in a sentence that starts with `subject`. Call it once a page.
    """
    numbers, total = within_a_click(view.corpus, rankings), len(view.corpus.documents)
    if len(numbers) < total:
        job = measure.of_whole(view.entry.id, view.entry.revision, list(rankings), view.top)
        try:
            return _of_whole(visitors_jobs().key_of(job), view.workspace, job)
        except PendingJobError:
            note = _sample_note(subject, numbers, total)
            offer_job(job, "Use all documents", note, style="secondary")
    return _of_sample(view.key, measure.name, tuple(rankings), view.top, numbers, view.corpus, measure)


def measured_at_once(view: View, measure: CorpusMeasure[T], rankings: Sequence[Settings], subject: str) -> T:
    """As `measured`, but with no job for the whole corpus."""
    numbers, total = within_a_click(view.corpus, rankings), len(view.corpus.documents)
    if len(numbers) < total:
        st.caption(_sample_note(subject, numbers, total))
    return _of_sample(view.key, measure.name, tuple(rankings), view.top, numbers, view.corpus, measure)


def _sample_note(subject: str, numbers: Sequence[int], total: int) -> str:
    return f"{subject} a random {len(numbers):,} of the {total:,} documents."


@cached(4)
def _of_whole(key: str, _workspace: Workspace, _job: MeasuringJob[T]) -> T:
    return result_of(_workspace, _job)


@cached(16, "Ranking the documents…")
def _of_sample(
    key: object,
    name: str,
    rankings: tuple[Settings, ...],
    top: int,
    _numbers: Sequence[int],
    _corpus: Corpus,
    _measure: CorpusMeasure[T],
) -> T:
    return _measure.of_sample(_corpus, _numbers, rankings, top)
