"""Tests of whether an item's share of documents differs between groups, allowing for the texts' length."""

from dataclasses import dataclass

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptCounts
from keyx.analyses.concepts.length_table import LengthTable, Reading, ratio
from keyx.support.arrays import Indices, Matrix, Vector

FALSE_DISCOVERY_RATE = 0.05
MOST_TESTED = 300
FEWEST_MENTIONING = 5

_NEARLY_NORMAL = 2.0  # within so many standard deviations of its mean, a statistic's skew matters little
_STEEPEST, _HALVINGS = 40.0, 18  # in the search for a saddlepoint


def tested_concepts(counts: ConceptCounts) -> Indices:
    """The best concepts that enough documents mention. No year and no group has a say in the choice."""
    best = counts.best(len(counts.order))
    return best[counts.mentioning[best] >= FEWEST_MENTIONING][:MOST_TESTED]


def q_values(p_values: Vector) -> Vector:
    """The p-values with the correction of Benjamini and Hochberg (1995)."""
    from scipy.stats import false_discovery_control

    return false_discovery_control(np.clip(p_values, 0, 1)) if len(p_values) else p_values


@dataclass(frozen=True, eq=False)
class Effects:
    """What a test found for each item. Shapes (items,)."""

    sign: Vector  # 1 if the share grows with the groups' scores, -1 if it shrinks
    p: Vector  # two-sided
    information: Vector  # the part that is left of what groups of equal lengths would have, from 0 to 1


def slopes_of(table: LengthTable, scores: Vector) -> Effects:
    """Test each item for a slope on the groups' scores, which ascend. Shape of `scores`: (groups,).

    It must hold in every reading, and the largest p-value counts. So it is enough that one reading is fair.
    """
    each = [_slopes(reading, scores) for reading in table.readings]
    agree = np.all([effects.sign == each[0].sign for effects in each], axis=0)
    p = np.where(agree, np.max([effects.p for effects in each], axis=0), 1)
    return Effects(each[0].sign, p, each[-1].information)


def _slopes(reading: Reading, scores: Vector) -> Effects:
    """The stratified Mantel–Haenszel test for a trend, corrected for continuity."""
    from scipy.special import ndtr

    sizes, totals = reading.sizes, reading.sizes.sum(axis=1, keepdims=True)
    share = ratio(reading.having.sum(axis=1, keepdims=True), totals).clip(0, 1)
    centred = scores[:, None] - ratio((scores @ sizes)[:, None], totals)
    score = (centred * reading.having).sum(axis=(1, 2))
    variance = (sizes * centred**2 * share * (1 - share)).sum(axis=(1, 2))
    excess = (np.abs(score) - np.diff(scores).mean() / 2).clip(0)
    z = ratio(excess, np.sqrt(variance))
    far = z > _NEARLY_NORMAL
    toward = centred[far] * np.sign(score[far])[:, None, None]
    z[far] = _saddlepoint(excess[far], toward, sizes[far], share[far])

    documents = sizes.max(axis=2)
    apart = scores - ratio(documents @ scores, documents.sum(axis=1))[:, None]
    spread = ratio((documents * apart**2).sum(axis=1), documents.sum(axis=1))
    most = spread * (totals * share * (1 - share)).sum(axis=(1, 2))
    return Effects(np.sign(score), 2 * ndtr(-z), np.where(most > 0, ratio(variance, most), 1).clip(1e-6, 1))


def _saddlepoint(excess: Vector, scores: Matrix, sizes: Matrix, share: Matrix) -> Vector:
    """The normal deviate with the same tail as each item's sum of its documents' scores, at `excess`.

    With few mentions or a small group that sum is skewed, and the normal approximation is too bold.
    This is the r* of Barndorff-Nielsen.
    """
    from scipy.special import expit, logit

    share = share.clip(1e-12, 1 - 1e-12)
    odds, tilt = logit(share), np.full((len(excess), 1, 1), _STEEPEST / 2)
    for halving in range(2, _HALVINGS):
        tilted = expit(odds + tilt * scores)
        lacking = excess - (sizes * scores * tilted).sum(axis=(1, 2))
        tilt += _STEEPEST / 2**halving * np.sign(lacking)[:, None, None]
    cumulant = (sizes * np.log1p(share * np.expm1(tilt * scores))).sum(axis=(1, 2))
    root = np.sqrt(2 * (tilt.ravel() * excess - cumulant))
    wald = tilt.ravel() * np.sqrt((sizes * scores**2 * tilted * (1 - tilted)).sum(axis=(1, 2)))
    return (root + np.log(wald / root) / root).clip(0)
