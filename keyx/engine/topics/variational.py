"""LDA by online variational Bayes, with gensim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from keyx.engine.topics.topic_model import DOCUMENT_PRIOR, WORD_PRIOR, TopicModel, from_counts
from keyx.support.arrays import Indices
from keyx.support.progress import Progress

PASSES = 10


@dataclass
class _Stream:
    """Bags of words, made as gensim asks for them."""

    passages: Sequence[Indices]
    progress: Progress
    passes_done: int = 0

    def __len__(self) -> int:
        return len(self.passages)

    def __iter__(self) -> Iterator[list[tuple[int, int]]]:
        step = f"Finding topics, pass {self.passes_done + 1} of {PASSES}"
        self.progress(min(self.passes_done / PASSES, 1), step)
        for passage in self.passages:
            words, counts = np.unique(passage, return_counts=True)
            yield list(zip(words.tolist(), counts.tolist(), strict=True))
        self.passes_done += 1


def fit(passages: Sequence[Indices], words: int, topics: int, seed: int, progress: Progress) -> TopicModel:
    from gensim.models import LdaModel

    model = LdaModel(
        _Stream(passages, progress),
        num_topics=topics,
        id2word={word: str(word) for word in range(words)},
        alpha=DOCUMENT_PRIOR,
        eta=WORD_PRIOR,
        passes=PASSES,
        eval_every=None,
        random_state=seed,
    )
    return from_counts(model.state.get_lambda().T)
