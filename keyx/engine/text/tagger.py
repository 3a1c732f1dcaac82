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

_SHAPES = bytes.maketrans(
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", b"x" * 26 + b"X" * 26 + b"d" * 10
)
_SIGNS = str.maketrans("’‘“”\u2010\u2011–", "''\"\"---")
_REPEATS = re.compile(r"(.)\1{2,}")


@lru_cache(maxsize=30_000)
def traits(form: str) -> tuple[int, ...]:
    """Hashes of a spelling in lower case and of a compound's last part, then its rows for `TRAIT_ROWS`."""
    if not form.isalpha():
        form = form.translate(_SIGNS).replace("``", '"').replace("''", '"')
    word = form.lower()
    two, three, four, first, shape = TRAIT_ROWS
    return (
        crc32(word.encode()),
        crc32((word.rpartition("-")[2] or word).encode()),
        crc32(word[-2:].encode()) % two,
        crc32(word[-3:].encode()) % three,
        crc32(word[-4:].encode()) % four,
        crc32(word[:1].encode()) % first,
        _shape_hash(form.encode().translate(_SHAPES)) % shape,
    )


@lru_cache(maxsize=10_000)
def _shape_hash(shape: bytes) -> int:
    return crc32(_REPEATS.sub(r"\1\1", shape.decode())[-8:].encode())


def inputs_of(forms: Sequence[str], tables: Mapping[str, np.ndarray]) -> Indices:
    """Each form's row in the tables of words, of WordNet's classes and of the traits. Shape (forms, 7)."""
    found = table_of(map(traits, forms), 2 + len(TRAIT_ROWS), np.uint32)
    whole, last = (1 + places_in(tables["words"], found[:, column]) for column in (0, 1))
    word_class = tables["classes"][1 + places_in(tables["classified"], found[:, 1])]
    return np.column_stack([np.where(whole > 0, whole, last), word_class, found[:, 2:]]).astype(int)


def predict(forms: list[str], form: Indices, opens: Mask) -> tuple[Indices, Vector]:
    """Each token's `Tag`, and the log-odds that it is a verb and not a noun. Shapes (tokens,)."""
    tables = _tables()
    word, *others = inputs_of(forms, tables).T
    vectors = tables["word"][word] @ tables["projection"] * tables["word_scale"]
    for number, rows in enumerate(others):
        vectors += tables[f"trait{number}"].take(rows, axis=0)
    vectors = np.rint(vectors).clip(-LIMIT, LIMIT)
    # Whole sentences, and few enough to stay in the processor's cache.
    starts = np.flatnonzero(opens)
    cuts = starts[np.diff(starts // _AT_ONCE, prepend=0) > 0]
    pieces = zip(np.split(form, cuts), np.split(opens, cuts), strict=True)
    scores = np.concatenate([_scores(vectors.take(some, axis=0), first, tables) for some, first in pieces])
    verbal = scores[:, Tag.VERB] - np.maximum(scores[:, Tag.NOUN], scores[:, Tag.PROPN])
    return scores.argmax(axis=1).astype(np.uint8), verbal * tables["output_scale"]


def _scores(state: np.ndarray, opens: Mask, tables: Mapping[str, np.ndarray]) -> Matrix:
    """`state` starts as the tokens' vectors, and is overwritten."""
    sentence = np.cumsum(opens)
    for number, reach in enumerate(REACHES):
        before, own, after = tables[f"layer{number}"]
        change, from_before, from_after = state @ own, state[:-reach] @ before, state[reach:] @ after
        apart = np.flatnonzero(sentence[:-reach] != sentence[reach:])
        from_before[apart] = from_after[apart] = 0
        change[reach:] += from_before
        change[:-reach] += from_after
        change *= tables[f"scale{number}"]
        change += tables[f"bias{number}"]
        state += np.rint(np.maximum(change, 0, out=change), out=change)
        np.minimum(state, LIMIT, out=state)
    return state @ tables["output"] + tables["output_bias"]


@cache
def _tables() -> dict[str, np.ndarray]:
    with np.load(WEIGHTS, allow_pickle=False) as stored:
        indices = ("words", "classified", "classes")
        return {name: stored[name] if name in indices else stored[name].astype(np.float32) for name in stored}
