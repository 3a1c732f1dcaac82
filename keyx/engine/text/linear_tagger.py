"""The tagger that is trained on treebanks: a linear-chain conditional random field.

assets/languages holds its weights for each language, and their card. They are whole numbers, so a sentence
has the same tags in any batch and on any machine.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np

from keyx.engine.languages import Language
from keyx.engine.text.tokens import PARTS_OF_SPEECH
from keyx.support.arrays import Indices, Mask, places_in, table_of
from keyx.support.paths import ASSETS

FOLDER = ASSETS / "languages"
# A token is described by traits of itself and of its neighbours: so many of the first, at each offset.
_TRAITS_AT = {0: 17, -1: 6, 1: 6, -2: 2, 2: 2}
# Added to a trait's hash once for each step to the neighbour that has it.
_OFFSET_STEP = 0x9E3779B1
# Without punctuation a "sentence" may be a whole book, and is tagged in pieces of this many tokens.
_LONGEST_SENTENCE = 200
_REPEATS = re.compile(r"(.)\1+")
_QUOTES = re.compile("^(?:[«»“”„‟‘’‚‹›'`]+)$")


@dataclass(frozen=True)
class Spelling:
    """How a language's words are described to the tagger."""

    language: Language
    dictionary: str  # simplemma's code, or empty
    # A lemma's ending and what replaces it in a common inflection. Those that exist show its part of speech.
    inflections: tuple[tuple[str, str], ...]

    def lemma(self, word: str) -> str:
        """Empty if the dictionary lacks the word."""
        if not (word and self.dictionary):
            return ""
        return _look_up()(word, self.dictionary) or ""

    def paradigm(self, lemma: str) -> str:
        """A digit for each of `inflections`: 1 if the dictionary has that form of the lemma."""
        return "".join(
            str(int(lemma.endswith(old) and bool(self.lemma(lemma.removesuffix(old) + new))))
            for old, new in self.inflections
        )


@dataclass(frozen=True, eq=False)
class LinearTagger:
    spelling: Spelling
    keys: Indices  # (features,) ascending hashes
    weights: Indices  # (features, tags)
    transitions: Indices  # (tags, tags) from one token's tag to the next one's

    def predict(self, forms: list[str], form: Indices, opens: Mask) -> Indices:
        """Each token's `Tag`. Shape (tokens,)."""
        scores = np.zeros((len(form), len(PARTS_OF_SPEECH)), np.int32)
        for keys, row in features_of(self.spelling, forms, form, opens):
            places = places_in(self.keys, keys.ravel()).reshape(keys.shape)
            known = self.weights[places] * (places >= 0)[..., None]
            scores += known.sum(axis=1, dtype=np.int32)[row]
        return _viterbi(scores, self.transitions, opens)

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            dictionary=self.spelling.dictionary,
            inflections=np.array(self.spelling.inflections, str),
            key_steps=np.diff(self.keys, prepend=0).astype(np.uint32),
            weights=self.weights.T.copy(),  # A tag's weights pack best together.
            transitions=self.transitions,
        )


@cache
def tagger_of(language: Language) -> LinearTagger:
    with np.load(FOLDER / f"{language.code}.npz", allow_pickle=False) as stored:
        inflections = tuple(map(tuple, stored["inflections"].tolist()))
        return LinearTagger(
            Spelling(language, str(stored["dictionary"]), inflections),
            np.cumsum(stored["key_steps"], dtype=np.uint32),
            stored["weights"].T.copy(),
            stored["transitions"],
        )


def features_of(
    spelling: Spelling, forms: list[str], form: Indices, opens: Mask
) -> Iterator[tuple[Indices, Indices]]:
    """For each offset, a table of hashed traits, and the row of each token's neighbour at that offset."""
    kinds, kind = np.unique(form * 2 + opens, return_inverse=True)
    described = (_traits(forms[each // 2], bool(each % 2), spelling) for each in kinds.tolist())
    width = _TRAITS_AT[0] + len(spelling.inflections)
    # The last row stands for what lies beyond a sentence.
    table = np.vstack([table_of(described, width, np.uint32), np.arange(width, dtype=np.uint32)])
    sentence, place = np.cumsum(opens), np.arange(len(form))
    for offset, count in _TRAITS_AT.items():
        there = (place + offset).clip(0, len(form) - 1)
        inside = (there == place + offset) & (sentence[there] == sentence)
        keys = (table[:, :count] if offset else table) + np.uint32(offset * _OFFSET_STEP % 2**32)
        yield keys, np.where(inside, kind[there], len(kinds))


@lru_cache(maxsize=100_000)
def _traits(form: str, opens: bool, spelling: Spelling) -> tuple[int, ...]:
    """The hashes of a spelling's traits. Those that also tell of its neighbours come first."""
    form = _QUOTES.sub('"', form.replace(" ", ""))
    word = spelling.language.lower(form) or form
    letters = ("X" if c.isupper() else "d" if c.isdigit() else "x" if c.isalpha() else c for c in form)
    shape = _REPEATS.sub(r"\1", "".join(letters))[:5] + ("^" if opens else "")
    head = form.rpartition("-")[2] or form
    lemma = spelling.lemma(head.lower())
    # What the dictionary changes: "ades>a" for "berättades".
    shared = shared_letters(head.lower(), lemma.lower())
    change = f"{head.lower()[max(shared - 1, 0) :][-5:]}>{lemma[max(shared - 1, 0) :][-4:]}" if lemma else ""
    entry = "" if not lemma else "capital" if lemma[0].isupper() else "small"
    paradigm = spelling.paradigm(lemma or head.lower())
    traits = (
        word, word[-2:], word[-3:], shape, change, paradigm,
        word[-1:], word[-4:], word[-5:], word[:1], word[:2], word[:3], word[:4],
        lemma or spelling.language.stem(word), (lemma[-2:], lemma == head.lower()),
        (shape, entry), min(len(word), 12),
        *((digit, word[-1:]) if digit == "1" else "" for digit in paradigm),
    )  # fmt: skip
    return tuple(crc32(f"{n} {trait}".encode(errors="replace")) for n, trait in enumerate(traits))


def shared_letters(one: str, other: str) -> int:
    """The length of the beginning that both words have."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _viterbi(scores: Indices, transitions: Indices, opens: Mask) -> Indices:
    """The best sequence of tags for each sentence, all sentences at once. `scores` is overwritten."""
    place = np.arange(len(opens))
    in_sentence = place - np.maximum.accumulate(place * opens)
    starts = np.flatnonzero(in_sentence % _LONGEST_SENTENCE == 0)
    lengths = np.diff(starts, append=len(opens))
    steps = [starts[lengths > step] + step for step in range(1, lengths.max())]
    for at in steps:
        scores[at] += (scores[at - 1, :, None] + transitions).max(axis=1)
    tags = scores.argmax(axis=1)
    for at in reversed(steps):
        tags[at - 1] = (scores[at - 1] + transitions.T[tags[at]]).argmax(axis=1)
    return tags.astype(np.uint8)


@cache
def _look_up() -> Callable[[str, str], str | None]:
    from simplemma.strategies import DictionaryLookupStrategy

    return DictionaryLookupStrategy().get_lemma
