"""The lesson: Python gathers the numbers of all steps, and the browser steps and plays through them."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np
import streamlit as st

from keyx.analyses.explanations import lesson
from keyx.analyses.explanations.lesson_preferences import recipe
from keyx.analyses.explanations.passages import passage
from keyx.analyses.explanations.topic_ranks import largest_topics
from keyx.analyses.explanations.word_graph import graph_settings, word_graph
from keyx.analyses.themes.topics import Topic, topic_colour
from keyx.app.ui.graph.graph_scene import drawn_words, long_document_note
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.why_dialog import show_why
from keyx.app.ui.shared.widgets import component
from keyx.engine.rankers import MAIN_METHODS, METHODS
from keyx.engine.rankers.relations import RELATION_LABELS
from keyx.engine.rankers.seafarer.supervised_walk import in_force
from keyx.engine.rankers.word_features import FEATURE_LABELS
from keyx.engine.settings import Settings
from keyx.figures.network import network_data, word_network


def lesson_steps(view: View) -> None:
    of_graph, names = graph_settings(view.settings), tuple(view.topic_names)
    settings = {method: view.own_settings(method) for method in MAIN_METHODS}
    of_graph = replace(of_graph, as_published=view.settings.as_published)
    data = _common(view, view.number, of_graph, names) | {
        "identity": str(hash((view.key, view.number, *settings.values(), view.top, names))),
        "step": state.chosen().step or 1,
        "methods": [_method(view, view.number, each, view.top) for each in settings.values()],
    }
    draw = component(
        "learn", "learn/component.js", ["graph/controls.css", "learn/lesson.css", "learn/stages.css"]
    )
    shown = draw(
        key="learn",
        data=data,
        on_step_change=lambda: state.choose(step=st.session_state["learn"].get("step")),
        on_picked_change=lambda: None,
    )
    if picked := shown.get("picked"):
        show_why(view, view.settings_for(picked["method"]), picked["phrase"])


@cached(16)
def _common(view: View, number: int, settings: Settings, names: tuple[str, ...]) -> dict[str, Any]:
    analysis, drawn = view.analysis, drawn_words(view)
    phrases, largest = analysis.candidates(settings), largest_topics(analysis, lesson.TOPICS_SHOWN)
    places = zip(phrases.offsets.tolist(), phrases.phrase.tolist(), strict=True)
    text = passage(view.document, ((start, end, phrase) for (start, end), phrase in places))
    in_text = sorted({phrase for _, phrase in text.title + text.body if phrase is not None})
    written = analysis.written(phrases, np.array(in_text, int))
    members = phrases.members[np.array(in_text, int)][:, drawn.nodes].toarray()
    numbered = [Topic(*each).label for each in enumerate(names)]
    degrees = np.bincount(drawn.skeleton.pairs.ravel(), np.repeat(drawn.skeleton.weight, 2), len(drawn.nodes))
    return {
        "layoutIdentity": str(hash((view.key, number, settings))),
        "note": long_document_note(drawn),
        "words": [analysis.words.labels[node] for node in drawn.nodes.tolist()],
        "followed": int(degrees.argmax()),  # the word with most to show
        "window": settings.window,
        "windowOverCandidates": settings.over_candidates,
        "asPublished": settings.as_published,
        "language": {"name": analysis.language.name, "headFirst": analysis.language.head_first},
        "tagging": asdict(lesson.tagging(analysis, drawn.nodes)),
        "candidates": {
            "passage": asdict(text),
            "count": len(phrases),
            "occurrences": len(phrases.phrase),
            "phrases": {
                phrase: {"text": written[i], "words": np.flatnonzero(members[i]).tolist()}
                for i, phrase in enumerate(in_text)
            },
        },
        "topics": asdict(lesson.topics(analysis, drawn.nodes, numbered)),
        "topicColours": [topic_colour(topic) for topic in largest.tolist()],
        "relationLabels": RELATION_LABELS,
        "featureLabels": FEATURE_LABELS,
    }


@cached(32, "Walking the graph…")
def _method(view: View, number: int, settings: Settings, top: int) -> dict[str, Any]:
    ranking, drawn, method = view.ranking(settings), drawn_words(view), METHODS[settings.method]
    walk = ranking.walk
    assert walk is not None
    steps, graph = lesson.steps(walk, drawn.nodes), word_graph(ranking, drawn.nodes)
    learned = method.name == "seafarer"
    return {
        "name": method.name,
        "label": method.label,
        "title": method.title,
        "colour": method.colour,
        "damping": walk.damping,
        "exponent": ranking.settings.exponent or 1,
        "network": network_data(word_network(graph, drawn, {}), drawn),
        "edges": walk.graph.nnz // 2,
        "edgeWeights": in_force(ranking.settings)[0].edge.tolist() if learned else None,
        "out": walk.graph.sum(axis=0)[drawn.nodes].tolist(),
        "degrees": np.diff(walk.graph.indptr)[drawn.nodes].tolist(),
        "lone": int((np.diff(walk.graph.indptr) == 0).sum()),
        "recipe": asdict(recipe(ranking, drawn.nodes)),
        "history": steps.scores.round(8).tolist(),
        "totals": steps.totals,
        "changes": steps.changes,
        "scores": graph.scores.tolist(),
        "phrases": [asdict(each) for each in lesson.sums(ranking, drawn.nodes, top)],
    }
