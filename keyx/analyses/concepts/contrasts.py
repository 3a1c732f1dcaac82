"""The concepts or topics that tell two groups of documents apart, allowing for the texts' length."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.discoveries import FALSE_DISCOVERY_RATE, q_values, slopes_of, tested_concepts
from keyx.analyses.concepts.length_table import LengthTable
from keyx.analyses.concepts.text_parts import Part, parts_of
from keyx.support.arrays import Indices, Mask, Matrix, Vector

_Z = 1.959964  # for 95%


@dataclass(frozen=True)
class Contrast:
    item: int
    mentioning: tuple[int, int]  # in the first group, and in the second
    shares: tuple[float, float]  # adjusted for length
    interval: tuple[float, float]  # 95%, of the difference
    odds_ratio: float  # of the shares, with half a document added to each cell
    p: float
    q: float

    @property
    def difference(self) -> float:
        return self.shares[0] - self.shares[1]


@dataclass(frozen=True)
class GroupContrasts:
    sizes: tuple[int, int]
    in_both: int  # documents that belong to both groups, and are left out
    tested: list[Contrast]  # in the items' order

    @property
    def found(self) -> list[Contrast]:
        """Those that differ by more than chance, the largest difference first."""
        differing = (each for each in self.tested if each.q <= FALSE_DISCOVERY_RATE)
        return sorted(differing, key=lambda each: -abs(each.difference))


def find_contrasts(concepts: ConceptList, first: Mask, second: Mask) -> GroupContrasts:
    """The contrasts of the two groups' leading concepts."""
    tested = tested_concepts(concepts.among(first ^ second))
    return contrasts_of(tested, concepts.mentioned[tested], parts_of(concepts, tested), first, second)


def contrasts_of(
    items: Indices,
    present: csr_array | Matrix,
    lengths: Indices | Sequence[Part],
    first: Mask,
    second: Mask,
) -> GroupContrasts:
    """Test each item for a difference between two groups of documents.

    `present` is 1 where a document has an item, of shape (items, documents). `items` are its rows' numbers.
    """
    both = first & second
    m, n = int((first & ~both).sum()), int((second & ~both).sum())
    if not (m and n and len(items)):
        return GroupContrasts((m, n), int(both.sum()), [])
    table = LengthTable.of(present, lengths, np.where(first ^ second, second, -1))
    effects, (a, b) = slopes_of(table, np.arange(2.0)), table.shares.T
    # A difference counts only if the shares that are shown for it go the same way.
    p = np.where(effects.sign * (b - a) > 0, effects.p, 1)
    # Newcombe's (1998) interval, for groups that are smaller by the information that their lengths cost.
    a_low, a_high = _wilson(a, m * effects.information)
    b_low, b_high = _wilson(b, n * effects.information)
    low, high = a - b - np.hypot(a - a_low, b_high - b), a - b + np.hypot(a_high - a, b - b_low)
    odds = (a * m + 0.5) * (n - b * n + 0.5) / ((m - a * m + 0.5) * (b * n + 0.5))
    columns = items, *table.mentioning.T, a, b, low, high, odds, p, q_values(p)
    tested = [
        Contrast(item, (x, y), (x_share, y_share), (lower, upper), ratio, p, q)
        for item, x, y, x_share, y_share, lower, upper, ratio, p, q in zip(
            *(column.tolist() for column in columns), strict=True
        )
    ]
    return GroupContrasts((m, n), int(both.sum()), tested)


def _wilson(share: Vector, size: Vector) -> tuple[Vector, Vector]:
    middle = (share * size + _Z**2 / 2) / (size + _Z**2)
    reach = _Z * np.sqrt(share * (1 - share) * size + _Z**2 / 4) / (size + _Z**2)
    return middle - reach, middle + reach
