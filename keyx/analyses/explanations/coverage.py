"""How much of a corpus can be ranked within one click."""

from collections.abc import Sequence

import numpy as np

from keyx.engine.pipeline import Corpus
from keyx.engine.settings import Settings

# The work on a token, against a plain walk's. Counts, not a clock: a sample must not vary by machine.
_EFFORT = {"seafarer": 12, "wrw": 8, "learned": 40}
_EFFORT_OF_CANDIDATES = 3
# Salience Rank on 2,000 abstracts fits in.
_MOST_FOR_ALL = 1_200_000
# Half of that, since a sample is only a first look.
_MOST_FOR_A_SAMPLE = 600_000


def within_a_click(corpus: Corpus, rankings: Sequence[Settings]) -> list[int]:
    """The positions of all documents, or of a seeded random sample if all would take too long."""
    effort = _EFFORT_OF_CANDIDATES + sum(_EFFORT.get(settings.method, 1) for settings in rankings)
    if len(corpus.tokens.form) * effort <= _MOST_FOR_ALL:
        return list(range(len(corpus.documents)))
    order = np.random.default_rng(0).permutation(len(corpus.documents))
    tokens = np.cumsum(np.diff(corpus.tokens.bounds)[order])
    return sorted(order[: max(1, int(np.count_nonzero(tokens * effort <= _MOST_FOR_A_SAMPLE)))].tolist())
