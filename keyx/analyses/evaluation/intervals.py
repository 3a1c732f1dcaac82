"""95% intervals for a mean over documents, and Holm's correction. Evaluate and Review share them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keyx.support.arrays import Vector

LEVEL = 0.05


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


def share_estimate(share: float, trials: float) -> Estimate:
    """A share of so many trials, with Clopper and Pearson's interval. The counts need not be whole."""
    from scipy.special import betaincinv

    hits, misses = share * trials, (1 - share) * trials
    low = betaincinv(hits, misses + 1, LEVEL / 2) if hits > 0 else 0
    high = betaincinv(hits + 1, misses, 1 - LEVEL / 2) if misses > 0 else 1
    return Estimate(share, float(low), float(high))


def score_estimate(scores: Vector) -> Estimate:
    """The mean of the documents' scores, which is from 0 to 1, with Korn and Graubard's interval (1998).

    It is Student's for many documents. For few, it leans away from 0 and 1, where Student's is too short.
    """
    from scipy.special import ndtri

    mean, size = float(scores.mean().round(12)), len(scores)
    if not np.ptp(scores.round(12)):
        return share_estimate(mean, size)
    trials = mean * (1 - mean) * size / scores.var(ddof=1)
    return share_estimate(mean, trials * (ndtri(1 - LEVEL / 2) / _student(size)) ** 2)


def difference_estimate(differences: Vector, step: float) -> Estimate:
    """The mean of the documents' differences in a score, with Student's interval, widened.

    Methods tie on many documents, so a small sample understates the spread. It gets two documents more, one
    won and one lost by the usual margin; `step` is that margin where all documents tie.
    """
    mean, size = float(differences.mean()), len(differences)
    if size < 2:
        return Estimate(mean, -1.0, 1.0)
    differing = differences[differences.round(12) != 0]
    usual = np.mean(differing**2) if len(differing) else step**2
    margin = float(_student(size) * np.sqrt((differences.var() + 2 * usual / size) / (size - 1)))
    return Estimate(mean, max(mean - margin, -1.0), min(mean + margin, 1.0))


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values, corrected for their number. statsmodels' version collects garbage on every call."""
    order = np.argsort(p_values)
    corrected = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return corrected.clip(max=1)[order.argsort()].tolist()


def p_text(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def _student(size: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(size - 1, 1 - LEVEL / 2))
