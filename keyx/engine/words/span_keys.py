"""A number for each run of tokens, which is the same for runs that are one phrase."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import repeat

import numpy as np

from keyx.engine.text.tokens import Tokens
from keyx.engine.words.base_forms import base_forms_of
from keyx.support.arrays import Indices

# A polynomial hash modulo 2⁶⁴, so that "multi-agent" in one token equals "multi agent" in two.
_BASE, _MODULUS = 0x9E3779B97F4A7C15, 2**64


@lru_cache(maxsize=100_000)
def key_of(words: str) -> int:
    """The number of a run whose tokens' keys are these words."""
    key = 0
    for word in reversed(words.split()):
        key = key * _BASE + int.from_bytes(blake2b(word.encode(), digest_size=8).digest())
    return key % _MODULUS


class SpanKeys:
    """Numbers runs of tokens by their keys. Trained models hold those of stems, so they never change."""

    def __init__(self, values: Indices, sizes: Indices) -> None:
        """Each token's own number, and how many words it has. Shapes (tokens,)."""
        place = np.concatenate([[0], np.cumsum(sizes)])
        self._sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(values * _powers(_BASE, place)[:-1])])
        self._shifts = _powers(pow(_BASE, -1, _MODULUS), place)

    @classmethod
    def by_words(cls, words: Sequence[str], word: Indices) -> "SpanKeys":
        """`word` is each token's place in `words`."""
        values = np.fromiter(map(key_of, words), np.uint64, len(words))
        spaces = np.fromiter(map(str.count, words, repeat(" ")), int, len(words))
        return cls(values.take(word), (spaces + (values != 0)).take(word))

    @classmethod
    def by_base_form(cls, tokens: Tokens) -> "SpanKeys":
        return cls.by_words(*base_forms_of(tokens))

    @classmethod
    def by_spelling(cls, tokens: Tokens) -> "SpanKeys":
        """Whatever their capitals. These numbers hold only among the same tokens."""
        lowered = tokens.lowered[0]
        return cls(1 + lowered.astype(np.uint64), np.ones_like(lowered))

    def __call__(self, start: Indices, stop: Indices) -> Indices:
        """A run of punctuation alone has the number 0."""
        return (self._sums[stop] - self._sums[start]) * self._shifts[start]


def within(keys: Indices, document: Indices) -> Indices:
    """Keys that are equal only within one document."""
    return keys + document.astype(np.uint64) * np.uint64(0xD6E8FEB86659FD93)


def _powers(base: int, exponents: Indices) -> Indices:
    steps = np.full(exponents[-1] + 1, base, np.uint64)
    steps[0] = 1
    return np.cumprod(steps)[exponents]
