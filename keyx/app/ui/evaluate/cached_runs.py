"""Runs and sweeps for the page: from memory, worked out on the spot if that is short, or else by a job."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from keyx.analyses.evaluation.assessment import Assessment
from keyx.analyses.evaluation.evaluation import must_cross_validate
from keyx.analyses.evaluation.outside_methods import is_outside
from keyx.analyses.evaluation.outside_runs import outside_run, plainly_matched
from keyx.analyses.evaluation.runs import Run
from keyx.analyses.evaluation.sweeps import Parameter, Sweep
from keyx.app.ui.evaluate.scoring_choices import Scored, caveats, gold_of
from keyx.app.ui.shared.job_progress import follow
from keyx.app.ui.shared.state import BY_HASH, MOST_PHRASES, View
from keyx.app.visitor import visitors_jobs, visitors_workspace
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.storage.jobs.evaluation_jobs import EvaluationJob, ScoringJob, SettingSweepJob
from keyx.storage.jobs.job import Result
from keyx.support.progress import quietly

# The characters that a plain walk gets through in about a second. Starting a job takes as long.
_SHORT = 2_000_000
# How much longer a method takes that has a model, or that relates every pair of words.
_SLOWER = 6
_AWAITED = "evaluate:awaited"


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

    kept = {name: _kept(visitors_jobs().digest(scoring([name]))) for name in methods if not is_outside(name)}
    if missing := [name for name in kept if not kept[name]]:
        job = scoring(missing)
        _give_up_others(job)
        if (runs := _result(job, not job.retrain and _work(view, numbers, missing) <= _SHORT)) is None:
            return None
        for name, run in zip(missing, runs, strict=True):
            kept[name].append(run)
    return [kept[name][0] if name in kept else _outside_run(view, name, numbers, terms) for name in methods]


def _outside_run(view: View, key: str, numbers: list[int], terms: bool) -> Run:
    method = view.workspace.predictions.method(view.entry.id, key)
    if not (kept := _kept(repr((view.key, method, hash(tuple(numbers)), terms)))):
        kept.append(outside_run(method, view.corpus.documents, numbers, terms, view.corpus.language))
    return kept[0]


@st.cache_resource(max_entries=8, show_spinner=False)
def _assessed(
    key: object, plainly: bool, top: int, split: str, notes: list[str], _runs: Sequence[Run], _view: View
) -> tuple[Assessment, object]:
    """The assessment, and the runs: while they are held, no others can get their ids."""
    matched, said = plainly_matched(_runs) if plainly else (_runs, [])
    return Assessment(_view.corpus.documents, matched, [top], split, [*notes, *said]), _runs


def assessed(view: View, runs: Sequence[Run], scored: Scored, plainly: bool) -> Assessment:
    """The runs as an assessment, kept with all that follows from it. `plainly` is for `plainly_matched`."""
    notes = caveats(view, len(scored.numbers), scored.available)
    if scored.unpredicted:
        notes.append(f"Left out for having no predictions: {scored.unpredicted:,}.")
    return _assessed(list(map(id, runs)), plainly, view.top, scored.split, notes, runs, view)[0]


def sweep_for(view: View, method: str, parameter: Parameter, numbers: list[int], terms: bool) -> Sweep | None:
    """The sweep of one setting.

    None while a job is at work, or until the visitor has agreed to the fits that K takes.
    """
    settings = view.own_settings(method)
    job = SettingSweepJob(
        view.entry.id, view.entry.revision, numbers, terms, settings, parameter.name, view.top
    )
    if kept := _kept(visitors_jobs().digest(job)):
        return kept[0]
    if parameter.name != "topics":
        _give_up_others(job)
    elif not visitors_jobs().status(_job_key(job)):
        st.markdown("Each K has to be fitted, so this takes several times as long as fitting the corpus did.")
        if not st.button("Try other numbers of topics", type="primary"):
            return None
        visitors_jobs().start(_job_key(job), job)
        st.rerun()
    rankings = 1 if parameter.name == "top" else len(parameter.values)
    short = parameter.name != "topics" and _work(view, numbers, [method] * rankings) <= _SHORT
    if (result := _result(job, short)) is None:
        return None
    kept.append(result.unpacked())
    return kept[0]


def is_supervised(method: str) -> bool:
    return not is_outside(method) and METHODS[method].supervised


def learns(view: View, method: str, numbers: list[int], retrain: bool) -> bool:
    """Whether a method is scored with models of its own, and not with the chosen one."""
    return is_supervised(method) and (
        retrain or not view.can_rank(method) or is_cross_validated(view, method, numbers)
    )


def is_cross_validated(view: View, method: str, numbers: list[int]) -> bool:
    return is_supervised(method) and _is_cross_validated(
        (view.key, hash(tuple(numbers))), view.own_settings(method), view, numbers
    )


@st.cache_resource(max_entries=32, show_spinner=False, hash_funcs=BY_HASH)
def _is_cross_validated(key: object, settings: Settings, _view: View, _numbers: list[int]) -> bool:
    return must_cross_validate(_view.corpus, gold_of(_view), settings, _numbers)


def _give_up_others(job: EvaluationJob[Any]) -> None:
    """Drop the job that started unasked, if the visitor now wants another."""
    key = _job_key(job)
    if (awaited := st.session_state.get(_AWAITED, key)) != key:
        visitors_jobs().forget(awaited)
    st.session_state[_AWAITED] = key


def _result(job: EvaluationJob[Result], short: bool) -> Result | None:
    key = _job_key(job)
    if short:
        with st.spinner("Scoring"):
            return job.run(visitors_workspace(), quietly)
    if visitors_jobs().status(key) is None:
        visitors_jobs().start(key, job)
    status = follow(key)
    if status and status.state == "done":
        visitors_jobs().forget(key)
        return job.result_of(status)
    if status and status.state == "cancelled":
        st.button("Cancelled. Start again", on_click=visitors_jobs().forget, args=(key,))
    return None


def _work(view: View, numbers: list[int], methods: Sequence[str]) -> int:
    characters = sum(len(view.corpus.documents[number].text) for number in numbers)
    return characters * sum(_SLOWER if METHODS[name].supervised or name == "wrw" else 1 for name in methods)


def _job_key(job: EvaluationJob[Any]) -> str:
    return f"evaluate:{job.corpus}:{visitors_jobs().digest(job)}"


@st.cache_resource(max_entries=48, show_spinner=False)
def _kept(key: str) -> list[Any]:
    """Holds a request's result once there is one. A cached function could not wait for a job."""
    return []
