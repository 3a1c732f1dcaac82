"""SEAFARER as the paper writes it: one document at a time, with loops and dense matrices."""

import math
from itertools import combinations

import numpy as np

from keyx.engine.knowledge import open_index


def sigmoid(value):
    return 1 / (1 + np.exp(-value))


def cooccurrences(analysis):
    """How often two candidate words follow each other, whatever else stands between them."""
    words = analysis.words.node >= 0
    node, opens = analysis.words.node[words], np.zeros(words.sum(), bool)
    counts = np.zeros((len(analysis.words),) * 2)
    for left, right, apart in zip(node, node[1:], opens[1:], strict=False):
        if min(left, right) >= 0 and left != right and not apart:
            counts[left, right] += 1
            counts[right, left] += 1
    return counts


def cosines(analysis):
    """Eq. 5."""
    topics = analysis.topic_given_word().astype(float)
    return _pairwise(topics, lambda a, b: a @ b / math.sqrt((a @ a) * (b @ b)))


def relatedness(analysis):
    """Eq. 6."""
    index, words = open_index(), analysis.words
    rows = index.rows([words.stems[stem] for stem in words.stem])
    sets = [set(index.links[index.bounds[r] : index.bounds[r + 1]]) if r >= 0 else set() for r in rows]

    def milne_witten(one, other):
        if not one & other:
            return 0
        small, large = sorted([len(one), len(other)])
        return max(0, 1 - math.log(large / len(one & other)) / math.log(index.pages / small))

    return _pairwise(sets, milne_witten)


def _pairwise(items, measure):
    matrix = np.zeros((len(items), len(items)))
    for i, j in combinations(range(len(items)), 2):
        matrix[i, j] = matrix[j, i] = measure(items[i], items[j])
    return matrix


def raw_features(analysis):
    words, vocabulary, rows = analysis.words, analysis.background.vocabulary, []
    for node, label in enumerate(words.labels):
        places = np.flatnonzero(words.node == node)
        df = vocabulary.document_frequency[vocabulary.stems.index(words.stems[words.stem[node]])]
        tfidf = len(places) * math.log((vocabulary.documents + 1) / df)
        rows.append([len(places), df / vocabulary.documents, tfidf, places[0] + 1, len(label)])
    return np.array(rows)


def features(analysis):
    logarithms = np.log(raw_features(analysis))
    return (logarithms - logarithms.mean(axis=0)) / np.maximum(logarithms.std(axis=0), 0.1)


def inputs(analysis, without=()):
    """Whether each pair is joined, its x of shape (words, words, 4), and z of shape (words, 6)."""
    relations = {
        "cooccurrence": np.log1p(cooccurrences(analysis)),
        "topics": cosines(analysis),
        "knowledge": relatedness(analysis),
    }
    x = np.dstack([values * (name not in without) for name, values in relations.items()])
    z = np.column_stack([features(analysis), np.ones(len(x))]) * ("nodes" not in without)
    return x.any(axis=2), np.dstack([x, np.ones(x.shape[:2])]), z


def columns_normalised(weights):
    out = weights.sum(axis=0)
    return weights / np.where(out > 0, out, 1)


def walk(weights, prior, damping):
    """Eq. 2, solved outright."""
    system = np.eye(len(prior)) - damping * columns_normalised(weights)
    scores = np.linalg.solve(system, (1 - damping) * prior / prior.sum())
    return scores / scores.sum()


def seafarer(analysis, edge, node, damping, without=()):
    """Eq. 9."""
    joined, x, z = inputs(analysis, without)
    return walk(joined * sigmoid(x @ edge), sigmoid(z @ node), damping)
