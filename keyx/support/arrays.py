"""Array types, and the operations on runs of rows that many documents in one array call for."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import DTypeLike, NDArray

Vector = NDArray[np.floating]
Matrix = NDArray[np.floating]
Indices = NDArray[np.integer]
Mask = NDArray[np.bool_]


def bounds_of(owner: Indices, groups: int) -> Indices:
    """Where each group's run starts, given each row's group in ascending order. Shape (groups + 1,)."""
    return np.concatenate([[0], np.cumsum(np.bincount(owner, minlength=groups))])


def owners_of(bounds: Indices) -> Indices:
    """Each row's group: the inverse of `bounds_of`."""
    return np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))


def ranges(starts: Indices, stops: Indices) -> Indices:
    """All of range(start, stop), one after another."""
    lengths = stops - starts
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())


def group_totals(values: Vector, owner: Indices) -> Vector:
    """For each row, the sum over its group."""
    return np.bincount(owner, values)[owner].astype(float)


def normalised(values: Vector, owner: Indices) -> Vector:
    """Each group scaled to sum to 1; a group of zeros becomes uniform."""
    values = np.where(group_totals(values, owner) > 0, values, 1.0)
    return values / group_totals(values, owner)


def numbered_by_first_use(keys: Indices) -> tuple[Indices, Indices]:
    """Number the distinct keys as they first appear: each row's number, and each number's first row."""
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return np.argsort(order)[inverse], first[order]


def places_in(ascending: Indices, wanted: Indices) -> Indices:
    """Each wanted number's place among the `ascending` ones, or -1."""
    if not len(ascending):
        return np.full(len(wanted), -1)
    order, at = np.argsort(wanted), np.empty(len(wanted), int)
    at[order] = np.searchsorted(ascending, wanted[order])  # In order, the search stays in the cache.
    return np.where(ascending.take(at, mode="clip") == wanted, at, -1)


def table_of(rows: Iterable[Iterable[object]], width: int, kind: DTypeLike = int) -> np.ndarray:
    """Short rows as one array, in half the time that `np.array` takes. Shape (rows, width)."""
    return np.fromiter(chain.from_iterable(rows), kind).reshape(-1, width)
