import io
import json
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.map_layout import map_layout
from keyx.analyses.concepts.overview import Overview
from keyx.analyses.themes.topics import topic_colour
from keyx.engine.analysis import Background
from keyx.engine.settings import FitSettings
from keyx.engine.topics.topic_model import TopicModel
from keyx.engine.words.candidate_words import Vocabulary
from keyx.engine.words.thesaurus import Thesaurus
from keyx.exports.concept_files import concept_graphml, vosviewer_json
from keyx.figures.concept_scene import map_scene
from tests.concepts.examples import planted

THEME, TOPIC = np.arange(36) % 3, np.array([0, 1, 3, -1])


@pytest.fixture(scope="module")
def mentions():
    """Three themes of twelve concepts, and a last concept that meets no other."""
    shares = np.where(THEME[:, None] == np.arange(300) % 3, 0.3, 0.02)
    found = np.zeros((37, 302), bool)
    found[:36, :300], found[36, 300:] = np.random.default_rng(0).random(shares.shape) < shares, True
    return found


def themed(counts):
    """With the themes as topics 1, 2 and 4, which lack the words of the last seven concepts."""
    stems = [f"term{row}x" for row in range(30)]
    model = TopicModel(np.full((30, 4), 1e-4) + 0.1 * np.eye(4)[TOPIC[THEME[:30]]], np.full(4, 0.25))
    background = Background(FitSettings(), Vocabulary(stems, stems, np.ones(30), np.ones(30), 302), model)
    return Overview(counts, None, 50, background, ["Sea", "Land", "Not on the map", "Sky"])


@pytest.fixture(scope="module")
def overview(mentions):
    return themed(planted(mentions).among())


def rows_of(labels):
    return np.array([int(label[4:-1]) for label in labels])


def test_the_regions_are_the_topics_and_lie_together(overview):
    network, layout = overview.network, map_layout(overview.network)
    theme = np.append(THEME, -1)[rows_of(network.labels)]
    assert network.topic.tolist() == TOPIC[theme].tolist()
    centres, theme = layout.centres[theme >= 0], theme[theme >= 0]
    middles = np.array([centres[theme == each].mean(axis=0) for each in range(3)])
    assert (np.linalg.norm(centres[:, None] - middles, axis=2).argmin(axis=1) == theme).mean() > 0.9


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_map_of_very_few_concepts_has_them_on_its_page(overview, size):
    layout = map_layout(replace(overview, size=size).network)
    assert len(layout.centres) == size
    assert ((layout.centres > 0) & (layout.centres < [layout.width, layout.height])).all()


def test_a_topic_has_one_number_name_and_colour_on_the_map_in_the_list_and_in_the_files(overview):
    numbers = {f"term{row}x": topic + 1 for row, topic in enumerate(TOPIC[THEME].tolist())}
    listed = replace(overview, size=24).listed(overview.counts.best(37))
    assert {each.concept: each.cluster for each in listed} == numbers | {"term36x": None}
    network = json.loads(vosviewer_json(overview))["network"]
    assert {item["label"]: item["cluster"] for item in network["items"]} == numbers | {"term36x": 5}
    names = {1: "Sea", 2: "Land", 4: "Sky", 5: "no topic"}
    assert {each["cluster"]: each["label"] for each in network["clusters"]} == names
    scene = map_scene(overview)
    sky = scene["colourings"][0]["key"][2]
    assert (sky["name"], sky["number"], sky["colour"]) == ("4 · Sky", 4, topic_colour(3))
    assert {numbers[scene["nodes"][node]["label"]] for node in sky["nodes"]} == {4}
    assert {scene["nodes"][node]["region"] for node in sky["nodes"]} == {2}
    assert scene["caption"].endswith("The regions are 3 of the corpus's 4 topics.")


def test_topics_that_are_borrowed_from_another_corpus_make_no_regions(overview):
    borrowing = replace(overview, background=replace(overview.background, borrowed=True))
    assert {each.cluster for each in borrowing.listed()} == {None}
    assert map_scene(borrowing)["colourings"][0]["key"] == []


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
    overview = themed(ConceptList(concepts.index, names).among())
    graph = nx.read_graphml(io.BytesIO(concept_graphml(overview)))
    assert {label for _, label in graph.nodes(data="label")} == {"نرم\u200cافزار", "bell ringing"}
