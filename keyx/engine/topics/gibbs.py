"""LDA by collapsed Gibbs sampling, with tomotopy."""

from collections.abc import Sequence

import numpy as np

from keyx.engine.topics.topic_model import DOCUMENT_PRIOR, WORD_PRIOR, TopicModel, from_counts
from keyx.support.arrays import Indices
from keyx.support.progress import Progress


def iterations(passages: int) -> int:
    """How many passes of Gibbs sampling to make.

    Many texts settle sooner: on 2,000 abstracts, 80 more passes add less coherence than a seed can.
    """
    return 200 if passages < 1000 else 120


def fit(passages: Sequence[Indices], words: int, topics: int, seed: int, progress: Progress) -> TopicModel:
    import tomotopy

    sampler = tomotopy.LDAModel(k=topics, alpha=DOCUMENT_PRIOR, eta=WORD_PRIOR, seed=seed)
    sampler.optim_interval = 0
    for passage in passages:
        sampler.add_doc(list(map(str, passage.tolist())))
    # More than one worker would make the result depend on timing.
    sampler.train(
        iterations(len(passages)),
        workers=1,
        callback_interval=20,
        callback=lambda _, done, total: progress(done / total, f"Finding topics, pass {done} of {total}"),
    )
    counts = np.zeros((words, topics))
    rows = [int(word) for word in sampler.used_vocabs]
    for topic in range(topics):
        counts[rows, topic] = sampler.get_topic_word_dist(topic, normalize=False)
    return from_counts(counts)
