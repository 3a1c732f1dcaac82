"""Documents counted so that groups of longer and shorter texts compare like with like.

An item is whatever a document has or lacks, such as a concept or a topic. A longer text mentions more
concepts, and which ones depends on why it is longer. So there are four readings, each fair in one case:

- the whole texts, if the longer ones were only padded;
- their first so many words, if the shorter ones were cut off at a limit;
- the first so much of their full lengths, if the shorter ones were cut off in proportion;
- that much of their sentences, taken from anywhere, if the shorter ones say less throughout.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from keyx.analyses.concepts.text_parts import Part
from keyx.support.arrays import Indices, Mask, Matrix, Vector, places_in

_STRETCHES_A_DOUBLING, _CLASSES_A_DOUBLING = 4, 2
_RANKS = (np.arange(100) + 0.5) / 100
_FITTING_STEPS = 30


@dataclass(frozen=True, eq=False)
class Reading:
    """Counts in strata, within each of which the groups compare fairly. Shapes (items, groups, strata)."""

    having: Matrix
    sizes: Matrix  # the documents that could have the item


@dataclass(frozen=True, eq=False)
class LengthTable:
    """The readings of some groups of documents. The first is of the whole texts, in one stratum."""

    readings: Sequence[Reading]
    counted: Matrix  # (items, groups) the documents that have the item, by the last reading
    worth: Matrix  # (items, groups) how many documents of the usual lengths the group amounts to

    @classmethod
    def of(
        cls, present: csr_array | Matrix, lengths: Indices | Sequence[Part], group: Indices
    ) -> "LengthTable":
        """Count `present`, of shape (items, documents). Groups are numbered from 0, and -1 is left out.

        An item with no place in the text, such as its topic, cannot be cut off. Given only the `lengths`,
        the second and last reading is by classes of length, and the shares stay plain.
        """
        pairs = _Pairs.of(present, group)
        whole = pairs.by_class(np.zeros(len(group), int))
        having, sizes = whole.having[..., 0], whole.sizes[..., 0]
        if isinstance(lengths, np.ndarray):
            classes = np.rint(_CLASSES_A_DOUBLING * np.log2(np.maximum(lengths, 1))).astype(int)
            return cls([whole, pairs.by_class(classes - classes.min())], having, sizes)
        in_words = [_Cut.of(part, pairs, np.ones(len(group))) for part in lengths]
        cuts = [_Cut.of(part, pairs, _full_lengths(part.lengths, group)) for part in lengths]
        openings = [pairs.by_stretch(each, evenly=False) for each in (in_words, cuts)]
        thinned = pairs.by_stretch(cuts, evenly=True)
        counted = thinned.having.sum(axis=2)
        counted *= ratio(having.sum(axis=1), counted.sum(axis=1))[:, None]
        reaching = np.hstack([cut.reaching for cut in cuts])
        return cls([whole, *openings, thinned], counted, _worth(thinned.having, reaching, pairs.sizes.sum()))

    @property
    def mentioning(self) -> Indices:
        """How many of each group's documents have the item. Shape (items, groups)."""
        return self.readings[0].having[..., 0].astype(int)

    @property
    def shares(self) -> Matrix:
        """Each group's share if its texts were as long as all documents'. Shape (items, groups)."""
        return ratio(self.counted, self.worth).clip(max=1)

    def pooled(self, *parts: Mask) -> "LengthTable":
        """The table with one group for each part. A part's shape is (groups,) or (items, groups)."""
        weights = np.stack(np.broadcast_arrays(*parts), axis=-2).astype(float)
        readings = [Reading(weights @ each.having, weights @ each.sizes) for each in self.readings]
        counted, worth = ((weights @ each[..., None])[..., 0] for each in (self.counted, self.worth))
        return LengthTable(readings, counted, worth)


@dataclass(frozen=True, eq=False)
class _Pairs:
    """Each item with each document that has it, in the order of the items and then of the documents."""

    item: Indices  # (pairs,)
    document: Indices  # (pairs,)
    items: int
    group: Indices  # (documents,)
    sizes: Indices  # (groups,)

    @classmethod
    def of(cls, present: csr_array | Matrix, group: Indices) -> "_Pairs":
        item, document = csr_array(present).sorted_indices().nonzero()
        kept, sizes = group[document] >= 0, np.bincount(group[group >= 0])
        return cls(item[kept].astype(int), document[kept], present.shape[0], group, sizes)

    def by_class(self, classes: Indices) -> Reading:
        """Each document in the stratum of its class. Shape of `classes`: (documents,)."""
        shape, kept = (len(self.sizes), classes.max() + 1), self.group >= 0
        having, sizes = np.zeros((self.items, *shape)), np.zeros(shape)
        np.add.at(having, (self.item, self.group[self.document], classes[self.document]), 1)
        np.add.at(sizes, (self.group[kept], classes[kept]), 1)
        return Reading(having, np.broadcast_to(sizes, having.shape))

    def by_stretch(self, cuts: Sequence["_Cut"], *, evenly: bool) -> Reading:
        """A life table of first mentions: a stratum has the documents that get so far without the item."""
        shape = self.items, len(self.sizes)
        cell = self.item * len(self.sizes) + self.group[self.document]
        strata = sum(len(cut.ends) for cut in cuts)
        having, sizes, seen = np.zeros((strata, *shape)), np.zeros((strata, *shape)), np.zeros(len(cell))

        def summed(rows: Indices, chances: Vector) -> Matrix:
            return np.bincount(cell[rows], chances, shape[0] * shape[1]).reshape(shape).astype(float)

        stratum = 0
        for cut in cuts:
            unseen, rows = 1 - seen, np.arange(len(cell))
            for end, reaching in zip(cut.ends, cut.reaching.T, strict=True):
                rows = rows[cut.reach[rows] >= end]
                sizes[stratum] = reaching - summed(rows, seen[rows])
                own = rows[cut.uses[rows] > 0]
                now = 1 - unseen[own] * cut.missed(own, end, evenly=evenly)
                having[stratum], seen[own] = summed(own, now - seen[own]), now
                stratum += 1
        return Reading(np.moveaxis(having, 0, 2), np.moveaxis(sizes, 0, 2).clip(0))


@dataclass(frozen=True, eq=False)
class _Cut:
    """A part of the documents, cut into stretches that end where some of them do."""

    ends: Vector  # (stretches,)
    reaching: Matrix  # (groups, stretches) the documents that have all of a stretch
    reach: Vector  # (pairs,) the length of the document's part
    uses: Indices  # (pairs,) the item's mentions in it
    first: Vector | None  # (pairs,) the place of the first

    @classmethod
    def of(cls, part: Part, pairs: _Pairs, unit: Vector) -> "_Cut":
        """Each document's lengths and places are measured in its `unit`. Shape (documents,)."""
        reach, groups = part.lengths / unit * (pairs.group >= 0), len(pairs.sizes)
        ascending = np.sort(reach[reach > 0])
        steps = np.floor(_STRETCHES_A_DOUBLING * np.log2(ascending))
        ends = ascending[np.unique(steps, return_index=True)[1]]
        counts = [np.bincount(pairs.group[reach >= end], minlength=groups) for end in ends]
        reaching = np.reshape(counts, (-1, groups)).T.astype(float)
        keys = (each.item * len(unit) + each.document for each in (pairs, part))
        pair = places_in(*keys)
        uses, first = np.bincount(pair[pair >= 0], minlength=len(pairs.item)), None
        if part.place is not None:
            first = np.full(len(pairs.item), np.inf)
            np.minimum.at(first, pair[pair >= 0], ((part.place + 0.5) / unit[part.document])[pair >= 0])
        return cls(ends, reaching, reach[pairs.document], uses, first)

    def missed(self, rows: Indices, length: float, *, evenly: bool) -> Vector:
        """The chance that these pairs' documents lack the item when they are cut to this length."""
        if evenly or self.first is None:
            return (1 - length / self.reach[rows]) ** self.uses[rows]
        return (self.first[rows] > length).astype(float)


def _full_lengths(lengths: Indices, group: Indices) -> Vector:
    """The length that each text would have in the groups of longer texts, at its rank in its own group.

    That is the mean of all groups' lengths at this rank, each weighted by its square and its group's size.
    """
    from scipy.stats import rankdata

    ranks, quantiles, sizes = np.zeros(len(group)), [np.ones(len(_RANKS))], [0]
    for each in np.unique(group[(group >= 0) & (lengths > 0)]):
        own = (group == each) & (lengths > 0)
        ranks[own] = (rankdata(lengths[own]) - 0.5) / own.sum()
        quantiles.append(np.quantile(lengths[own], _RANKS, method="hazen"))
        sizes.append(own.sum())
    weights = np.array(sizes)[:, None] * np.array(quantiles) ** 2
    return np.interp(ranks, _RANKS, ratio((weights * quantiles).sum(axis=0), weights.sum(axis=0)).clip(1))


def _worth(having: Matrix, reaching: Matrix, documents: int) -> Matrix:
    """The documents, shared out among the groups by how much of the item their lengths would give them.

    First mentions are fitted as a rate for each stretch times a factor for each group. The factors are drawn
    toward 1 by one mention, since groups may have next to no stretch in common.
    """
    factors = np.ones(having.shape[:2])
    for _ in range(_FITTING_STEPS):
        expected = ratio(having.sum(axis=1), factors @ reaching) @ reaching.T
        factors = (having.sum(axis=2) + 1) / (expected + 1)
    return documents * ratio(expected, expected.sum(axis=1, keepdims=True))


def ratio(above: Matrix, below: Matrix) -> Matrix:
    """0 where both are."""
    return above / np.maximum(below, 1e-12)
