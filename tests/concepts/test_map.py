import io
import json

import networkx as nx
import numpy as np
import pytest

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.map_layout import map_layout
from keyx.analyses.concepts.overview import Overview
from keyx.engine.words.thesaurus import Thesaurus
from keyx.exports.concept_files import concept_graphml, vosviewer_json
from tests.concepts.examples import planted

THEME = np.arange(36) % 3


@pytest.fixture(scope="module")
def mentions():
    """Three themes of twelve concepts, and a last concept that meets no other."""
    shares = np.where(THEME[:, None] == np.arange(300) % 3, 0.3, 0.02)
    found = np.zeros((37, 302), bool)
    found[:36, :300], found[36, 300:] = np.random.default_rng(0).random(shares.shape) < shares, True
    return found


@pytest.fixture(scope="module")
def overview(mentions):
    return Overview(planted(mentions).among(), None, 50)


def rows_of(labels):
    return np.array([int(label[4:-1]) for label in labels])


def test_the_clusters_are_the_planted_themes_and_lie_together(overview):
    network, layout = overview.network, map_layout(overview.network)
    theme = np.append(THEME, -1)[rows_of(network.labels)]
    assert len(set(zip(theme, network.cluster, strict=True))) == 4 == len(set(network.cluster))
    assert network.cluster[theme == -1] == -1
    centres, theme = layout.centres[theme >= 0], theme[theme >= 0]
    middles = np.array([centres[theme == each].mean(axis=0) for each in range(3)])
    assert (np.linalg.norm(centres[:, None] - middles, axis=2).argmin(axis=1) == theme).mean() > 0.9


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_map_of_very_few_concepts_has_them_on_its_page(overview, size):
    layout = map_layout(Overview(overview.counts, None, size).network)
    assert len(layout.centres) == size
    assert ((layout.centres > 0) & (layout.centres < [layout.width, layout.height])).all()


def test_concepts_beyond_the_map_join_the_cluster_of_their_theme(overview):
    listed = Overview(overview.counts, None, 24).listed(overview.counts.best(36))
    assert (
        len(set(zip(THEME[rows_of(c.concept for c in listed)], (c.cluster for c in listed), strict=True)))
        == 3
    )


def test_both_files_have_every_concept_and_count_the_documents_of_each_pair(overview, mentions):
    together = mentions.astype(int) @ mentions.T
    network = json.loads(vosviewer_json(overview))["network"]
    row = dict(
        zip([i["id"] for i in network["items"]], rows_of(i["label"] for i in network["items"]), strict=True)
    )
    assert [item["weights"]["Documents"] for item in network["items"]] == [
        together[r, r] for r in row.values()
    ]
    assert len(network["links"]) == np.count_nonzero(np.triu(together, 1))
    assert all(k["strength"] == together[row[k["source_id"]], row[k["target_id"]]] for k in network["links"])
    graph = nx.read_graphml(io.BytesIO(concept_graphml(overview)), int)
    assert len(graph) == 37 and all(
        n == together[row[a], row[b]] for a, b, n in graph.edges(data="documents")
    )


def test_a_label_keeps_its_joiners_and_loses_only_what_xml_cannot_hold():
    concepts = planted(np.ones((2, 3), bool))
    names = Thesaurus().renamed("term0x", "نرم\u200cافزار").renamed("term1x", "bell\x07ringing")
    overview = Overview(ConceptList(concepts.index, names).among(), None, 5)
    graph = nx.read_graphml(io.BytesIO(concept_graphml(overview)))
    assert {label for _, label in graph.nodes(data="label")} == {"نرم\u200cافزار", "bell ringing"}
