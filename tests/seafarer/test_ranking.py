import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from keyx.engine.analysis import Analysis, Background
from keyx.engine.documents import Document
from keyx.engine.knowledge import LinkIndex
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import analyse, rank
from keyx.engine.rankers import METHODS, relations
from keyx.engine.rankers.seafarer.inspection import edge_details
from keyx.engine.rankers.seafarer.supervised_walk import Parameters
from keyx.engine.settings import SEAFARER_PARTS, FitSettings, Settings
from keyx.engine.text.tokens import Tag, Tokens
from keyx.engine.topics.topic_model import TopicModel
from keyx.engine.words.candidate_words import Vocabulary
from keyx.errors import KeyxError
from tests.seafarer import slow

SEAFARER = Settings("seafarer")
SHIPPED = Parameters.of(METHODS["seafarer"].load_model("inspec"))
SWITCHED_OFF = [frozenset(parts) for size in range(4) for parts in combinations(SEAFARER_PARTS, size)]


def model_of(parameters):
    return TrainedModel("seafarer", "own", parameters.record())


@pytest.fixture(scope="module")
def book(corpus):
    return analyse([Document("book", " ".join(d.text for d in corpus.documents[:20]))], corpus.background)


def test_three_words_worked_from_the_papers_equations(tmp_path):
    # "cat food bowl": cat and food, and food and bowl, stand side by side once.
    names, three = ["cat", "food", "bowl"], np.arange(3)
    nouns, starts = np.full(3, Tag.NOUN), np.array([0, 4, 9])
    tokens = Tokens(names, np.zeros(3, int), three, nouns, starts, three == 0, np.array([0, 3]))
    # p(t | w) is (1, 0), (1, 0) and (0, 1), so Eq. 5 is 1 for cat and food, and else 0.
    topics = TopicModel(np.array([[0.5, 0], [0.5, 0], [0, 1]]), np.array([0.5, 0.5]))
    background = Background(FitSettings(), Vocabulary(names, names, three + 1, three + 1, 3), topics)
    # Of 8 pages, cat and bowl have 2 each and share 1: Eq. 6 is 1 − ln 2 / ln 4 = ½.
    sets = np.array([0, 2, 4]), np.array([0, 1, 1, 2])
    LinkIndex("Tiny", 8, {"cat": 0, "bowl": 1}, *sets).save(tmp_path / "kb.npz")
    # Eq. 3 is then σ(ln 2 + ln 2) = 4/5, σ(ln 2) = 2/3 and σ(−ln 2) = 1/3.
    edge = np.array([1, math.log(2), -2 * math.log(2), 0])
    # Their lengths 3, 4, 4 standardise to −√2, 1/√2, 1/√2: Eq. 8 is 1/5, 2/3, 2/3, and P is (3, 10, 10) / 23.
    node = np.array([0, 0, 0, 0, math.sqrt(2) * math.log(2), 0])
    settings = replace(SEAFARER, model=model_of(Parameters(edge, node, 0.5)), kb=tmp_path / "kb.npz")
    ranking = rank(Analysis([Document("1", "cat food bowl")], tokens, background), settings)

    edges = edge_details(ranking)
    assert list(zip(edges.source, edges.target, strict=True)) == [(0, 1), (0, 2), (1, 2)]
    assert edges.relations == pytest.approx(np.array([[1, 1, 0], [0, 0, 0.5], [1, 0, 0]]))
    assert edges.weight == pytest.approx([4 / 5, 1 / 3, 2 / 3], abs=1e-6)
    assert ranking.walk.preference == pytest.approx([3 / 23, 10 / 23, 10 / 23], abs=1e-6)
    cat, food, bowl = ranking.word_scores  # Eq. 9, with each column of A written out
    assert cat == pytest.approx((6 / 11 * food + 1 / 3 * bowl + 3 / 23) / 2, abs=1e-5)
    assert food == pytest.approx((12 / 17 * cat + 2 / 3 * bowl + 10 / 23) / 2, abs=1e-5)
    assert bowl == pytest.approx((5 / 17 * cat + 5 / 11 * food + 10 / 23) / 2, abs=1e-5)
    assert ranking.scores == pytest.approx([1])  # Eq. 1, for the only phrase


@pytest.mark.parametrize("without", SWITCHED_OFF, ids=lambda parts: "+".join(sorted(parts)) or "none")
def test_scores_are_those_of_a_dense_solve_with_any_parts_switched_off(corpus, short, without):
    ranking = rank(corpus.analysis(short), replace(SEAFARER, without=without))
    weights = SHIPPED.edge, SHIPPED.node, SHIPPED.damping
    expected = [slow.seafarer(corpus.analysis([number]), *weights, without) for number in short]
    assert ranking.word_scores == pytest.approx(np.concatenate(expected), abs=1e-5)


def test_at_a_damping_of_0_the_priors_are_the_scores(corpus, short):
    analysis = corpus.analysis(short[:1])
    prior = slow.sigmoid(slow.inputs(analysis)[2] @ SHIPPED.node)
    assert rank(analysis, replace(SEAFARER, damping=0)).word_scores == pytest.approx(prior / prior.sum())


def test_a_model_keeps_off_what_it_was_trained_without(corpus, short):
    analysis, off = corpus.analysis(short), frozenset({"topics", "nodes"})
    partial = replace(SEAFARER, model=model_of(replace(SHIPPED, without=off)))
    assert rank(analysis, partial).scores == pytest.approx(
        rank(analysis, replace(SEAFARER, without=off)).scores
    )
    with pytest.raises(KeyxError, match="trained without nodes, topics"):
        rank(analysis, replace(partial, without=frozenset({"cooccurrence", "knowledge"})))


@pytest.mark.parametrize("method", ["seafarer", "tfidf", "brw", "wrw"])
def test_a_text_ranks_the_same_alone_and_in_a_batch(corpus, book, method):
    odd = [Document("empty", ""), Document("verbs", "Go, and do it!"), Document("one", "Volcanoes.")]
    documents = [odd[0], *corpus.documents[:3], odd[1], *book.documents, odd[2]]
    together = rank(analyse(documents, corpus.background), Settings(method)).keyphrases(None)
    for document, found in zip(documents, together, strict=True):
        (alone,) = rank(analyse([document], corpus.background), Settings(method)).keyphrases(None)
        assert [each.phrase for each in alone] == [each.phrase for each in found]
        assert [each.score for each in alone] == pytest.approx([each.score for each in found], abs=1e-9)
    assert [bool(found) for found in together] == [False, True, True, True, False, True, True]


def test_the_models_exponent_holds_for_abstracts_and_not_for_a_book(corpus, book):
    cases = [(corpus.analysis([0]), None, SHIPPED.exponent), (book, None, 1), (book, 0.5, 0.5)]
    for analysis, asked, used in cases:
        ranking = rank(analysis, replace(SEAFARER, exponent=asked))
        sums = ranking.phrases.members @ ranking.word_scores**used
        assert ranking.scores == pytest.approx(sums * ranking.prominence)
    assert SHIPPED.exponent != 1


def test_a_word_keeps_its_strongest_neighbours(corpus):
    analysis = analyse([Document("", " ".join(d.text for d in corpus.documents[:3]))], corpus.background)
    assert 2 * relations.NEIGHBOURS < len(analysis.words) <= relations.ALL_PAIRS
    strength, joined = slow.cosines(analysis) + slow.relatedness(analysis), slow.cooccurrences(analysis) > 0
    bar = np.sort(strength, axis=1)[:, [-relations.NEIGHBOURS]]
    above, near = strength > bar + 1e-5, strength > bar - 1e-5
    kept = rank(analysis, SEAFARER).walk.graph.toarray() > 0
    assert kept[joined | above | above.T].all()
    assert not kept[~(joined | near | near.T)].any()


def test_a_books_edges_are_few_and_true_and_hold_every_cooccurrence(book):
    words, edges = len(book.words), edge_details(rank(book, SEAFARER))
    assert words > relations.ALL_PAIRS
    counts = slow.cooccurrences(book)
    assert edges.relations[:, 0].sum() == counts.sum() / 2
    assert len(edges.source) <= relations.NEIGHBOURS * words + np.count_nonzero(counts) / 2
    for column, matrix in enumerate([counts, slow.cosines(book), slow.relatedness(book)]):
        assert np.allclose(edges.relations[:, column], matrix[edges.source, edges.target], atol=1e-5)


def test_each_explanation_adds_up_to_the_score(corpus, book):
    for analysis in (corpus.analysis([0]), book):
        ranking = rank(analysis, SEAFARER)
        best = int(ranking.scores.argmax())
        breakdowns = METHODS["seafarer"].explain(ranking, best)
        assert {"By word", "By feature", "By relation"} <= {breakdown.title for breakdown in breakdowns}
        for breakdown in breakdowns:
            assert breakdown.total == pytest.approx(ranking.scores[best], rel=1e-3)
