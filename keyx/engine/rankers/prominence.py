"""How much a phrase counts for recurring and for coming early: the factor on the sum of its words' scores.

Sums alone favour long phrases that occur once, and a full paper has thousands of those.
"""

import numpy as np

from keyx.engine.text.phrases import Phrases
from keyx.support.arrays import Vector

# Both in tokens, and chosen on the validation splits of abstracts, news and full papers.
PASSAGE = 250
HALVING = 100


def recurrence(phrases: Phrases) -> Vector:
    """The chance that the phrase occurs in PASSAGE tokens drawn from its text. Shape (phrases,)."""
    tokens = np.diff(phrases.words.tokens.bounds)[phrases.document]
    return 1 - (1 - np.minimum(1, PASSAGE / tokens)) ** phrases.count


def earliness(phrases: Phrases) -> Vector:
    """1 for a phrase that opens its text, and a half for one that comes at HALVING. Shape (phrases,)."""
    first = phrases.start[phrases.first] - phrases.words.tokens.bounds[phrases.document]
    return 1 / (1 + first / HALVING)
