"""What the corpus says of a candidate: how its other documents, and the similar ones, take the phrase.

No feature knows a language, so one set of trees serves them all. Those that compare the corpus with a
model's training texts are missing if it has no counts of those.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.peers import STEPS, TALLIES, Peers, Profiles
from keyx.engine.rankers.learned.features import Features
from keyx.engine.rankers.learned.places import Column
from keyx.engine.rankers.learned.usage import AS_WORD, Usage
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.similarity import most_similar, stem_terms
from keyx.engine.words.phrases import Phrases
from keyx.support.arrays import Indices, Matrix, Vector, bounds_of, group_totals, places_in, ranges

NEIGHBOURS, NEAREST = 20, 5


def corpus_features(
    peers: Peers, profiles: Profiles, phrases: Phrases, log_odds: Vector, rows: Indices, usage: Usage
) -> Features:
    """Describe the candidates in `rows`, which ascend. `log_odds` has shape (phrases,)."""
    document, own = phrases.document[rows], peers.rows_of(profiles.texts)
    others = (len(peers) - (own >= 0))[document]
    column = places_in(peers.keys, profiles.key[rows])
    mentions, *tallies = peers.tallies_elsewhere(profiles, rows).T
    in_all = np.append(peers.total_chances, 0)[column] - cells(peers.chances, own[document], column)
    in_all /= STEPS
    columns = dict(own_features(profiles, phrases, log_odds, rows))
    columns |= {"peers": others, "mentions": mentions, "mention_share": mentions / others}
    for name, count in zip(TALLIES[1:], tallies, strict=True):
        columns |= {name: count, f"{name}_per_mention": (count + 0.3) / (mentions + 1)}
    columns |= {
        "chances": in_all,
        "chances_per_peer": in_all / others,
        "chances_per_mention": (in_all + 0.05) / (mentions + 1),
        "familiarity": _mean(mentions > 0, sigmoid(log_odds[rows]), document),
    }

    neighbours, similarity = most_similar(peers.similarities(profiles), NEIGHBOURS)
    for name, count in (("neighbours", NEIGHBOURS), ("nearest", NEAREST)):
        weights = neighbour_weights(neighbours[:, :count], similarity[:, :count], len(peers))
        columns[name] = cells(weights @ peers.chances, document, column) / STEPS
        columns[f"{name}_similarity"] = similarity[:, :count].mean(axis=1)[document]
    columns["neighbours_lift"] = (columns["neighbours"] + 0.002) / (columns["chances_per_peer"] + 0.002)
    columns["neighbours_rank"] = rank_within(columns["neighbours"], document)

    words, first = phrases.words, phrases.first[rows]
    # What is common here and rare in the training texts is a term of the field, which the model cannot know.
    if_counted = 1.0 if len(usage.hashes) else np.nan
    chosen, seen = usage.of(words.stem_keys(phrases.start[first], phrases.stop[first]))
    columns |= {"seen": if_counted * seen, "repute": if_counted * (chosen + 0.1) / (seen + 3)}
    columns["keyness"] = if_counted * columns["mention_share"] / (seen + 2)
    columns["chances_keyness"] = if_counted * columns["chances_per_peer"] / (chosen + 1)
    for name, at in (("first", phrases.start[first]), ("last", phrases.stop[first] - 1)):
        keys = words.stem_keys(at, at + 1)
        having = np.maximum(peers.index.frequency_of(stem_terms(keys)) - (own >= 0)[document], 0)
        columns[f"{name}_word_keyness"] = if_counted * having / others / (usage.of(keys + AS_WORD)[1] + 5)
        columns[f"{name}_word_share"] = having / others
        columns[f"of_{name}_word"] = (mentions + 0.5) / (having + 1)
    compared = {"own": columns["own"], "chances": np.log(in_all + 0.2), "mentions": np.log(mentions + 1.0)}
    columns |= leads_over_rivals(phrases, rows, compared)
    return table("corpus", columns)


def own_features(profiles: Profiles, phrases: Phrases, log_odds: Vector, rows: Indices) -> Iterator[Column]:
    """What the text itself says of the candidates in `rows`."""
    document, first, bounds = phrases.document[rows], phrases.first[rows], phrases.words.tokens.bounds
    yield "own", log_odds[rows]
    yield "rank", rank_within(log_odds[rows], document)
    yield "expected", group_totals(sigmoid(log_odds), phrases.document)[rows]
    yield "count", phrases.count[rows]
    yield "several_words", phrases.stop[first] - phrases.start[first] > 1
    yield "tokens", np.diff(bounds)[document]
    yield "in_title", profiles.tallies[rows, TALLIES.index("titles")]
    yield "is_term", profiles.tallies[rows, TALLIES.index("terms")]


def leads_over_rivals(phrases: Phrases, rows: Indices, measures: dict[str, Vector]) -> dict[str, Vector]:
    """By each measure, of shape (rows,), a phrase's lead over the best that holds it, and that it holds."""
    place = np.full(len(phrases), -1)
    place[rows] = np.arange(len(rows))
    uses = np.flatnonzero(place[phrases.phrase] >= 0)
    start, stop, owner = phrases.start[uses], phrases.stop[uses], place[phrases.phrase[uses]]
    since, until = np.searchsorted(start, start), np.searchsorted(start, stop)
    outer, inner = np.repeat(np.arange(len(uses)), until - since), ranges(since, until)
    holds = (stop[inner] <= stop[outer]) & (owner[inner] != owner[outer])
    longer, shorter = owner[outer[holds]], owner[inner[holds]]
    leads = {}
    for name, values in measures.items():
        for kind, own, rival in (("longer", shorter, longer), ("shorter", longer, shorter)):
            best = np.full(len(rows), -np.inf)
            np.maximum.at(best, own, values[rival])
            leads[f"{name}_over_{kind}"] = np.where(best > -np.inf, values - best, np.nan)
    return leads


def neighbour_weights(neighbours: Indices, similarity: Matrix, peers: int) -> csr_array:
    """Each document's neighbours by their squared similarity, summing to 1. Shape (documents, peers)."""
    weights, found = similarity**2, neighbours >= 0
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
    return csr_array((weights[found], (np.nonzero(found)[0], neighbours[found])), (len(neighbours), peers))


def cells(matrix: csr_array, rows: Indices, columns: Indices) -> Vector:
    """The value in each row and column, or 0 where either is -1."""
    values, inside = np.zeros(len(rows)), (rows >= 0) & (columns >= 0)
    if inside.any():
        values[inside] = np.ravel(matrix[rows[inside], columns[inside]])
    return values


def rank_within(values: Vector, document: Indices) -> Vector:
    """Each value's rank within its document, from 0 for the greatest."""
    order, rank = np.lexsort((-values, document)), np.empty(len(values))
    rank[order] = np.arange(len(values)) - bounds_of(document, 0)[document[order]]
    return rank


def table(group: str, columns: dict[str, np.ndarray]) -> Features:
    return Features([f"{group}.{name}" for name in columns], np.array(list(columns.values()), np.float32).T)


def _mean(values: np.ndarray, weights: Vector, document: Indices) -> Vector:
    return group_totals(values * weights, document) / group_totals(weights, document)
