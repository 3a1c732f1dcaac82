import lightgbm
import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from keyx.engine.pipeline import rank
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.relations import rank_by_relation
from keyx.engine.rankers.supervision import keyterms
from keyx.engine.settings import Settings
from tests.seafarer import slow

TRAINING, UNSEEN = range(20), 100


def test_tfidf_is_the_count_times_the_log_of_the_rarity(corpus):
    analysis = corpus.analysis([0])
    expected = slow.raw_features(analysis)[:, 2]
    assert rank(analysis, Settings("tfidf")).word_scores == pytest.approx(expected / expected.sum())


@pytest.mark.parametrize(("method", "relation"), [("brw", slow.cooccurrences), ("wrw", slow.relatedness)])
def test_a_plain_walk_is_a_dense_solve_over_its_relation(corpus, short, method, relation):
    graphs = [relation(corpus.analysis([number])) for number in short]
    expected = np.concatenate([slow.walk(graph, np.ones(len(graph)), 0.85) for graph in graphs])
    assert rank(corpus.analysis(short), Settings(method)).word_scores == pytest.approx(expected, abs=1e-5)


def test_so_is_the_walk_over_topics_alone(corpus, short):
    analysis = corpus.analysis(short[:1])
    expected = slow.walk(slow.cosines(analysis), np.ones(len(analysis.words)), 0.85)
    assert rank_by_relation(analysis, Settings(), "topics").word_scores == pytest.approx(expected, abs=1e-5)


@pytest.fixture(scope="module")
def examples(corpus):
    """Each training document's features and keyterms."""
    return [(slow.features(analysis), keyterms(analysis)) for analysis in map(corpus.analysis, zip(TRAINING))]


def scores_of(corpus, method):
    unseen = corpus.analysis([UNSEEN])
    model = METHODS[method].train([corpus.analysis(TRAINING)], [unseen], Settings(method))
    return rank(unseen, Settings(method, model=model)).word_scores


def log_loss(x, y, w, bias):
    return np.logaddexp(0, np.where(y, -1, 1) * (x @ w + bias)).sum()


def pairwise_squared_hinge(x, y, w, bias):
    return (np.maximum(0, 1 - ((x[y] @ w)[:, None] - x[~y] @ w)) ** 2).sum()


def top_one_cross_entropy(x, y, w, bias):
    return -log_softmax(x @ w)[y].mean()


@pytest.mark.parametrize(
    ("method", "loss", "link"),
    [
        ("lr", log_loss, slow.sigmoid),
        ("ranksvm", pairwise_squared_hinge, slow.sigmoid),
        ("listnet", top_one_cross_entropy, softmax),
    ],
)
def test_a_linear_baseline_minimises_its_loss(corpus, examples, method, loss, link):
    def penalised(omega):
        return omega[:5] @ omega[:5] / 2 + sum(loss(x, y, omega[:5], omega[5]) for x, y in examples)

    *weights, bias = minimize(penalised, np.zeros(6)).x
    expected = link(slow.features(corpus.analysis([UNSEEN])) @ weights + bias)
    assert scores_of(corpus, method) == pytest.approx(expected / expected.sum(), rel=0.01)


def test_the_stored_trees_predict_as_lightgbm_does(corpus, examples):
    x, y = map(np.concatenate, zip(*examples, strict=True))
    booster = lightgbm.LGBMClassifier(max_depth=3, n_jobs=1, verbosity=-1).fit(x, y).booster_
    expected = booster.predict(slow.features(corpus.analysis([UNSEEN])))
    assert scores_of(corpus, "gbm") == pytest.approx(expected / expected.sum(), rel=1e-6)
