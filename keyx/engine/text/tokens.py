"""The tagged tokens of many documents, in flat arrays."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import count, repeat
from operator import ne

import numpy as np

from keyx.engine.languages import ENGLISH, Language
from keyx.support.arrays import Indices, Mask, Vector, group_totals, owners_of, ranges


class Tag(IntEnum):
    """A token's universal part of speech or, outside the prose, its passage's kind. Stored by number."""

    X, ADJ, ADP, ADV, AUX, CCONJ, DET, INTJ, NOUN, NUM, PART, PRON, PROPN, PUNCT, SCONJ, SYM, VERB = range(17)
    MODIFIER = 17  # a participle before its noun, as in "embedded systems"
    CITATION, REFERENCE, FORMULA, CODE, POINTER, LABEL, AFFILIATION, RUNNING_HEAD = range(18, 26)
    USER_NAME, NEGATED, OTHER_LANGUAGE = range(26, 29)


NOUNS = (Tag.NOUN, Tag.PROPN)
PARTS_OF_SPEECH = [tag for tag in Tag if tag <= Tag.MODIFIER]
_OFTEN_ASKED = (str.isalpha, str.islower, str.isupper, str.istitle)


class Exclusion(IntEnum):
    """What keeps a spelling from being a candidate word, whatever its tag. Stored, like the tags."""

    NONE = 0
    STOP_WORD = 1
    ADDRESS = 2
    NUMBER = 3
    FOREIGN_SCRIPT = 4
    SYMBOL = 5


@dataclass(frozen=True, eq=False)
class Tokens:
    """White space is no token. `start` is a character offset into the document's `content`."""

    forms: list[str]  # the distinct spellings
    bars: Indices  # (forms,) an Exclusion
    form: Indices  # (tokens,) index into forms
    tag: Indices  # (tokens,) a Tag
    start: Indices  # (tokens,)
    opens: Mask  # (tokens,) is the first of a sentence, a title or a paragraph
    bounds: Indices  # (documents + 1,) each document's first token
    language: Language = ENGLISH

    @property
    def documents(self) -> int:
        return len(self.bounds) - 1

    @cached_property
    def document(self) -> Indices:
        """Shape (tokens,)."""
        return owners_of(self.bounds)

    @cached_property
    def end(self) -> Indices:
        """The offset just past each token. Shape (tokens,)."""
        return self.start + self.letters

    @cached_property
    def lower(self) -> list[str]:
        """Each form in lower case."""
        return list(map(self.language.lower, self.forms))

    @cached_property
    def letters(self) -> Indices:
        """Each token's length in characters. Shape (tokens,)."""
        return np.fromiter(map(len, self.forms), np.int32, len(self.forms))[self.form]

    @cached_property
    def shouting(self) -> Mask:
        """Whether each token's sentence is all in capitals. Shape (tokens,)."""
        return self._in_sentence(self._spread(map(ne, self.forms, map(str.upper, self.forms)))) == 0

    @cached_property
    def title_case(self) -> Mask:
        """Whether nearly all words of each token's sentence have a capital. Shape (tokens,)."""
        words = (self.letters > 4) & self.where(str.isalpha)
        return self._in_sentence(words & self.where(str.islower)) <= 0.2 * self._in_sentence(words)

    def _in_sentence(self, values: Mask) -> Vector:
        return group_totals(values.astype(float), np.cumsum(self.opens))

    def where(self, holds: Callable[[str], object]) -> Mask:
        """Whether this holds of each token's spelling. Shape (tokens,)."""
        question = holds if holds in _OFTEN_ASKED else None
        return self._spread(map(holds, self.forms), question)

    def among(self, words: Collection[str]) -> Mask:
        """Whether each token, in lower case, is one of these. Shape (tokens,)."""
        lowered, row = self.lowered
        found = np.zeros(len(row), bool)
        found[[row[word] for word in words if word in row]] = True
        return found.take(lowered)

    @cached_property
    def lowered(self) -> tuple[Indices, dict[str, int]]:
        """Each token's number in lower case, of shape (tokens,), and the number of each such spelling."""
        numbers, row = numbered(self.lower)
        return numbers[self.form], row

    def ending(self, *endings: str) -> Mask:
        """Whether each token, in lower case, has one of these endings. Shape (tokens,)."""
        return self._spread(map(str.endswith, self.lower, repeat(endings)), endings)

    def matching(self, pattern: str) -> Mask:
        """Whether each token, in lower case, holds this pattern, unless that is empty. Shape (tokens,)."""
        return self._spread(map(re.compile(pattern or "(?!)").search, self.lower))

    def _spread(self, of_forms: Iterable[object], question: Hashable = None) -> Mask:
        """From the forms to their tokens. The answers to a named question are kept."""
        if question is None:
            return np.fromiter(of_forms, bool, len(self.forms)).take(self.form)
        if question not in self._answers:
            self._answers[question] = np.fromiter(of_forms, bool, len(self.forms))
        return self._answers[question].take(self.form)

    @cached_property
    def _answers(self) -> dict[Hashable, Mask]:
        return {}

    def before(self, values: Mask) -> Mask:
        """Whether the token before each, in its sentence, has this property. Shape (tokens,)."""
        return np.concatenate([values[-1:], values[:-1]]) & ~self.opens

    def after(self, values: Mask) -> Mask:
        """Whether the token after each, in its sentence, has this property. Shape (tokens,)."""
        inside = values & ~self.opens
        return np.concatenate([inside[1:], inside[:1]])

    def select(self, documents: Sequence[int] | Indices) -> "Tokens":
        """The tokens of these documents, in this order."""
        chosen = np.asarray(documents, dtype=int)
        starts, stops = self.bounds[chosen], self.bounds[chosen + 1]
        rows = ranges(starts, stops)
        used, form = np.unique(self.form[rows], return_inverse=True)
        return Tokens(
            [self.forms[i] for i in used.tolist()],
            self.bars[used],
            form.astype(np.int32),
            self.tag[rows],
            self.start[rows],
            self.opens[rows],
            np.concatenate([[0], np.cumsum(stops - starts)]),
            self.language,
        )

    @staticmethod
    def joined(parts: Sequence["Tokens"]) -> "Tokens":
        """One after another; there must be at least one."""
        bars = {form: bar for part in parts for form, bar in zip(part.forms, part.bars.tolist(), strict=True)}
        number = {form: i for i, form in enumerate(bars)}
        return Tokens(
            list(bars),
            np.array(list(bars.values()), np.uint8),
            np.concatenate([np.array([number[f] for f in p.forms], np.int32)[p.form] for p in parts]),
            np.concatenate([part.tag for part in parts]),
            np.concatenate([part.start for part in parts]),
            np.concatenate([part.opens for part in parts]),
            np.cumsum(np.concatenate([[0], *(np.diff(part.bounds) for part in parts)])),
            parts[0].language,
        )


def numbered(words: Sequence[str]) -> tuple[Indices, dict[str, int]]:
    """Number the distinct words as they first appear: the number at each place, and that of each word."""
    row = dict(zip(dict.fromkeys(words), count()))
    return np.fromiter(map(row.__getitem__, words), int, len(words)), row
