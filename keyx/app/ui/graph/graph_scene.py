"""All that the Graph page's component shows, as assets/web/graph/data.js describes it."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from keyx.analyses.explanations.alpha import ranks_by_step
from keyx.analyses.explanations.clickable_text import ClickableText, clickable_text, in_context
from keyx.analyses.explanations.topic_ranks import TopicRanks, topic_ranks
from keyx.analyses.explanations.word_graph import WordMap, graph_settings, word_graph, word_map, word_ranks
from keyx.analyses.themes.topics import Topic, topic_colour
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.view import View
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.explanations import words_as_read
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.relations import RELATION_LABELS
from keyx.engine.rankers.salience import end_walks
from keyx.engine.settings import DEFAULT_ALPHA, WINDOW, Settings
from keyx.figures.network import network_data, word_network
from keyx.support.arrays import Indices


def scene(view: View, settings: Settings, topics: int) -> dict[str, Any]:
    """The component's data. It holds every α, so that moving α costs the server next to nothing."""
    any_alpha, names = replace(settings, alpha=DEFAULT_ALPHA), tuple(view.topic_names)
    nodes = _text(view, view.number, graph_settings(settings)).nodes
    return _scene(view, view.number, any_alpha, view.top, topics, names) | {
        "alpha": settings.alpha if settings.method == "sr" else None,
        "wordRanks": word_ranks(view.ranking(settings))[nodes].tolist(),
    }


def drawn_words(view: View) -> WordMap:
    return _word_map(view, view.number, graph_settings(view.settings))


def long_document_note(drawn: WordMap) -> str:
    if drawn.is_whole:
        return ""
    return (
        f"This text is long: drawn is its strongest part, {len(drawn.nodes)} of {drawn.words:,} different "
        "words, the same for every method. Their scores come from the whole text."
    )


@cached(32)
def _word_map(view: View, number: int, settings: Settings) -> WordMap:
    return word_map(view.analysis, settings)


@cached(16)
def _topic_ranks(view: View, number: int, settings: Settings, count: int) -> TopicRanks:
    return topic_ranks(view.analysis, settings, count)


@cached(32)
def _text(view: View, number: int, settings: Settings) -> ClickableText:
    return clickable_text(view.analysis, drawn_words(view).nodes)


@cached(32, "Walking the graph…")
def _scene(
    view: View, number: int, settings: Settings, top: int, topics: int, names: tuple[str, ...]
) -> dict[str, Any]:
    ranking, drawn, of_graph = view.ranking(settings), drawn_words(view), graph_settings(settings)
    text, ranks = _text(view, number, of_graph), _topic_ranks(view, number, of_graph, topics)
    graph, contributions = word_graph(ranking, text.nodes), ranks.contributions
    colours = {topic: topic_colour(topic) for topic in ranks.topics[: ranks.named].tolist()}
    if settings.method == "sr":
        walks = end_walks(ranking.analysis, settings)
        best, places = ranks_by_step(ranking.analysis, settings, walks, top)
        ends = [{"scores": walk.settled[text.nodes].tolist(), "total": walk.settled.sum()} for walk in walks]
    else:
        (best,) = ranking.best(top)
        ends, places = [{"scores": graph.scores.tolist(), "total": 1}], np.arange(len(best))[:, None]
    members = ranking.members(best)
    return {
        "identity": str(hash((view.key, number, settings, top, topics, names))),
        "textIdentity": str(hash((view.key, number, text.nodes.tobytes()))),
        "method": METHODS[settings.method].label,
        "window": _window(ranking),
        "network": network_data(word_network(graph, drawn, colours), drawn),
        "legend": _legend(ranking, len(graph.edges.among_first(len(drawn.nodes)).pairs)),
        "note": long_document_note(drawn),
        "relationLabels": RELATION_LABELS,
        "passage": asdict(text.passage),
        "outsiders": text.outsiders,
        "elsewhere": text.elsewhere,
        "wordsInAll": drawn.words,
        "words": [
            {"text": label, "count": count, "topic": Topic(topic, names[topic]).label}
            for label, count, topic in zip(
                graph.labels, graph.counts.tolist(), graph.topics.tolist(), strict=True
            )
        ],
        "ends": ends,
        "top": top,
        "phrases": _phrases(ranking, best, places, text.nodes),
        "topics": [
            {
                "number": topic + 1,
                "name": Topic(topic, names[topic]).label,
                "share": share,
                "colour": topic_colour(topic),
            }
            for topic, share in zip(ranks.topics.tolist(), ranks.shares.tolist(), strict=True)
        ],
        "named": ranks.named,
        "topicsInModel": ranks.in_model,
        "wordHeat": {
            "parts": contributions[text.nodes].round(8).tolist(),
            "bare": ranks.scores[text.nodes].round(8).tolist(),
        },
        "phraseHeat": {
            "parts": (members @ contributions).round(8).tolist(),
            "bare": (members @ ranks.scores).round(8).tolist(),
        },
    }


def _phrases(ranking: Ranking, best: Indices, ranks: Indices, nodes: Indices) -> list[dict[str, Any]]:
    phrases, content = ranking.phrases, ranking.analysis.documents[0].content
    place = {node: i for i, node in enumerate(nodes.tolist())}
    return [
        {
            "text": text,
            "words": [place.get(node) for node in words_as_read(ranking, phrase)],
            "ranks": own,
            "context": in_context(content, *phrases.offsets[phrases.shown[phrase]].tolist()),
        }
        for phrase, text, own in zip(
            best, ranking.analysis.written(phrases, best), ranks.tolist(), strict=True
        )
    ]


def _window(ranking: Ranking) -> dict[str, Any] | None:
    """The window, unless the method's lines do not depend on it."""
    settings = ranking.settings
    if ranking.walk is not None and WINDOW not in METHODS[settings.method].in_force(settings):
        return None
    return {
        "size": settings.window,
        "overCandidates": settings.window_over_candidates,
        "asPublished": settings.as_published,
    }


def _legend(ranking: Ranking, edges: int) -> dict[str, Any]:
    """What a word's size, a line's width and a phrase's row stand for, under this method."""
    method = METHODS[ranking.settings.method]
    size, row = f"Size is the word's {method.label} score", "the phrase's TPR score"
    if ranking.word_scores is None:
        size = f"{method.label} scores whole phrases only, so size is the score of the word's best phrase"
        row = "the TPR scores of the phrase's words"
    lines = {
        "seafarer": "Line width is the learned weight; a dashed line joins words that never meet.",
        "textrank": "A line joins words that meet in the window, however often.",
        "wrw": "Line width is how related two words are in the knowledge base.",
    }.get(method.name, "Line width is how often two words meet in the window.")
    if ranking.walk is None:
        lines += f" {method.label} takes no walk over words, so the lines are only there to help you read."
    return {"size": size, "lines": lines, "phraseRow": row, "edges": edges}
