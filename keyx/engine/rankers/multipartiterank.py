"""Walks a graph of whole phrases, in which phrases that share words do not vote for each other.

Boudin (2018), Section 2. Its "topics" are groups of phrases with common stems, and are called groups here.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.analysis import Analysis
from keyx.engine.graphs import DAMPING, Walk, transitions
from keyx.engine.rankers.explanations import Breakdown, Part
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import Settings
from keyx.engine.words.phrases import Phrases
from keyx.support.arrays import Indices, Matrix
from keyx.support.wording import first_few

PROMOTION = 1.1  # the paper's α
FARTHEST_IN_A_GROUP = 0.74  # in Jaccard distance, so more than a quarter of their stems are shared
# The graph is complete, so a book needs limits that a paper stays within.
MOST_PHRASES, STRETCH = 2_000, 4_000


@dataclass(frozen=True, eq=False)
class PhraseWalk:
    """One document's walk. Node i is the phrase `rows[i]`, and they are in the order of the text."""

    rows: Indices
    groups: Indices
    walk: Walk


def groups_of(phrases: Phrases, rows: Indices) -> Indices:
    """Each phrase's group, by average-linkage clustering on shared stems (Section 2.1)."""
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(rows) < 2:
        return np.ones(len(rows), int)
    stems = phrases.members[rows].sign()
    shared = (stems @ stems.T).toarray()
    either = np.add.outer(shared.diagonal(), shared.diagonal()) - shared
    distances = (1 - shared / np.maximum(either, 1))[np.triu_indices(len(rows), 1)]
    return fcluster(linkage(distances, "average"), FARTHEST_IN_A_GROUP, "distance")


def closeness(node: Indices, position: Indices, nodes: int) -> Matrix:
    """The sum of 1 / distance over two phrases' occurrences (Eq. 1). Shape (nodes, nodes)."""
    weights = np.zeros((nodes, nodes))
    for start in range(0, len(node), STRETCH):
        own, at = node[start : start + STRETCH], position[start : start + STRETCH]
        holds = csr_array((np.ones(len(own)), (own, np.arange(len(own)))), shape=(nodes, len(own)))
        weights += holds @ (holds @ (1 / np.maximum(np.abs(at[:, None] - at), 1))).T
    return weights


def promoted(weights: Matrix, groups: Indices, first_position: Indices) -> Matrix:
    """The weights after each group's first phrase has gained those of the others in its group (Eq. 2).

    `weights[i, j]` leads from j to i.
    """
    _, first, group = np.unique(groups, return_index=True, return_inverse=True)
    of_others = csr_array((np.ones(len(group)), (group, np.arange(len(group))))) @ weights - weights[first]
    adjusted = weights.copy()
    adjusted[first] += PROMOTION * np.exp(1 / first_position[first])[:, None] * of_others
    return adjusted


def phrase_walk(phrases: Phrases, document: int, settings: Settings) -> PhraseWalk:
    start, stop = phrases.bounds[document : document + 2]
    rows = start + np.sort(np.argsort(-phrases.count[start:stop], kind="stable")[:MOST_PHRASES])
    first_token, end = phrases.words.tokens.bounds[document : document + 2]
    found = np.arange(*np.searchsorted(phrases.start, (first_token, end)))
    found = found[np.isin(phrases.phrase[found], rows)]

    groups = groups_of(phrases, rows)
    weights = closeness(np.searchsorted(rows, phrases.phrase[found]), phrases.start[found], len(rows))
    weights[groups[:, None] == groups] = 0
    graph = csr_array(promoted(weights, groups, 1 + phrases.start[phrases.first[rows]] - first_token))
    damping = settings.damping_or(DAMPING)
    uniform = np.full(len(rows), 1 / len(rows))
    return PhraseWalk(rows, groups, Walk.run(graph, uniform, np.zeros(len(rows), int), damping))  # Eq. 3


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    phrases = analysis.candidates(settings)
    scores = np.zeros(len(phrases))
    for document in np.unique(phrases.document).tolist():
        found = phrase_walk(phrases, document, settings)
        scores[found.rows] = found.walk.scores
    return Ranking(analysis, settings, phrases, scores)


def explain(ranking: Ranking, phrase: int) -> list[Breakdown]:
    found = phrase_walk(ranking.phrases, ranking.phrases.document[phrase], ranking.settings)
    if phrase not in found.rows:
        note = f"Of a text this long, only the {MOST_PHRASES:,} most frequent phrases are in the graph."
        return [Breakdown("By neighbour", note, [Part("not in the graph", 0.0)])]
    node, walk = int(np.searchsorted(found.rows, phrase)), found.walk
    labels = ranking.analysis.written(ranking.phrases, found.rows)
    passed = walk.damping * transitions(walk.graph)[[node]].toarray()[0] * walk.scores
    givers = np.argsort(-passed, kind="stable")[: np.count_nonzero(passed)]
    parts = [Part("its own", float(walk.own[node]))]
    parts += [Part(f"from {labels[giver]}", float(passed[giver])) for giver in givers]

    note = "Phrases pass their scores on to those that stand near them."
    first, *later = np.flatnonzero(found.groups == found.groups[node]).tolist()
    if first != node:
        note += f" This one is in a group with “{labels[first]}”, which comes first and so is favoured."
    elif later:
        others = first_few([f"“{labels[each]}”" for each in later])
        note += f" This one is favoured as the first of its group, which also holds {others}."
    return [Breakdown("By neighbour", note, parts)]
