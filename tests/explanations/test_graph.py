import io
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from keyx.analyses.explanations import topic_ranks
from keyx.analyses.explanations.clickable_text import clickable_text
from keyx.analyses.explanations.word_graph import MOST_DRAWN, drawn_edges, word_graph, word_map
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.seafarer.supervised_walk import in_force
from keyx.engine.settings import Settings
from keyx.exports.graphml import graphml
from keyx.figures.network import network_data, word_network

READY = [name for name, method in METHODS.items() if not method.supervised or method.presets]


def analysed(text, name="d"):
    return pipeline.analyse([Document(name, text)], sample_corpus().background)


@pytest.fixture(scope="module")
def small():
    return analysed("The solar panel is cheap. A solar panel needs a battery. The solar cell is on the roof.")


@pytest.fixture(scope="module")
def long():
    return analysed(" ".join(document.text for document in sample_corpus().documents[:40]))


def links(analysis, settings):
    drawn = word_map(analysis, settings)
    graph = word_graph(pipeline.rank(analysis, settings), drawn.nodes)
    data = network_data(word_network(graph, drawn, {}), drawn)
    return {(graph.labels[link["from"]], graph.labels[link["to"]]): link["bond"] for link in data["links"]}


def test_words_that_stand_side_by_side_are_bonded_in_their_reading_order():
    analysis = analysed("The panel is new. It is a solar panel, on a roof.")
    assert links(analysis, Settings(as_published=True)) == {("solar", "panel"): 1}
    assert links(analysis, Settings()) == {("solar", "panel"): 1, ("panel", "roof"): 0}


def test_a_wider_window_knits_loose_words_in_and_leaves_a_connected_skeleton_alone():
    analysis = sample_corpus().analysis([3])
    assert links(analysis, Settings(window=6)) == links(analysis, Settings())
    over_tokens = (Settings(window=window, window_over_candidates=False) for window in (2, 4, 10))
    joined = [nx.Graph(list(links(analysis, settings))) for settings in over_tokens]
    assert len(joined[0]) < len(joined[1]) <= len(joined[2]) == len(analysis.words)
    assert not nx.is_connected(joined[0]) and nx.is_connected(joined[2])


def test_edges_count_how_often_words_stand_together(small):
    graph = word_graph(pipeline.rank(small, Settings(as_published=True)), np.arange(len(small.words)))
    edges = zip(graph.edges.pairs, graph.edges.weight, strict=True)
    assert {(graph.labels[a], graph.labels[b]): weight for (a, b), weight in edges} == {
        ("solar", "panel"): 2,
        ("solar", "cell"): 1,
    }


@pytest.mark.parametrize("method", READY)
def test_every_method_draws_the_same_words_on_the_same_skeleton(method, long):
    assert links(long, Settings(method, alpha=0.9, damping=0.5)) == links(long, Settings())


def test_every_word_of_a_text_can_be_clicked_and_one_that_is_no_node_says_why():
    analysis = analysed("The other batteries contain energy, in a battery.")
    text = clickable_text(analysis, np.arange(len(analysis.words)))
    pieces = {piece: place for piece, place in text.passage.body if place is not None}
    assert list(pieces) == ["The", "other", "batteries", "contain", "energy", "in", "a", "battery"]
    assert pieces["batteries"] == pieces["battery"] == 0
    assert text.outsiders[-1 - pieces["contain"]][1].startswith("It is tagged as a verb")
    assert "stop word" in text.outsiders[-1 - pieces["other"]][1]


def test_a_long_texts_words_that_are_not_drawn_can_be_clicked_too(long):
    drawn = word_map(long, Settings()).nodes
    text = clickable_text(long, drawn)
    assert text.nodes[: len(drawn)].tolist() == drawn.tolist() and len(text.nodes) > 2 * len(drawn)
    assert not any(place is None and any(map(str.isalpha, piece)) for piece, place in text.passage.body)
    shown = {place for _, place in text.passage.body if place is not None and place >= 0}
    assert sorted([*shown, *text.elsewhere]) == list(range(len(text.nodes)))


def test_without_word_scores_a_word_gets_its_best_phrases(small):
    ranking = replace(pipeline.rank(small, Settings(as_published=True)), word_scores=None, walk=None)
    phrases = {found.phrase: found.score for found in ranking.keyphrases(None)[0]}
    graph = word_graph(ranking, np.arange(len(small.words)))
    scores = dict(zip(graph.labels, graph.scores, strict=True))
    assert scores["solar"] == max(phrases["solar panel"], phrases["solar cell"])
    assert scores["cell"] == phrases["solar cell"]
    assert len(graph.edges.pairs) == 2


def test_a_long_text_keeps_its_strongest_words_with_their_scores_in_the_whole(long):
    drawn, ranking = word_map(long, Settings()), pipeline.rank(long, Settings())
    graph = word_graph(ranking, drawn.nodes)
    assert len(drawn.nodes) == MOST_DRAWN < drawn.words
    best = [graph.labels[word] for word in np.argsort(graph.ranks)[:10]]
    assert best == [term.phrase for term in ranking.terms(10)[0]]
    assert set(ranking.members(ranking.best(5)[0]).indices) <= set(drawn.nodes)


def test_a_seafarer_edge_has_the_weight_that_its_relations_give_and_the_walk_used(long):
    ranking, drawn = pipeline.rank(long, Settings("seafarer")), word_map(long, Settings())
    edges, at_rest = drawn_edges(word_graph(ranking, drawn.nodes).edges, drawn)
    count, cosine, relatedness = edges.relations.T
    a, b, c, bias = in_force(ranking.settings)[0].edge
    assert edges.weight == pytest.approx(
        1 / (1 + np.exp(-(a * np.log(1 + count) + b * cosine + c * relatedness + bias)))
    )
    assert edges.weight == pytest.approx(ranking.walk.graph[*drawn.nodes[edges.pairs].T])
    assert 0 < at_rest.sum() < len(at_rest) and (count[at_rest] == 0).any()


@pytest.mark.parametrize("settings", [Settings("tpr"), Settings("tpr", as_published=True, damping=0.5)])
def test_a_row_of_contributions_adds_up_to_the_tpr_score_with_small_topics_in_one_column(settings):
    corpus = sample_corpus()
    analysis = corpus.analysis([[document.id for document in corpus.documents].index("energy-05")])
    ranking, ranks = pipeline.rank(analysis, settings), topic_ranks.topic_ranks(analysis, settings, 5)
    cells = ranks.contributions
    assert cells.sum(axis=1) == pytest.approx(ranking.word_scores, abs=1e-5)
    assert (ranking.members(np.arange(5)) @ cells).sum(axis=1) == pytest.approx(ranking.scores[:5], abs=1e-5)
    assert cells.shape[1] == 1 + min(4, (analysis.topic_given_document >= 0.05).sum())
    assert cells[analysis.words.labels.index("wind")].argmax() == 0


def test_the_heat_maps_weighed_by_the_topics_shares_give_tprs_scores():
    analysis = sample_corpus().analysis([3])
    ranking, ranks = pipeline.rank(analysis, Settings("tpr")), topic_ranks.topic_ranks(analysis, Settings())
    assert (np.diff(ranks.shares) <= 0).all()
    mixed = ranks.scores @ ranks.shares
    assert mixed / mixed.sum() == pytest.approx(ranking.word_scores, abs=1e-5)
    rows, expected = list(topic_ranks.phrase_rows(ranking)), ranking.keyphrases(None)[0]
    assert [row[0] for row in rows] == [found.phrase for found in expected]
    scores = np.array([row[1:] for row in rows]) @ ranks.shares / mixed.sum()
    assert scores == pytest.approx([found.score for found in expected], abs=1e-5)


def test_fewer_topics_are_the_first_columns_of_all(long):
    whole, part = topic_ranks.topic_ranks(long, Settings()), topic_ranks.topic_ranks(long, Settings(), 2)
    assert np.array_equal(part.scores, whole.scores[:, :2])


def test_graphml_reads_back_with_scores_and_relations():
    analysis = analysed("The solar panel is cheap. A solar panel needs a battery.", "<a> & \x07")
    ranking = pipeline.rank(analysis, Settings("seafarer"))
    graph = nx.read_graphml(io.BytesIO(graphml(ranking, ["<&>\x00"] * analysis.background.topics.size)))
    graph = nx.relabel_nodes(graph, dict(graph.nodes(data="label")))
    assert dict(graph.nodes(data="score")) == {term.phrase: term.score for term in ranking.terms(None)[0]}
    assert graph.nodes["solar"]["topic_name"] == "<&> "
    assert graph.edges["solar", "panel"]["cooccurrence"] == 2
    assert {"weight", "topics", "knowledge"} <= graph.edges["panel", "battery"].keys()
