"""Which of many concepts' differences are more than chance."""

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptCounts
from keyx.support.arrays import Indices, Matrix, Vector

FALSE_DISCOVERY_RATE = 0.05
MOST_TESTED = 300
FEWEST_MENTIONING = 5


def tested_concepts(counts: ConceptCounts) -> Indices:
    """The best concepts that enough documents mention. No year and no group has a say in the choice."""
    best = counts.best(len(counts.order))
    return best[counts.mentioning[best] >= FEWEST_MENTIONING][:MOST_TESTED]


def adjusted(p_values: Vector) -> Vector:
    """Each test's q-value (Benjamini and Hochberg, 1995)."""
    from scipy.stats import false_discovery_control

    return false_discovery_control(np.clip(p_values, 0, 1)) if len(p_values) else p_values


def excess_p(inside: Matrix, size: Matrix | int, outside: Matrix, rest: Matrix | int) -> Matrix:
    """The chance of `inside` or more mentions among `size` documents, by Fisher's exact test, one-sided."""
    from scipy.stats import hypergeom

    return hypergeom.sf(inside - 1, size + rest, inside + outside, size)
