"""What a later stage knows besides the features: how the stage before scored a phrase and those around it."""

import numpy as np

from keyx.engine.rankers.learned.features import Features
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.words.phrases import Phrases
from keyx.support.arrays import Indices, Mask, Matrix, Vector, group_totals, ranges

_KINDS = ("longer", "shorter", "overlapping")
NAMES = [
    "rivals.own",
    "rivals.rank",
    "rivals.expected",
    *(f"rivals.{measure}_{kind}" for kind in _KINDS for measure in ("best", "lead_over")),
    "rivals.share_of_place",
    "rivals.first_word_elsewhere",
    "rivals.last_word_elsewhere",
    "rivals.sentence",
    "rivals.previous",
    "rivals.next",
]
_NONE = -12.0
_NEAR = 4


def with_rivals(features: Features, phrases: Phrases, log_odds: Vector, rows: Mask | None = None) -> Features:
    """For all phrases, or for those in `rows`."""
    parts = [features, Features(NAMES, rivals_of(phrases, log_odds))]
    return Features([*features.names, *NAMES], np.vstack([part.of_rows(rows).values.T for part in parts]).T)


def rivals_of(phrases: Phrases, log_odds: Vector) -> Matrix:
    """The features that compare each phrase with the others of its document. Shape (phrases, NAMES)."""
    chance = sigmoid(log_odds)
    rank = np.empty(len(phrases))
    rank[np.lexsort((-log_odds, phrases.document))] = (
        np.arange(len(phrases)) - phrases.bounds[phrases.document]
    )
    columns = [log_odds, rank, group_totals(chance, phrases.document)]
    for best in _best_overlapping(phrases, log_odds):
        columns += [best, log_odds - best]
    return np.array([*columns, *_by_place(phrases, chance)], np.float32).T


def _best_overlapping(phrases: Phrases, log_odds: Vector) -> Matrix:
    """The best of the phrases around each, within it, and partly shared with it. Shape (3, phrases)."""
    start, stop = phrases.start, phrases.stop
    after, until = np.arange(1, len(start) + 1), np.searchsorted(start, stop)
    one, other = np.repeat(np.arange(len(start)), until - after), ranges(after, until)
    best = np.full((len(_KINDS), len(phrases)), _NONE)
    for own, rival in ((one, other), (other, one)):
        longer = (start[rival] <= start[own]) & (stop[rival] >= stop[own])
        shorter = (start[rival] >= start[own]) & (stop[rival] <= stop[own])
        kind = np.where(longer, 0, np.where(shorter, 1, 2))
        np.maximum.at(
            best.ravel(), kind * len(phrases) + phrases.phrase[own], log_odds[phrases.phrase[rival]]
        )
    return best


def _by_place(phrases: Phrases, chance: Vector) -> list[Vector]:
    words = phrases.words
    tokens, lengths = words.tokens, phrases.stop - phrases.start
    covered, owner = ranges(phrases.start, phrases.stop), np.repeat(phrases.phrase, lengths)
    cover = np.bincount(covered, chance[owner], len(tokens.form))
    share = np.bincount(owner, chance[owner] / (cover[covered] + 1e-6)) / np.bincount(owner)

    first, last = phrases.start[phrases.shown], phrases.stop[phrases.shown] - 1
    of_word = np.append(phrases.members.T @ chance, np.nan)
    sentence = np.cumsum(tokens.opens)
    in_sentence = np.bincount(sentence, cover) / np.maximum(np.bincount(sentence, words.allowed), 1)

    def beyond(edge: Indices, step: int) -> Vector:
        there = np.clip(edge + step * np.arange(2, _NEAR)[:, None], 0, len(cover) - 1)
        apart = np.abs(there - edge) == np.arange(2, _NEAR)[:, None]
        return (cover[there] * (apart & (sentence[there] == sentence[edge]))).max(axis=0)

    return [
        share,
        of_word[words.node[first]] - chance,
        of_word[words.node[last]] - chance,
        in_sentence[sentence[first]],
        beyond(first, -1),
        beyond(last, 1),
    ]
