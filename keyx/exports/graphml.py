"""A document's word graph as GraphML, for Gephi, Cytoscape, igraph and networkx."""

import io
from collections.abc import Iterable, Mapping, Sequence

from keyx.analyses.explanations.word_graph import strongest_words, word_graph
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.relations import RELATIONS
from keyx.support.strings import xml_text

# SEAFARER joins a word to dozens of others, so a whole book would make a file that nothing opens.
MOST_WORDS = 2000

Attributes = Mapping[str, object]


def graphml(ranking: Ranking, topic_names: Sequence[str]) -> bytes:
    """One document's word graph as GraphML: its strongest `MOST_WORDS` words, and every edge between them."""
    analysis = ranking.analysis
    words = word_graph(ranking, strongest_words(analysis, ranking.settings, MOST_WORDS))
    about = {
        "document": xml_text(analysis.documents[0].id),
        "method": ranking.settings.method,
        "words_in_document": len(analysis.words),
    }
    nodes = {
        i: {
            "label": xml_text(label),
            "score": float(words.scores[i]),
            "rank": int(words.ranks[i]),
            "count": int(words.counts[i]),
            "topic": topic + 1,
            "topic_name": xml_text(topic_names[topic]),
        }
        for i, (label, topic) in enumerate(zip(words.labels, words.topics.tolist(), strict=True))
    }
    edges = []
    for i, (a, b) in enumerate(words.edges.pairs.tolist()):
        attributes = {"weight": float(words.edges.weight[i])}
        if words.edges.relations is not None:
            attributes.update(zip(RELATIONS, words.edges.relations[i].tolist(), strict=True))
        edges.append((a, b, attributes))
    return graphml_bytes(about, nodes, edges)


def graphml_bytes(
    about: Attributes, nodes: Mapping[int, Attributes], edges: Iterable[tuple[int, int, Attributes]]
) -> bytes:
    import networkx as nx

    graph = nx.Graph(**about)
    graph.add_nodes_from(nodes.items())
    graph.add_edges_from(edges)
    nx.write_graphml(graph, file := io.BytesIO())
    return file.getvalue()
