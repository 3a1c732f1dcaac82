"""The concepts that rise, fall, or had a burst that has ended, as shares of each period's documents."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy  # It loads `special` when that is first used, which is not on the way to the first page.

from keyx.analyses.concepts.columns import Timeline
from keyx.analyses.concepts.concept_list import ConceptCounts
from keyx.analyses.concepts.discoveries import FALSE_DISCOVERY_RATE, adjusted, excess_p, tested_concepts
from keyx.support.arrays import Indices, Matrix, Vector

# A burst's share must differ this surely from the time before it and from the time after.
_BURST_EDGE = 0.01
_NEWTON_STEPS = 25


@dataclass(frozen=True)
class PeriodShare:
    first: int  # places among `Trends.periods`
    last: int
    share: float


@dataclass(frozen=True, eq=False)
class Trend:
    """`earlier` and `later` are about the first and last third of the documents, or a burst and the rest."""

    concept: int
    kind: Literal["rising", "falling", "burst"]
    mentioning: Indices  # (periods,)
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
    tested: int
    found: list[Trend]  # the largest change first

    def span(self, part: PeriodShare) -> str:
        """Such as "2019–2021"."""
        first, last = self.periods[part.first], self.periods[part.last]
        return first if first == last else f"{first}–{last}" if len(first) == 4 else f"{first} to {last}"


def find_trends(counts: ConceptCounts, timeline: Timeline) -> Trends:
    members, concepts = timeline.members(counts.chosen), tested_concepts(counts)
    used = np.flatnonzero(members.sum(axis=0))
    sizes = members.sum(axis=0)[used].astype(int)
    periods, times = [timeline.periods[place] for place in used], timeline.times[used]
    if len(used) < 2 or not len(concepts):
        return Trends(periods, times, sizes, 0, [])
    table = (counts.mentions_of(concepts) @ members).toarray()[:, used].astype(int)

    slope, p_slope = _slopes(table, sizes)
    windows, p_burst, ended = _bursts(table, sizes)
    # Each concept has two chances, so each p-value counts double.
    q = adjusted(2 * np.minimum(p_slope, np.where(ended, p_burst, 1)))
    # The thirds are cut between periods, and each holds at least one.
    upto, final = np.cumsum(sizes)[:-1] / sizes.sum(), len(sizes) - 1
    thirds = (0, int(np.abs(upto - 1 / 3).argmin())), (int(np.abs(upto - 2 / 3).argmin()) + 1, final)

    found = []
    for row in np.flatnonzero(q <= FALSE_DISCOVERY_RATE).tolist():
        burst = ended[row] and p_burst[row] < p_slope[row]
        spans = (windows[row].tolist(), (int(windows[row, 1]) + 1, final)) if burst else thirds
        earlier, later = (
            PeriodShare(a, b, float(table[row, a : b + 1].sum() / sizes[a : b + 1].sum())) for a, b in spans
        )
        if burst or slope[row] * (later.share - earlier.share) > 0:
            kind: Literal["rising", "falling"] = "rising" if slope[row] > 0 else "falling"
            trend = Trend(int(concepts[row]), "burst" if burst else kind, table[row], earlier, later, q[row])
            found.append(trend)
    return Trends(periods, times, sizes, len(concepts), sorted(found, key=lambda each: -abs(each.change)))


def _slopes(table: Matrix, sizes: Indices) -> tuple[Vector, Vector]:
    """Each concept's slope in a logistic regression on the periods' mid-ranks, and its p-value.

    Of the score test (Cochran and Armitage) and the likelihood ratio it takes the more cautious: with few
    mentions, either alone is at times too bold.
    """
    total, mentions = sizes.sum(), table.sum(axis=1)
    x = (np.cumsum(sizes) - sizes / 2) / total - 0.5
    rate = np.clip(mentions / total, 1e-9, 1 - 1e-9)
    score = (table @ x) ** 2 / (rate * (1 - rate) * (sizes @ x**2))

    design = np.column_stack([np.ones(len(x)), x])
    beta = np.column_stack([np.log(rate / (1 - rate)), np.zeros(len(table))])
    for _ in range(_NEWTON_STEPS):
        fitted = scipy.special.expit(beta @ design.T)
        weights = sizes * fitted * (1 - fitted)
        curvature = np.einsum("cp,pi,pj->cij", weights, design, design) + 1e-6 * np.eye(2)
        step = np.linalg.solve(curvature, ((table - sizes * fitted) @ design)[..., None])[..., 0]
        beta += step / np.maximum(1, np.abs(step).max(axis=1, keepdims=True) / 3)
    gain = _likelihood(table, sizes, scipy.special.expit(beta @ design.T)).sum(axis=1) - _likelihood(
        mentions, total, rate
    )
    return table @ x, scipy.special.chdtrc(1, np.clip(2 * gain, 0, score))


def _bursts(table: Matrix, sizes: Indices) -> tuple[Indices, Vector, Indices]:
    """Each concept's most striking run of periods that has others on both sides.

    Returns its first and last period, its p-value times the number of runs tried, and whether it is a burst
    that has ended: clearly above the time before, and at least twice as high as the time after.
    """
    first, last = np.triu_indices(max(len(sizes) - 2, 0))
    if not len(first):
        return np.zeros((len(table), 2), int), np.ones(len(table)), np.zeros(len(table), bool)
    first, last = first + 1, last + 1
    size_upto, upto = np.cumsum(sizes), np.cumsum(table, axis=1)
    size, total = size_upto[last] - size_upto[first - 1], size_upto[-1]

    def most_striking(row: Indices) -> int:
        inside = row[last] - row[first - 1]
        outside, rest = row[-1] - inside, total - size
        merit = _likelihood(inside, size, inside / size) + _likelihood(outside, rest, outside / rest)
        return int(np.where(inside * rest > outside * size, merit, -np.inf).argmax())

    best, rows = np.array(list(map(most_striking, upto))), np.arange(len(table))
    before, after = upto[rows, first[best] - 1], upto[:, -1] - upto[rows, last[best]]
    n_before, n_after = size_upto[first[best] - 1], total - size_upto[last[best]]
    inside, n_inside = upto[:, -1] - before - after, size[best]
    edges = excess_p(inside, n_inside, np.array([before, after]), np.array([n_before, n_after]))
    ended = (edges.max(axis=0) <= _BURST_EDGE) & (inside * n_after >= 2 * after * n_inside)
    p = excess_p(inside, n_inside, before + after, total - n_inside) * len(first)
    return np.column_stack([first[best], last[best]]), p, ended


def _likelihood(mentions: Matrix | Indices, documents: Matrix | Indices, rate: Matrix) -> Matrix:
    return scipy.special.xlogy(mentions, rate) + scipy.special.xlogy(documents - mentions, 1 - rate)


def mean_times(counts: ConceptCounts, concepts: Indices, timeline: Timeline) -> Vector:
    """The mean year of the documents that mention each concept; NaN if none of them has a date."""
    table = (counts.mentions_of(concepts) @ timeline.members(counts.chosen)).toarray()
    totals = table.sum(axis=1)
    return table @ timeline.times / np.where(totals > 0, totals, np.nan)
