"""Choosing the number of topics by their coherence."""

import hashlib
from dataclasses import astuple, replace

import streamlit as st

from keyx.analyses.themes.coherence import TOP_WORDS, Trial, range_advice, sizes_to_try
from keyx.analyses.themes.topic_map import stop_words_in_topics
from keyx.app.ui.shared.fit_controls import begin_fit, fit_consequence
from keyx.app.ui.shared.job_progress import follow
from keyx.app.ui.shared.picks import clickable_chart
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import mirrored_box, plain, table_downloads
from keyx.app.visitor import visitors_jobs
from keyx.engine.settings import MOST_TOPICS, require
from keyx.figures.topic_figures import sweep_figure
from keyx.storage.jobs.corpus_jobs import TopicSweepJob


def choosing_topics(view: View) -> None:
    background = view.corpus.background
    if background.borrowed:
        st.info("These topics were not fitted to this corpus, so there is no number to choose.")
        return
    # A sweep holds for any K, so it outlives the fit that it leads to.
    digest = hashlib.blake2b(
        repr(replace(background.settings, topics=None)).encode(), digest_size=8
    ).hexdigest()
    key = f"topic-sweep:{view.entry.id}:{digest}"
    status = follow(key)
    if status and status.state == "running":
        return
    if status and status.state == "done":
        _result(view, TopicSweepJob.result_of(status), status.run)
    else:
        st.markdown(
            f"This corpus has **{background.topics.size} topics** now. A sweep fits other numbers and "
            "measures how well each topic's words go together. It runs in the background and changes nothing."
        )
    with st.form("topic-sweep", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        now = background.topics.size
        # A number next to the present one tells nothing new, and their labels would collide.
        apart = (size for size in sizes_to_try(len(view.corpus.documents)) if abs(size - now) > now / 8)
        usual = sorted({*apart, now})
        typed = st.text_input("Numbers of topics to try", ", ".join(map(str, usual)), width=420)
        asked = st.form_submit_button("Run the sweep")
    if asked:
        visitors_jobs().start(key, TopicSweepJob(view.entry.id, _sizes(typed)))
        st.rerun()


def _sizes(typed: str) -> list[int]:
    words = typed.replace(",", " ").replace(";", " ").split()
    require(
        bool(words)
        and all(word.isdecimal() and len(word) < 9 and 2 <= int(word) <= MOST_TOPICS for word in words),
        f"Type whole numbers from 2 to {MOST_TOPICS:,}, such as 5, 10, 20.",
    )
    return sorted(set(map(int, words)))


def _result(view: View, trials: list[Trial], run: str) -> None:
    background, key = view.corpus.background, f"trial:{run}"
    best = max(trials, key=lambda trial: trial.coherence)
    place = st.session_state.get(key, trials.index(best))
    chosen = trials[place]

    def choose(new: int) -> None:
        st.session_state[key] = new

    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.subheader(f"Coherence is highest at {best.topics} topics", anchor=False)
        clickable_chart(
            sweep_figure(trials, chosen.topics, background.topics.size),
            "coherence-by-topics",
            lambda point: choose(point["point_index"]),
        )
    with right:
        texts = {i: f"{each.topics} topics · coherence {each.coherence:.3f}" for i, each in enumerate(trials)}
        mirrored_box("Look at", key, texts, place, choose)
        st.markdown("Its largest topics:\n" + "".join(f"\n1. {plain(name)}" for name in chosen.names))
        st.caption(f"{1 - chosen.diversity:.0%} of its topics' top words repeat another topic's.")
        present = chosen.topics == background.topics.size and not stop_words_in_topics(background)
        if st.button(f"Fit {chosen.topics} topics", type="primary", disabled=present):
            begin_fit(view.entry, replace(background.settings, topics=chosen.topics))
            st.rerun()
        st.caption("These are the present topics." if present else fit_consequence(view.entry))
    st.caption(
        f"{range_advice(trials)} Coherence is the NPMI of each topic's top {TOP_WORDS} words in this corpus, "
        "for one seed. "
        "Small differences are chance: let the topics that you can name decide."
    )
    header = ["topics", "coherence", "diversity", "largest topics"]
    table_downloads("coherence-by-topics", header, lambda: (astuple(each)[: len(header)] for each in trials))
