"""The map of topics, and the chosen topic's words, concepts and documents."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
import streamlit as st

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.topic_concepts import home_topics
from keyx.analyses.documents.records import document_name
from keyx.analyses.themes.coherence import TOP_WORDS
from keyx.analyses.themes.given_names import GIVEN, SPARE, spare_names
from keyx.analyses.themes.topic_map import DEFAULT_RELEVANCE, MOST_MAPPED, TopicMap, relevant_words, topic_map
from keyx.analyses.themes.topic_survey import Survey, survey
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.column_counts import column_names, counts_by_column
from keyx.app.ui.shared.concept_source import choose_concept, concepts_of, source_of
from keyx.app.ui.shared.corpus_measures import CorpusMeasure, measured
from keyx.app.ui.shared.picks import Pick, clickable_drawing, pick_list
from keyx.app.ui.shared.state import View
from keyx.app.ui.shared.widgets import mirrored, mirrored_box, plain, table_downloads
from keyx.engine.analysis import Background
from keyx.engine.pipeline import Corpus
from keyx.figures.theme import numbered_topic, topic_colour
from keyx.figures.topic_figures import map_drawing, words_drawing
from keyx.storage.jobs.corpus_jobs import SurveyJob
from keyx.storage.jobs.fit_job import first_look
from keyx.support.wording import counted, first_few

_WORDS_SHOWN = 15
_ROWS_SHOWN = 30
_LONGEST_NAME = 60
_CONCEPTS_A_TOPIC = 100

# For each topic, its concepts with the number of documents that mention each.
TopicConcepts = list[list[tuple[str, int]]]


def fit_summary(view: View) -> str:
    background = view.corpus.background
    engine = "Gibbs sampling" if background.settings.engine == "gibbs" else background.settings.engine
    made = (
        "borrowed from another corpus"
        if background.borrowed
        else f"{engine}, seed {background.settings.seed}"
    )
    return f"**LDA with {background.topics.size} topics** · {made}"


def topic_browser(view: View) -> None:
    key = f"topic:{view.entry.id}:{_identity(view.corpus.background)}"
    topic = st.session_state.get(key, 0)

    def choose_topic(chosen: int) -> None:
        st.session_state[key] = chosen

    if spare := [name for name, _ in spare_names(view.workspace.corpora.preferences(view.entry.id))]:
        quoted = first_few([f"“{name}”" for name in spare])
        st.caption(plain(f"Your names that match none of these topics are under Rename: {quoted}."))
    left, right = st.columns([11, 9], gap="medium")
    with left:
        shares, layout = (
            view.corpus.background.topics.topic_prior.tolist(),
            _map(view.key, view.corpus.background),
        )
        which = f"The {MOST_MAPPED} largest topics. " * (len(shares) > MOST_MAPPED)
        st.caption(f"{which}Click a topic. Area is its share of the corpus; neighbours have words in common.")
        clickable_drawing(map_drawing(layout, view.topic_names, shares, topic), "topic-map", choose_topic)
    with right:
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            names = {t: numbered_topic(t, name) for t, name in enumerate(view.topic_names)}
            mirrored_box("Topic", key, names, topic, choose_topic, label_visibility="collapsed")
            _renaming(view, topic)
        _words(view, topic)

    with st.container():
        found = _survey(view)
    left, right = st.columns([4, 5], gap="medium")
    with right:
        _documents(view, found, topic)
    _by_column(view, found, topic)
    st.header("All topics", anchor=False)
    by_topic = TopicConcepts([] for _ in names)
    _all_topics(view, found, by_topic, topic, choose_topic)
    # The concepts come last, as the first visit has to wait for them.
    with left:
        source = source_of(view)
        if (concepts := concepts_of(view, source)) is not None:
            by_topic[:] = _by_topic(
                view.key, hash((source, concepts.thesaurus)), concepts, view.corpus.background
            )
            _concepts(view, by_topic[topic], topic)


def _survey(view: View) -> Survey:
    def of_sample(corpus: Corpus, numbers: Sequence[int], *_: object) -> Survey:
        prepared = first_look(view.workspace, view.entry) if len(numbers) == len(corpus.documents) else None
        return prepared.survey if prepared and prepared.survey else survey(corpus, numbers)

    measure = CorpusMeasure("survey", of_sample, SurveyJob, unasked=True)
    return measured(view, measure, [], "Documents and coherence come from")


def _show_concept(view: View, name: str) -> None:
    choose_concept(view, name)
    state.go_to("pages/concepts.py")


def _identity(background: Background) -> int:
    """A number that stays while the topics do, which is also across a change of stop words."""
    return hash((*background.topic_names, background.topics.topic_prior.tobytes()))


def _renaming(view: View, topic: int) -> None:
    workspace, identity = view.workspace, _identity(view.corpus.background)
    preferences = workspace.corpora.preferences(view.entry.id)
    names, spare = preferences.get(GIVEN, {}), spare_names(preferences)

    def rename(name: str) -> None:
        now = state.view_of(state.current_entry())
        if now is None or _identity(now.corpus.background) != identity:
            fault = f"The topics have been fitted again meanwhile, so no topic was named “{name}”."
            st.toast(plain(fault), icon=":material/warning:", duration="infinite")
            return
        name, stored = " ".join(name.split()), workspace.corpora.preferences(view.entry.id)
        given = stored.get(GIVEN, {}) | {str(topic): name}
        workspace.corpora.set_preference(view.entry.id, GIVEN, {t: each for t, each in given.items() if each})
        if name in dict(spare_names(stored)):
            others = [each for each in spare_names(stored) if each[0] != name]
            workspace.corpora.set_preference(view.entry.id, SPARE, others)

    with st.popover("Rename"):
        st.text_input(
            f"Name of topic {topic + 1}",
            max_chars=_LONGEST_NAME,
            placeholder=view.topic_concepts[topic],
            **mirrored(f"topic-name:{identity}:{topic}", names.get(str(topic), ""), rename),
        )
        st.caption("It holds on every page. Empty names it by its concepts again.")
        if spare:
            st.markdown("Or take a name that you gave to an earlier topic:")
        for place, (name, _) in enumerate(spare):
            st.button(plain(name), key=f"spare-name:{place}", on_click=rename, args=(name,))
        if spare:
            forget = partial(workspace.corpora.set_preference, view.entry.id, SPARE, [])
            st.button("Forget these names", type="tertiary", on_click=forget)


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


def _by_column(view: View, found: Survey, topic: int) -> None:
    if column_names(view) and len(found.numbers):
        with st.expander("Topics by year or another column", key="topic-by-column", on_change="rerun") as box:
            if box.open:
                st.caption("A document counts for its largest topic. The table has all topics.")
                series = {numbered_topic(t, name): found.led_by(t) for t, name in enumerate(view.topic_names)}
                counts_by_column(view, "topic-counts", series, found.numbers, topic)


def _documents(view: View, found: Survey, topic: int) -> None:
    if not (members := found.documents_of(topic)):
        st.caption(f"Topic {topic + 1} is not among the main topics of any document.")
        return
    documents = view.corpus.documents
    picks = [
        Pick(number, document_name(documents[number]), share, f"{share:.0%}", colour=topic_colour(topic))
        for number, share in members[:_ROWS_SHOWN]
    ]
    heads = f"Documents of topic {topic + 1}", "Share of the text"
    pick_list("topic-documents", heads, picks, lambda number: state.open_document(documents[number].id), 305)
    st.caption(_extent(len(members), "document"))
    table_downloads(
        f"topic-{topic + 1}-documents",
        ["id", "title", "share"],
        lambda: ((documents[number].id, documents[number].title, share) for number, share in members),
    )


def _extent(total: int, noun: str) -> str:
    """A sentence on how much of a list is shown."""
    if total <= _ROWS_SHOWN:
        return f"{counted(total, noun)}."
    return f"The first {_ROWS_SHOWN} of {counted(total, noun)}; the downloads have all."


def _all_topics(
    view: View, found: Survey, by_topic: TopicConcepts, chosen: int, choose_topic: Callable[[int], None]
) -> None:
    background, names = view.corpus.background, view.topic_names
    shares, top_words = background.topics.topic_prior.tolist(), _top_words(view.key, background)
    # Borrowed topics were not made to fit these texts.
    scores = np.full(len(names), np.nan) if background.borrowed else found.coherence
    if not np.isnan(scores).all():
        st.caption(
            f"Mean coherence {np.nanmean(scores):.3f}. Coherence (NPMI, from −1 to 1) is how much more often "
            f"than by chance a topic's top {TOP_WORDS} words meet in one document."
        )
    picks = [
        Pick(
            t,
            numbered_topic(t, name),
            shares[t],
            f"{shares[t]:.1%}",
            top_words[t] if np.isnan(scores[t]) else f"coherence {scores[t]:.2f} · {top_words[t]}",
            topic_colour(t),
            t == chosen,
        )
        for t, name in enumerate(names)
    ]
    pick_list("all-topics", ("Topic, and its top words", "Share of the corpus"), picks, choose_topic, 480)

    def rows() -> Iterator[list[object]]:
        for t, name in enumerate(names):
            phrases = [concept for concept, _ in by_topic[t][:TOP_WORDS]]
            yield [t + 1, name, shares[t], scores[t], top_words[t], phrases]

    table_downloads("topics", ["topic", "name", "share", "coherence", "words", "keyphrases"], rows)


@cached(8)
def _map(key: object, _background: Background) -> TopicMap:
    return topic_map(_background.topics)


@cached(8)
def _top_words(key: object, _background: Background) -> list[str]:
    labels = _background.vocabulary.labels
    return [", ".join(labels[word] for word in top) for top in _background.topics.top_words(TOP_WORDS)]


@cached(8)
def _by_topic(key: object, source: int, _concepts: ConceptList, _background: Background) -> TopicConcepts:
    counts, found = _concepts.among(), TopicConcepts([] for _ in range(_background.topics.size))
    best = counts.best(_CONCEPTS_A_TOPIC * len(found))
    for concept, topic in zip(best.tolist(), home_topics(_concepts, best, _background).tolist(), strict=True):
        if topic >= 0:
            found[topic].append((_concepts.label(concept), int(counts.mentioning[concept])))
    return found
