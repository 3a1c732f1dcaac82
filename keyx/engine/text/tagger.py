"""keyx's English tagger: a small convolutional network. assets/tagger/README.md tells how it is trained.

Its weights and activations are whole numbers, whose sums are exact. So a sentence has the same tags in any
batch and on any machine.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from zlib import crc32

import numpy as np

from keyx.engine.text.tokens import Tag
from keyx.support.arrays import Indices, Mask, Matrix, Vector, places_in, table_of
from keyx.support.paths import ASSETS

WEIGHTS = ASSETS / "tagger" / "weights.npz"
# How far each layer looks to either side.
REACHES = (1, 2, 1, 4)
# The rows of each hashed trait: the last two, three and four letters, the first, and the shape.
TRAIT_ROWS = (500, 1500, 2500, 100, 300)
# Activations count in these steps, up to a limit that keeps every sum under 2²⁴.
STEPS, LIMIT = 32, 511
_AT_ONCE = 1024

_SHAPES = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "x" * 26 + "X" * 26 + "d" * 10
)
_SIGNS = str.maketrans("’‘“”\u2010\u2011–", "''\"\"---")
_REPEATS = re.compile(r"(.)\1{2,}")


@lru_cache(maxsize=200_000)
def traits(form: str) -> tuple[int, ...]:
    """Hashes of a spelling in lower case and of a compound's last part, then its rows for `TRAIT_ROWS`."""
    form = form.translate(_SIGNS).replace("``", '"').replace("''", '"')
    word = form.lower()
    shape = _REPEATS.sub(r"\1\1", form.translate(_SHAPES))[-8:]
    parts = (word, word.rpartition("-")[2] or word, word[-2:], word[-3:], word[-4:], word[:1], shape)
    whole, last, *others = (crc32(part.encode()) for part in parts)
    return whole, last, *(value % rows for value, rows in zip(others, TRAIT_ROWS, strict=True))


def inputs_of(forms: Sequence[str], tables: Mapping[str, np.ndarray]) -> Indices:
    """Each form's row in the tables of words, of WordNet's classes and of the traits. Shape (forms, 7)."""
    found = table_of(map(traits, forms), 2 + len(TRAIT_ROWS), np.uint32)
    whole, last = (1 + places_in(tables["words"], found[:, column]) for column in (0, 1))
    word_class = tables["classes"][1 + places_in(tables["classified"], found[:, 1])]
    return np.column_stack([np.where(whole > 0, whole, last), word_class, found[:, 2:]]).astype(int)


def spaced(opens: Mask) -> Indices:
    """Each token's row when empty rows keep the sentences out of each other's reach."""
    return np.arange(len(opens)) + max(REACHES) * np.cumsum(opens)


def predict(forms: list[str], form: Indices, opens: Mask) -> tuple[Indices, Vector]:
    """Each token's `Tag`, and the log-odds that it is a verb and not a noun. Shapes (tokens,)."""
    tables = _tables()
    word, *others = inputs_of(forms, tables).T
    vectors = tables["word"][word] @ tables["projection"] * tables["word_scale"]
    for number, rows in enumerate(others):
        vectors += tables[f"trait{number}"][rows]
    vectors = np.rint(vectors).clip(-LIMIT, LIMIT)
    # Whole sentences, and few enough to stay in the processor's cache.
    starts = np.flatnonzero(opens)
    cuts = starts[np.diff(starts // _AT_ONCE, prepend=0) > 0]
    pieces = zip(np.split(form, cuts), np.split(opens, cuts), strict=True)
    scores = np.concatenate([_scores(vectors[some], first, tables) for some, first in pieces])
    verbal = scores[:, Tag.VERB] - np.maximum(scores[:, Tag.NOUN], scores[:, Tag.PROPN])
    return scores.argmax(axis=1).astype(np.uint8), verbal * tables["output_scale"]


def _scores(vectors: np.ndarray, opens: Mask, tables: Mapping[str, np.ndarray]) -> Matrix:
    at, width = spaced(opens), vectors.shape[1]
    state = np.zeros((at[-1] + max(REACHES) + 1, width), np.float32)
    state[at] = vectors
    empty = np.ones(len(state), bool)
    empty[at] = False
    for number, reach in enumerate(REACHES):
        before, own, after = tables[f"layer{number}"]
        change = state @ own
        change[reach:] += state[:-reach] @ before
        change[:-reach] += state[reach:] @ after
        change *= tables[f"scale{number}"]
        change += tables[f"bias{number}"]
        state += np.rint(np.maximum(change, 0, out=change), out=change)
        np.minimum(state, LIMIT, out=state)
        state[empty] = 0
    return state[at] @ tables["output"] + tables["output_bias"]


@cache
def _tables() -> dict[str, np.ndarray]:
    with np.load(WEIGHTS, allow_pickle=False) as stored:
        indices = ("words", "classified", "classes")
        return {name: stored[name] if name in indices else stored[name].astype(np.float32) for name in stored}
