"""Where the candidates stand among the tokens: what turns a fact about words into one about phrases."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.analysis import Analysis
from keyx.engine.rankers.learned.grammar import Grammar
from keyx.engine.rankers.learned.lexicon import Meanings, meanings_of
from keyx.engine.text.tokens import numbered
from keyx.engine.words.phrases import Phrases
from keyx.support.arrays import Indices, Mask, Vector, ranges

Column = tuple[str, np.ndarray]
_FARTHEST = 2  # steps that `beside` can take


@dataclass(frozen=True, eq=False)
class Places:
    """`start` and `stop` are those of each phrase's shown occurrence, and have shape (phrases,)."""

    analysis: Analysis
    phrases: Phrases
    grammar: Grammar

    @cached_property
    def start(self) -> Indices:
        return self.phrases.start[self.phrases.shown]

    @cached_property
    def stop(self) -> Indices:
        return self.phrases.stop[self.phrases.shown]

    @cached_property
    def keys(self) -> Indices:
        """Each phrase's number by its stems, under which tables have it."""
        return self.analysis.words.stem_keys(self.start, self.stop)

    @property
    def allowed(self) -> Mask:
        return self.analysis.words.allowed

    @cached_property
    def meanings(self) -> Meanings:
        return meanings_of(self.analysis.tokens)

    @cached_property
    def in_title(self) -> Mask:
        """Whether each token is in its document's title. Shape (tokens,)."""
        tokens = self.analysis.tokens
        lengths = np.array([len(document.title) for document in self.analysis.documents], int)
        return tokens.start < lengths[tokens.document]

    @cached_property
    def word(self) -> Indices:
        """Equal for the tokens of one stem in one document. Shape (tokens,)."""
        stem = numbered(self.analysis.words.form_stems)[0][self.analysis.tokens.form]
        return np.unique(self.analysis.tokens.document * (stem.max() + 1) + stem, return_inverse=True)[1]

    @cached_property
    def word_count(self) -> Indices:
        """How often each token's word occurs. Shape (tokens,)."""
        return np.bincount(self.word)[self.word]

    @cached_property
    def sentence(self) -> Indices:
        """The number of each token's sentence. Shape (tokens,)."""
        return np.cumsum(self.analysis.tokens.opens)

    @cached_property
    def tokens_in(self) -> csr_array:
        """1 where a phrase has a token. Shape (phrases, tokens)."""
        at, bounds = ranges(self.start, self.stop), np.concatenate([[0], np.cumsum(self.stop - self.start)])
        return csr_array((np.ones(len(at), np.float32), at, bounds), (len(self.start), len(self.sentence)))

    @cached_property
    def _runs(self) -> tuple[int, Indices]:
        """The longest phrase's length, and each phrase's place in a table of shape (lengths, tokens)."""
        lengths = self.stop - self.start
        return lengths.max(), (lengths - 1) * len(self.sentence) + self.start

    def over_words(self, reduce: np.ufunc, values: np.ndarray) -> Vector:
        """The values of each phrase's tokens, reduced to one. From shape (tokens,) to (phrases,)."""
        longest, places = self._runs
        runs = np.empty((longest, len(values)), np.float32)
        runs[0] = values
        for more in range(1, longest):
            reduce(runs[more - 1, :-more], runs[0, more:], out=runs[more, :-more])
        return runs.take(places)

    def word_mean(self, values: np.ndarray) -> Vector:
        return self.over_words(np.add, values) / (self.stop - self.start)

    def word_by_word(self, name: str, values: np.ndarray) -> Iterator[Column]:
        """Features from `values`, of shape (tokens,), which count only for content words."""
        values = np.where(self.allowed, values, np.nan)
        yield f"first_{name}", values[self.start]
        yield f"last_{name}", values[self.stop - 1]
        yield f"least_{name}", self.over_words(np.fmin, values)
        yield f"most_{name}", self.over_words(np.fmax, values)
        yield f"mean_{name}", self.word_mean(np.where(np.isnan(values), 0, values))
        yield f"{name}_before", self.beside(values, self.start, -1, np.nan)
        yield f"{name}_after", self.beside(values, self.stop - 1, 1, np.nan)

    def use_mean(self, values: np.ndarray) -> Vector:
        """The mean over each phrase's occurrences. From shape (occurrences,) to (phrases,)."""
        return np.bincount(self.phrases.phrase, values) / self.phrases.count

    def beside(self, values: np.ndarray, at: Indices, step: int, beyond: float) -> np.ndarray:
        """The value `step` tokens from each of `at`, or `beyond` if that is outside its sentence."""
        return np.where(self._has_neighbour[step].take(at), values.take(at + step, mode="clip"), beyond)

    @cached_property
    def _has_neighbour(self) -> dict[int, Mask]:
        """For each step, whether it leads from a token to another of its sentence. Shapes (tokens,)."""
        padded = np.pad(self.sentence, _FARTHEST)
        steps = range(-_FARTHEST, _FARTHEST + 1)
        return {step: np.roll(padded, -step)[_FARTHEST:-_FARTHEST] == self.sentence for step in steps}
