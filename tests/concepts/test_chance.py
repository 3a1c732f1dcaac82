from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import chi2_contingency
from statsmodels.stats.proportion import confint_proportions_2indep

from keyx.analyses.concepts.contrasts import contrasts_of, find_contrasts
from keyx.analyses.concepts.discoveries import Titles, titles_of
from keyx.analyses.concepts.overview import overview_of
from keyx.analyses.concepts.timeline import Timeline
from keyx.analyses.concepts.trends import find_trends, trends_of
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.words.thesaurus import Thesaurus
from keyx.errors import KeyxWarning
from tests.concepts.examples import planted

# Each year has more documents than the last, so every steady concept rises in its count.
YEAR = np.repeat(np.arange(12), np.arange(12) * 8 + 20)
PERIODS = [str(2010 + year) for year in range(12)]
TIMELINE = Timeline("year", PERIODS, YEAR)
EARLY, ALL = YEAR < 7, YEAR >= 0
# The steady items' rates of mention in 200 words, and the powers of length with which these grow.
RATES, POWERS = np.geomspace(0.02, 1.5, 60)[:, None], np.resize([0, 0.3, 0.6, 1, 1.2], 60)[:, None]


@pytest.fixture(scope="module")
def concepts():
    shares = [0.02 + 0.04 * YEAR, 0.3 - 0.026 * YEAR, np.where(np.isin(YEAR, (4, 5, 6)), 0.4, 0.02)]
    shares += [np.full(len(YEAR), share) for share in np.geomspace(0.005, 0.6, 100)]
    return planted(np.random.default_rng(0).random((len(shares), len(YEAR))) < shares)


def test_a_rise_a_fall_and_an_ended_burst_are_found_and_nothing_else(concepts):
    trends = find_trends(concepts.among(), TIMELINE)
    found = {concepts.label(each.item): each for each in trends.found}
    assert {name: each.kind for name, each in found.items()} == {
        "term0x": "rising",
        "term1x": "falling",
        "term2x": "burst",
    }
    assert trends.span(found["term2x"].earlier) == "2014–2016"
    rising, mentioned = found["term0x"], concepts.mentioned[[found["term0x"].item]].toarray()[0]
    assert rising.later.share == pytest.approx(mentioned[rising.later.first <= YEAR].mean())
    assert rising.shares == pytest.approx([mentioned[year == YEAR].mean() for year in range(12)])
    assert [abs(each.change) for each in trends.found] == sorted(
        (abs(t.change) for t in trends.found), reverse=True
    )


def test_with_shuffled_years_or_groups_at_most_one_run_in_twenty_reports_anything(concepts):
    counts, random = concepts.among(), np.random.default_rng(1)
    years = [random.permutation(YEAR) for _ in range(100)]
    assert sum(bool(find_trends(counts, Timeline("year", PERIODS, each)).found) for each in years) <= 5
    assert sum(bool(find_contrasts(concepts, each < 4, each >= 4).found) for each in years[:60]) <= 3


def test_a_filter_holds_for_the_trends(concepts):
    assert find_trends(concepts.among(YEAR == 3), TIMELINE).found == []
    early = find_trends(concepts.among(YEAR < 7), TIMELINE)
    assert {concepts.label(each.item): each.kind for each in early.found}["term2x"] == "rising"


def test_two_groups_of_equal_lengths_differ_as_scipy_and_statsmodels_say(concepts):
    contrasts = find_contrasts(concepts, YEAR >= 8, YEAR <= 8)
    m, n = (YEAR > 8).sum(), (YEAR < 8).sum()
    assert (contrasts.sizes, contrasts.in_both) == ((m, n), (YEAR == 8).sum())
    assert {concepts.label(each.item) for each in contrasts.found} == {"term0x", "term1x", "term2x"}
    first = contrasts.found[0]
    a, b = first.mentioning
    assert concepts.label(first.item) == "term0x" and first.difference == pytest.approx(a / m - b / n)
    assert first.interval == pytest.approx(confint_proportions_2indep(a, m, b, n, method="newcomb"))


@pytest.mark.parametrize(("a", "m", "b", "n"), [(30, 100, 45, 300), (5, 5, 0, 5), (9, 40, 20, 400)])
def test_at_equal_lengths_the_p_value_is_the_larger_of_yates_and_the_g_test(a, m, b, n):
    present, first = np.concatenate([np.arange(m) < a, np.arange(n) < b]), np.arange(m + n) < m
    (only,) = contrasts_of(np.arange(1), present[None], np.full(m + n, 90), first, ~first).tested
    table = [[a, m - a], [b, n - b]]
    expected = max(chi2_contingency(table, lambda_=kind).pvalue for kind in ("pearson", "log-likelihood"))
    assert only.q == pytest.approx(expected, rel=0.12)


def abstracts(random):
    return 200 * np.exp(random.normal(0, 0.3, len(YEAR)))


def titles_first(random, share=1.0):
    bare = EARLY & (random.random(len(YEAR)) < share)
    lengths = np.where(bare, random.integers(6, 20, len(YEAR)), abstracts(random))
    # Some items are in titles far more often than their length predicts, and others far less.
    return lengths, np.where(bare, np.resize([0.01, 0.1, 0.3, 0.7], 60)[:, None], (lengths / 200) ** POWERS)


def growing(random):
    lengths = abstracts(random) * 2 ** (YEAR / 11 - 0.5)
    return lengths, (lengths / 200) ** POWERS


def twice_as_long_at_once(random):
    lengths = np.where(EARLY, 100, 200)
    return lengths, (lengths / 200) ** POWERS


def padded(random):
    lengths = abstracts(random)
    return np.where(EARLY, lengths, 2 * lengths), (lengths / 200) ** POWERS


def cut_short(random):
    lengths = abstracts(random)
    return np.where(EARLY, lengths / 2, lengths), (lengths / 200) ** POWERS * np.where(EARLY, 0.5, 1)


def most_titles_first(random):
    return titles_first(random, 0.8)


CORPORA = [titles_first, most_titles_first, growing, twice_as_long_at_once, padded, cut_short]


def simulated(corpus, random, rates=RATES):
    """The items' numbers, which documents have each, and the documents' lengths."""
    lengths, factors = corpus(random)
    present = random.random((60, len(YEAR))) < -np.expm1(-rates * factors)
    return np.arange(60), present, lengths.astype(int)


@pytest.mark.slow
@pytest.mark.parametrize("corpus", CORPORA)
def test_length_alone_makes_a_finding_in_at_most_one_run_in_twenty(corpus):
    random = np.random.default_rng(0)
    runs = [simulated(corpus, random) for _ in range(100)]
    assert sum(bool(trends_of(*run, TIMELINE, ALL).found) for run in runs) <= 5
    assert sum(bool(contrasts_of(*run, EARLY, ~EARLY).found) for run in runs) <= 5


@pytest.mark.parametrize("corpus", CORPORA)
def test_a_true_rise_is_found_whatever_the_lengths_do(corpus):
    rates, random = RATES * np.ones(len(YEAR)), np.random.default_rng(0)
    rates[2] = 0.01 * 1.55**YEAR
    runs = [trends_of(*simulated(corpus, random, rates), TIMELINE, ALL) for _ in range(10)]
    assert sum(trends.tested[2].kind == "rising" for trends in runs) >= 9


def test_a_rise_from_5_to_30_percent_is_mostly_found_though_the_texts_double_in_length():
    random, found = np.random.default_rng(0), 0
    for _ in range(10):
        items, present, lengths = simulated(growing, random)
        present[2] = random.random(len(YEAR)) < np.linspace(0.05, 0.3, len(YEAR))
        found += trends_of(items, present, lengths, TIMELINE, ALL).tested[2].kind == "rising"
    assert found >= 6


def with_early_titles_only(random, shares):
    """Items that are in a title 0 to 3 times in 5 where they are in its abstract. Item 2 has these shares."""
    present = random.random((60, len(YEAR))) < -np.expm1(-RATES)
    present[2] = random.random(len(YEAR)) < shares
    in_title = present & (random.random(present.shape) < np.resize([0, 0.1, 0.4, 0.6], 60)[:, None])
    titles = Titles(in_title, random.integers(6, 20, len(YEAR)))
    lengths = titles.lengths + np.where(EARLY, 0, abstracts(random)).astype(int)
    return np.arange(60), np.where(EARLY, in_title, present), lengths, titles


def test_titles_show_a_rise_that_comes_with_the_first_abstracts():
    random = np.random.default_rng(0)
    *run, titles = with_early_titles_only(random, np.where(EARLY, 0.05, 0.4))
    (rise,) = trends_of(*run, TIMELINE, ALL, titles).found
    assert (rise.item, rise.kind) == (2, "rising")
    assert rise.mentioning.tolist() == np.bincount(YEAR, run[1][2]).tolist()
    (difference,) = contrasts_of(*run, ~EARLY, EARLY, titles).found
    # With an abstract, 40% of the later documents have it; with a title alone, 16% would.
    assert difference.shares[0] == pytest.approx(np.where(EARLY, 0.16, 0.4).mean(), abs=0.04)


@pytest.mark.filterwarnings("ignore::keyx.errors.KeyxWarning")
def test_the_concepts_of_documents_know_which_mentions_are_in_titles():
    documents = [
        Document("1", "Wild bees visit clover.", "Wild bees of a city"),
        Document("2", "Wild bees nest."),
    ]
    documents = [replace(each, keyphrases=("wild bees", "clover")) for each in documents]
    concepts = overview_of(documents, FitSettings(), None, Thesaurus(), 5).counts.concepts
    titles = titles_of(concepts, np.array([concepts.named("wild bees"), concepts.named("clover")]))
    assert (titles.present.toarray().tolist(), titles.lengths.tolist()) == ([[1, 0], [0, 0]], [5, 0])


@pytest.mark.slow
def test_titles_that_meet_titles_make_a_finding_in_at_most_one_run_in_twenty():
    random = np.random.default_rng(0)
    runs = [with_early_titles_only(random, 0.2) for _ in range(60)]
    assert sum(bool(trends_of(*run, TIMELINE, ALL, titles).found) for *run, titles in runs) <= 3
    assert sum(bool(contrasts_of(*run, EARLY, ~EARLY, titles).found) for *run, titles in runs) <= 3


def test_a_stretch_of_abstracts_between_bare_titles_is_no_burst():
    random = np.random.default_rng(0)
    lengths = np.where(np.isin(YEAR, (5, 6, 7)), abstracts(random), 12).astype(int)
    present = random.random((60, len(YEAR))) < -np.expm1(-RATES * lengths / 200)
    assert trends_of(np.arange(60), present, lengths, TIMELINE, ALL).found == []


def test_the_shares_that_are_drawn_stay_level_where_only_the_length_grows():
    trends = trends_of(*simulated(growing, np.random.default_rng(0)), TIMELINE, ALL)
    proportional = [each for each in trends.tested if POWERS[each.item] >= 1]
    plain = np.mean([each.mentioning / trends.sizes for each in proportional], axis=0)
    drawn = np.mean([each.shares for each in proportional], axis=0)
    assert plain[-4:].mean() > 1.3 * plain[:4].mean()
    assert drawn[-4:].mean() == pytest.approx(drawn[:4].mean(), rel=0.1)


def test_adjusted_shares_are_the_standardised_predictions_of_statsmodels_regression():
    random = np.random.default_rng(0)
    first = np.arange(20_000) < 8000
    lengths = (150 * np.exp(random.normal(0.4 * first, 0.3))).astype(int)
    present = random.random(20_000) < -np.expm1(-lengths / 900 * np.where(first, 2, 1))
    (found,) = contrasts_of(np.arange(1), present[None], lengths, first, ~first).found

    def design(group):
        return np.column_stack([np.ones(20_000), np.log(lengths), np.broadcast_to(group, 20_000)])

    fit = sm.GLM(present, design(first), sm.families.Binomial(sm.families.links.CLogLog())).fit()
    assert found.shares == pytest.approx([fit.predict(design(group)).mean() for group in (1, 0)], abs=0.003)


def test_the_intervals_of_adjusted_differences_hold_the_true_one_nineteen_times_in_twenty():
    random = np.random.default_rng(0)
    runs = [contrasts_of(*simulated(growing, random), EARLY, ~EARLY) for _ in range(20)]
    intervals = np.array([each.interval for run in runs for each in run.tested])
    assert 0.93 < np.mean((intervals[:, 0] < 0) & (intervals[:, 1] > 0)) < 0.98


@pytest.mark.slow
def test_two_exports_of_the_same_records_make_no_trends_of_shuffled_years():
    records = sample_corpus().documents
    twice = [*records, *(replace(each, id=f"{each.id}-again") for each in records)]
    with pytest.warns(KeyxWarning, match="120"):
        overview = overview_of(twice, FitSettings(), Settings("learned"), Thesaurus(), 50)
    random, counts, timeline = np.random.default_rng(0), overview.counts, overview.timeline
    shuffled = [replace(timeline, period=random.permutation(timeline.period)) for _ in range(100)]
    assert overview.trends.sizes.sum() == len(records)
    assert sum(bool(find_trends(counts, each).found) for each in shuffled) <= 5
