"""TextRank, PositionRank and MultipartiteRank against their papers' equations, worked with networkx."""

import math
from itertools import permutations

import networkx as nx
import pytest

import keyx
from keyx import Document
from keyx.analyses.explanations.phrase_verdicts import verdict
from keyx.engine import pipeline
from keyx.engine.analysis import Analysis
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import METHODS, multipartiterank
from keyx.engine.settings import Settings
from keyx.exports.methods_paragraph import methods_paragraph
from tests.engine.examples import tagged

WORDS = "ant/NOUN bee/NOUN of/ADP cat/NOUN dog/NOUN by/ADP ant/NOUN bee/NOUN cat/NOUN"
PHRASES = "fox/NOUN den/NOUN by/ADP hill/NOUN of/ADP den/NOUN in/ADP river/NOUN by/ADP hill/NOUN"


def ranked(method, text, **settings):
    """The text's ranking, second in its batch."""
    (document, tokens), (other, before) = tagged(text), tagged("elk/NOUN by/ADP owl/NOUN")
    analysis = Analysis([other, document], tokens.joined([before, tokens]), sample_corpus().background)
    return pipeline.rank(analysis, Settings(method, as_published=True, **settings))


def scores(found):
    return {each.phrase: each.score for each in found[1]}


def test_textrank_does_not_count_how_often_two_words_meet():
    expected = nx.pagerank(nx.path_graph(["ant", "bee", "cat", "dog"]))
    assert scores(ranked("textrank", WORDS).terms(None)) == pytest.approx(expected, abs=1e-4)


def test_positionrank_starts_from_the_sum_of_inverse_positions():
    graph = nx.Graph([("ant", "bee", {"weight": 2}), ("bee", "cat"), ("cat", "dog")])
    bias = {"ant": 1 + 1 / 7, "bee": 1 / 2 + 1 / 8, "cat": 1 / 4 + 1 / 9, "dog": 1 / 5}
    expected = nx.pagerank(graph, personalization=bias)
    assert scores(ranked("positionrank", WORDS).terms(None)) == pytest.approx(expected, abs=1e-4)


def test_multipartiterank_joins_only_different_groups_and_favours_each_groups_first():
    places = {"fox den": [1], "hill": [4, 10], "den": [6], "river": [8]}
    graph = nx.DiGraph()
    for a, b in permutations(places, 2):
        if {a, b} != {"fox den", "den"}:
            graph.add_edge(a, b, weight=sum(1 / abs(p - q) for p in places[a] for q in places[b]))
    for other in ("hill", "river"):
        graph[other]["fox den"]["weight"] += 1.1 * math.e * graph["den"][other]["weight"]
    found = ranked("multipartiterank", PHRASES).keyphrases(None)
    assert scores(found) == pytest.approx(nx.pagerank(graph), abs=1e-4)


def explained(ranking, phrase):
    (breakdown,) = METHODS["multipartiterank"].explain(ranking, ranking.phrases.keys.index(phrase))
    return breakdown


def test_multipartiterank_names_the_neighbours_and_the_group_of_a_phrase():
    ranking = ranked("multipartiterank", PHRASES)
    first = explained(ranking, "fox den")
    assert {part.label for part in first.parts} == {"its own", "from hill", "from river"}
    assert "first of its group, which also holds “den”" in first.note
    assert "in a group with “fox den”, which comes first" in explained(ranking, "den").note
    assert "group" not in explained(ranking, "hill").note


def test_multipartiterank_keeps_the_most_frequent_phrases_of_a_very_long_text(monkeypatch):
    assert "2,000 most frequent" in (said := METHODS["multipartiterank"].departures[0]) and "4,000" in said
    assert (multipartiterank.MOST_PHRASES, multipartiterank.STRETCH) == (2_000, 4_000)
    monkeypatch.setattr(multipartiterank, "MOST_PHRASES", 2)
    monkeypatch.setattr(multipartiterank, "STRETCH", 2)
    ranking = ranked("multipartiterank", PHRASES)
    assert scores(ranking.keyphrases(None)) == pytest.approx(
        {"fox den": 0.5, "hill": 0.5, "den": 0, "river": 0}
    )
    assert explained(ranking, "river").total == 0


@pytest.mark.parametrize("method", ["textrank", "positionrank", "multipartiterank"])
def test_texts_with_no_phrase_one_phrase_or_one_group_are_ranked(method):
    documents = [
        Document(text, text) for text in ("It is.", "Coral reefs.", "The coral reefs, and the reefs.")
    ]
    found = pipeline.extract(pipeline.analyse(documents, sample_corpus().background), Settings(method), 5)
    assert list(map(len, found)) == [0, 1, 2] and all(each.score > 0 for one in found for each in one)
    assert pipeline.extract(
        pipeline.analyse(documents[:1], sample_corpus().background), Settings(method), 5
    ) == [[]]


@pytest.mark.parametrize(
    ("method", "author", "sums"),
    [
        ("textrank", "Mihalcea, R.", True),
        ("positionrank", "Florescu, C.", True),
        ("multipartiterank", "Boudin, F.", False),
    ],
)
def test_the_methods_paragraph_cites_the_paper_and_claims_no_sum_that_was_not_made(method, author, sums):
    paragraph = methods_paragraph(sample_corpus(), Settings(method), 10)
    assert author in paragraph and "LDA" not in paragraph and "other short runs" not in paragraph
    assert ("sum of its words" in paragraph) == ("prominence" in paragraph) == sums


def test_on_inspec_each_is_no_worse_than_pke_reports(reference):
    test = [
        each for each in keyx.read(reference / "data" / "inspec.jsonl") if each.metadata["split"] == "test"
    ]
    published = {"textrank": 0.340, "positionrank": 0.329, "multipartiterank": 0.293}
    found = keyx.evaluate(test, published).scores.set_index("method")["f"]
    assert {method: found[method] >= f for method, f in published.items()} == dict.fromkeys(published, True)


def test_a_phrase_that_multipartiterank_lacks_is_explained_as_for_the_other_walks():
    analysis = pipeline.analyse(
        [Document("a", "The wild bees visit the clover.")], sample_corpus().background
    )
    ours, theirs = (
        verdict(pipeline.rank(analysis, Settings(name)), "bees visit") for name in ("multipartiterank", "sr")
    )
    assert ours == theirs and "verb" in str(ours)
