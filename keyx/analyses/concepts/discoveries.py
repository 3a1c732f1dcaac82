"""Tests of whether an item's share of documents differs between groups, allowing for the texts' length.

An item is whatever a document has or lacks, such as a concept or a topic. A longer text has more of them,
so each item gets a binomial regression on the text's length, and the groups are tested on top of that.
The link is the complementary log-log: its inverse is the chance of at least one mention at a given rate.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from keyx.analyses.concepts.concept_list import ConceptCounts, ConceptList
from keyx.support.arrays import Indices, Mask, Matrix, Vector

FALSE_DISCOVERY_RATE = 0.05
MOST_TESTED = 300
FEWEST_MENTIONING = 5

_BINS_A_DOUBLING = 8
# Groups whose lengths do not overlap cannot show what length does, and then a normal prior decides: the rate
# of mentions grows about as length ** 0.6. That exponent may bend a little within a doubling of the typical
# length, and freely beyond it, where the titles without abstracts are.
_EXPONENT, _EXPONENT_SD, _NEAR_BEND_SD, _FAR_BEND_SD = 0.6, 0.5, 0.3, 2.0
# Lengths differ between groups for other reasons than within one: texts were cut short, or are of another
# kind. So an item's exponent strays by about this much between periods, and between any two groups.
# It strays further with its share: a search term is in nearly every text, so its lengths show nothing.
_STRAY_OF_PERIODS, STRAY_OF_GROUPS, _STRAY_BY_SHARE = 0.15, 0.25, 0.4
_TITLE_DOUBLINGS = -2.5  # a text this far below the typical length is as short as a bare title
_MANY_BARE = 0.05  # of the documents
_NO_PRIOR = 1e-6  # a precision that only keeps the equations solvable
_MOST_STEPS, _LONGEST_STEP, _CONVERGED = 30, 2.0, 1e-3
_LOG_RATES = (-30.0, 4.0)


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
    """What a test found for each item. Shapes (items,), but for `curves`."""

    sign: Vector  # 1 if the share grows with the groups' scores, -1 if it shrinks
    p: Vector  # two-sided
    information: Vector  # the part that is left of what groups of equal lengths would have, from 0 to 1
    curves: Matrix  # (items, bins) the fitted log rate at each length


@dataclass(frozen=True, eq=False)
class Titles:
    """The documents' titles by themselves."""

    present: csr_array | Matrix  # (items, documents) 1 where the title has the item
    lengths: Indices  # (documents,) 0 without a title


def titles_of(concept_list: ConceptList, concepts: Indices) -> Titles:
    return Titles(concept_list.in_title[concepts], concept_list.index.text.title_lengths)


@dataclass(frozen=True, eq=False)
class LengthTable:
    """Texts counted by their group and by narrow bins of their length."""

    having: Matrix  # (items, groups, bins) the texts that have the item
    sizes: Matrix  # (items, groups, bins) all texts that could have it
    documents: Matrix  # (items, groups)
    doublings: Vector  # (bins,) log2 of the length over the typical length
    mix: Matrix  # (parts, bins) the share of all documents that have a part of each length

    @classmethod
    def of(
        cls, present: csr_array | Matrix, lengths: Indices, group: Indices, titles: Titles | None = None
    ) -> "LengthTable":
        """Count `present`, of shape (items, documents). Groups are numbered from 0, and -1 is left out.

        A document is one text. But where many are bare titles, it is two, so that titles meet titles: its
        title, and the rest, which counts only for the items that the title lacks.
        """
        kept, groups = np.flatnonzero(group >= 0), group.max() + 1
        group, words, has = group[kept], np.maximum(lengths[kept], 1), csr_array(present)[:, kept]
        # Half of all words are in texts of at least this length, so that many bare titles do not lower it.
        ascending = np.sort(words)
        typical = ascending[np.searchsorted(np.cumsum(ascending), words.sum() / 2)]
        parts, has_first = words[None], has
        if titles and np.mean(words < typical * 2**_TITLE_DOUBLINGS) >= _MANY_BARE:
            parts = np.array([titles.lengths[kept], words - titles.lengths[kept]])
            has_first = csr_array(titles.present)[:, kept].maximum(has.multiply(parts[1] == 0)).multiply(has)
        steps = np.rint(_BINS_A_DOUBLING * np.log2(np.maximum(parts, 1) / typical))
        bins = np.unique(steps[parts > 0])
        cell = group * len(bins) + np.searchsorted(bins, steps).clip(max=len(bins) - 1)

        def counted(texts: csr_array | Matrix, part: int) -> Matrix:
            places, shape = (np.arange(len(kept)), cell[part]), (len(kept), groups * len(bins))
            cells = csr_array(((parts[part] > 0).astype(float), places), shape)
            return (csr_array(texts) @ cells).toarray().reshape(-1, groups, len(bins))

        everyone = np.concatenate([counted(np.ones((1, len(kept))), part) for part in range(len(parts))])
        having, sizes = counted(has_first, 0), everyone.sum(axis=0)
        if len(parts) > 1:
            having, sizes = having + counted(has - has_first, 1), sizes - counted(has_first, 1)
        documents = np.broadcast_to(np.bincount(group).astype(float), having.shape[:2])
        mix = everyone.sum(axis=1) / len(kept)
        return cls(having, np.broadcast_to(sizes, having.shape), documents, bins / _BINS_A_DOUBLING, mix)

    def rows(self, items: Indices) -> "LengthTable":
        return replace(
            self, having=self.having[items], sizes=self.sizes[items], documents=self.documents[items]
        )

    def pooled(self, *parts: Mask) -> "LengthTable":
        """The table with one group for each part. A part's shape is (groups,) or (items, groups)."""
        weights = np.stack(np.broadcast_arrays(*parts), axis=-2).astype(float)
        documents = (weights @ self.documents[..., None])[..., 0]
        return replace(self, having=weights @ self.having, sizes=weights @ self.sizes, documents=documents)

    def expected(self) -> Matrix:
        """How many of each group's documents would have the item by length alone. Shape (items, groups)."""
        return (self.sizes * _share(self._by_length_alone()[1])[:, None]).sum(axis=2)

    def test(self, scores: Vector, stray: float = _STRAY_OF_PERIODS) -> Effects:
        """Test each item for a slope on the groups' scores, which ascend. Shape of `scores`: (groups,).

        Texts that grow by a standard notice mention no more, which the regression on length cannot see.
        So a slope must also hold in the plain shares, and the larger p-value counts.
        """
        having, sizes = self.having.sum(axis=2, keepdims=True), self.documents[..., None]
        plain = replace(self, having=having, sizes=sizes, doublings=np.zeros(1))._slopes(scores, 0)
        adjusted = self._slopes(
            scores, stray + _STRAY_BY_SHARE * having.sum(axis=(1, 2)) / sizes.sum(axis=(1, 2))
        )
        return replace(adjusted, p=np.where(plain.sign == adjusted.sign, np.maximum(plain.p, adjusted.p), 1))

    def _slopes(self, scores: Vector, stray: Vector | float) -> Effects:
        """The more cautious of the score and likelihood-ratio tests, corrected for continuity.

        With few mentions, either alone is at times too bold. The slope's variance is widened by what
        an exponent that strays would make of the groups' growth in length.
        """
        from scipy.special import ndtr

        (terms, precision), (null, null_curves) = _length_terms(self.doublings), self._by_length_alone()
        items, groups, bins = self.having.shape
        design = np.column_stack([np.tile(terms, (groups, 1)), np.repeat(scores, bins)])
        model = _Regression(
            self.having.reshape(items, -1),
            self.sizes.reshape(items, -1),
            design,
            np.tile(_prior_curve(self.doublings), groups),
            np.append(precision, _NO_PRIOR),
        )
        null = np.column_stack([null, np.zeros(items)])
        full = model.fitted(null)
        likelihood_ratio = 2 * (model.log_likelihood(full) - model.log_likelihood(null))

        weights = self.sizes * _information(null_curves)[:, None]
        variance = np.linalg.inv(model.curvature(weights.reshape(items, -1)))[:, -1, -1]
        score = model.derivatives(null)[0][:, -1]

        group_sizes = self.documents
        centred = scores - (group_sizes @ scores / group_sizes.sum(axis=1))[:, None]
        surplus = (self.having - self.sizes * _share(null_curves)[:, None]).sum(axis=2)
        half_step = np.diff(scores).mean() / 2
        continuity = 1 - half_step / np.maximum(np.abs((surplus * centred).sum(axis=1)), half_step)

        spread = np.average(centred**2, axis=1, weights=group_sizes)
        growth = np.average(centred * self._log_lengths(), axis=1, weights=group_sizes) / spread
        widened = variance + (stray * growth) ** 2
        statistic = np.clip(likelihood_ratio, 0, score**2 * variance) * variance / widened
        return Effects(
            np.sign(score),
            2 * ndtr(-np.sqrt(statistic) * continuity),
            1 / np.maximum(variance * spread * weights.sum(axis=(1, 2)), 1),
            full[:, :-1] @ terms.T + _prior_curve(self.doublings),
        )

    def adjusted_shares(self, curves: Matrix) -> Matrix:
        """Each group's share if its texts were as long as all documents'. Shape (items, groups).

        An item's curve is shifted until it gives the group's count, and then averaged over all documents.
        A group whose lengths are mixed like theirs keeps its plain share.
        """
        sizes = self.sizes.sum(axis=2)
        plain = self.having.sum(axis=2) / sizes
        log_rates = np.repeat(curves[:, None], sizes.shape[1], axis=1)
        for _ in range(_MOST_STEPS):
            shift = _log_rate(plain) - _log_rate((self.sizes * _share(log_rates)).sum(axis=2) / sizes)
            log_rates += shift[..., None]
            if np.abs(shift[(plain > 0) & (plain < 1)]).max(initial=0) < _CONVERGED:
                break
        in_any_part = 1 - (1 - _share(log_rates) @ self.mix.T).prod(axis=-1)
        return np.where((plain > 0) & (plain < 1), in_any_part, plain)

    def _log_lengths(self) -> Matrix:
        """Each group's mean log length, without texts as short as bare titles. Shape (items, groups)."""
        sizes = self.sizes * (self.doublings > _TITLE_DOUBLINGS)
        return np.log(2) * sizes @ self.doublings / np.maximum(sizes.sum(axis=2), 1)

    def _by_length_alone(self) -> tuple[Matrix, Matrix]:
        """The regression without the groups: its coefficients, and its log rates of shape (items, bins)."""
        having, sizes = self.having.sum(axis=1), self.sizes.sum(axis=1)
        terms, precision = _length_terms(self.doublings)
        model = _Regression(having, sizes, terms, _prior_curve(self.doublings), precision)
        start = np.zeros((len(having), len(precision)))
        start[:, 0] = _log_rate(having.sum(axis=1) / sizes.sum(axis=1))
        coefficients = model.fitted(start)
        return coefficients, model.log_rates(coefficients)


def _prior_curve(doublings: Vector) -> Vector:
    return _EXPONENT * np.log(2) * doublings


def _length_terms(doublings: Vector) -> tuple[Matrix, Vector]:
    """An intercept, log length and a bend for each doubling, shape (bins, terms), and their precisions."""
    starts = np.arange(np.floor(doublings[0]), np.ceil(doublings[-1]))
    bends = np.clip(doublings[:, None], starts, starts + 1) - np.clip(0, starts, starts + 1)
    spreads = np.where(np.isin(starts, (-1, 0)), _NEAR_BEND_SD, _FAR_BEND_SD)
    terms = np.column_stack([np.ones(len(doublings)), np.log(2) * doublings, np.log(2) * bends])
    return terms, np.array([_NO_PRIOR, _EXPONENT_SD**-2, *spreads**-2])


@dataclass(frozen=True, eq=False)
class _Regression:
    """Penalised binomial regressions with one design, fitted for all items at once."""

    having: Matrix  # (items, cells)
    sizes: Matrix  # (items, cells)
    design: Matrix  # (cells, terms)
    offset: Vector  # (cells,)
    precision: Vector  # (terms,) of each coefficient's normal prior, whose mean is 0

    def log_rates(self, coefficients: Matrix) -> Matrix:
        return np.clip(coefficients @ self.design.T + self.offset, *_LOG_RATES)

    def log_likelihood(self, coefficients: Matrix) -> Vector:
        rates = np.exp(self.log_rates(coefficients))
        cells = self.having * np.log(-np.expm1(-rates)) - (self.sizes - self.having) * rates
        return cells.sum(axis=1) - coefficients**2 @ self.precision / 2

    def derivatives(self, coefficients: Matrix) -> tuple[Matrix, Matrix]:
        """The log likelihood's gradient, of shape (items, terms), and its negated Hessian."""
        rates = np.exp(self.log_rates(coefficients))
        slope = rates / np.expm1(rates)  # of the log share in the log rate
        up, down = self.having * slope, (self.sizes - self.having) * rates
        gradient = (up - down) @ self.design - coefficients * self.precision
        return gradient, self.curvature(down + up * (rates + slope - 1))

    def curvature(self, weights: Matrix) -> Matrix:
        """Shape (items, terms, terms), from the cells' weights of shape (items, cells)."""
        products = self.design[:, :, None] * self.design[:, None]
        return np.tensordot(weights, products, 1) + np.diag(self.precision)

    def fitted(self, start: Matrix) -> Matrix:
        """The coefficients, by Newton's method. Shape (items, terms)."""
        coefficients, moving = start.copy(), np.arange(len(start))
        for _ in range(_MOST_STEPS):
            rest = replace(self, having=self.having[moving], sizes=self.sizes[moving])
            gradient, curvature = rest.derivatives(coefficients[moving])
            step = np.linalg.solve(curvature, gradient[..., None])[..., 0]
            length = np.abs(step @ self.design.T).max(axis=1, keepdims=True)
            coefficients[moving] += step / np.maximum(1, length / _LONGEST_STEP)
            moving = moving[(step * gradient).sum(axis=1) > _CONVERGED]
            if not len(moving):
                break
        return coefficients


def _share(log_rates: Matrix) -> Matrix:
    return -np.expm1(-np.exp(np.clip(log_rates, *_LOG_RATES)))


def _log_rate(shares: Matrix) -> Matrix:
    return np.log(-np.log1p(-np.clip(shares, 1e-9, 1 - 1e-9)))


def _information(log_rates: Matrix) -> Matrix:
    """One document's Fisher information on the log rate."""
    rates = np.exp(log_rates)
    return rates**2 / np.expm1(rates)
