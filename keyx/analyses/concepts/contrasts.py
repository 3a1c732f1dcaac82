"""The concepts that tell two groups of documents apart."""

from dataclasses import dataclass

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.discoveries import FALSE_DISCOVERY_RATE, adjusted, excess_p, tested_concepts
from keyx.support.arrays import Indices, Mask, Vector

_Z = 1.959964  # for 95%


@dataclass(frozen=True)
class ConceptContrast:
    concept: int
    mentioning: tuple[int, int]  # in the first group, and in the second
    shares: tuple[float, float]
    interval: tuple[float, float]  # 95%, of the difference (Newcombe, 1998)
    odds_ratio: float  # with half a document added to each cell
    q: float

    @property
    def difference(self) -> float:
        return self.shares[0] - self.shares[1]


@dataclass(frozen=True)
class GroupContrasts:
    sizes: tuple[int, int]
    in_both: int  # documents that belong to both groups, and are left out
    tested: int
    found: list[ConceptContrast]  # the largest difference first


def find_contrasts(concepts: ConceptList, first: Mask, second: Mask) -> GroupContrasts:
    both = first & second
    groups, counts = np.column_stack([first & ~both, second & ~both]), concepts.among(first ^ second)
    m, n = groups.sum(axis=0).tolist()
    if not (m and n and len(tested := tested_concepts(counts))):
        return GroupContrasts((m, n), int(both.sum()), 0, [])
    a, b = (counts.mentions_of(tested) @ groups).astype(int).T
    # Fisher's exact test, two-sided as twice the smaller tail.
    q = adjusted(2 * np.minimum(excess_p(a, m, b, n), excess_p(b, n, a, m)))
    (a_low, a_high), (b_low, b_high), difference = _wilson(a, m), _wilson(b, n), a / m - b / n
    low = difference - np.hypot(a / m - a_low, b_high - b / n)
    high = difference + np.hypot(a_high - a / m, b / n - b_low)
    odds = (a + 0.5) * (n - b + 0.5) / ((m - a + 0.5) * (b + 0.5))
    rows = zip(*(column.tolist() for column in (tested, a, b, low, high, odds, q)), strict=True)
    found = [
        ConceptContrast(concept, (x, y), (x / m, y / n), (lower, upper), ratio, chance)
        for concept, x, y, lower, upper, ratio, chance in rows
        if chance <= FALSE_DISCOVERY_RATE
    ]
    found.sort(key=lambda each: -abs(each.difference))
    return GroupContrasts((m, n), int(both.sum()), len(tested), found)


def _wilson(count: Indices, size: int) -> tuple[Vector, Vector]:
    middle = (count + _Z**2 / 2) / (size + _Z**2)
    reach = _Z * np.sqrt(count * (size - count) / size + _Z**2 / 4) / (size + _Z**2)
    return middle - reach, middle + reach
