import io
import re

import networkx as nx

from keyx.exports.graphml import graphml_bytes


def test_an_attribute_of_the_graph_its_nodes_and_its_edges_has_a_key_for_each():
    written = graphml_bytes({"documents": 9}, {1: {"documents": 5}}, [(1, 2, {"documents": 2})])
    assert len(set(re.findall(rb'<key id="(\w+)"', written))) == 3
    read = nx.read_graphml(io.BytesIO(written))
    assert [part["documents"] for part in (read.graph, read.nodes["1"], read.edges["1", "2"])] == [
        9,
        5,
        2,
    ]
