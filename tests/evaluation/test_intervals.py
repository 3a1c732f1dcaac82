import numpy as np
import pytest
from scipy import stats

from keyx.analyses.evaluation.intervals import difference_estimate, holm, score_estimate

TRIALS = 1500
# Scores with few values make coverage swing about 95%. Student's interval falls far below this.
ENOUGH = 0.92
SCORES = {
    "near 1, as nDCG often is": stats.beta(4, 0.8),
    "in the middle": stats.beta(5, 5),
    "mostly 0": stats.rv_discrete(values=([0, 0.1, 0.3], [0.8, 0.15, 0.05])),
}
DIFFERENCES = {
    "mostly ties": stats.rv_discrete(values=([0, 0.2], [0.85, 0.15])),
    "mostly one hit ahead": stats.rv_discrete(values=([-0.2, 0, 0.2], [0.1, 0.3, 0.6])),
    "no ties": stats.norm(0.1, 0.15),
}


def coverage(estimate, population, documents):
    chances = np.random.default_rng(0).random((TRIALS, documents))
    truth = population.mean()
    return np.mean([found.low <= truth <= found.high for found in map(estimate, population.ppf(chances))])


@pytest.mark.parametrize("documents", [5, 10, 30])
@pytest.mark.parametrize("kind", SCORES)
def test_a_scores_interval_covers_the_truth(kind, documents):
    assert coverage(score_estimate, SCORES[kind], documents) >= ENOUGH


@pytest.mark.parametrize("documents", [5, 10, 30])
@pytest.mark.parametrize("kind", DIFFERENCES)
def test_a_differences_interval_covers_the_truth(kind, documents):
    assert coverage(lambda gaps: difference_estimate(gaps, 0.2), DIFFERENCES[kind], documents) >= ENOUGH


def test_with_many_documents_both_are_students():
    values = np.random.default_rng(0).beta(2, 3, 500)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    for found in (score_estimate(values), difference_estimate(values, 0.2)):
        assert (found.low, found.high) == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize("values", [[0.5], [0.5, 0.5], [0.3, 0.1 + 0.2], [0.0, 0.0], [1.0, 1.0]])
def test_documents_that_score_alike_claim_no_certainty(values):
    for found in (score_estimate(np.array(values)), difference_estimate(np.array(values), 0.2)):
        assert found.value == pytest.approx(values[0]) and found.high - found.low > 0.8


def test_holm_steps_down_and_never_reverses_the_order():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert (holm([]), holm([0.6, 0.7])) == ([], [1, 1])
