"""What LDA is given, where it starts, and with how many topics."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.settings import FitSettings
from keyx.engine.topics import gibbs, variational
from keyx.engine.topics.clusters import k_means, membership, readable_count, semantic_space
from keyx.engine.topics.topic_model import TopicModel
from keyx.engine.words.candidate_words import Words
from keyx.support.arrays import Indices, bounds_of
from keyx.support.progress import Progress, quietly

# In candidate words. LDA learns from what stands together, which a whole book does not show.
LONGEST_PASSAGE = 500
ENGINES = {"gibbs": gibbs.fit, "gensim": variational.fit}
# A word's prior in a topic grows by this for each of its uses in the topic's cluster.
CLUSTER_WEIGHT = 2


def passages_of(words: Words) -> list[Indices]:
    """Each document's candidate words as rows of `words.stems`; a long document in several pieces."""
    nodes = words.node[words.node >= 0]
    bounds = bounds_of(words.document[nodes], words.tokens.documents)
    texts = (text for text in np.split(words.stem[nodes], bounds[1:-1]) if len(text))
    return [piece for text in texts for piece in np.array_split(text, -(-len(text) // LONGEST_PASSAGE))]


def title_weights(words: Words) -> Indices:
    """For each word of the passages in turn, 3 in a document's title or first sentence, and else 1."""
    tokens, at = words.tokens, np.flatnonzero(words.node >= 0)
    sentence = np.cumsum(tokens.opens, dtype=np.int32)
    return np.where(sentence[at] == sentence[tokens.bounds[tokens.document[at]]], 3, 1)


def fit_lda(
    passages: Sequence[Indices],
    words: int,
    settings: FitSettings,
    weights: Indices | None = None,
    progress: Progress = quietly,
) -> TopicModel:
    """The topics of the passages: as many as the settings ask for, but no more than there are passages.

    `weights` say how much each word of the passages counts in their clustering.
    """
    topics, prior = settings.topics, None
    if topics is None or settings.start == "clusters":
        progress(0, "Clustering the texts")
        points = semantic_space(_counts(passages, words, weights))
        topics = min(topics or readable_count(points), len(passages))
        if settings.start == "clusters":
            clusters = membership(k_means(points, topics, settings.seed), topics)
            prior = CLUSTER_WEIGHT * (clusters @ _counts(passages, words)).T.toarray()
    return ENGINES[settings.engine](
        passages, words, min(topics, len(passages)), prior, settings.seed, progress
    )


def _counts(passages: Sequence[Indices], words: int, weights: Indices | None = None) -> csr_array:
    """Each word's uses in each passage. Shape (passages, words)."""
    word = np.concatenate(passages, dtype=np.int32)
    passage = np.repeat(np.arange(len(passages), dtype=np.int32), list(map(len, passages)))
    uses = np.ones(len(word), np.float32) if weights is None else weights.astype(np.float32)
    return csr_array((uses, (passage, word)), (len(passages), words))
