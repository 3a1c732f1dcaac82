import io
import re

import networkx as nx

from keyx.exports.graphml import graphml_bytes


def test_an_attribute_of_the_graph_its_nodes_and_its_edges_has_a_key_for_each():
    graph = nx.Graph(documents=9)
    graph.add_node("bee", documents=5)
    graph.add_edge("bee", "hive", documents=2)
    written = graphml_bytes(graph)
    assert len(set(re.findall(rb'<key id="(\w+)"', written))) == 3
    read = nx.read_graphml(io.BytesIO(written))
    assert [part["documents"] for part in (read.graph, read.nodes["bee"], read.edges["bee", "hive"])] == [
        9,
        5,
        2,
    ]
