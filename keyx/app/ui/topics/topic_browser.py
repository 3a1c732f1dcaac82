"""The map of topics, and the chosen topic's words, concepts and documents."""

from functools import partial

import numpy as np
import streamlit as st

from keyx.analyses.documents.records import document_name
from keyx.analyses.themes.coherence import TOP_WORDS, coherence
from keyx.analyses.themes.given_names import spare_names
from keyx.analyses.themes.topic_map import DEFAULT_RELEVANCE, MOST_MAPPED, TopicMap, relevant_words, topic_map
from keyx.analyses.themes.topics import Topic, topic_colour
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.concept_source import choose_concept
from keyx.app.ui.shared.picks import Pick, clickable_drawing, pick_list
from keyx.app.ui.shared.topic_naming import choose_topic, chosen_topic, rename_popover, topic_box
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import plain, table_downloads
from keyx.app.ui.topics.topic_tables import topic_concepts, topic_counts
from keyx.engine.analysis import Background
from keyx.figures.topic_figures import map_drawing, words_drawing
from keyx.storage.jobs.job import within_a_click
from keyx.support.arrays import Vector
from keyx.support.wording import counted, first_few

_WORDS_SHOWN = 15
_ROWS_SHOWN = 30


def fit_summary(view: View) -> str:
    background = view.corpus.background
    engine = "Gibbs sampling" if background.settings.engine == "gibbs" else background.settings.engine
    start = "from clusters" if background.settings.start == "clusters" else "from a random start"
    made = (
        "borrowed from another corpus"
        if background.borrowed
        else f"{engine} {start}, seed {background.settings.seed}"
    )
    return f"**LDA with {background.topics.size} topics** · {made}"


def topic_browser(view: View) -> None:
    topic, choose = chosen_topic(view), partial(choose_topic, view)
    if spare := [name for name, _ in spare_names(view.workspace.corpora.preferences(view.entry.id))]:
        quoted = first_few([f"“{name}”" for name in spare])
        st.caption(plain(f"Your names that match none of these topics are under Rename: {quoted}."))
    with st.container(horizontal=True, gap="xsmall"):
        topic_box(view, "Topic", label_visibility="collapsed", width=480)
        rename_popover(view, topic)
        st.button(
            "List its documents",
            icon=":material/list:",
            on_click=partial(state.open_documents, topic=topic),
            disabled=not topic_counts(view).sizes[topic],
        )
    left, right = st.columns([11, 9], gap="medium")
    with left:
        shares, layout = (
            view.corpus.background.topics.topic_prior.tolist(),
            _map(view.key, view.corpus.background),
        )
        which = f"The {MOST_MAPPED} largest topics. " if len(shares) > MOST_MAPPED else ""
        st.caption(f"{which}Click a topic. Area is its share of all words; neighbours have words in common.")
        clickable_drawing(map_drawing(layout, view.topic_names, shares, topic), "topic-map", choose)
    with right:
        _words(view, topic)

    left, right = st.columns([4, 5], gap="medium")
    with right:
        _documents(view, view.topics[topic])
    st.header("All topics", anchor=False)
    _all_topics(view, topic)
    # The concepts come last, as the first visit has to wait for them.
    with left:
        if (by_topic := topic_concepts(view)) is not None:
            _concepts(view, list(by_topic[topic].items()), topic)


def _show_concept(view: View, name: str) -> None:
    choose_concept(view, name)
    state.go_to("pages/concepts.py")


def _words(view: View, topic: int) -> None:
    figure = st.container()
    relevance = st.slider(
        "Relevance: from words special to this topic (0) to its commonest (1)",
        0.0,
        1.0,
        DEFAULT_RELEVANCE,
        0.05,
        key="relevance",
        persist_state="session",
    )
    words = relevant_words(view.corpus.background, topic, relevance, _WORDS_SHOWN)
    with figure:
        clickable_drawing(
            words_drawing(words, topic, view.topic_names), "topic-words", partial(_show_concept, view)
        )


def _concepts(view: View, concepts: list[tuple[str, int]], topic: int) -> None:
    if not concepts:
        st.caption(f"No concept belongs mainly to topic {topic + 1}.")
        return
    picks = [Pick(name, name, count, f"{count:,}", colour=topic_colour(topic)) for name, count in concepts]
    heads = f"Concepts of topic {topic + 1}", "Mentioned in"
    pick_list("topic-phrases", heads, picks[:_ROWS_SHOWN], partial(_show_concept, view), 305)
    st.caption(f"{_extent(len(concepts), 'leading concept')} Click one for its passages.")
    table_downloads(f"topic-{topic + 1}-keyphrases", ["phrase", "documents"], lambda: concepts)


def _documents(view: View, topic: Topic) -> None:
    if not len(members := topic_counts(view).documents_of(topic.place)):
        st.caption(f"Topic {topic.number} is the main topic of no document.")
        return
    documents, shares = view.corpus.documents, view.document_topics.shares[:, 0]
    picks = [
        Pick(n, document_name(documents[n]), float(shares[n]), f"{shares[n]:.0%}", colour=topic.colour)
        for n in members[:_ROWS_SHOWN].tolist()
    ]
    heads = f"Most typical documents of topic {topic.number}", "Share of the text"
    pick_list("topic-documents", heads, picks, lambda number: state.open_document(documents[number].id), 305)
    st.caption(
        f"It is the main topic of {counted(len(members), 'document')}. "
        "Those that most use its leading words come first."
    )


def _extent(total: int, noun: str) -> str:
    """A sentence on how much of a list is shown."""
    if total <= _ROWS_SHOWN:
        return f"{counted(total, noun)}."
    return f"The first {_ROWS_SHOWN} of {counted(total, noun)}; the downloads have all."


def _all_topics(view: View, chosen: int) -> None:
    background, total = view.corpus.background, len(view.corpus.documents)
    shares, top_words = background.topics.topic_prior.tolist(), _top_words(view.key, background)
    scores, used = _coherence(view)
    if not np.isnan(scores).all():
        st.caption(
            f"Mean coherence {np.nanmean(scores):.3f}. Coherence (NPMI, from −1 to 1) is how much more often "
            f"than by chance a topic's top {TOP_WORDS} words meet in one document."
            + (f" It comes from a random {used:,} of the {total:,} documents." if used < total else "")
        )
    picks = [
        Pick(
            topic.place,
            topic.label,
            share,
            f"{share:.1%}",
            words if np.isnan(score) else f"coherence {score:.2f} · {words}",
            topic.colour,
            topic.place == chosen,
        )
        for topic, share, score, words in zip(view.topics, shares, scores, top_words, strict=True)
    ]
    heads = "Topic, and its top words", "Share of all words"
    pick_list("all-topics", heads, picks, partial(choose_topic, view), 480)
    rows = [
        [topic.number, topic.name, *cells]
        for topic, *cells in zip(view.topics, shares, scores, top_words, strict=True)
    ]
    table_downloads("topic-words", ["topic", "name", "share", "coherence", "words"], lambda: rows)


@cached(8)
def _map(key: object, _background: Background) -> TopicMap:
    return topic_map(_background.topics)


@cached(8)
def _top_words(key: object, _background: Background) -> list[str]:
    labels = _background.vocabulary.labels
    return [", ".join(labels[word] for word in top) for top in _background.topics.top_words(TOP_WORDS)]


@cached(8)
def _coherence(view: View) -> tuple[Vector, int]:
    """Each topic's coherence, and from how many documents. Borrowed topics were not made to fit any."""
    background = view.corpus.background
    numbers = [] if background.borrowed else within_a_click(view.corpus, [])
    return coherence(view.corpus.analyses(numbers), background.topics.top_words(TOP_WORDS)), len(numbers)
