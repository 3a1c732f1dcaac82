"""How far reviewers agree. A unit is one thing judged, given as the list of its ratings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keyx.support.arrays import Matrix

Units = Sequence[Sequence[int]]


@dataclass(frozen=True)
class ReviewerAgreement:
    """Krippendorff's α and Fleiss' κ among the reviewers.

    A coefficient is None where it is undefined: nothing was judged twice, or all ratings are the same.
    """

    alpha: float | None
    units: int
    kappa: float | None
    kappa_units: int
    kappa_raters: int


def agreement(units: Units) -> ReviewerAgreement:
    """How far the ratings of these units agree.

    Fleiss' κ needs equally many ratings of each unit, so it uses the units with the commonest number.
    """
    shared = [unit for unit in units if len(unit) > 1]
    sizes = Counter(map(len, shared))
    raters = max(sizes, key=lambda size: (sizes[size], size), default=0)
    even = [unit for unit in shared if len(unit) == raters]
    return ReviewerAgreement(krippendorff_alpha(shared), len(shared), fleiss_kappa(even), len(even), raters)


def krippendorff_alpha(units: Units) -> float | None:
    """Ordinal α, as in Krippendorff (2011), Computing Krippendorff's Alpha-Reliability."""
    counts = _counts([unit for unit in units if len(unit) > 1])
    if counts.shape[1] < 2:
        return None
    totals = counts.sum(axis=0)
    # Both diagonals also count each rating's match with itself, harmlessly: its distance is 0.
    coincidences = (counts / (counts.sum(axis=1, keepdims=True) - 1)).T @ counts
    expected = np.outer(totals, totals) / (totals.sum() - 1)
    midranks = totals.cumsum() - totals / 2
    distance = np.subtract.outer(midranks, midranks) ** 2
    return float(1 - (coincidences * distance).sum() / (expected * distance).sum())


def fleiss_kappa(units: Units) -> float | None:
    from statsmodels.stats import inter_rater

    counts = _counts(units)
    return float(inter_rater.fleiss_kappa(counts)) if counts.shape[1] > 1 else None


def _counts(units: Units) -> Matrix:
    """How often each unit got each of the values in use, ascending. Shape (units, values)."""
    values = sorted({value for unit in units for value in unit})
    counts = [[unit.count(value) for value in values] for unit in units]
    return np.array(counts, dtype=float).reshape(len(units), len(values))
