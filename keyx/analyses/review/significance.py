"""Intervals and tests. The unit is the document: phrases and reviewers within one are not independent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from keyx.analyses.evaluation.intervals import (
    LEVEL,
    Estimate,
    difference_estimate,
    holm,
    score_estimate,
    share_estimate,
)
from keyx.support.arrays import Vector

# Below this, a few documents decide the result, and with several methods a test can hardly reach LEVEL.
FEWEST_DOCUMENTS = 10
# With more documents than this, ties among the ranks hardly disturb the normal approximation.
_MOST_COUNTED = 500


@dataclass(frozen=True)
class Friedman:
    statistic: float
    p: float


@dataclass(frozen=True)
class PairDifference:
    """The mean of `first` minus `second`, and Wilcoxon's test.

    The test `favours` the method with the larger sum of ranks, which need not have the larger mean.
    `wins` and `losses` count the documents on which `first` is ahead and behind.
    """

    first: str
    second: str
    difference: Estimate
    p: float
    p_holm: float
    significant: bool
    favours: str | None
    wins: int
    losses: int


@dataclass(frozen=True)
class MethodTests:
    """The methods' scores on one measure, and the tests between them. Friedman's test needs three of them."""

    scores: Mapping[str, Estimate]
    friedman: Friedman | None
    pairs: tuple[PairDifference, ...]


@dataclass(frozen=True)
class WinRate:
    """How often one method was preferred to another.

    `wins`, `ties` and `losses` count documents, for `first`. In `rate`, a tie is half a win.
    """

    first: str
    second: str
    wins: int
    ties: int
    losses: int
    rate: Estimate
    p: float
    p_holm: float
    significant: bool

    @property
    def documents(self) -> int:
        return self.wins + self.ties + self.losses


def compared(scores: Mapping[str, Vector], top: int) -> MethodTests:
    """Friedman's test, then Wilcoxon's on each pair with Holm's correction. Shapes (documents,).

    The scores are those of lists of `top` phrases.
    """
    # Rounded, so that scores which differ only by the order of a sum count as tied.
    overall = friedman([values.round(12) for values in scores.values()]) if len(scores) > 2 else None
    differences = {(a, b): (scores[a] - scores[b]).round(12) for a, b in combinations(scores, 2)}
    tests = [signed_rank_test(difference) for difference in differences.values()]
    corrections = holm([p for _, p in tests])
    may_differ = overall is None or overall.p < LEVEL
    pairs = [
        PairDifference(
            *pair,
            difference_estimate(gaps, 1 / top),
            p,
            corrected,
            significant=may_differ and corrected < LEVEL and len(gaps) >= FEWEST_DOCUMENTS,
            favours=pair[lead < 0] if lead else None,
            wins=int((gaps > 0).sum()),
            losses=int((gaps < 0).sum()),
        )
        for (pair, gaps), (lead, p), corrected in zip(differences.items(), tests, corrections, strict=True)
    ]
    means = {method: score_estimate(values) for method, values in scores.items()}
    return MethodTests(means, overall, tuple(pairs))


def win_rates(shares: Mapping[tuple[str, str], Sequence[float]]) -> tuple[WinRate, ...]:
    """Sign tests with Holm's correction, from each document's share of votes for the first of a pair."""
    from scipy.stats import binomtest

    tallies = [(sum(s > 0.5 for s in each), sum(s < 0.5 for s in each)) for each in shares.values()]
    raw = [float(binomtest(wins, wins + lost).pvalue) if wins + lost else 1.0 for wins, lost in tallies]
    rates = []
    for (pair, each), (wins, lost), p, corrected in zip(shares.items(), tallies, raw, holm(raw), strict=True):
        ties = len(each) - wins - lost
        rate = share_estimate((wins + ties / 2) / len(each), len(each))
        significant = corrected < LEVEL and len(each) >= FEWEST_DOCUMENTS
        rates.append(WinRate(*pair, wins, ties, lost, rate, p, corrected, significant))
    return tuple(rates)


def friedman(scores: Sequence[Vector]) -> Friedman:
    from scipy.stats import friedmanchisquare

    if not np.ptp(scores, axis=0).any():
        return Friedman(0.0, 1.0)
    result = friedmanchisquare(*scores)
    return Friedman(float(result.statistic), float(result.pvalue))


def signed_rank_test(differences: Vector) -> tuple[float, float]:
    """Wilcoxon's test, two-sided and without the documents that tie: the sum of the signed ranks, and p."""
    from scipy.stats import rankdata, wilcoxon

    differing = differences[differences != 0]
    ranks = rankdata(abs(differing))
    lead = float(ranks @ np.sign(differing))
    if not lead:
        return 0.0, 1.0
    if len(set(ranks)) < len(ranks) <= _MOST_COUNTED:
        return lead, _p_with_ties(ranks, lead)
    return lead, float(wilcoxon(differing).pvalue)


def _p_with_ties(ranks: Vector, lead: float) -> float:
    """The exact p. On tied ranks scipy approximates from 14 documents on: .033 for 11 to 3, not .057."""
    # The chance of each doubled sum of the positive ranks, up to the smaller of the two sums seen.
    chances = np.zeros(round(ranks.sum() - abs(lead)) + 1)
    chances[0] = 1
    for rank in (2 * ranks).astype(int):
        chances[rank:] += chances[:-rank]
        chances /= 2
    return min(1.0, 2 * float(chances.sum()))
