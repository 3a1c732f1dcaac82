"""Predicting with LightGBM's trees, for many rows at once and without LightGBM.

LightGBM takes over a second to import, and walks each row down each tree. Here a set of rows is a string of
bits, so that one operation sends 64 rows past a fork. A test holds the sums equal to LightGBM's own.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from keyx.support.arrays import Indices, Mask, Matrix, Vector

# Few enough for their bits to stay in the processor's cache.
_ROWS_AT_ONCE = 12_000
# The flags of a fork's "decision_type".
_CATEGORICAL, _MISSING_LEFT, _ZERO_IS_MISSING, _NAN_IS_MISSING = 1, 2, 4, 8

Fields = dict[str, str]
# A fork's feature, and either its threshold with whether NaN goes right, or the categories that go left.
Question = tuple[int, float, bool, tuple[int, ...] | None]


@dataclass(frozen=True, eq=False)
class _Questions:
    """All that the forks ask of one feature. Each array has a row for each question."""

    feature: int
    threshold: Vector
    nan_right: Mask
    goes_left: Mask | None  # (questions, categories) if the feature is a category

    @cached_property
    def _single_threshold(self) -> Vector:
        """Numbers of single precision that part such values just as the thresholds do."""
        near = self.threshold.clip(np.finfo(np.float32).min, np.finfo(np.float32).max).astype(np.float32)
        return np.where(near > self.threshold, np.nextafter(near, np.float32(-np.inf)), near)

    def going_right(self, values: Vector) -> Indices:
        """For each question, one bit a row, set if the row goes right. Shape (questions, rows / 8)."""
        if self.goes_left is None:
            threshold = self._single_threshold if values.dtype == np.float32 else self.threshold
            right = np.packbits(values > threshold[:, None], axis=1)
            if (missing := np.isnan(values)).any():
                right[self.nan_right] |= np.packbits(missing)
            return right
        categories = np.arange(self.goes_left.shape[1], dtype=values.dtype)
        present = np.packbits(np.trunc(values) == categories[:, None], axis=1)
        left = np.zeros((len(self.threshold), present.shape[1]), np.uint8)
        for category in np.flatnonzero(present.any(axis=1)):
            left[self.goes_left[:, category]] |= present[category]
        return ~left


@dataclass(frozen=True, eq=False)
class Forest:
    """Fork i of a tree splits one of its leaves, and the rows that go right are its leaf i + 1."""

    names: list[str]
    questions: list[_Questions]
    asks: Indices  # (forks, trees) a row of all questions, or -1 past a tree's last fork
    splits: Indices  # (forks, trees) the leaf
    leaves: Matrix  # (trees, forks + 1) their values

    def predict(self, values: Matrix) -> Vector:
        """The sum over the trees for each row of `values`. Shape (rows,)."""
        columns = np.ascontiguousarray(values.T, np.result_type(values, np.float32))
        pieces = np.array_split(columns, 1 + len(values) // _ROWS_AT_ONCE, axis=1)
        return np.concatenate(list(map(self._sums, pieces)))

    def _going_right(self, columns: Matrix) -> Indices:
        """Each question's bits, and last none. Shape (questions + 1, rows / 64)."""
        bounds = list(accumulate((len(each.threshold) for each in self.questions), initial=0))
        right = np.zeros((bounds[-1] + 1, columns.shape[1] // 64 + 1), np.uint64)
        filled = right.view(np.uint8)[:, : -(-columns.shape[1] // 8)]
        for each, (start, stop) in zip(self.questions, pairwise(bounds), strict=True):
            filled[start:stop] = each.going_right(columns[each.feature])
        return right

    def _sums(self, columns: Matrix) -> Vector:
        right = self._going_right(columns)
        trees = np.arange(len(self.leaves))
        held = np.empty((self.leaves.shape[1], len(trees), right.shape[1]), np.uint64)
        held[0] = ~right[-1]
        for new, (question, leaf) in enumerate(zip(self.asks, self.splits, strict=True), 1):
            rows = held[leaf, trees]
            held[leaf, trees] = rows ^ np.bitwise_and(rows, right[question], out=held[new])

        # Each row's leaf in each tree, put together from its binary digits.
        reached = np.zeros((len(trees), 64 * right.shape[1]), np.min_scalar_type(len(held) - 1))
        for digit in reversed(range((len(held) - 1).bit_length())):
            ones = np.zeros_like(held[0])
            for leaf in np.flatnonzero(np.arange(len(held)) >> digit & 1):
                ones |= held[leaf]
            reached += reached
            reached += np.unpackbits(ones.view(np.uint8), axis=1)
        sums = np.zeros(reached.shape[1])
        for leaves, own in zip(self.leaves, reached, strict=True):
            sums += leaves.take(own)
        return sums[: columns.shape[1]]


def forest_of(text: str) -> Forest:
    """Raises ValueError for text that is not a LightGBM model of the kind that keyx grows."""
    head, *trees = (dict(re.findall(r"\n(\w+)=(.*)", part)) for part in text.split("\nTree="))
    try:
        return _forest(head["feature_names"].split(), trees)
    except (KeyError, IndexError, OverflowError) as error:
        raise ValueError("the trees are incomplete") from error


def _forest(names: list[str], trees: list[Fields]) -> Forest:
    asked = list(map(_questions_in, trees))
    by_feature = defaultdict(list)
    for question in dict.fromkeys(question for own in asked for question in own):
        by_feature[range(len(names))[question[0]], question[3] is None].append(question)
    row = {question: n for n, question in enumerate(each for own in by_feature.values() for each in own)}
    forks = max(map(len, asked))
    asks, splits = np.full((forks, len(trees)), -1), np.zeros((forks, len(trees)), int)
    leaves = np.zeros((len(trees), forks + 1))
    for number, (tree, own) in enumerate(zip(trees, asked, strict=True)):
        asks[: len(own), number] = [row[question] for question in own]
        splits[: len(own), number] = _leaves_split(_numbers(tree, "left_child"))
        leaves[number, : len(own) + 1] = list(map(float, tree["leaf_value"].split()))
    return Forest(names, list(map(_gathered, by_feature.values())), asks, splits, leaves)


def _questions_in(tree: Fields) -> list[Question]:
    found: list[Question] = []
    bounds, words = _numbers(tree, "cat_boundaries"), _numbers(tree, "cat_threshold")
    kinds, thresholds = _numbers(tree, "decision_type"), map(float, tree.get("threshold", "").split())
    for feature, kind, threshold in zip(_numbers(tree, "split_feature"), kinds, thresholds, strict=True):
        if kind & _ZERO_IS_MISSING:
            raise ValueError("the trees take zero for a missing value")
        if kind & _CATEGORICAL:
            found.append(
                (feature, 0, True, tuple(words[bounds[int(threshold)] : bounds[int(threshold) + 1]]))
            )
        else:  # A feature that had no NaN in training takes it for 0.
            nan_right = not kind & _MISSING_LEFT if kind & _NAN_IS_MISSING else threshold < 0
            found.append((feature, threshold, nan_right, None))
    return found


def _leaves_split(left_child: list[int]) -> list[int]:
    """The leaf that each fork split.

    A leaf keeps its number on the left of its fork, and LightGBM writes that number as ~n.
    """
    leaves = [0] * len(left_child)
    for fork, child in reversed(list(enumerate(left_child))):
        leaves[fork] = leaves[child] if child >= 0 else range(fork + 1)[~child]
    return leaves


def _gathered(questions: list[Question]) -> _Questions:
    features, thresholds, nan_right, sets = zip(*questions, strict=True)
    goes_left = None
    if sets[0] is not None:
        width = max(map(len, sets))
        words = np.array([own + (0,) * (width - len(own)) for own in sets], "<u4")
        goes_left = np.unpackbits(words.view(np.uint8), axis=1, bitorder="little").astype(bool)
    return _Questions(features[0], np.array(thresholds, float), np.array(nan_right), goes_left)


def _numbers(tree: Fields, name: str) -> list[int]:
    return list(map(int, tree.get(name, "").split()))
