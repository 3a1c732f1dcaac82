"""Fitting a corpus's topics from a page."""

from dataclasses import replace
from textwrap import shorten

import streamlit as st

from keyx.analyses.themes.topic_map import stop_words_in_topics
from keyx.app.ui.shared import state
from keyx.app.ui.shared.job_progress import follow
from keyx.app.ui.shared.language_controls import (
    OWN_TAGGER,
    language_box,
    pipeline_box,
    pipeline_named,
    pipeline_names,
)
from keyx.app.ui.shared.state import current_entry, view_of
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import plain
from keyx.app.visitor import visitors_jobs, visitors_workspace
from keyx.engine.analysis import Background
from keyx.engine.languages import LANGUAGES
from keyx.engine.settings import ENGINES, MOST_TOPICS, STARTS, FitSettings, StopList
from keyx.engine.text.language_choice import with_choices
from keyx.storage.jobs.fit_job import FitJob, first_fit, fit_key, start_fit
from keyx.storage.workspace import SAMPLE, CorpusEntry
from keyx.support.wording import first_few

_ENGINE_NAMES = {"gibbs": "Gibbs sampling", "gensim": "gensim"}
_START_NAMES = {"clusters": "From clusters", "random": "Random"}


def fit_panel(entry: CorpusEntry) -> None:
    """Draw the fit's progress while it runs, and else its settings and the Fit button.

    Call it once a page.
    """
    if not fit_progress(entry):
        fit_form(entry)


def fit_progress(entry: CorpusEntry) -> bool:
    """Draw the fit's progress, or else how the last fit went. True while one runs."""
    status = follow(fit_key(entry.id))
    if status and status.state == "running":
        return True
    awaited = entry.id == SAMPLE and status and state.chosen().fitting == status.run
    if (
        status
        and status.state == "done"
        and (awaited or visitors_workspace().corpora.entry(entry.id) != entry)
    ):
        st.rerun()  # It ended while this page was being drawn.
    if status and status.state == "cancelled":
        st.caption("The fit was cancelled." + (" The earlier topics are kept." if entry.fitted else ""))
        if entry.fitted:  # The corpus still has topics, so the note is shown only once.
            visitors_jobs().forget(fit_key(entry.id))
    background = _background(entry)
    for note in background.notes if background else ():
        st.info(plain(note))
    return False


def fit_form(entry: CorpusEntry) -> None:
    """Draw the fit's settings and the Fit button."""
    background = _background(entry)
    last = background.settings if background else first_fit(visitors_workspace(), entry.id)
    key = f"fit:{entry.id}:{replace(last, stop_list=StopList())}"

    # As a callback it also counts when another tab's fit has changed this form meanwhile.
    def fit() -> None:
        topics, engine, start, seed, language, tagger = (
            st.session_state[f"{key}:{name}"]
            for name in ("topics", "engine", "start", "seed", "language", "tagger")
        )
        with state.errors_as_notices():
            settings = with_choices(last, language, pipeline_named(tagger))
            begin_fit(entry, replace(settings, topics=topics, engine=engine, start=start, seed=seed))

    with st.form(key, border=False):
        columns = [*st.columns(3), *st.columns(3)]
        columns[0].number_input(
            "Topics (K)",
            2,
            MOST_TOPICS,
            last.topics,
            key=f"{key}:topics",
            persist_state="session",
            placeholder="By the corpus",
            help="Left empty, it is 5 to 20: one for each clear group of texts, or else by their number.",
        )
        columns[1].selectbox(
            "Engine",
            ENGINES,
            ENGINES.index(last.engine),
            _ENGINE_NAMES.__getitem__,
            key=f"{key}:engine",
            persist_state="session",
            help="Two ways to fit the same LDA model: by sampling, or by gensim's variational inference.",
        )
        columns[2].selectbox(
            "Start",
            STARTS,
            STARTS.index(last.start),
            _START_NAMES.__getitem__,
            key=f"{key}:start",
            persist_state="session",
            help="From clusters of the texts, topics are truer and steadier. The papers start at random.",
        )
        columns[3].number_input(
            "Seed",
            0,
            2**32 - 1,
            last.seed,
            key=f"{key}:seed",
            persist_state="session",
            help="The same seed gives the same topics.",
        )
        with columns[4]:
            place = list(LANGUAGES).index(last.language)
            language_box(index=place, key=f"{key}:language", persist_state="session")
        with columns[5]:
            place = pipeline_names(last.spacy_model).index(last.spacy_model or OWN_TAGGER)
            pipeline_box(last.spacy_model, index=place, key=f"{key}:tagger", persist_state="session")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button("Fit", type="primary", on_click=fit)
            st.caption(fit_consequence(entry))


def offer_refit(entry: CorpusEntry, background: Background) -> None:
    """Offer to fit again, if the topics are older than the stop words.

    Call it where `fit_progress` follows the fit.
    """
    outdated = {"have": stop_words_in_topics(background), "lack": background.missed}
    quoted = {
        verb: [f"“{shorten(word, 40, placeholder='…')}”" for word in words]
        for verb, words in outdated.items()
        if words
    }
    if not (faults := [f"{verb} {first_few(words)}" for verb, words in quoted.items()]):
        return
    st.info(f"The topics still {plain(' and '.join(faults))}, since they are older than your stop words.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Fit again", on_click=begin_fit, args=(entry, background.settings))
        st.caption(fit_consequence(entry))


def offer_readable_topics(view: View) -> None:
    """Offer a fit from clusters, if the topics had a random start and their number was left to keyx."""
    settings = view.corpus.background.settings
    if settings.start != "random" or settings.topics or view.corpus.background.borrowed:
        return

    def fit() -> None:
        begin_fit(view.entry, replace(settings, start="clusters"))
        state.go_to("pages/topics.py")

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Fit clearer topics", on_click=fit, help=fit_consequence(view.entry))
        st.caption(
            f"These {len(view.topics)} topics grew from a random start. "
            "From clusters of the texts, keyx finds 5 to 20 that are truer and steadier."
        )


def begin_fit(entry: CorpusEntry, settings: FitSettings) -> None:
    """Start a fit, for `fit_progress` to follow."""
    with state.errors_as_notices():
        start_fit(visitors_workspace(), entry.id, settings)
        # Every visitor sees the sample's job; only the one who started it moves to the copy.
        if entry.id == SAMPLE and (status := visitors_jobs().status(fit_key(SAMPLE))):
            state.choose(fitting=status.run)


def open_fitted_copy() -> None:
    """Move to the copy of the sample, once the fit that this visitor started has made it."""
    choice = state.chosen()
    if choice.fitting is None:
        return
    status = visitors_jobs().status(fit_key(SAMPLE))
    if status is None or status.run != choice.fitting or status.state in ("failed", "cancelled"):
        state.choose(fitting=None)
    elif status.state == "done":
        copy = FitJob.result_of(status).corpus
        state.begin_with(replace(choice, corpus=copy, fitting=None))
        st.toast("The new topics are in a copy of the sample, which is open now.")


def _background(entry: CorpusEntry) -> Background | None:
    # A damaged fit is no error here, as fitting again is its remedy.
    corpus = visitors_workspace().corpora.readable_fit(entry.id)
    return corpus.background if corpus else None


def fit_consequence(entry: CorpusEntry) -> str:
    if entry.id == SAMPLE:
        return "The sample stays as it is: the new topics go to a copy of it."
    if entry.fitted:
        return "The new topics replace the present ones. Your names for them go to the topics that match."
    return "It runs in the background, so you can leave this page."


def current_view() -> View:
    """The view of the chosen corpus. If that is not fitted yet, the page offers to fit it and ends here."""
    entry = current_entry()
    if (view := view_of(entry)) is None:
        st.info("This page needs the corpus's topics. It appears as soon as they are fitted.")
        fit_panel(entry)
        st.stop()
    return view
