"""Candidate phrases: what the methods rank."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.text.talk import denied
from keyx.engine.text.tokens import NOUNS, Tag, Tokens
from keyx.engine.words.candidate_words import Words, plainest
from keyx.engine.words.span_keys import within
from keyx.engine.words.stop_lists import stopped_spans
from keyx.support.arrays import Indices, Mask, bounds_of, numbered_by_first_use, places_in, ranges

# A longer run of nouns is a list or a table's row, and would outscore every real phrase.
LONGEST_PHRASE = 8
_INITIAL = re.compile(r"[A-Z]\.")


@dataclass(frozen=True, eq=False)
class Phrases:
    """Each document's phrases in the order of their first positions. A phrase's inflections are one.

    An occurrence is the tokens from `start` up to, but without, `stop`.
    """

    words: Words
    first: Indices  # (phrases,) its first occurrence
    phrase: Indices  # (occurrences,)
    start: Indices  # (occurrences,)
    stop: Indices  # (occurrences,)

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def keys(self) -> list[str]:
        """Each phrase's stem key, by which it is matched against gold."""
        return list(map(self.key, range(len(self))))

    def key(self, phrase: int) -> str:
        tokens, at = self.words.tokens, self.shown[phrase]
        forms = tokens.form[self.start[at] : self.stop[at]].tolist()
        return " ".join(filter(None, map(self.words.form_stems.__getitem__, forms)))

    @cached_property
    def acronyms(self) -> tuple[Indices, Indices]:
        """The phrases that are long forms, and the acronym that its document defines for each."""
        words, defined = self.words, self.words.definitions
        if not len(self):
            return self.first, self.first
        own = within(words.span_keys(self.start[self.first], self.stop[self.first]), self.document)
        spans = np.array([defined.start, defined.short]), np.array([defined.stop, defined.short + 1])
        wanted, order = within(words.span_keys(*spans), words.tokens.document[defined.start]), np.argsort(own)
        rows = order[np.searchsorted(own, wanted, sorter=order).clip(max=len(self) - 1)]
        long, short = rows[:, (own[rows] == wanted).all(axis=0)]
        return long, short

    @cached_property
    def other_form(self) -> dict[int, int]:
        """The acronym of each long form, and the reverse."""
        long, short = (rows.tolist() for rows in self.acronyms)
        return dict(zip(long + short, short + long, strict=True))

    @cached_property
    def document(self) -> Indices:
        """Each phrase's document. Shape (phrases,)."""
        return self.words.tokens.document[self.start[self.first]]

    @cached_property
    def bounds(self) -> Indices:
        """Each document's first phrase. Shape (documents + 1,)."""
        return bounds_of(self.document, self.words.tokens.documents)

    @cached_property
    def count(self) -> Indices:
        """How often each phrase stands in its document. Shape (phrases,)."""
        return np.bincount(self.phrase, minlength=len(self))

    @cached_property
    def _by_phrase(self) -> tuple[Indices, Indices]:
        return np.argsort(self.phrase, kind="stable"), np.concatenate([[0], np.cumsum(self.count)])

    def occurrences(self, phrase: int) -> Indices:
        order, bounds = self._by_phrase
        return order[bounds[phrase] : bounds[phrase + 1]]

    def places(self, phrase: int) -> list[tuple[int, int]]:
        """The `start` and `stop` of each of its occurrences."""
        at = self.occurrences(phrase)
        return list(zip(self.start[at].tolist(), self.stop[at].tolist(), strict=True))

    @cached_property
    def is_name(self) -> Mask:
        """Whether each phrase is shown as proper nouns alone. Shape (phrases,)."""
        others = np.concatenate([[0], np.cumsum(self.words.tokens.tag != Tag.PROPN)])
        return (others[self.start] == others[self.stop])[self.shown]

    @cached_property
    def is_lone_modifier(self) -> Mask:
        """Whether each phrase is one word that is never a noun or a gerund. Shape (phrases,)."""
        tokens = self.words.tokens
        names = (np.isin(tokens.tag, NOUNS) | tokens.ending("ing"))[self.start] | (self.stop - self.start > 1)
        return np.bincount(self.phrase[names], minlength=len(self)) == 0

    @cached_property
    def shown(self) -> Indices:
        """The occurrence whose spelling stands for the phrase. Shape (phrases,)."""
        tokens = self.words.tokens
        is_short = tokens.where(_INITIAL.fullmatch)[self.start]
        has_long = np.bincount(self.phrase[~is_short], minlength=len(self)) > 0
        at = np.flatnonzero(~(is_short & has_long[self.phrase]))
        return at[plainest(tokens, self.phrase[at], self.start[at], self.stop[at])]

    @cached_property
    def members(self) -> csr_array:
        """How often each candidate word is in each phrase. Shape (phrases, nodes)."""
        start, stop = self.start[self.shown], self.stop[self.shown]
        rows, nodes = np.repeat(np.arange(len(self)), stop - start), self.words.node[ranges(start, stop)]
        rows, nodes = rows[nodes >= 0], nodes[nodes >= 0]
        return csr_array((np.ones(len(rows)), (rows, nodes)), shape=(len(self), len(self.words)))

    @cached_property
    def offsets(self) -> Indices:
        """The characters that each occurrence starts at and ends before. Shape (occurrences, 2)."""
        tokens = self.words.tokens
        return np.column_stack([tokens.start[self.start], tokens.end[self.stop - 1]])

    def spans(self, phrase: int) -> list[tuple[int, int]]:
        """The character offsets of each of its occurrences."""
        return [(start, end) for start, end in self.offsets[self.occurrences(phrase)].tolist()]


def phrases_at(words: Words, start: Indices, stop: Indices, stop_phrases: Sequence[str] = ()) -> Phrases:
    """The phrases that these token spans spell. The spans are in the order of `start`, and may overlap."""
    tokens = words.tokens
    start, stop, in_full = _with_species_as_one(tokens, start, stop)
    keys = words.span_keys(in_full, in_full + stop - start)
    denials = np.concatenate([[0], np.cumsum(denied(tokens))])
    kept = (keys != 0) & (denials[stop] == denials[start])
    if stop_phrases:
        kept &= ~stopped_spans(keys, stop_phrases, tokens.language)
    start, stop = start[kept], stop[kept]
    phrase, first = numbered_by_first_use(within(keys[kept], tokens.document[start]))
    return Phrases(words, first, phrase, start, stop)


def _species(tokens: Tokens) -> tuple[Indices, Indices]:
    """Where a document has "E. coli", and where it has the one "Escherichia coli" that this can stand for.

    The first array has each place of either name, and the second a place of the full name for each.
    """
    is_short = tokens.where(_INITIAL.fullmatch) & tokens.after(tokens.where(str.islower))
    is_epithet = np.isin(tokens.form, tokens.form[tokens.before(is_short)]) & np.isin(tokens.tag, NOUNS)
    places: dict[tuple[int, str, int], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    is_genus = tokens.where(str.istitle) & np.isin(tokens.tag, NOUNS) & tokens.after(is_epithet)
    for at in np.flatnonzero(is_genus).tolist():
        genus = tokens.forms[tokens.form[at]]
        places[tokens.document[at], genus[0], tokens.form[at + 1]][genus].append(at)
    found = []
    for (_, initial, _), by_genus in places.items():
        if (short := by_genus.pop(f"{initial}.", [])) and len(by_genus) == 1:
            (full,) = by_genus.values()
            found += [(at, full[0]) for at in short + full]
    at, full_at = np.array(sorted(found), int).reshape(-1, 2).T
    return at, full_at


def _with_species_as_one(tokens: Tokens, start: Indices, stop: Indices) -> tuple[Indices, Indices, Indices]:
    """The spans without the botanist of "Olea europaea L.", and where each is written out in full."""
    at, full_at = _species(tokens)
    if not len(at):
        return start, stop, start
    has_author = np.isin(stop - 3, at) & (stop - start > 2) & tokens.where(str.istitle)[stop - 1]
    size = len(tokens.form) + 1
    start, stop = np.divmod(np.unique(start * size + stop - has_author), size)
    name = places_in(at, start)
    return start, stop, np.where((name >= 0) & (stop - start == 2), full_at[name], start)
