"""A document's word graph as GraphML, for Gephi, Cytoscape, igraph and networkx."""

import io
from collections.abc import Sequence

import networkx as nx

from keyx.analyses.explanations.word_graph import strongest_words, word_graph
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.relations import RELATIONS
from keyx.support.strings import xml_text

# SEAFARER joins a word to dozens of others, so a whole book would make a file that nothing opens.
MOST_WORDS = 2000


def graphml(ranking: Ranking, topic_names: Sequence[str]) -> bytes:
    """One document's word graph as GraphML: its strongest `MOST_WORDS` words, and every edge between them."""
    analysis = ranking.analysis
    words = word_graph(ranking, strongest_words(analysis, ranking.settings, MOST_WORDS))
    graph = nx.Graph(
        document=xml_text(analysis.documents[0].id),
        method=ranking.settings.method,
        words_in_document=len(analysis.words),
    )
    for i, (label, topic) in enumerate(zip(words.labels, words.topics.tolist(), strict=True)):
        graph.add_node(
            i,
            label=xml_text(label),
            score=float(words.scores[i]),
            rank=int(words.ranks[i]),
            count=int(words.counts[i]),
            topic=topic + 1,
            topic_name=xml_text(topic_names[topic]),
        )
    edges = words.edges
    for i, pair in enumerate(edges.pairs.tolist()):
        graph.add_edge(*pair, weight=float(edges.weight[i]))
        if edges.relations is not None:
            graph.edges[pair].update(zip(RELATIONS, edges.relations[i].tolist(), strict=True))
    return graphml_bytes(graph)


def graphml_bytes(graph: nx.Graph) -> bytes:
    nx.write_graphml(graph, file := io.BytesIO())
    return file.getvalue()
