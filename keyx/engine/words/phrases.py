"""Candidate phrases: what the methods rank."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.text.tokens import NOUNS
from keyx.engine.words.candidate_words import Words, plainest
from keyx.engine.words.span_keys import within
from keyx.engine.words.stop_lists import stopped_spans
from keyx.support.arrays import Indices, Mask, bounds_of, numbered_by_first_use, ranges

# A longer run of nouns is a list or a table's row, and would outscore every real phrase.
LONGEST_PHRASE = 8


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

    @cached_property
    def is_lone_modifier(self) -> Mask:
        """Whether each phrase is one word that is never a noun or a gerund. Shape (phrases,)."""
        tokens = self.words.tokens
        names = (np.isin(tokens.tag, NOUNS) | tokens.ending("ing"))[self.start] | (self.stop - self.start > 1)
        return np.bincount(self.phrase[names], minlength=len(self)) == 0

    @cached_property
    def shown(self) -> Indices:
        """The occurrence whose spelling stands for the phrase. Shape (phrases,)."""
        return plainest(self.words.tokens, self.phrase, self.start, self.stop)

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
    tokens, keys = words.tokens, words.span_keys(start, stop)
    kept = keys != 0
    if stop_phrases:
        kept &= ~stopped_spans(keys, stop_phrases, tokens.language)
    start, stop = start[kept], stop[kept]
    phrase, first = numbered_by_first_use(within(keys[kept], tokens.document[start]))
    return Phrases(words, first, phrase, start, stop)
