import numpy as np
import pytest
from scipy.stats import fisher_exact
from statsmodels.stats.proportion import confint_proportions_2indep

from keyx.analyses.concepts.columns import Timeline
from keyx.analyses.concepts.contrasts import find_contrasts
from keyx.analyses.concepts.trends import find_trends
from tests.concepts.examples import planted

# Each year has more documents than the last, so every steady concept rises in its count.
YEAR = np.repeat(np.arange(12), np.arange(12) * 8 + 20)
PERIODS = [str(2010 + year) for year in range(12)]


@pytest.fixture(scope="module")
def concepts():
    shares = [0.02 + 0.04 * YEAR, 0.3 - 0.026 * YEAR, np.where(np.isin(YEAR, (4, 5, 6)), 0.4, 0.02)]
    shares += [np.full(len(YEAR), share) for share in np.geomspace(0.005, 0.6, 100)]
    return planted(np.random.default_rng(0).random((len(shares), len(YEAR))) < shares)


def test_a_rise_a_fall_and_an_ended_burst_are_found_and_nothing_else(concepts):
    trends = find_trends(concepts.among(), Timeline("year", PERIODS, YEAR))
    found = {concepts.label(each.concept): each for each in trends.found}
    assert {name: each.kind for name, each in found.items()} == {
        "term0x": "rising",
        "term1x": "falling",
        "term2x": "burst",
    }
    assert trends.span(found["term2x"].earlier) == "2014–2016"
    rising, mentioned = found["term0x"], concepts.mentioned[[found["term0x"].concept]].toarray()[0]
    assert rising.later.share == pytest.approx(mentioned[rising.later.first <= YEAR].mean())
    assert [abs(each.change) for each in trends.found] == sorted(
        (abs(t.change) for t in trends.found), reverse=True
    )


def test_with_shuffled_years_or_groups_at_most_one_run_in_twenty_reports_anything(concepts):
    counts, random = concepts.among(), np.random.default_rng(1)
    years = [random.permutation(YEAR) for _ in range(100)]
    assert sum(bool(find_trends(counts, Timeline("year", PERIODS, each)).found) for each in years) <= 5
    assert sum(bool(find_contrasts(concepts, each < 4, each >= 4).found) for each in years[:60]) <= 3


def test_a_filter_holds_for_the_trends(concepts):
    assert find_trends(concepts.among(YEAR == 3), Timeline("year", PERIODS, YEAR)).found == []
    early = find_trends(concepts.among(YEAR < 7), Timeline("year", PERIODS, YEAR))
    assert {concepts.label(each.concept): each.kind for each in early.found}["term2x"] == "rising"


def test_two_groups_differ_as_scipy_and_statsmodels_say(concepts):
    contrasts = find_contrasts(concepts, YEAR >= 8, YEAR <= 8)
    m, n = (YEAR > 8).sum(), (YEAR < 8).sum()
    assert (contrasts.sizes, contrasts.in_both) == ((m, n), (YEAR == 8).sum())
    assert {concepts.label(each.concept) for each in contrasts.found} == {"term0x", "term1x", "term2x"}
    first = contrasts.found[0]
    a, b = first.mentioning
    assert concepts.label(first.concept) == "term0x" and first.difference == pytest.approx(a / m - b / n)
    assert first.interval == pytest.approx(confint_proportions_2indep(a, m, b, n, method="newcomb"))
    p = 2 * fisher_exact([[a, m - a], [b, n - b]], alternative="greater").pvalue
    assert p < first.q <= p * contrasts.tested * 1.001
