import json
import runpy

import numpy as np
import pytest
from scipy import stats

from keyx.analyses.evaluation.metrics import (
    Counts,
    averages,
    compare,
    compare_all,
    count_hits,
    scores,
    swap_p,
)
from keyx.engine.words.matching import keyed


def random_counts(documents, rate, seed=1):
    generator = np.random.default_rng(seed)
    hits = generator.binomial(10, rate, documents)
    return Counts(hits, np.full(documents, 10), hits + generator.integers(1, 9, documents))


def test_macro_averages_the_documents_and_micro_pools_their_counts():
    counts = count_hits([["a", "x", "b"], ["c"], []], [{"a", "b", "d", "e"}, {"c"}, {"f"}], top=2)
    assert averages(counts) == pytest.approx([(1 / 2 + 1) / 3, (1 / 4 + 1) / 3, (1 / 3 + 1) / 3])
    assert averages(counts, micro=True) == pytest.approx([2 / 3, 2 / 6, 4 / 9])


def test_the_interval_of_a_mean_is_close_to_students():
    counts = random_counts(400, 0.3)
    expected = stats.ttest_1samp(counts.per_document()[:, 2], 0).confidence_interval()
    found = scores(counts).f
    assert (found.low, found.high) == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("micro", [False, True])
def test_pairing_finds_a_steady_gain_although_the_intervals_overlap(micro):
    weaker = random_counts(200, 0.3)
    better = Counts(weaker.hits + (np.arange(200) % 12 == 0), weaker.returned, weaker.wanted)
    assert scores(better, micro).f.low < scores(weaker, micro).f.high
    assert compare(better, weaker, micro).low > 0
    assert not compare(weaker, better, micro).within_noise
    assert compare(weaker, weaker, micro).within_noise


def simulated(trials, documents, rates):
    """For each trial, methods that find these shares of the gold, on documents that vary in difficulty."""
    generator = np.random.default_rng(0)
    wanted = generator.integers(2, 11, (trials, 1, documents))
    chances = generator.uniform(0.2, 1.8, wanted.shape) * np.array(rates)[:, None]
    returned = np.full(documents, 10)
    return [
        [Counts(own, returned, gold[0]) for own in hits]
        for hits, gold in zip(generator.binomial(wanted, chances), wanted, strict=True)
    ]


@pytest.mark.parametrize("micro", [False, True])
@pytest.mark.parametrize("documents", [5, 6, 10, 15, 40])
def test_equally_good_methods_are_seldom_told_apart(documents, micro):
    trials = simulated(400, documents, [0.3, 0.3])
    assert np.mean([not compare(*pair, micro).within_noise for pair in trials]) <= 0.06


def test_the_rate_holds_for_many_methods_together():
    trials = [compare_all(methods).values() for methods in simulated(100, 14, [0.3] * 7)]
    assert np.mean([any(not pair.within_noise for pair in trial) for trial in trials]) <= 0.06


def test_a_real_difference_is_mostly_found():
    assert np.mean([not compare(*pair).within_noise for pair in simulated(100, 30, [0.45, 0.3])]) >= 0.75


@pytest.mark.parametrize("micro", [False, True])
@pytest.mark.parametrize("documents", [5, 10, 30])
def test_intervals_cover_the_true_scores_and_their_difference(documents, micro):
    first, second = (averages(counts, micro)[2] for counts in simulated(1, 100_000, [0.2, 0.04])[0])
    found = [
        (scores(one, micro).f, scores(other, micro).f, compare(one, other, micro))
        for one, other in simulated(300, documents, [0.2, 0.04])
    ]
    for estimates, truth in zip(zip(*found, strict=True), (first, second, first - second), strict=True):
        assert np.mean([each.low <= truth <= each.high for each in estimates]) >= 0.93


@pytest.mark.parametrize("micro", [False, True])
def test_the_randomisation_test_is_scipys(micro):
    first, second = random_counts(8, 0.5), random_counts(8, 0.25, 2)
    rows = np.vstack([first.columns(), second.columns()])

    def gap(ours, theirs):
        return averages(Counts(*rows[ours].T), micro)[2] - averages(Counts(*rows[theirs].T), micro)[2]

    expected = stats.permutation_test((np.arange(8), np.arange(8, 16)), gap, permutation_type="samples")
    assert swap_p(first, second, micro) == pytest.approx(expected.pvalue)


@pytest.mark.parametrize(("wins", "losses"), [(11, 3), (60, 40), (330, 280)])
def test_on_equal_differences_it_is_close_to_the_sign_test(wins, losses):
    hits, ones = np.repeat([1, 0], [wins, losses]), np.ones(wins + losses, int)
    found = swap_p(Counts(hits, ones, ones), Counts(1 - hits, ones, ones))
    assert found == pytest.approx(stats.binomtest(wins, wins + losses).pvalue, abs=0.006)


def test_the_best_of_several_tries_needs_a_clearer_lead():
    ones = np.ones(7, int)
    pair = Counts(ones, ones, ones), Counts(0 * ones, ones, ones)
    assert [compare(*pair, tries=tries).within_noise for tries in (1, 10)] == [False, True]


def test_three_documents_prove_nothing():
    assert compare(random_counts(3, 0.9), random_counts(3, 0.05)).within_noise


@pytest.mark.parametrize("terms", [False, True])
@pytest.mark.parametrize("dataset", ["inspec", "kpcrowd"])
def test_scores_agree_with_the_independent_scorer(reference, dataset, terms):
    lines = (reference / "data" / f"{dataset}.jsonl").read_text(encoding="utf-8").splitlines()
    gold = [json.loads(line) for line in lines[:200]]
    guesses = [
        [*record["text"].split()[: n % 9], *record["keyphrases"][:: 1 + n % 3] * 2][: n % 31]
        for n, record in enumerate(gold)
    ]
    predicted = [
        {"id": record["id"], "keyphrases": [{"phrase": phrase} for phrase in phrases]}
        for record, phrases in zip(gold, guesses, strict=True)
    ]
    expected = runpy.run_path(str(reference / "score.py"))["score"](gold, predicted, 10, terms=terms)

    ranked = [list(keyed(phrases, terms)) for phrases in guesses]
    counts = count_hits(ranked, [keyed(record["keyphrases"], terms) for record in gold], 10)
    found = [len(counts), *averages(counts), *averages(counts, micro=True)]
    assert found == pytest.approx(list(expected.values()), abs=1e-4)
