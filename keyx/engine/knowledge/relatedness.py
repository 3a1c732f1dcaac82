"""Milne-Witten relatedness between sets of pages."""

from collections.abc import Sequence

import numpy as np

from keyx.support.arrays import Indices, Matrix

# A word's number fits in this many low bits of a uint32, with the page's number above it.
_WORD_BITS = 7


def milne_witten(common: Matrix, row_sizes: Indices, column_sizes: Indices, pages: int) -> Matrix:
    """Milne-Witten relatedness: SEAFARER, Eq. 6, clipped to [0, 1]; 0 where two sets have no page in common.

    Shape of `common`.
    """
    shared = np.flatnonzero(common > 0)
    row, column = np.divmod(shared, common.shape[1])
    one, other = np.log(np.maximum(row_sizes, 1))[row], np.log(np.maximum(column_sizes, 1))[column]
    distance = np.maximum(one, other) - np.log(common.ravel()[shared], dtype=float)
    # Two sets that hold every page give 0 / 0; they are the same set.
    distance /= np.maximum(np.log(pages) - np.minimum(one, other), 1e-12)
    relatedness = np.zeros(common.size)
    relatedness[shared] = np.clip(1 - distance, 0, 1)
    return relatedness.reshape(common.shape)


def overlaps(rows: Sequence[Indices], columns: Sequence[Indices], pages: int) -> Matrix:
    """|E_i ∩ E_j| for each pair of sets. Shape (rows, columns)."""
    from scipy.sparse import csr_array

    def incidence(sets: Sequence[Indices]) -> csr_array:
        bounds = np.cumsum([0, *map(len, sets)], dtype=np.int32)
        ones = np.ones(bounds[-1], dtype=np.float32)
        return csr_array((ones, np.concatenate(sets), bounds), shape=(len(sets), pages))

    return (incidence(rows) @ incidence(columns).T).toarray()


def mutual_overlaps(sets: Sequence[Indices], pages: int) -> Matrix:
    """|E_i ∩ E_j| among these sets. For a few, one sort does it, without scipy's passes over all pages."""
    if len(sets) > 1 << _WORD_BITS or pages > 1 << (32 - _WORD_BITS):
        return overlaps(sets, sets, pages)
    sizes = list(map(len, sets))
    entries = np.concatenate(sets).astype(np.uint32) << _WORD_BITS
    entries |= np.repeat(np.arange(len(sets), dtype=np.uint32), sizes)
    entries.sort()
    # Only the few pages that several sets hold matter, and their entries now stand together.
    page = entries >> _WORD_BITS
    repeats = np.flatnonzero(page[1:] == page[:-1])
    column = np.cumsum(np.diff(repeats, prepend=repeats[:1]) > 1)
    incidence = np.zeros((len(sets), column.max(initial=0) + 1), dtype=np.float32)
    for holders in (entries[repeats], entries[repeats + 1]):
        incidence[holders & ((1 << _WORD_BITS) - 1), column] = 1
    common = incidence @ incidence.T
    np.fill_diagonal(common, sizes)
    return common
