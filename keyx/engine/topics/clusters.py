"""Clusters of texts, for LDA to start from: k-means on latent semantic analysis (Deerwester et al., 1990)."""

from functools import cache

import numpy as np
from scipy.sparse import csc_array, csr_array, diags_array

from keyx.support.arrays import Indices, Matrix

DIMENSIONS = 30
FEWEST_BY_DEFAULT, MOST_BY_DEFAULT = 5, 20
_SPARE_DIMENSIONS, _POWER_STEPS = 20, 8
_STARTS, _MOST_STEPS = 20, 40
# The number of clusters is chosen on so many texts, with so many starts, and with so many texts a cluster.
_MOST_TRIED, _TRIAL_STARTS, _TEXTS_A_CLUSTER = 1500, 4, 10
# Texts of one field have silhouettes of .1 to .3, and mixes of distant fields over .4.
_CLEAR_SILHOUETTE, _AS_GOOD = 0.35, 0.02
# Silhouettes change slowly with the number. If every fifth is under this, those between are not tried.
_PROMISING = 0.27


def semantic_space(counts: csr_array) -> Matrix:
    """The texts' TF-IDF vectors along their leading singular directions, at unit length.

    From the shape (texts, words) to (texts, at most DIMENSIONS), by subspace iteration.
    """
    texts, words = counts.shape
    frequency = np.bincount(counts.indices, minlength=words)
    # A word of one text alone is no likeness to any other.
    rarity = (np.log((1 + texts) / (1 + frequency)) + 1) * (frequency > 1)
    weights = counts.astype(np.float32)
    weights.data = ((1 + np.log(weights.data)) * rarity[weights.indices]).astype(np.float32)
    lengths = np.sqrt(weights.power(2).sum(axis=1))
    weights = diags_array(1 / np.maximum(lengths, 1e-9)) @ weights

    shape = texts, min(texts, DIMENSIONS + _SPARE_DIMENSIONS)
    basis = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(_POWER_STEPS):
        basis = np.linalg.qr(weights @ (weights.T @ basis)).Q
    values, vectors = np.linalg.eigh(basis.T @ (weights @ (weights.T @ basis)))
    return _unit_rows((basis @ vectors * np.sqrt(values.clip(0)))[:, -DIMENSIONS:])


def _unit_rows(points: Matrix) -> Matrix:
    return points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-9)


def readable_count(points: Matrix) -> int:
    """How many clusters a reader is best served by, from 5 to 20. It depends on no seed.

    If the texts fall into clear groups, it is the fewest clusters that separate them about as well as any
    number does. Otherwise it follows the size: 5 for 100 texts, 11 for 1,000 and 20 for 20,000.
    """
    counts = range(FEWEST_BY_DEFAULT, min(MOST_BY_DEFAULT, len(points) // _TEXTS_A_CLUSTER) + 1)
    tried = np.random.default_rng(0).permutation(points)[:_MOST_TRIED]

    @cache
    def silhouette(count: int) -> float:
        return _silhouette(tried, k_means(tried, count, 0, _TRIAL_STARTS), count)

    is_promising = any(silhouette(count) >= _PROMISING for count in (*counts[::5], *counts[-1:]))
    if is_promising and (best := max(map(silhouette, counts))) >= _CLEAR_SILHOUETTE:
        return next(count for count in counts if silhouette(count) >= best - _AS_GOOD)
    return round(np.clip(3 * np.log(len(points) / 25), FEWEST_BY_DEFAULT, MOST_BY_DEFAULT))


def _silhouette(points: Matrix, cluster: Indices, clusters: int) -> float:
    """How much nearer the points are to their own cluster than to the next (Rousseeuw, 1987), up to 1."""
    members = membership(cluster, clusters)
    means = members @ points / members.sum(axis=1).clip(1)[:, None]
    distances = (1 - points @ means.T).clip(1e-3)
    is_own = cluster[:, None] == np.arange(clusters)
    own, other = distances[is_own], np.where(is_own, np.inf, distances).min(axis=1)
    return float(np.mean((other - own) / np.maximum(own, other)))


def k_means(points: Matrix, clusters: int, seed: int, starts: int = _STARTS) -> Indices:
    """Each point's cluster by spherical k-means: the tightest of several starts. Shape (points,)."""
    draw = np.random.default_rng(seed)
    runs = (_settled(points, _spread_centres(points, clusters, draw)) for _ in range(starts))
    return max(runs, key=lambda run: run[1])[0]


def _spread_centres(points: Matrix, count: int, draw: np.random.Generator) -> Matrix:
    """Points to start from, by greedy k-means++ (Arthur and Vassilvitskii, 2007)."""
    chosen = [draw.integers(len(points))]
    distance = (1 - points @ points[chosen[0]]).clip(1e-9)
    for _ in range(count - 1):
        tried = draw.choice(len(points), 4, p=distance.astype(float) / distance.sum(dtype=float))
        remaining = np.minimum(distance, (1 - points[tried] @ points.T).clip(1e-9))
        best = remaining.sum(axis=1).argmin()
        chosen.append(tried[best])
        distance = remaining[best]
    return points[chosen]


def _settled(points: Matrix, centres: Matrix) -> tuple[Indices, float]:
    """Lloyd's steps until none moves: each point's cluster, and the sum of the cosines to the centres."""
    cluster = np.full(len(points), -1)
    for _ in range(_MOST_STEPS):
        before, cluster = cluster, (points @ centres.T).argmax(axis=1)
        sums = membership(cluster, len(centres)) @ points
        if np.array_equal(before, cluster):
            break
        centres = _unit_rows(sums)
    return cluster, float(np.linalg.norm(sums, axis=1).sum())


def membership(cluster: Indices, clusters: int) -> csc_array:
    """1 where a cluster has a text. Shape (clusters, texts)."""
    texts = len(cluster)
    return csc_array((np.ones(texts, np.float32), cluster, np.arange(texts + 1)), (clusters, texts))
