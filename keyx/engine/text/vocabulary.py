"""The candidate words of a whole corpus, counted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from keyx.engine.text.words import Words
from keyx.support.arrays import Indices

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
    """Its rows are in the order of `words.stems`."""
    tokens, size = words.tokens, len(words.stems)
    uses = np.bincount(tokens.form[words.node >= 0], minlength=len(tokens.forms)).tolist()
    commonest_last = sorted(zip(uses, tokens.forms, tokens.keys, strict=True))
    label = {key: form for _, form, key in commonest_last}
    return Vocabulary(
        words.stems,
        [label[stem] for stem in words.stems],
        np.bincount(words.stem, words.count, size).astype(int),
        np.bincount(words.stem, minlength=size),
        tokens.documents,
    )
