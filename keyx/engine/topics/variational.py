"""LDA by online variational Bayes, with gensim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from keyx.engine.topics.topic_model import DOCUMENT_PRIOR, WORD_PRIOR, TopicModel, from_counts
from keyx.support.arrays import Indices, Matrix
from keyx.support.progress import Progress

PASSES = {"clusters": 3, "random": 10}  # by the start


@dataclass
class _Stream:
    """Bags of words, made as gensim asks for them."""

    passages: Sequence[Indices]
    progress: Progress
    passes: int
    passes_done: int = 0

    def __len__(self) -> int:
        return len(self.passages)

    def __iter__(self) -> Iterator[list[tuple[int, int]]]:
        step = f"Finding topics, pass {self.passes_done + 1} of {self.passes}"
        self.progress(min(self.passes_done / self.passes, 1), step)
        for passage in self.passages:
            words, counts = np.unique(passage, return_counts=True)
            yield list(zip(words.tolist(), counts.tolist(), strict=True))
        self.passes_done += 1


def fit(
    passages: Sequence[Indices], words: int, topics: int, prior: Matrix | None, seed: int, progress: Progress
) -> TopicModel:
    """Fit LDA by variational Bayes.

    `prior`, of shape (words, topics), adds to the word prior while fitting. None is a random start.
    """
    from gensim.models import LdaModel

    passes = PASSES["random" if prior is None else "clusters"]
    model = LdaModel(
        num_topics=topics,
        id2word={word: str(word) for word in range(words)},
        alpha=DOCUMENT_PRIOR,
        eta=WORD_PRIOR if prior is None else prior.T + WORD_PRIOR,
        passes=passes,
        eval_every=None,
        random_state=seed,
    )
    if prior is not None:  # gensim's random counts would outweigh the prior of every rare word.
        model.state.sstats[:] = 0
        model.sync_state()
    model.update(_Stream(passages, progress, passes))
    return from_counts(model.state.sstats.T + WORD_PRIOR)
