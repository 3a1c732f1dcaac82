"""Runs and sweeps for the page: from memory, worked out on the spot if that is short, or else by a job."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from keyx.analyses.evaluation.assessment import Assessment
from keyx.analyses.evaluation.evaluation import must_cross_validate
from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.evaluation.runs import Run, outside_run, plainly_matched
from keyx.analyses.evaluation.splits import TEST
from keyx.analyses.evaluation.sweeps import Parameter, Sweep, allowing_for_tuning
from keyx.app.ui.evaluate.scoring_choices import Scored, caveats, gold_of, outside_methods
from keyx.app.ui.shared.caching import Cache, cached
from keyx.app.ui.shared.choice import MOST_PHRASES
from keyx.app.ui.shared.job_progress import PendingJobError, offer_job, result_of
from keyx.app.ui.shared.view import View
from keyx.app.visitor import visitors_jobs
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.storage.jobs.evaluation_jobs import ScoringJob, SettingSweepJob
from keyx.storage.jobs.job import is_short

ADOPTED = "adopted"  # the preference
_RUNS = Cache[Run](48)


def runs_for(
    view: View, methods: Sequence[str], numbers: list[int], terms: bool, retrain: bool
) -> list[Run] | None:
    """One run for each method.

    None while a job is at work. Each method is kept by itself, so that moving α reruns only SR.
    """

    def scoring(names: Sequence[str]) -> ScoringJob:
        settings = [view.own_settings(name) for name in names]
        if retrain:
            settings = [replace(each, model=None) for each in settings]
        learning = [name for name in names if learns(view, name, numbers, retrain)]
        return ScoringJob(
            view.entry.id, view.entry.revision, numbers, terms, settings, MOST_PHRASES, learning
        )

    outside = outside_methods(view)
    runs = {name: _outside_run(view, outside[name], numbers, terms) for name in methods if name in outside}
    keys = {name: visitors_jobs().key_of(scoring([name])) for name in methods if name not in runs}
    for name, key in keys.items():
        with suppress(KeyError):
            runs[name] = _RUNS[key]
    if missing := [name for name in methods if name not in runs]:
        job = scoring(missing)
        here = not job.retrain and is_short(view.corpus, list(map(view.own_settings, missing)), numbers)
        try:
            with st.spinner("Scoring"):
                for name, run in zip(missing, result_of(view.workspace, job, is_short=here), strict=True):
                    runs[name] = _RUNS[keys[name]] = run
        except PendingJobError:
            offer_job(job, "Score the methods", unasked=True)
            return None
    return [runs[name] for name in methods]


@cached(16)
def _outside_run(view: View, method: OutsideMethod, numbers: list[int], terms: bool) -> Run:
    return outside_run(method, view.corpus.documents, numbers, terms, view.corpus.language)


@cached(8)
def _assessed(
    runs: Sequence[Run],
    plainly: bool,
    top: int,
    split: str,
    notes: list[str],
    adopted: list[tuple[str, float]],
    settings: Settings,
    _view: View,
) -> Assessment:
    matched, said = plainly_matched(runs) if plainly else (runs, [])
    matched, tuned = allowing_for_tuning(matched, dict(adopted), _view.corpus, settings, top)
    return Assessment(_view.corpus.documents, matched, [top], split, [*notes, *said, *tuned])


def assessed(view: View, runs: Sequence[Run], scored: Scored) -> Assessment:
    """The runs as an assessment, kept with all that follows from it."""
    notes = caveats(view, len(scored.numbers), scored.available)
    notes += filter(None, [scored.passed_over])
    if scored.unpredicted:
        notes.append(f"Left out for having no predictions: {scored.unpredicted:,}.")
    # No setting is chosen on the test split.
    adopted = [] if scored.split == TEST else list(adopted_values(view).items())
    return _assessed(runs, scored.beside_outside, view.top, scored.split, notes, adopted, view.settings, view)


def adopted_values(view: View) -> dict[str, float]:
    """The values that were adopted on the Settings tab, by their parameters' names."""
    return view.workspace.corpora.preferences(view.entry.id).get(ADOPTED, {})


def sweep_for(view: View, method: str, parameter: Parameter, numbers: list[int], terms: bool) -> Sweep | None:
    """The sweep of one setting.

    None while a job is at work, or until the visitor has agreed to the fits that K takes.
    """
    settings = view.own_settings(method)
    job = SettingSweepJob(
        view.entry.id, view.entry.revision, numbers, terms, settings, parameter.name, view.top
    )
    rankings = 1 if parameter.name == "top" else len(parameter.values)
    needs_fits = parameter.name == "topics"
    here = not needs_fits and is_short(view.corpus, [settings] * rankings, numbers)
    try:
        return _sweep(visitors_jobs().key_of(job), view, job, here)
    except PendingJobError:
        if needs_fits:
            note = "Each K has to be fitted, so this takes several times as long as fitting the corpus did."
            offer_job(job, "Try other numbers of topics", note)
        else:
            offer_job(job, "Try other values", unasked=True)
        return None


@cached(16, "Scoring")
def _sweep(key: str, _view: View, _job: SettingSweepJob, _is_short: bool) -> Sweep:
    return result_of(_view.workspace, _job, is_short=_is_short).unpacked()


def is_supervised(method: str) -> bool:
    return method in METHODS and METHODS[method].supervised


def learns(view: View, method: str, numbers: list[int], retrain: bool) -> bool:
    """Whether a method is scored with models of its own, and not with the chosen one."""
    return is_supervised(method) and (
        retrain or not view.can_rank(method) or is_cross_validated(view, method, numbers)
    )


def is_cross_validated(view: View, method: str, numbers: list[int]) -> bool:
    return is_supervised(method) and _is_cross_validated(view, view.own_settings(method), numbers)


@cached(32)
def _is_cross_validated(view: View, settings: Settings, numbers: list[int]) -> bool:
    return must_cross_validate(view.corpus, gold_of(view), settings, numbers)
