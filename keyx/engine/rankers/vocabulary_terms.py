"""Lists under the user's vocabulary: each label once and, of a controlled one, only the terms that fit.

A large thesaurus has some term for most words of any text, so a list that is always filled ends in "Paper",
"Theory" and the "Capital" of "social capital".
"""

from collections.abc import Sequence

import numpy as np

from keyx.engine.words.phrases import Phrases
from keyx.support.arrays import Indices

# Chosen on training abstracts of six fields, with the STW Thesaurus for Economics.
LAST_RANK_OF_A_WORD = 15
LAST_RANK_OF_A_PHRASE = 20
_FREE_SHARE = 1 / 3


def each_once(order: Indices, names: Sequence[str | None]) -> Indices:
    """The best phrase of each name, in order."""
    best: dict[str, int] = {}
    for phrase in order.tolist():
        if name := names[phrase]:
            best.setdefault(name, phrase)
    return np.fromiter(best.values(), int)


def fitting(order: Indices, phrases: Phrases, names: Sequence[str | None]) -> Indices:
    """Of all one document's phrases, best first, those that are terms and say what it is about.

    A single word must rank high, and stand outside the better phrases in over a third of its uses. A longer
    phrase must rank high, or stand outside them twice.
    """
    kept = []
    for rank, phrase in enumerate(order.tolist(), 1):
        if not names[phrase]:
            continue
        first = phrases.first[phrase]
        if phrases.stop[first] - phrases.start[first] == 1:
            needed = _FREE_SHARE * phrases.count[phrase]
            fits = rank <= LAST_RANK_OF_A_WORD and _free_uses(phrase, order[: rank - 1], phrases) > needed
        else:
            recurs = phrases.count[phrase] > 1
            fits = rank <= LAST_RANK_OF_A_PHRASE or (
                recurs and _free_uses(phrase, order[: rank - 1], phrases) > 1
            )
        if fits:
            kept.append(phrase)
    return np.array(kept, int)


def _free_uses(phrase: int, better: Indices, phrases: Phrases) -> int:
    """How often the phrase stands outside all the better ones."""
    own, hosts = phrases.occurrences(phrase)[:, None], np.flatnonzero(np.isin(phrases.phrase, better))
    inside = (phrases.start[hosts] <= phrases.start[own]) & (phrases.stop[own] <= phrases.stop[hosts])
    return int((~inside.any(axis=1)).sum())
