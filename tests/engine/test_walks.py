"""TPR, STPR and Salience Rank against the paper's equations, written out slowly."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from scipy.spatial.distance import cosine
from scipy.stats import entropy

from keyx.engine import pipeline
from keyx.engine.graphs import cooccurrence_graph, pagerank
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.tpr import topic_walks
from keyx.engine.settings import Settings
from keyx.engine.words.candidate_words import candidate_words
from tests.engine.examples import tagged, worked_example


def solved(analysis, preference, damping=0.85):
    """Eq. 8 as a dense linear system, on the papers' graph, counted token by token."""
    nodes, opens = analysis.words.node.tolist(), analysis.tokens.opens.tolist()
    edges = np.zeros((len(preference), len(preference)))
    for (left, right), parted in zip(pairwise(nodes), opens[1:], strict=True):
        if left >= 0 and right >= 0 and left != right and not parted:
            edges[left, right] += 1
            edges[right, left] += 1
    step = edges / np.maximum(edges.sum(axis=0), 1)
    return np.linalg.solve(np.eye(len(step)) - damping * step, (1 - damping) * preference)


def topics_of_words(topics):
    joint = topics.word_given_topic * topics.topic_prior
    return joint / joint.sum(axis=1, keepdims=True)


def min_max(values):
    return (values - values.min()) / (values.max() - values.min())


def word_scores(analysis, **settings):
    return pipeline.rank(analysis, Settings(as_published=True, **settings)).word_scores


@pytest.fixture(params=[0, 41, 77, 119])
def analysis(request):
    return sample_corpus().analysis([request.param])


@pytest.mark.parametrize("literal", [False, True])
@pytest.mark.parametrize("alpha", [0, 0.4, 1])
def test_salience_rank_solves_equations_5_to_8(analysis, alpha, literal):
    topics, counts = analysis.background.topics, analysis.background.vocabulary.count
    topic = min_max(entropy(topics_of_words(topics), topics.topic_prior[None], axis=1))
    corpus = counts / counts.sum() if literal else min_max(counts)
    expected = solved(analysis, ((1 - alpha) * corpus + alpha * topic)[analysis.rows])
    found = word_scores(analysis, alpha=alpha, literal_alpha=literal)
    assert_allclose(found, expected / expected.sum(), atol=1e-5)


def test_tpr_is_the_mix_of_one_walk_a_topic(analysis):
    preferences = topics_of_words(analysis.background.topics)[analysis.rows]
    walks = np.array([solved(analysis, column / column.sum()) for column in preferences.T])
    found = topic_walks(analysis, Settings("tpr", as_published=True))
    assert_allclose([walk.settled for walk in found], walks, atol=1e-5)
    expected = analysis.topic_given_document[0] @ walks
    assert_allclose(word_scores(analysis, method="tpr"), expected / expected.sum(), atol=1e-5)


def test_stpr_walks_from_the_cosine_of_word_and_document(analysis):
    document = analysis.topic_given_document[0]
    importance = [
        1 - cosine(row, document) for row in analysis.background.topics.word_given_topic[analysis.rows]
    ]
    expected = solved(analysis, np.array(importance))
    assert_allclose(word_scores(analysis, method="stpr"), expected / expected.sum(), atol=1e-5)


def test_the_walk_agrees_with_networkx_where_every_word_has_an_edge():
    graph = nx.les_miserables_graph()
    preference = np.random.default_rng(0).dirichlet(np.ones(len(graph)))
    expected = nx.pagerank(graph, 0.85, dict(zip(graph, preference, strict=True)), tol=1e-12, max_iter=500)
    found = pagerank(
        csr_array(nx.to_scipy_sparse_array(graph), dtype=float), preference, np.zeros(len(graph), int)
    )
    assert_allclose(found, list(expected.values()), atol=1e-5)


# With λ = 1/2 on red - fox - den, Eq. 8 gives fox = (2 P_fox + P_red + P_den) / 3, red = fox / 4 + P_red / 2,
# den likewise, and hill = P_hill / 2. In the example p(t | d) is (1/2, 1/2), by symmetry.
@pytest.mark.parametrize(
    ("settings", "in_proportion"),
    [
        ({"alpha": 0}, [4, 4, 1, 0]),  # CS = (1, 1/2, 0, 0)
        ({"alpha": 1}, [1, 4, 3, 0]),  # TS = (0, 1, 1, 0)
        ({"alpha": 0.5}, [11, 20, 11, 0]),
        ({"alpha": 0, "literal_alpha": True}, [7, 8, 3, 1]),  # CS = (.5, .3, .1, .1)
        ({"method": "tpr"}, [5, 8, 5, 3]),  # the mix of (.25, .45, .05, .25) and (.25, .05, .45, .25)
    ],
)
def test_an_example_worked_by_hand(settings, in_proportion):
    found = word_scores(worked_example(), damping=0.5, **settings)
    assert_allclose(found, np.array(in_proportion) / sum(in_proportion), atol=1e-5)


def test_stpr_on_the_example_worked_by_hand():
    leaning = 0.5 / np.sqrt(0.41)  # the cosine of (.45, .05) and (.5, .5); red and hill have 1
    fox = (3 * leaning + 1) / 3
    expected = np.array([fox / 4 + 1 / 2, fox, fox / 4 + leaning / 2, 1 / 2])
    assert_allclose(
        word_scores(worked_example(), method="stpr", damping=0.5), expected / expected.sum(), atol=1e-5
    )


def test_a_phrase_scores_the_sum_of_its_words():
    (found,) = pipeline.extract(worked_example(), Settings("tpr", damping=0.5, as_published=True), 10)
    assert [(each.phrase, round(each.score, 4)) for each in found] == [
        ("red fox den", 0.8571),
        ("hill", 0.1429),
    ]


def test_by_default_the_window_skips_other_words_and_a_later_phrase_counts_less():
    (found,) = pipeline.extract(worked_example(), Settings("tpr", damping=0.5), 10)
    # The graph is red - fox - den - hill, with scores (.2, .3, .3, .2), and four tokens come before "hill".
    assert [each.phrase for each in found] == ["red fox den", "hill"]
    assert [each.score for each in found] == pytest.approx([0.8, 0.2 / (1 + 4 / 100)], abs=1e-5)


@pytest.mark.parametrize(
    ("window", "over_candidates", "pairs"),
    [(2, False, "ab ab"), (3, False, "ab ab bc ac"), (2, True, "ab ab bc ac")],
)
def test_the_window_counts_tokens_or_candidates(window, over_candidates, pairs):
    _, tokens = tagged("ant/NOUN bee/NOUN of/ADP cat/NOUN of/ADP ant/NOUN bee/NOUN")
    graph = cooccurrence_graph(candidate_words(tokens), window, over_candidates).toarray()
    found = {"abc"[i] + "abc"[j]: graph[i, j] for i, j in zip(*np.triu(graph).nonzero(), strict=True)}
    assert found == Counter(pairs.split())


RANKING_AT_ONCE = [name for name, method in METHODS.items() if not method.supervised or method.presets]


@pytest.mark.parametrize("method", RANKING_AT_ONCE)
def test_a_document_ranks_the_same_alone_in_a_batch_and_pasted(method):
    corpus, settings = sample_corpus(), Settings(method)
    in_batch = pipeline.extract(corpus.analysis([3, 50, 90]), settings, 10)[1]
    pasted = pipeline.analyse([replace(corpus.documents[50], id="x", keyphrases=())], corpus.background)
    for alone in (corpus.analysis([50]), pasted):
        (found,) = pipeline.extract(alone, settings, 10)
        assert [each.phrase for each in found] == [each.phrase for each in in_batch]
        assert_allclose([each.score for each in found], [each.score for each in in_batch], rtol=1e-6)


@pytest.mark.parametrize("method", RANKING_AT_ONCE)
def test_the_parts_of_a_score_add_up(method):
    ranking = pipeline.rank(sample_corpus().analysis([7]), Settings(method))
    phrase = int(ranking.best(3)[0][-1])
    totals = [b.total for b in METHODS[method].explain(ranking, phrase) if b.total_is == "score"]
    assert METHODS[method].explain(ranking, phrase)
    assert_allclose(totals, ranking.scores[phrase], atol=1e-4)


def test_near_duplicates_can_be_dropped():
    document, tokens = tagged("red/ADJ fox/NOUN den/NOUN by/ADP fox/NOUN den/NOUN on/ADP hill/NOUN")
    analysis = replace(worked_example(), documents=[document], tokens=tokens)
    lists = [
        pipeline.extract(analysis, Settings("tpr", distinct=distinct), 2)[0] for distinct in (False, True)
    ]
    assert [[each.phrase for each in found] for found in lists] == [
        ["red fox den", "fox den"],
        ["red fox den", "hill"],
    ]
