"""Candidate words: the nodes of each document's graph, and their counts in a whole corpus."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from keyx.engine.text.english import ASIDE_MODIFIERS, CALENDAR
from keyx.engine.text.tokens import NOUNS, Exclusion, Tag, Tokens, numbered
from keyx.engine.words.acronyms import Definitions, definitions_in
from keyx.engine.words.span_keys import SpanKeys, within
from keyx.engine.words.stems import form_stems
from keyx.engine.words.stop_lists import stopped_tokens
from keyx.support.arrays import Indices, Mask, bounds_of, numbered_by_first_use


@dataclass(frozen=True, eq=False)
class Words:
    """One node for each stem of each document, in the order of their first positions."""

    tokens: Tokens
    allowed: Mask  # (tokens,) no stop word, number, symbol or the like, whatever its tag
    stopped: Mask  # (tokens,) is one of the user's stop words
    form_stems: list[str]  # the stem key of each of the tokens' forms
    stems: list[str]  # the distinct stem keys
    stem: Indices  # (nodes,) index into stems
    first: Indices  # (nodes,) its first token
    node: Indices  # (tokens,) the token's node, or -1

    def __len__(self) -> int:
        return len(self.stem)

    @cached_property
    def document(self) -> Indices:
        """Each node's document. Shape (nodes,)."""
        return self.tokens.document[self.first]

    @cached_property
    def bounds(self) -> Indices:
        """Each document's first node. Shape (documents + 1,)."""
        return bounds_of(self.document, self.tokens.documents)

    @cached_property
    def count(self) -> Indices:
        """How often each word stands in its document. Shape (nodes,)."""
        return np.bincount(self.node[self.node >= 0], minlength=len(self))

    @cached_property
    def labels(self) -> list[str]:
        """Each word as it is written in its document."""
        return [self.tokens.forms[form] for form in self.tokens.form[self._shown].tolist()]

    @cached_property
    def _shown(self) -> Indices:
        """The token that labels each node. Shape (nodes,)."""
        at = np.flatnonzero(self.node >= 0)
        return at[plainest(self.tokens, self.node[at], at, at + 1)]

    @cached_property
    def span_keys(self) -> SpanKeys:
        """Keys for runs of tokens by base form, which are equal if the runs are one phrase."""
        return SpanKeys.by_base_form(self.tokens)

    @cached_property
    def stem_keys(self) -> SpanKeys:
        """Keys for runs of tokens by stem, as the tables of WordNet and of trained models have them."""
        return SpanKeys.by_words(self.form_stems, self.tokens.form)

    @cached_property
    def is_like_label(self) -> Mask:
        """Whether each token is its node's label in some inflection. Shape (tokens,)."""
        at, alike = np.flatnonzero(self.node >= 0), np.zeros(len(self.node), bool)
        shown = self._shown[self.node[at]]
        alike[at] = self.span_keys(at, at + 1) == self.span_keys(shown, shown + 1)
        return alike

    @cached_property
    def definitions(self) -> Definitions:
        return definitions_in(self.tokens)

    def spans(self, node: int) -> list[tuple[int, int]]:
        """The character offsets of each occurrence."""
        at = np.flatnonzero(self.node == node)
        return list(zip(self.tokens.start[at].tolist(), self.tokens.end[at].tolist(), strict=True))


def candidate_words(tokens: Tokens, stop_words: Iterable[str] = ()) -> Words:
    """The nouns, adjectives and modifying participles of the prose, but for stop words and the like."""
    noun, stopped = np.isin(tokens.tag, NOUNS), stopped_tokens(tokens, stop_words)
    name, aside, date = _EXCEPTIONS[tokens.language.grammar](tokens, noun)
    variable = (tokens.letters == 1) & tokens.where(str.isascii) & tokens.where(str.islower)
    allowed = ((tokens.bars == Exclusion.NONE)[tokens.form] | name) & (tokens.tag <= Tag.MODIFIER)
    allowed &= ~(stopped | aside | variable | (date & noun))

    at = np.flatnonzero(allowed & (noun | np.isin(tokens.tag, (Tag.ADJ, Tag.MODIFIER))))
    keys = form_stems(tokens)
    stem, first_of_stem = numbered_by_first_use(numbered(keys)[0][tokens.form[at]])
    nodes, first = numbered_by_first_use(tokens.document[at] * len(first_of_stem) + stem)
    node = np.full(len(tokens.form), -1)
    node[at] = nodes
    stems = [keys[form] for form in tokens.form[at[first_of_stem]].tolist()]
    return Words(tokens, allowed, stopped, keys, stems, stem[first], at[first], node)


def _english_exceptions(tokens: Tokens, noun: Mask) -> tuple[Mask, Mask, Mask]:
    """The stop words that are names here, the modifiers that name no kind, and the dates."""
    # "US" and "WHO" are names, though "us" and "who" are stop words; so is the letter of "vitamin A".
    name = (tokens.bars == Exclusion.STOP_WORD)[tokens.form] & tokens.where(str.isupper) & noun
    name &= ~tokens.shouting & tokens.where(str.isalpha) & ~tokens.among("i")
    # "New" is part of "New York".
    aside = tokens.among(ASIDE_MODIFIERS) & ~noun
    aside &= ~(tokens.where(str.istitle) & tokens.after(tokens.tag == Tag.PROPN) & ~tokens.title_case)
    # A date is no part of the noun before it, but "Sunday Times" is a name.
    date = tokens.among(CALENDAR)
    return name, aside, date & ~tokens.after(tokens.where(str.istitle) & noun & ~date)


def _plain_exceptions(tokens: Tokens, noun: Mask) -> tuple[Mask, Mask, Mask]:
    """The same in the plain grammar. French "mars" is a date, and "Mars" is none."""
    name = (tokens.bars == Exclusion.STOP_WORD)[tokens.form] & (tokens.tag == Tag.PROPN)
    calendar = frozenset(tokens.language.calendar.split())
    date = tokens.where(calendar.__contains__) | (tokens.opens & tokens.among(calendar))
    return name, np.zeros_like(noun), date


_EXCEPTIONS = {"english": _english_exceptions, "plain": _plain_exceptions}


def recurring(words: Words, opening: Mask, size: int, share: float = 0) -> Mask:
    """Those of the runs of `size` tokens from `opening` that recur, and make up this share of the uses of
    both their first and their last word."""
    tokens, at = words.tokens, np.flatnonzero(opening[: len(opening) - size + 1])
    keys = within(words.span_keys(at, at + size), tokens.document[at])
    _, run, counts = np.unique(keys, return_inverse=True, return_counts=True)
    uses = np.append(words.count, 0)
    most = np.maximum(uses[words.node[at]], uses[words.node[at + size - 1]])
    found = np.zeros(len(opening), bool)
    found[at] = counts[run] >= np.maximum(2, share * most)
    return found


def plainest(tokens: Tokens, group: Indices, start: Indices, stop: Indices) -> Indices:
    """For each group of token spans, the first in its commonest spelling and with the fewest capitals."""
    spelling = within(SpanKeys.by_spelling(tokens)(start, stop), group)
    _, alike, uses = np.unique(spelling, return_inverse=True, return_counts=True)
    capitals = np.concatenate([[0], np.cumsum(~tokens.where(str.islower) * (1 + tokens.where(str.isupper)))])
    order = np.lexsort((capitals[stop] - capitals[start], -uses[alike], group))
    return order[np.flatnonzero(np.diff(group[order], prepend=-1))]


_FOREIGN = "?"  # No stem holds it.


@dataclass(frozen=True, eq=False)
class Vocabulary:
    stems: list[str]
    labels: list[str]  # each stem's most frequent spelling
    count: Indices  # (stems,)
    document_frequency: Indices  # (stems,)
    documents: int

    def __len__(self) -> int:
        return len(self.stems)

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {stem: row for row, stem in enumerate(self.stems)}

    def as_foreign(self) -> "Vocabulary":
        """The same words for texts in another language: none of theirs is among them, even if spelt alike."""
        return replace(self, stems=[_FOREIGN + stem for stem in self.stems])

    @property
    def is_foreign(self) -> bool:
        return bool(self.stems) and self.stems[0].startswith(_FOREIGN)

    def rows(self, stems: Sequence[str]) -> Indices:
        """Each stem's row, or -1 for one that the corpus does not have."""
        return np.array([self.row_of.get(stem, -1) for stem in stems], int)


def vocabulary_of(words: Words) -> Vocabulary:
    """The words' counts and labels, in the order of `words.stems`."""
    tokens, size = words.tokens, len(words.stems)
    uses = np.bincount(tokens.form[words.node >= 0], minlength=len(tokens.forms)).tolist()
    commonest_last = sorted(zip(uses, tokens.forms, words.form_stems, strict=True))
    label = {key: form for _, form, key in commonest_last}
    return Vocabulary(
        words.stems,
        [label[stem] for stem in words.stems],
        np.bincount(words.stem, words.count, size).astype(int),
        np.bincount(words.stem, minlength=size),
        tokens.documents,
    )
