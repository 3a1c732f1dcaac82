"""The concepts or topics that rise, fall, or had a burst that has ended, allowing for the texts' length."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy  # It loads `special` when that is first used, which is not on the way to the first page.
from scipy.sparse import csr_array, vstack

from keyx.analyses.concepts.concept_list import ConceptCounts
from keyx.analyses.concepts.concordance import occurrences_of
from keyx.analyses.concepts.discoveries import FALSE_DISCOVERY_RATE, q_values, slopes_of, tested_concepts
from keyx.analyses.concepts.length_table import LengthTable
from keyx.analyses.concepts.text_parts import Part, parts_of
from keyx.analyses.concepts.timeline import Timeline
from keyx.support.arrays import Indices, Mask, Matrix, Vector

# A burst's share must differ this surely from the time before it and from the time after.
_BURST_EDGE = 0.01
_BURST_WEIGHT = 0.2


@dataclass(frozen=True)
class PeriodShare:
    first: int  # places among `Trends.periods`
    last: int
    share: float  # adjusted for length


@dataclass(frozen=True, eq=False)
class Trend:
    """`earlier` and `later` are about the first and last third of the documents, or a burst and the rest."""

    item: int
    kind: Literal["rising", "falling", "burst", "steady"]  # steady: it changes no more than by chance
    mentioning: Indices  # (periods,)
    shares: Vector  # (periods,) adjusted for length
    earlier: PeriodShare
    later: PeriodShare
    q: float

    @property
    def change(self) -> float:
        return self.later.share - self.earlier.share


@dataclass(frozen=True, eq=False)
class Trends:
    periods: list[str]  # those that have a document
    times: Vector  # (periods,) in years
    sizes: Indices  # (periods,)
    tested: list[Trend]  # in the items' order

    @property
    def found(self) -> list[Trend]:
        """Those that are not steady, the largest change first."""
        changing = (each for each in self.tested if each.kind != "steady")
        return sorted(changing, key=lambda each: -abs(each.change))

    def span(self, part: PeriodShare) -> str:
        """Such as "2019–2021"."""
        first, last = self.periods[part.first], self.periods[part.last]
        return first if first == last else f"{first}–{last}" if len(first) == 4 else f"{first} to {last}"

    def verdict(self, trend: Trend) -> str:
        """What the test found, for a legend or a table: "rising (q = 0.003)"."""
        if trend.kind == "steady":
            return "no significant change"
        kind = f"burst in {self.span(trend.earlier)}" if trend.kind == "burst" else trend.kind
        return f"{kind} ({q_in_words(trend.q)})"


def q_in_words(q: float) -> str:
    return "q < 0.001" if q < 0.001 else f"q = {q:.3f}"


def find_trends(counts: ConceptCounts, timeline: Timeline) -> Trends:
    """The trends of the leading concepts."""
    concepts = tested_concepts(counts)
    parts = parts_of(counts.concepts, concepts)
    return trends_of(concepts, counts.mentions_of(concepts), parts, timeline, counts.chosen)


def named_trends(
    counts: ConceptCounts, timeline: Timeline, trends: Trends, names: Sequence[str]
) -> dict[str, Trend]:
    """The trends of any concepts or phrases that are mentioned, given those of the leading concepts.

    Others are tested among the leading ones: by itself, a phrase picked for its looks would pass too easily.
    """
    tested = {trend.item: trend for trend in trends.tested}
    named = {name: counts.concepts.named(name) for name in names}
    phrases = [name for name, concept in named.items() if concept is None]
    others = list({concept: None for concept in named.values() if concept not in (*tested, None)})
    further: dict[int | str | None, Trend] = {}
    if others or phrases:
        concepts, everyone = np.array([*tested, *others], int), np.arange(len(counts.chosen))
        rows = (csr_array(np.isin(everyone, occurrences_of(counts, each).document)[None]) for each in phrases)
        present = vstack([counts.mentions_of(concepts), *rows], format="csr")
        parts, items = parts_of(counts.concepts, concepts, phrases), np.arange(present.shape[0])
        together = trends_of(items, present, parts, timeline, counts.chosen).tested
        further = dict(zip([*others, *phrases], together[len(tested) :], strict=False))
    known = further | tested
    found = {name: known.get(name if concept is None else concept) for name, concept in named.items()}
    return {name: trend for name, trend in found.items() if trend and trend.mentioning.any()}


def trends_of(
    items: Indices,
    present: csr_array | Matrix,
    lengths: Indices | Sequence[Part],
    timeline: Timeline,
    chosen: Mask,
) -> Trends:
    """Test each item for a trend and for a burst, in the chosen documents.

    `present` is 1 where a document has an item, of shape (items, documents). `items` are its rows' numbers.
    """
    dated = chosen & (timeline.period >= 0)
    used, sizes = np.unique(timeline.period[dated], return_counts=True)
    periods, times = [timeline.periods[place] for place in used], timeline.times[used]
    if len(used) < 2 or not len(items):
        return Trends(periods, times, sizes, [])
    period = np.where(dated, np.searchsorted(used, timeline.period), -1)
    table = LengthTable.of(present, lengths, period)

    mid_ranks = (np.cumsum(sizes) - sizes / 2) / sizes.sum()
    slopes = slopes_of(table, mid_ranks - 0.5)
    runs, p_burst = _bursts(table)
    # Each item has two chances, which share its error rate (a weighted Bonferroni correction).
    q = q_values(np.minimum(slopes.p / (1 - _BURST_WEIGHT), p_burst / _BURST_WEIGHT))
    is_burst = (q <= FALSE_DISCOVERY_RATE) & (p_burst < slopes.p)

    # The thirds are cut between periods, and each holds at least one.
    upto, final = np.cumsum(sizes)[:-1] / sizes.sum(), len(sizes) - 1
    earlier = np.where(is_burst[:, None], runs, [0, np.abs(upto - 1 / 3).argmin()])
    later_start = np.where(is_burst, runs[:, 1], np.abs(upto - 2 / 3).argmin()) + 1
    later = np.column_stack([later_start, np.full(len(items), final)])
    levels = table.pooled(_within(earlier, len(sizes)), _within(later, len(sizes))).shares

    # A slope counts only if the two levels that are shown for it go the same way.
    is_slope = (q <= FALSE_DISCOVERY_RATE) & (slopes.sign * (levels[:, 1] - levels[:, 0]) > 0)
    kinds = np.select([is_burst, ~is_slope, slopes.sign > 0], ["burst", "steady", "rising"], "falling")
    mentioning, shares = table.mentioning, table.shares
    tested = [
        Trend(
            int(items[row]),
            kind,
            mentioning[row],
            shares[row],
            PeriodShare(int(earlier[row, 0]), int(earlier[row, 1]), float(levels[row, 0])),
            PeriodShare(int(later[row, 0]), final, float(levels[row, 1])),
            float(q[row]),
        )
        for row, kind in enumerate(kinds.tolist())
    ]
    return Trends(periods, times, sizes, tested)


def _bursts(table: LengthTable) -> tuple[Indices, Vector]:
    """Each item's most striking run of periods that has others on both sides.

    Returns its first and last period, and its p-value times the number of runs tried. That is 1 unless the
    burst has ended: it stands clearly above the time before, and at least twice as high as the time after.
    """
    items, periods = table.counted.shape
    tried = np.column_stack(np.triu_indices(periods - 2)) + 1
    if not len(tried):
        return np.zeros((items, 2), int), np.ones(items)
    expected = table.worth * table.pooled(np.ones(periods, bool)).shares
    runs = tried[[_most_striking(tried, *row) for row in zip(table.counted, expected, strict=True)]]
    inside, place = _within(runs, periods), np.arange(periods)
    before, after = table.pooled(place < runs[:, :1], inside), table.pooled(place > runs[:, 1:], inside)
    since, during = after.shares.T
    ended = (np.maximum(_excess_p(before), _excess_p(after)) <= _BURST_EDGE) & (during >= 2 * since)
    return runs, np.where(ended, _excess_p(table.pooled(~inside, inside)) * len(tried), 1)


def _most_striking(runs: Indices, observed: Vector, expected: Vector) -> int:
    """Which run of periods most exceeds its expected count, by the scan statistic of Kulldorff (1997)."""
    upto = np.cumsum([observed, expected], axis=1)
    inside = upto[:, runs[:, 1]] - upto[:, runs[:, 0] - 1]
    outside = (upto[:, -1:] - inside).clip(0)
    merit = scipy.special.kl_div(*inside) + scipy.special.kl_div(*outside)
    return int(np.where(inside[0] > inside[1], merit, -np.inf).argmax())


def _within(spans: Indices, periods: int) -> Mask:
    """The periods from each row's first to its last. Shape (rows, periods)."""
    return (spans[:, :1] <= np.arange(periods)) & (np.arange(periods) <= spans[:, 1:])


def _excess_p(table: LengthTable) -> Vector:
    """The one-sided p-values for a higher share in the second of two groups."""
    effects = slopes_of(table, np.arange(2.0))
    return np.where(effects.sign > 0, effects.p / 2, 1)


def mean_times(counts: ConceptCounts, concepts: Indices, timeline: Timeline) -> Vector:
    """The mean year of the documents that mention each concept; NaN if none of them has a date."""
    mentions, dated = counts.mentions_of(concepts), timeline.period >= 0
    totals = mentions @ dated
    return (
        mentions @ np.where(dated, timeline.times[timeline.period], 0) / np.where(totals > 0, totals, np.nan)
    )
