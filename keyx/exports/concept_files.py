"""Concepts and a controlled vocabulary's terms as tables, and the map as GraphML and for VOSviewer."""

import json
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

import numpy as np

from keyx.analyses.concepts.map_layout import map_layout
from keyx.analyses.concepts.overview import Overview
from keyx.analyses.themes.topics import Topic
from keyx.engine.documents import Concept
from keyx.engine.pipeline import Corpus, rank
from keyx.engine.settings import Settings
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.exports.graphml import graphml_bytes
from keyx.support.strings import xml_text

CONCEPT_HEADER = [field.name for field in fields(Concept)]


def vosviewer_json(overview: Overview) -> str:
    """The map in the JSON format of VOSviewer 1.6.17 and later, and of VOSviewer Online."""
    items = []
    for node in _nodes(overview):
        item = {name: node[name] for name in ("id", "label", "x", "y", "cluster")}
        item["weights"] = {"Documents": node["documents"], "Keyphrase in": node["keyphrase_in"]}
        items.append(
            item | ({"scores": {"Avg. pub. year": node["mean_year"]}} if "mean_year" in node else {})
        )
    links = [{"source_id": a, "target_id": b, "strength": count} for a, b, count, _ in _links(overview)]
    clusters = [{"cluster": each.number, "label": each.name} for each in _clusters(overview).values()]
    network = {"items": items, "links": links, "clusters": clusters}
    return json.dumps({"network": network}, ensure_ascii=False) + "\n"


def concept_graphml(overview: Overview) -> bytes:
    nodes = {node.pop("id"): node for node in _nodes(overview)}
    edges = [(a, b, {"weight": strength, "documents": count}) for a, b, count, strength in _links(overview)]
    return graphml_bytes({"documents": overview.counts.documents}, nodes, edges)


def _clusters(overview: Overview) -> dict[int, Topic]:
    """The topics on the map, by their places. VOSviewer wants a number also for the concepts without one."""
    names = [*overview.topic_names, "no topic"]
    places = np.unique(overview.network.topic).tolist()
    return {place: Topic(place % len(names), names[place]) for place in places}


def _nodes(overview: Overview) -> Iterator[dict[str, Any]]:
    """The concepts of the map, numbered from 1. The y axis points up, and the map is 2 wide."""
    network, counts, layout = overview.network, overview.counts, map_layout(overview.network)
    places = (layout.centres - [layout.width / 2, layout.height / 2]) * [2, -2] / layout.width
    years, clusters = overview.mean_years(network.concepts), _clusters(overview)
    for node, concept in enumerate(network.concepts.tolist()):
        cluster = clusters[int(network.topic[node])]
        yield {
            "id": node + 1,
            "label": xml_text(network.labels[node]),
            "x": round(float(places[node, 0]), 4),
            "y": round(float(places[node, 1]), 4),
            "cluster": cluster.number,
            "cluster_name": xml_text(cluster.name),
            "documents": int(counts.mentioning[concept]),
            "keyphrase_in": int(counts.nominating[concept]),
        } | ({} if np.isnan(years[node]) else {"mean_year": round(float(years[node]), 2)})


def _links(overview: Overview) -> Iterator[tuple[int, int, int, float]]:
    """Each pair that occurs together, with its number of documents and its association strength."""
    network = overview.network
    for a, b in np.argwhere(np.triu(network.together)).tolist():
        yield a + 1, b + 1, int(network.together[a, b]), round(float(network.strength[a, b]), 4)


TERMS_HEADER = ("id", "rank", "term", "term id", "as written", "score")


def term_rows(
    corpus: Corpus, settings: Settings, top: int, labels: PreferredLabels
) -> Iterator[tuple[str, int, str, str, str, float]]:
    """Each document's terms that fit it, up to `top`. A term has the score of its best phrase."""
    for analysis in corpus.analyses():
        ranking = rank(analysis, settings).under(labels)
        for document, best in zip(analysis.documents, ranking.best(top), strict=True):
            written, scores = analysis.written(ranking.phrases, best), ranking.scores[best].tolist()
            for place, term in enumerate(ranking.named(best)):
                yield document.id, place + 1, term, labels.terms[term], written[place], scores[place]
