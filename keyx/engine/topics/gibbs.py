"""LDA by collapsed Gibbs sampling, with tomotopy."""

from collections.abc import Sequence

import numpy as np

from keyx.engine.topics.topic_model import DOCUMENT_PRIOR, WORD_PRIOR, TopicModel, from_counts
from keyx.support.arrays import Indices, Matrix
from keyx.support.progress import Progress


def iterations(passages: int, *, from_clusters: bool) -> int:
    """How many passes of Gibbs sampling to make.

    Many texts settle sooner: on 2,000 abstracts, more passes add less coherence than another seed can.
    """
    of_few, of_many = (50, 20) if from_clusters else (200, 120)
    return of_few if passages < 1000 else of_many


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
        iterations(len(passages), from_clusters=prior is not None),
        workers=1,
        callback_interval=10,
        callback=lambda _, done, total: progress(done / total, f"Finding topics, pass {done} of {total}"),
    )
    counts = np.zeros((words, topics))
    rows = [int(word) for word in sampler.used_vocabs]
    for topic in range(topics):
        counts[rows, topic] = sampler.get_topic_word_dist(topic, normalize=False)
    return from_counts(counts)
