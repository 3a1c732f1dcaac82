"""The tagger that is trained on treebanks: a linear-chain conditional random field.

assets/languages holds its weights for each language, and their card. They are whole numbers, so a text
has the same tags in any batch and on any machine.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np

from keyx.engine.languages import Language
from keyx.engine.text.tokens import NOUNS, PARTS_OF_SPEECH, Tag, Tokens
from keyx.support.arrays import Indices, Mask, Vector, group_totals, places_in, table_of
from keyx.support.paths import ASSETS

FOLDER = ASSETS / "languages"
# A token is described by traits of itself and of its neighbours: so many of the first, at each offset.
_TRAITS_AT = {0: 31, -1: 6, 1: 6, -2: 2, 2: 2}
# Added to a trait's hash once for each step to the neighbour that has it.
_OFFSET_STEP = 0x9E3779B1
# Without punctuation a "sentence" may be a whole book, and is tagged in pieces of this many tokens.
_LONGEST_SENTENCE = 200
STEPS = 16  # of a weight, in one unit of log-odds
_REPEATS = re.compile(r"(.)\1+")
_QUOTES = re.compile("^(?:[«»“”„‟‘’‚‹›'`]+)$")


@dataclass(frozen=True)
class Spelling:
    """How a language's words are described to the tagger."""

    language: Language
    has_dictionary: bool
    # A lemma's ending and what replaces it in a common inflection. Those that exist show its part of speech.
    inflections: tuple[tuple[str, str], ...]

    def lemma(self, word: str) -> str:
        """Empty if the dictionary lacks the word."""
        return self.language.entry(word) if self.has_dictionary else ""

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

    def predict(self, tokens: Tokens) -> Indices:
        """Each token's `Tag`, which is a noun's or an adjective's only if that is sure. Shape (tokens,)."""
        scores = np.zeros((len(tokens.form), len(PARTS_OF_SPEECH)), np.int32)
        for keys, row in features_of(self.spelling, tokens.forms, tokens.form, tokens.opens):
            places = places_in(self.keys, keys.ravel()).reshape(keys.shape)
            known = self.weights[places] * (places >= 0)[..., None]
            scores += known.sum(axis=1, dtype=np.int32)[row]
        return _sure_tags(tokens, _shortfalls(scores, self.transitions, tokens.opens) / STEPS)

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            dictionary=self.spelling.has_dictionary,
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
            Spelling(language, bool(stored["dictionary"]), inflections),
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
    stem, is_lemma = spelling.language.stem(word), lemma == head.lower()
    traits = (
        word, word[-2:], word[-3:], shape, change, paradigm,
        word[-1:], word[-4:], word[-5:], word[-6:], word[:1], word[:2], word[:3], word[:4], word[:5],
        min(len(word), 12), (word[:2], word[-2:]), (word[:1], word[-1:], min(len(word), 9)),
        stem, stem[-2:], stem[-3:], word[shared_letters(word, stem) :], word in spelling.language.stop_words,
        lemma, lemma[-3:], (lemma[-2:], is_lemma), (lemma[-2:], word[-2:]), (lemma[-1:], word[-1:], is_lemma),
        (shape, entry), (word[-4:], paradigm[:1]),
        (word[-4:], spelling.lemma(head.lower()[:-4])[-2:]),  # "alignement" is of a verb, "lentement" not.
        *((digit, word[-1:]) if digit == "1" else "" for digit in paradigm),
    )  # fmt: skip
    return tuple(crc32(f"{n} {trait}".encode(errors="replace")) for n, trait in enumerate(traits))


def shared_letters(one: str, other: str) -> int:
    """The length of the beginning that both words have."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _shortfalls(scores: Indices, transitions: Indices, opens: Mask) -> Indices:
    """How far the best sequence with each tag at each token falls below its sentence's best.

    This is Viterbi's search from both ends, for all sentences at once. Shape (tokens, tags).
    """
    place = np.arange(len(opens))
    in_sentence = place - np.maximum.accumulate(place * opens)
    starts = np.flatnonzero(in_sentence % _LONGEST_SENTENCE == 0)
    lengths = np.diff(starts, append=len(opens))
    steps = [starts[lengths > step] + step for step in range(1, lengths.max())]
    up_to, beyond = scores.copy(), np.zeros_like(scores)
    for at in steps:
        up_to[at] += (up_to[at - 1, :, None] + transitions).max(axis=1)
    for at in reversed(steps):
        beyond[at - 1] = ((scores[at] + beyond[at])[:, :, None] + transitions.T).max(axis=1)
    best = up_to + beyond
    return best.max(axis=1, keepdims=True) - best


def _sure_tags(tokens: Tokens, shortfalls: Vector) -> Indices:
    """The best tags, but a doubtful noun or adjective takes its rival's.

    A phrase that is none is worse than a noun that is missed. But what a text is about must not be lost, so
    a name with its capital is never in doubt, nor is a word that its text has several times as a noun.
    """
    tags, caution = shortfalls.argmin(axis=1), tokens.language.caution
    noun = np.isin(tags, NOUNS)
    spelling = tokens.lowered[0]
    _, word = np.unique(tokens.document * len(tokens.forms) + spelling, return_inverse=True)
    name = (tags == Tag.PROPN) & tokens.where(lambda form: form[0].isupper())
    name &= tokens.before(tokens.where(lambda form: form[0].isalnum()))  # A quotation starts with one too.
    in_doubt = ~name & ~(noun & (group_totals(noun.astype(float), word) > 1))
    rivals = np.where(np.isin(PARTS_OF_SPEECH, NOUNS), np.inf, shortfalls)
    yields = in_doubt & noun & (rivals.min(axis=1) < caution)
    may_be_verb = shortfalls[:, (Tag.VERB, Tag.AUX)].min(axis=1) < 2 * caution
    tags[yields] = rivals[yields].argmin(axis=1)
    tags[in_doubt & may_be_verb & np.isin(tags, (*NOUNS, Tag.ADJ, Tag.MODIFIER))] = Tag.VERB
    return tags.astype(np.uint8)
