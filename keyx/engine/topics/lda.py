"""What LDA is given, and with how many topics."""

from collections.abc import Sequence

import numpy as np

from keyx.engine.topics import gibbs, variational
from keyx.engine.topics.topic_model import TopicModel
from keyx.engine.words.candidate_words import Words
from keyx.support.arrays import Indices, bounds_of
from keyx.support.progress import Progress, quietly

# In candidate words. LDA learns from what stands together, which a whole book does not show.
LONGEST_PASSAGE = 500
ENGINES = {"gibbs": gibbs.fit, "gensim": variational.fit}


def passages_of(words: Words) -> list[Indices]:
    """Each document's candidate words as rows of `words.stems`; a long document in several pieces."""
    nodes = words.node[words.node >= 0]
    bounds = bounds_of(words.document[nodes], words.tokens.documents)
    texts = (text for text in np.split(words.stem[nodes], bounds[1:-1]) if len(text))
    return [piece for text in texts for piece in np.array_split(text, -(-len(text) // LONGEST_PASSAGE))]


def default_topics(passages: int) -> int:
    """The number of topics: 5 for a handful of texts, 8 for 120, and the papers' 50 from 500 on."""
    return round(5 + 45 * min(passages / 500, 1) ** 2)


def fit_lda(
    passages: Sequence[Indices], words: int, topics: int, engine: str, seed: int, progress: Progress = quietly
) -> TopicModel:
    return ENGINES[engine](passages, words, topics, seed, progress)
