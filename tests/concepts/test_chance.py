from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import hypergeom
from statsmodels.stats.proportion import confint_proportions_2indep

from benchmarks.concept_chance import CHANGES, SENTENCE, presence
from keyx.analyses.concepts.contrasts import contrasts_of, find_contrasts
from keyx.analyses.concepts.overview import overview_of
from keyx.analyses.concepts.text_parts import Part, parts_of
from keyx.analyses.concepts.timeline import Timeline
from keyx.analyses.concepts.trends import find_trends, named_trends, trends_of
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
RATES, POWERS = np.geomspace(0.03, 2, 60)[:, None], np.resize([0, 0.3, 0.6, 1, 1.2], 60)[:, None]
# Some stand anywhere in a text, some in its opening, some in its conclusions, and some in its middle.
FROM, TO = np.resize([0, 0, 0.7, 0.3], 60), np.resize([1, 0.2, 1, 0.6], 60)
IN_TITLE = np.resize([0, 0.1, 0.4], 60)[:, None]  # the chance, where the text has the item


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
    assert rising.later.share == pytest.approx(mentioned[rising.later.first <= YEAR].mean(), rel=0.01)
    assert rising.shares == pytest.approx([mentioned[year == YEAR].mean() for year in range(12)], abs=0.03)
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
    assert concepts.label(first.item) == "term0x" and first.difference == pytest.approx(
        a / m - b / n, rel=0.01
    )
    assert first.interval == pytest.approx(confint_proportions_2indep(a, m, b, n, method="newcomb"), rel=0.02)


@pytest.mark.parametrize(("a", "m", "b", "n"), [(30, 100, 45, 300), (9, 40, 20, 400), (4, 12, 20, 900)])
def test_at_equal_lengths_the_p_value_is_about_twice_the_exact_tail(a, m, b, n):
    present, first = np.concatenate([np.arange(m) < a, np.arange(n) < b]), np.arange(m + n) < m
    parts = [Part(np.full(m + n, 90), np.zeros(a + b, int), np.flatnonzero(present), np.arange(a + b))]
    (only,) = contrasts_of(np.arange(1), present[None], parts, first, ~first).tested
    assert 0.8 < only.p / (2 * hypergeom.sf(a - 1, m + n, a + b, m)) < 1.6
    assert only.shares == pytest.approx((a / m, b / n))


def simulated(change, random, rates=RATES, year=YEAR):
    """The items' numbers, which documents have each, and their titles and texts after the change."""
    lengths, title_lengths = (
        random.lognormal(5.3, 0.3, len(year)).astype(int),
        random.integers(6, 20, len(year)),
    )
    uses = random.poisson(rates * (lengths / 200) ** POWERS)
    item, document = (np.repeat(each, uses[uses > 0]) for each in uses.nonzero())
    place = (random.uniform(FROM[item], TO[item]) * lengths[document]).astype(int)
    once = np.unique((item * len(year) + document) * 1000 + place // SENTENCE, return_index=True)[1]
    text = Part(lengths, item[once], document[once], place[once])
    item, document = ((uses > 0) & (random.random(uses.shape) < IN_TITLE)).nonzero()
    titles = Part(title_lengths, item, document, random.integers(title_lengths[document]))
    parts = [titles, CHANGES[change](text, year, random)]
    return np.arange(60), presence(parts, 60), parts


def findings(run, year=YEAR):
    trends = trends_of(*run, Timeline("year", PERIODS, year), year >= 0)
    return trends.found, contrasts_of(*run, year >= 7, year < 7).found


@pytest.mark.slow
def test_length_alone_makes_a_finding_in_at_most_one_run_in_twenty():
    random = np.random.default_rng(0)
    runs = [list(map(bool, findings(simulated(change, random)))) for change in [*CHANGES] * 20]
    assert np.mean(runs, axis=0).max() <= 0.05


@pytest.mark.parametrize("change", CHANGES)
def test_length_alone_makes_no_finding_in_twenty_thousand_texts(change):
    year = np.repeat(YEAR, 26)
    assert findings(simulated(change, np.random.default_rng(0), year=year), year) == ([], [])


@pytest.mark.parametrize("change", CHANGES)
def test_a_true_rise_is_found_whatever_the_lengths_do(change):
    rates = RATES * np.ones(len(YEAR))
    rates[8] = 0.02 * 1.55**YEAR
    (rise,), (difference,) = findings(simulated(change, np.random.default_rng(0), rates))
    assert (rise.item, rise.kind, difference.item) == (8, "rising", 8)
    assert difference.difference > 0


def test_a_rise_from_5_to_30_percent_is_mostly_found_though_the_texts_double_in_length():
    rates, random = RATES * np.ones(len(YEAR)), np.random.default_rng(0)
    rates[20] = -np.log(1 - np.linspace(0.05, 0.3, len(YEAR)))
    runs = [simulated("Texts double gradually", random, rates) for _ in range(10)]
    assert sum(trends_of(*run, TIMELINE, ALL).tested[20].kind == "rising" for run in runs) >= 6


def test_titles_show_a_rise_that_comes_with_the_first_abstracts():
    rates, year = RATES * np.ones(10 * len(YEAR)), np.repeat(YEAR, 10)
    rates[20] = -np.log(np.where(year < 7, 0.95, 0.6))
    run = simulated("Early titles only", np.random.default_rng(0), rates, year)
    (rise,), (difference,) = findings(run, year)
    assert rise.mentioning.tolist() == np.bincount(year, run[1].toarray()[20]).tolist()
    # With an abstract, 40% of the later documents have it; with a title alone, 16% would.
    assert difference.shares[0] == pytest.approx(np.where(EARLY, 0.16, 0.4).mean(), abs=0.02)


def test_a_stretch_of_abstracts_between_bare_titles_is_no_burst():
    run = simulated("Early titles only", np.random.default_rng(0), year=11 * np.isin(YEAR, (5, 6, 7)))
    assert trends_of(*run, TIMELINE, ALL).found == []


def test_a_few_old_records_without_abstracts_do_not_hide_a_later_rise():
    rates = RATES * np.ones(len(YEAR))
    rates[0] = 0.05 + 0.05 * YEAR  # It is never in a title.
    run = simulated("Early titles only", np.random.default_rng(0), rates, year=11 * (YEAR > 0))
    assert [(each.item, each.kind) for each in trends_of(*run, TIMELINE, ALL).found] == [(0, "rising")]


def test_the_shares_that_are_drawn_stay_level_where_only_the_length_grows():
    trends = trends_of(*simulated("Texts double gradually", np.random.default_rng(0)), TIMELINE, ALL)
    plain = np.mean([each.mentioning / trends.sizes for each in trends.tested], axis=0)
    drawn = np.mean([each.shares for each in trends.tested], axis=0)
    assert plain[-4:].mean() > 1.2 * plain[:4].mean()
    assert drawn[-4:].mean() == pytest.approx(drawn[:4].mean(), rel=0.05)


@pytest.mark.parametrize("change", ["Equal lengths", "Texts double gradually"])
def test_the_intervals_of_adjusted_differences_hold_the_true_one_nineteen_times_in_twenty(change):
    random = np.random.default_rng(0)
    runs = [contrasts_of(*simulated(change, random), EARLY, ~EARLY) for _ in range(20)]
    intervals = np.array([each.interval for run in runs for each in run.tested])
    assert 0.93 < np.mean((intervals[:, 0] < 0) & (intervals[:, 1] > 0)) < 0.98


def test_an_item_without_a_place_is_compared_among_texts_of_about_the_same_length():
    random = np.random.default_rng(0)
    lengths = np.where(random.random(len(YEAR)) < np.where(EARLY, 0.7, 0.2), 12, 200)
    present = random.random((2, len(YEAR))) < [np.where(lengths > 12, 0.5, 0.1), np.where(EARLY, 0.1, 0.3)]
    assert [[each.item for each in found] for found in findings((np.arange(2), present, lengths))] == [
        [1],
        [1],
    ]


def gold_overview(documents):
    return overview_of(documents, FitSettings(), None, Thesaurus(), 5)


@pytest.mark.filterwarnings("ignore::keyx.errors.KeyxWarning")
def test_a_concept_has_a_place_in_each_sentence_of_a_title_or_text_that_mentions_it():
    documents = [
        Document("1", "Wild bees visit clover, red clover. So clover thrives.", "City of wild bees"),
        Document("2", "Many wild bees nest."),
    ]
    concepts = gold_overview([replace(each, keyphrases=("clover",)) for each in documents]).counts.concepts
    titles, texts, keywords = parts_of(concepts, np.array([concepts.named("clover")]), ["wild bee"])
    assert [part.lengths.tolist() for part in (titles, texts, keywords)] == [[4, 0], [9, 4], [1, 1]]
    places = [sorted(zip(part.item, part.document, part.place, strict=True)) for part in (titles, texts)]
    assert places == [[(1, 0, 2)], [(0, 0, 3), (0, 0, 7), (1, 0, 0), (1, 1, 1)]]
    assert keywords.document.tolist() == [0, 1]


@pytest.mark.filterwarnings("ignore::keyx.errors.KeyxWarning")
def test_neither_conclusions_nor_keywords_rise_where_the_early_records_lack_them():
    def record(number, year):
        opening = f"We watched {number} {'wasps' if year > 2005 or number % 7 == 0 else 'bees'} in a park."
        if year <= 2005:
            return Document(str(number), opening, metadata={"year": str(year)})
        text, keywords = f"{opening} The accuracy was high in the end.", ("ecology", "accuracy", "wasps")
        return Document(str(number), text, keyphrases=keywords, metadata={"year": str(year)})

    overview = gold_overview([record(number, 2001 + number // 10) for number in range(100)])
    names = ["ecology", "accuracy", "wasps", "the end", "high", "bees", "nowhere"]
    found = named_trends(overview.counts, overview.timeline, overview.trends, names)
    assert {name: each.kind for name, each in found.items() if each.kind != "steady"} == {
        "wasps": "rising",
        "bees": "falling",
    }
    assert {"ecology", "accuracy", "high"} < found.keys() and "nowhere" not in found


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
