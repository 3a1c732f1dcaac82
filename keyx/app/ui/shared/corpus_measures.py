"""A measure over the corpus: at once on a stated sample, and on request on all of it, as a job."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import streamlit as st

from keyx.analyses.explanations.coverage import within_a_click
from keyx.app.ui.shared.job_progress import follow
from keyx.app.ui.shared.state import BY_HASH, View, errors_as_notices
from keyx.app.visitor import is_guest, visitors_jobs
from keyx.engine.pipeline import Corpus
from keyx.engine.settings import Settings
from keyx.storage.jobs.job import MeasuringJob

T = TypeVar("T")
# A corpus of up to this many times the sample takes about a minute.
_MOST_SAMPLES_UNASKED = 100


@dataclass(frozen=True)
class CorpusMeasure(Generic[T]):
    name: str
    of_sample: Callable[[Corpus, Sequence[int], Sequence[Settings], int], T]
    of_whole: type[MeasuringJob[T]]
    unasked: bool = False  # the job starts by itself, unless it would take minutes


def measured(view: View, measure: CorpusMeasure[T], rankings: Sequence[Settings], subject: str) -> T:
    """The measure of the corpus, or of a sample.

    If it is of a sample, says so, in a sentence that starts with `subject`. Call it once a page.
    """
    numbers, total = within_a_click(view.corpus, rankings), len(view.corpus.documents)
    if len(numbers) < total:
        job = measure.of_whole(view.entry.id, view.entry.revision, list(rankings), view.top)
        family = f"{measure.name}:{view.entry.id}"
        key = f"{family}:{visitors_jobs().digest(job)}"
        unasked = measure.unasked and not is_guest() and total <= _MOST_SAMPLES_UNASKED * len(numbers)
        try:
            return _of_whole(key, measure)
        except LookupError:
            _offer_whole(_sample_note(subject, numbers, total), family, key, job, unasked)
    return _of_sample(view.key, measure.name, tuple(rankings), view.top, numbers, view.corpus, measure)


def measured_at_once(view: View, measure: CorpusMeasure[T], rankings: Sequence[Settings], subject: str) -> T:
    """As `measured`, but with no job for the whole corpus."""
    numbers, total = within_a_click(view.corpus, rankings), len(view.corpus.documents)
    if len(numbers) < total:
        st.caption(_sample_note(subject, numbers, total))
    return _of_sample(view.key, measure.name, tuple(rankings), view.top, numbers, view.corpus, measure)


def _sample_note(subject: str, numbers: Sequence[int], total: int) -> str:
    return f"{subject} a random {len(numbers):,} of the {total:,} documents."


def _offer_whole(note: str, family: str, key: str, job: MeasuringJob[T], unasked: bool) -> None:
    def start() -> None:
        if (status := visitors_jobs().status(key)) is None or status.state in ("failed", "cancelled"):
            visitors_jobs().forget_about(family)  # Only the latest result is kept: one can be megabytes.
            visitors_jobs().start(key, job)

    # Once only, or two visitors with different settings would for ever end each other's job.
    started = st.session_state.setdefault("started_unasked", set())
    if unasked and key not in started and visitors_jobs().status(key) is None:
        started.add(key)
        start()
    status = follow(key)
    if status and status.state == "done":
        st.rerun()  # It ended while this page was being drawn.
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(note, width="content")
        if not (status and status.state == "running"):
            st.button("Use all documents", key=f"whole:{family}", on_click=errors_as_notices()(start))


@st.cache_resource(max_entries=4, show_spinner=False)
def _of_whole(key: str, _measure: CorpusMeasure[T]) -> T:
    """The result of the job on the whole corpus.

    Raises while there is no result, so that nothing is cached.
    """
    if (status := visitors_jobs().status(key)) is None or status.state != "done":
        raise LookupError(key)
    return _measure.of_whole.result_of(status)


@st.cache_resource(max_entries=16, show_spinner="Ranking the documents…", hash_funcs=BY_HASH)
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
