"""Against published worked examples, and against other libraries."""

import numpy as np
import pytest
from scipy.stats import binomtest, wilcoxon
from sklearn.metrics import ndcg_score

from keyx.analyses.review.agreement import agreement, fleiss_kappa, krippendorff_alpha
from keyx.analyses.review.judgements import JudgedPhrase
from keyx.analyses.review.significance import compared, friedman, signed_rank_test, win_rates
from keyx.analyses.review.study_report import ndcg, precision

# Hollander and Wolfe (1973), p. 140: 22 players' times for three ways of rounding first base, in 1/100 s.
ROUND_OUT = "540 585 520 555 590 545 540 545 525 585 525 565 560 505 550 545 555 545 550 565 570 630"
NARROW = "550 570 560 550 585 555 540 550 515 580 520 555 535 500 550 555 555 550 545 560 565 630"
WIDE = "555 575 550 540 570 560 535 535 500 570 510 545 545 495 540 550 535 555 525 540 555 625"


def numbers(text):
    return np.array(text.split(), dtype=float)


def test_ordinal_alpha_of_krippendorffs_four_observers_with_missing_data():
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    units = [[int(value) for value in unit if value != "."] for unit in zip(*observers, strict=True)]
    assert krippendorff_alpha(units) == pytest.approx(0.815, abs=5e-4)


def test_kappa_of_wikipedias_fourteen_raters():
    table = (
        "0 0 0 0 14, 0 2 6 4 2, 0 0 3 5 6, 0 3 9 2 0, 2 2 8 1 1, 7 7 0 0 0, 3 2 6 3 0, 2 5 3 2 2, 6 5 2 1 0"
    )
    rows = [*table.split(","), "0 2 2 3 7"]
    units = [np.repeat(range(5), numbers(row).astype(int)).tolist() for row in rows]
    assert fleiss_kappa(units) == pytest.approx(0.210, abs=5e-4)


@pytest.mark.parametrize("units", [[], [[1], [2]], [[2, 2], [2, 2, 2]]])
def test_agreement_is_undefined_without_shared_and_varying_ratings(units):
    assert (agreement(units).alpha, agreement(units).kappa) == (None, None)


def test_kappa_uses_the_units_with_the_commonest_number_of_ratings():
    found = agreement([[0, 0], [2, 2], [0, 1, 2], [1]])
    assert (found.kappa, found.kappa_units, found.kappa_raters, found.units) == (1, 2, 2, 3)


def test_friedman_on_rounding_first_base():
    found = friedman([numbers(ROUND_OUT), numbers(NARROW), numbers(WIDE)])
    assert (found.statistic, found.p) == pytest.approx((11.143, 0.003805), rel=2e-4)


def test_wilcoxon_on_hollander_and_wolfes_depression_scale():
    """Page 29 gives the one-sided p, 0.01953."""
    before = numbers("1.83 0.50 1.62 2.48 1.68 1.88 1.55 3.06 1.30")
    after = numbers("0.878 0.647 0.598 2.05 1.06 1.29 1.06 3.14 1.29")
    assert signed_rank_test(before - after)[1] == pytest.approx(2 * 0.01953, abs=1e-5)


@pytest.mark.parametrize("differences", [[1, 1, 2, -1, 3, 0, 3, -2], [0.5, 0.5], [-1, -2, -3, -4, -5, -6]])
def test_wilcoxon_on_few_documents_with_tied_ranks_is_scipys(differences):
    expected = wilcoxon([one for one in differences if one]).pvalue
    assert signed_rank_test(np.array(differences))[1] == pytest.approx(expected)


@pytest.mark.parametrize(("wins", "losses"), [(11, 3), (3, 11), (20, 9), (115, 86)])
def test_wilcoxon_on_equal_differences_is_the_exact_sign_test(wins, losses):
    lead, p = signed_rank_test(np.repeat([0.2, -0.2, 0], [wins, losses, 4]))
    assert (lead > 0, p) == (wins > losses, pytest.approx(binomtest(wins, wins + losses).pvalue))


def test_win_rate_has_clopper_and_pearsons_interval():
    """Newcombe (1998), Table II: 81 of 263."""
    (found,) = win_rates({("a", "b"): [1.0] * 81 + [0.0] * 182})
    assert (found.rate.low, found.rate.high) == pytest.approx((0.2527, 0.3676), abs=5e-5)


def test_the_sign_test_drops_ties_and_the_rate_halves_them():
    (found,) = win_rates({("a", "b"): [1.0] * 8 + [0.75, 0.0, 0.5, 0.5]})
    assert (found.wins, found.ties, found.losses, found.rate.value) == (9, 2, 1, 10 / 12)
    assert found.p == pytest.approx(2 * 11 / 1024)


def test_methods_that_always_tie_do_not_differ():
    found = compared(dict.fromkeys("abc", np.linspace(0, 1, 12)), 5)
    assert [found.friedman.p, *(pair.p_holm for pair in found.pairs)] == [1, 1, 1, 1]


@pytest.mark.parametrize("documents", [5, 6, 10, 14, 20, 40, 80])
def test_wilcoxon_keeps_its_rate_on_scores_that_often_tie(documents):
    first, second = np.random.default_rng(0).binomial(3, 0.8, (2, 600, documents))
    assert np.mean([signed_rank_test(gaps)[1] < 0.05 for gaps in first - second]) <= 0.06


@pytest.mark.parametrize(("documents", "methods"), [(5, "ab"), (10, "ab"), (14, "abcd"), (30, "abc")])
def test_equal_methods_are_rarely_told_apart(documents, methods):
    scores = np.random.default_rng(0).binomial(5, 0.6, (200, len(methods), documents)) / 5
    trials = [compared(dict(zip(methods, trial, strict=True)), 5) for trial in scores]
    assert np.mean([any(pair.significant for pair in trial.pairs) for trial in trials]) <= 0.06


@pytest.mark.parametrize("documents", [5, 10, 30])
def test_equal_methods_are_rarely_preferred(documents):
    shares = np.random.default_rng(0).choice([0, 0.5, 1], (200, 3, documents), p=[0.45, 0.1, 0.45])
    pairs = [("a", "b"), ("a", "c"), ("b", "c")]
    trials = [win_rates(dict(zip(pairs, trial.tolist(), strict=True))) for trial in shares]
    assert np.mean([any(rate.significant for rate in trial) for trial in trials]) <= 0.06


def test_ndcg_is_scikit_learns_and_precision_averages_reviewers():
    grades = [(2, 1), (0, 0), (1, 0), (2, 2), (1, 1)]
    pool = [
        JudgedPhrase("d", str(at), dict(zip("xy", given, strict=True)), {"m": at + 1} if at < 3 else {"n": 1})
        for at, given in enumerate(grades)
    ]
    assert ndcg(pool, "m", 3) == pytest.approx(ndcg_score([np.mean(grades, axis=1)], [[5, 4, 3, 2, 1]], k=3))
    assert precision(pool, "m", 3) == pytest.approx((2 / 3 + 1 / 3) / 2)
