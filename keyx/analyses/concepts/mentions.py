"""Where terms stand in a corpus, in any of their spellings."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from keyx.analyses.concepts.generic_words import WeakWords
from keyx.engine.documents import Document
from keyx.engine.text.talk import denied
from keyx.engine.text.tokens import Tag, Tokens
from keyx.engine.words.term_keys import BREAK, Piece, TermKeys, acronym_of
from keyx.support.arrays import Indices, Mask

_MOST_PIECES = 20


@dataclass(frozen=True, eq=False)
class Mentions:
    """The places of some terms. One may lie inside another."""

    spellings: list[str]
    keys: list[str]  # (spellings,)
    spelling: Indices  # (mentions,)
    first: Indices  # (mentions,) pieces of the `PieceText`
    last: Indices  # (mentions,)


class PieceText:
    """A corpus as a row of pieces: its tokens cut at hyphens, so that "IoT-based" mentions "IoT"."""

    def __init__(self, tokens: Tokens, documents: Sequence[Document] = ()) -> None:
        """Without the `documents`, no text has a title."""
        self.keys = keys = TermKeys(tokens)
        title_ends = np.array([len(each.title) for each in documents] or [0] * tokens.documents, int)
        in_title = tokens.start < title_ends[tokens.document]
        self.lengths, self.title_lengths = text_lengths(tokens), text_lengths(tokens, in_title)
        self.weak_words = WeakWords(tokens)
        cut = [keys.pieces(form) or [(0, form, BREAK)] for form in tokens.forms]
        word = _with_own_readings(tokens, keys, cut)
        number: dict[tuple[str, str], int] = {}
        listed = np.array([number.setdefault(p[1:], len(number)) for each in cut for p in each], np.int32)
        offsets = np.array([piece[0] for each in cut for piece in each], np.int32)
        self._spellings, self._keys = ([pair[i] for pair in number] for i in (0, 1))

        asserted = (tokens.tag <= Tag.MODIFIER) & ~denied(tokens)
        in_capitals = tokens.title_case | tokens.shouting

        rows, token = _pieces_of(word, np.array(list(map(len, cut)), int), ~_bracketed_acronyms(tokens, keys))
        self._kind = listed[rows]
        self.document = tokens.document[token].astype(np.int32)
        self.in_title: Mask = in_title[token]
        self.word = _word_places(tokens)[token]  # its place in its document, in words of prose
        self.start = (tokens.start[token] + offsets[rows]).astype(np.int32)
        self.end = self.start + np.array(list(map(len, self._spellings)), np.int32)[self._kind]
        opens = tokens.opens[token] & (offsets[rows] == 0)
        self._sentences = np.flatnonzero(opens)
        # Only in running text does a capital say something about the word.
        self.running: Mask = ~opens & ~in_capitals[token]

        usable = self._of_kinds([key != BREAK for key in self._keys]) & asserted[token]
        self._is_word = self._of_kinds([bool(key) for key in self._keys])
        self._goes_on = np.append(usable & ~opens, False)
        # "Non-smokers" does not mention "smokers".
        prefix = self.spelt_as(self.weak_words.prefixes)
        self._may_start = usable & self._is_word & ~(np.roll(prefix, 2) & ~np.roll(self._is_word, 1))

    def _of_kinds(self, values: list[bool]) -> Mask:
        return np.array(values, bool)[self._kind]

    def spelt_as(self, spellings: Collection[str]) -> Mask:
        """Whether each piece, in small letters, is one of these. Shape (pieces,)."""
        return self._of_kinds([spelling.lower() in spellings for spelling in self._spellings])

    def sentence_of(self, pieces: Indices) -> Indices:
        return np.searchsorted(self._sentences, pieces, "right")

    def find(self, wanted: Collection[str]) -> Mentions:
        """All mentions of the terms with these keys.

        All runs grow at once, a piece a step, for as long as they begin some key. Equal runs share the work.
        """
        goals = self.keys.with_rarer_forms(set(wanted) - {""})
        ordered = [*sorted(goals), ""]
        first = last = np.flatnonzero(self._may_start)
        run, runs = np.zeros(len(first), int), [""]
        spellings, keys, found = list[str](), list[str](), [np.zeros((3, 0), np.int32)]
        for _ in range(_MOST_PIECES):
            pairs, run = _numbered(run * len(self._keys) + self._kind[last], len(runs) * len(self._keys))
            before, kinds = (each.tolist() for each in np.divmod(pairs, len(self._keys)))
            runs = [runs[a] + self._keys[b] for a, b in zip(before, kinds, strict=True)]
            nearest = [ordered[bisect_left(ordered, key, hi=len(goals))] for key in runs]

            whole = np.array(list(map(str.__eq__, nearest, runs)), bool)[run] & self._is_word[last]
            complete, example, spelling = np.unique(run[whole], return_index=True, return_inverse=True)
            found.append(np.array([len(keys) + spelling, first[whole], last[whole]], np.int32))
            keys += [self.keys.merged(runs[each]) for each in complete.tolist()]
            spellings += map(self._spelt, first[whole][example].tolist(), last[whole][example].tolist())

            alive = np.array(list(map(str.startswith, nearest, runs)), bool)[run] & self._goes_on[last + 1]
            first, last, run = first[alive], last[alive] + 1, run[alive]
            if not len(run):
                break
        return Mentions(spellings, keys, *np.hstack(found))

    def _spelt(self, first: int, last: int) -> str:
        words = [self._spellings[self._kind[first]]]
        for at in range(first + 1, last + 1):
            piece = self._spellings[self._kind[at]]
            # The gap before a hyphen is that of a bracketed acronym: "Internet of Things (IoT)-based".
            is_hyphen = piece == "-" and at < last and self.start[at + 1] == self.end[at]
            is_apart = self.start[at] > self.end[at - 1] and not is_hyphen
            words.append(f" {piece}" if is_apart else piece)
        return "".join(words)


def text_lengths(tokens: Tokens, among: Mask | bool = True) -> Indices:
    """The words of each document's prose, without its references, formulas and the like."""
    return np.bincount(tokens.document[_is_prose(tokens) & among], minlength=tokens.documents)


def _is_prose(tokens: Tokens) -> Mask:
    return (tokens.tag <= Tag.MODIFIER) & (tokens.tag != Tag.PUNCT)


def _word_places(tokens: Tokens) -> Indices:
    """How many words of prose come before each token in its document."""
    before = np.cumsum(is_word := _is_prose(tokens), dtype=np.int32) - is_word
    return before - before[tokens.bounds[tokens.document]]


def _pieces_of(word: Indices, sizes: Indices, kept: Mask) -> tuple[Indices, Indices]:
    """Each piece of the kept tokens: its place among the pieces of all words, and its token."""
    own = sizes.astype(np.int32)[word] * kept
    token = np.repeat(np.arange(len(word), dtype=np.int32), own)
    shift = np.cumsum(sizes, dtype=np.int32)[word] - np.cumsum(own, dtype=np.int32)
    return np.add(shift[token], np.arange(len(token), dtype=np.int32), dtype=np.int32), token


def _numbered(values: Indices, bound: int) -> tuple[Indices, Indices]:
    """The distinct values, which are below `bound`, and the place of each value among them."""
    if bound > len(values):
        return np.unique(values, return_inverse=True)
    present = np.bincount(values, minlength=bound) > 0
    return np.flatnonzero(present), (np.cumsum(present) - 1)[values]


def _bracketed_acronyms(tokens: Tokens, keys: TermKeys) -> Mask:
    """The "(BLE)" of "Bluetooth Low Energy (BLE) beacons", which neither counts again nor cuts the term."""
    short, bracketed = keys.definitions.short, np.zeros(len(tokens.form), bool)
    merged = [keys.key(form) != keys.literal(form) for form in (tokens.forms[i] for i in tokens.form[short])]
    short = short[np.array(merged, bool) & tokens.among(")")[short + 1]]
    bracketed[np.concatenate([short - 1, short, short + 1])] = True
    return bracketed


def _with_own_readings(tokens: Tokens, keys: TermKeys, cut: list[list[Piece]]) -> Indices:
    """Each token's place in `cut`, to which this adds the forms that some tokens must read otherwise.

    A word in a sentence of capitals is no acronym, and a document may have its own meaning for one.
    """
    word = tokens.form.copy()
    shouted, which = np.unique(word[tokens.shouting], return_inverse=True)
    word[tokens.shouting] = len(cut) + which
    cut += [[(at, piece, _lower_key(keys, piece, key)) for at, piece, key in cut[form]] for form in shouted]
    for document, own in keys.dissent.items():
        for token in range(*tokens.bounds[document : document + 2]):
            pieces = cut[word[token]]
            if any(acronym_of(piece) in own for _, piece, _ in pieces):
                word[token] = len(cut)
                cut.append([(at, piece, keys.literal(piece)) for at, piece, _ in pieces])
    return word


def _lower_key(keys: TermKeys, piece: str, key: str) -> str:
    return key if key == BREAK else keys.key(piece.lower())
