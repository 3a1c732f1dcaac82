"""Precision, recall and F with their 95% intervals, and whether two methods differ by more than noise."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

import numpy as np

from keyx.analyses.evaluation.intervals import LEVEL, Estimate, difference_estimate, holm, score_estimate
from keyx.support.arrays import Indices, Matrix, Vector

# Where so few documents differ, the test tries every way to swap them; beyond, it draws so many ways.
_MOST_ENUMERATED, _DRAWN = 13, 9999
# Where more documents differ than this, the swaps' outcomes are as good as normal.
_MOST_SWAPPED = 500


@dataclass(frozen=True, eq=False)
class Counts:
    """The hits, returned phrases and gold phrases of each document. All shapes are (documents,)."""

    hits: Indices
    returned: Indices
    wanted: Indices

    def __len__(self) -> int:
        return len(self.hits)

    def per_document(self) -> Matrix:
        """Precision, recall and F. Shape (documents, 3)."""
        return _measures(self.columns())

    def columns(self) -> Matrix:
        return np.column_stack([self.hits, self.returned, self.wanted]).astype(float)


@dataclass(frozen=True)
class Scores:
    precision: Estimate
    recall: Estimate
    f: Estimate


@dataclass(frozen=True)
class Difference(Estimate):
    """One F less another, on the same documents. `p` is from `swap_p`, corrected where there are several."""

    p: float = 0.0

    @property
    def within_noise(self) -> bool:
        """Whether the difference could be chance: by its test, or by its interval."""
        return self.p >= LEVEL or self.low <= 0 <= self.high


def count_hits(ranked: Sequence[Sequence[str]], gold: Sequence[Collection[str]], top: int) -> Counts:
    """Count each document's hits among its first `top`.

    `ranked` and `gold` hold distinct keys, one list a document. A list shorter than `top` is not padded with
    misses.
    """
    hits = [len(set(keys[:top]).intersection(wanted)) for keys, wanted in zip(ranked, gold, strict=True)]
    returned = [min(len(keys), top) for keys in ranked]
    return Counts(np.array(hits, int), np.array(returned, int), np.array(list(map(len, gold)), int))


def averages(counts: Counts, micro: bool = False) -> Vector:
    """Precision, recall and F: the mean of the documents' (macro), or those of the summed counts (micro)."""
    return _measures(counts.columns().sum(axis=0)) if micro else counts.per_document().mean(axis=0)


def scores(counts: Counts, micro: bool = False) -> Scores:
    return Scores(*map(score_estimate, _contributions(counts, micro).T))


def compare(first: Counts, second: Counts, micro: bool = False, tries: int = 1) -> Difference:
    """The difference in F, with its interval and its test. Both pair the documents.

    If `first` was picked as the best of several `tries`, the test allows for that, by Bonferroni's bound.
    """
    one_hit = 2 / max(1.0, float(np.mean(first.returned + first.wanted)))
    gaps = _contributions(first, micro)[:, 2] - _contributions(second, micro)[:, 2]
    found, p = difference_estimate(gaps, one_hit), swap_p(first, second, micro)
    return Difference(found.value, found.low, found.high, min(1.0, p * tries))


def compare_all(
    methods: Sequence[Counts], micro: bool = False, tries: Callable[[int, int], int] = lambda *pair: 1
) -> dict[tuple[int, int], Difference]:
    """Each pair of methods, by their places, with Holm's correction for the number of pairs.

    `tries` gives a pair's, as for `compare`.
    """
    places = list(combinations(range(len(methods)), 2))
    found = [compare(methods[a], methods[b], micro, tries(a, b)) for a, b in places]
    corrected = holm([difference.p for difference in found])
    return {pair: replace(one, p=p) for pair, one, p in zip(places, found, corrected, strict=True)}


def swap_p(first: Counts, second: Counts, micro: bool = False) -> float:
    """The paired randomisation test: how often F differs as much once the methods swap documents at random.

    scipy's `permutation_test` draws its swaps anew for each pair, which is too slow for a page.
    """
    ours, theirs = _fractions(first, micro), _fractions(second, micro)
    changes = (theirs - ours)[(theirs != ours).any(axis=1)]
    if len(changes) > _MOST_SWAPPED:
        from scipy.stats import ttest_rel

        return float(ttest_rel(_contributions(first, micro), _contributions(second, micro)).pvalue[2])
    moved = _swaps(len(changes)) @ changes
    gaps = abs(_quotient(ours.sum(axis=0) + moved) - _quotient(theirs.sum(axis=0) - moved))
    reaching = gaps >= gaps[0] - 1e-12
    if reaching[1:].any() or len(changes) <= _MOST_ENUMERATED:
        return float(reaching.mean())
    # The draws cannot show a smaller p, and a correction for many tries needs one. This is Hoeffding's bound.
    leads = (_contributions(first, micro) - _contributions(second, micro))[:, 2]
    return float(min(reaching.mean(), 2 * np.exp(-(leads.sum() ** 2) / (2 * leads @ leads))))


def _denominators(columns: Matrix) -> Matrix:
    """The denominators of precision, recall and F, from (hits, returned, wanted) on the last axis."""
    _, returned, wanted = np.moveaxis(columns, -1, 0)
    return np.stack([returned, wanted, (returned + wanted) / 2], axis=-1)


def _measures(columns: Matrix) -> Matrix:
    """Precision, recall and F, from (hits, returned, wanted) on the last axis; 0 where there is no hit."""
    return columns[..., :1] / _denominators(columns).clip(min=0.5)


def _contributions(counts: Counts, micro: bool) -> Matrix:
    """Each document's contribution to the three averages. Shape (documents, 3).

    A micro average is a ratio of sums, so its values come from the delta method.
    """
    if not micro:
        return counts.per_document()
    wholes, average = _denominators(counts.columns()), averages(counts, micro)
    return average + (counts.hits[:, None] - average * wholes) / wholes.mean(axis=0).clip(min=1e-9)


def _fractions(counts: Counts, micro: bool) -> Matrix:
    """Each document's numerator and denominator of the average F. Shape (documents, 2)."""
    if micro:
        return np.column_stack([counts.hits, _denominators(counts.columns())[:, 2]])
    return np.column_stack([counts.per_document()[:, 2], np.ones(len(counts))])


def _quotient(sums: Matrix) -> Vector:
    return sums[:, 0] / sums[:, 1].clip(min=0.5)


def _swaps(documents: int) -> np.ndarray:
    """Ways to swap, as rows of 0 and 1; the first row swaps nothing. Shape (ways, documents)."""
    if documents <= _MOST_ENUMERATED:
        return np.arange(2**documents)[:, None] >> np.arange(documents) & 1
    return _drawn_swaps()[:, :documents]


@cache
def _drawn_swaps() -> np.ndarray:
    swaps = np.random.default_rng(0).integers(2, size=(1 + _DRAWN, _MOST_SWAPPED), dtype=np.uint8)
    swaps[0] = 0
    return swaps
