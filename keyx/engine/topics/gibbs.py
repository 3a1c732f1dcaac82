"""LDA by collapsed Gibbs sampling, with tomotopy."""

from collections.abc import Sequence

import numpy as np

from keyx.engine.topics.topic_model import DOCUMENT_PRIOR, WORD_PRIOR, TopicModel, from_counts
from keyx.support.arrays import Indices, Matrix
from keyx.support.progress import Progress

ITERATIONS_FROM_CLUSTERS = 50


def iterations_from_random(passages: int) -> int:
    """How many passes of Gibbs sampling to make from a random start.

    Many texts settle sooner: on 2,000 abstracts, 80 more passes add less coherence than a seed can.
    """
    return 200 if passages < 1000 else 120


def fit(
    passages: Sequence[Indices], words: int, topics: int, prior: Matrix | None, seed: int, progress: Progress
) -> TopicModel:
    """Fit LDA by Gibbs sampling.

    `prior`, of shape (words, topics), adds to the word prior while sampling. None is a random start.
    """
    import tomotopy

    sampler = tomotopy.LDAModel(k=topics, alpha=DOCUMENT_PRIOR, eta=WORD_PRIOR, seed=seed)
    sampler.optim_interval = 0
    names = np.array(list(map(str, range(words))), object)
    for passage in passages:
        sampler.add_doc(names[passage].tolist())
    if prior is not None:
        for name, in_topics in zip(names, prior + WORD_PRIOR, strict=True):
            sampler.set_word_prior(name, in_topics.tolist())
    # More than one worker would make the result depend on timing.
    sampler.train(
        iterations_from_random(len(passages)) if prior is None else ITERATIONS_FROM_CLUSTERS,
        workers=1,
        callback_interval=10,
        callback=lambda _, done, total: progress(done / total, f"Finding topics, pass {done} of {total}"),
    )
    counts = np.zeros((words, topics))
    rows = [int(word) for word in sampler.used_vocabs]
    for topic in range(topics):
        counts[rows, topic] = sampler.get_topic_word_dist(topic, normalize=False)
    return from_counts(counts)
