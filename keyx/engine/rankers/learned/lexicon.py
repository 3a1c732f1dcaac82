"""What a word means and how much it says, from a table of English that no dataset has shaped.

Trained models split on its numbers, so another table needs a new `features.VERSION`.
"""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from keyx.engine.languages import Language
from keyx.engine.text.tokens import Tokens
from keyx.engine.words.stems import form_stems, runs, stem_key
from keyx.support.arrays import Matrix, Vector, table_of
from keyx.support.paths import ASSETS

LEXICON = ASSETS / "models" / "learned" / "lexicon.npz"
# An unknown word stands for a known one that begins or ends it, if that has this many letters.
_SHORTEST_PART = 4
_LONGEST_WORD = 24
_COMMONEST = 10_000


@dataclass(frozen=True, eq=False)
class Meanings:
    """One row for each of the tokens' forms. An unknown word has zeros."""

    vector: Matrix  # (forms, dimensions) of unit length, and close for words of like meaning
    pull: Vector  # (forms,) how far the word changes the meaning of a phrase that it joins
    frequency: Vector  # (forms,) in everyday English, on a logarithmic scale


def meanings_of(tokens: Tokens) -> Meanings:
    """Each spelling's vector and frequency.

    Outside English there are no vectors, and the frequency is NaN if the language has no counts.
    """
    table = _table()[1]
    if not tokens.language.has_own_models:
        size, counted = len(tokens.forms), _frequencies(tokens.language)
        frequency = np.array([counted.get(key, 0) if counted else np.nan for key in form_stems(tokens)])
        return Meanings(np.zeros((size, table.vector.shape[1]), np.float32), np.ones(size), frequency)
    first, last = table_of(map(_ends, tokens.forms), 2).T
    return Meanings(
        unit(table.vector[first] + table.vector[last]),
        np.maximum(table.pull[first], table.pull[last]),
        np.where(first == last, table.frequency[last], 0),
    )


def unit(vectors: Matrix) -> Matrix:
    """The rows scaled to length 1. A row of zeros stays as it is."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


@lru_cache(maxsize=30_000)
def _ends(form: str) -> tuple[int, int]:
    """The rows of the first and the last part of a compound; both are the same for a plain word."""
    if form.isascii() and form.isalnum():  # most words, and quicker
        return (_row(form.lower()),) * 2
    parts = runs(form) or [""]
    return _row(parts[0]), _row(parts[-1])


def _row(word: str) -> int:
    """The table's row for a word, or for its longest known start or end: "wavelets" gives "wavelet"."""
    row_of = _table()[0]
    if word in row_of:
        return row_of[word]
    for length in range(min(len(word) - 1, _LONGEST_WORD), _SHORTEST_PART - 1, -1):
        for part in (word[:length], word[:length] + "e", word[-length:]):
            if part in row_of:
                return row_of[part]
    return -1


@cache
def _frequencies(language: Language) -> dict[str, float]:
    """The commonest stems of everyday speech, from pyspellchecker. Ranks compare where counts would not."""
    from spellchecker import SpellChecker

    if language.code not in SpellChecker.languages():
        return {}
    counts = Counter[str]()
    words = Counter(SpellChecker(language.code).word_frequency.dictionary)
    for word, count in words.most_common(4 * _COMMONEST):
        counts[stem_key(word, language)] += count
    return {
        key: math.log(_COMMONEST / rank) for rank, (key, _) in enumerate(counts.most_common(_COMMONEST), 1)
    }


@cache
def _table() -> tuple[dict[str, int], Meanings]:
    """Its last row, of zeros, is for unknown words."""
    with np.load(LEXICON, allow_pickle=False) as stored:
        words = stored["words"].tobytes().decode().split("\n")
        columns = [stored[name].astype(np.float32) for name in ("vectors", "pull", "frequency")]
    padded = (np.concatenate([column, np.zeros_like(column[:1])]) for column in columns)
    return dict(zip(words, range(len(words)), strict=True)), Meanings(*padded)
