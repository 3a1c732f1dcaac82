"""The word graph as a pyvis network. The browser places and sizes the words, as only it knows the room."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from keyx.analyses.explanations.word_graph import WordGraph, WordMap, drawn_edges
from keyx.figures.theme import NEUTRAL
from keyx.support.wording import shortened

if TYPE_CHECKING:
    from pyvis.network import Network

_THINNEST, _THICKEST = 0.8, 5.5
_CURVED = {"enabled": True, "type": "curvedCW", "roundness": 0.1}
# Letters; a longer run is no word, and would be wider than a phone.
_LONGEST_LABEL = 45


def word_network(graph: WordGraph, drawn: WordMap, colours: Mapping[int, str]) -> "Network":
    """The drawn words, with which the graph's words begin, as a pyvis network.

    A line's width follows the edge's weight. A word is grey unless `colours` has its topic.
    """
    from pyvis.network import Network

    network, size = Network(), len(drawn.nodes)
    for word, text in enumerate(graph.labels[:size]):
        label = shortened(text, _LONGEST_LABEL)
        network.add_node(word, label, "box", colours.get(int(graph.topics[word]), NEUTRAL))
    edges, at_rest = drawn_edges(graph.edges.among_first(size), drawn)
    # Where every pair met once, no line should look heavy.
    heaviest = edges.weight.max(initial=3 if (edges.weight >= 1).all() else 0)
    shaping = set(map(tuple, drawn.skeleton.pairs.tolist()))
    for i, (source, target) in enumerate(edges.pairs.tolist()):
        relations = None if edges.relations is None else edges.relations[i].tolist()
        network.add_edge(
            source,
            target,
            id=i,
            width=_THINNEST + (_THICKEST - _THINNEST) * float(edges.weight[i] / heaviest),
            hidden=not at_rest[i],
            dashes=relations is not None and not relations[0],
            # The layout made no room for this edge: drawn straight, it would run along a row of other words.
            smooth=(source, target) not in shaping and _CURVED,
            weight=float(edges.weight[i]),
            relations=relations,
        )
    return network


def network_data(network: "Network", drawn: WordMap) -> dict[str, Any]:
    """What assets/web/graph/layout.js places, and picture.js and vis-network draw."""
    pairs = np.where(drawn.reading[:, None] < 0, drawn.skeleton.pairs[:, ::-1], drawn.skeleton.pairs)
    return {
        "nodes": network.nodes,
        "edges": network.edges,
        "links": [
            {"from": first, "to": second, "bond": abs(reading)}
            for (first, second), reading in zip(pairs.tolist(), drawn.reading.tolist(), strict=True)
        ],
        "loneCaption": "Words with no neighbour "
        + ("in the window" if drawn.is_whole else "among those drawn"),
    }
