"""A survey of the topics over the corpus: the documents of each, and its coherence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from keyx.analyses.themes.coherence import TOP_WORDS, coherence
from keyx.engine.analysis import Analysis
from keyx.engine.pipeline import Corpus
from keyx.support.arrays import Indices, Matrix, Vector
from keyx.support.progress import Progress, quietly

_TOPICS_A_DOCUMENT = 5


@dataclass(frozen=True, eq=False)
class Survey:
    numbers: Indices  # (documents,) positions in the corpus, of those that have a word the topics know
    main_topics: Indices  # (documents, a few) the largest first
    main_shares: Matrix  # (documents, a few) p(t | d)
    coherence: Vector  # (topics,)

    def documents_of(self, topic: int) -> list[tuple[int, float]]:
        """The positions of the documents that have this as a main topic, with p(t | d), the largest first."""
        row, place = np.nonzero((self.main_topics == topic) & (self.main_shares > 1 / len(self.coherence)))
        shares = self.main_shares[row, place]
        order = np.argsort(-shares, kind="stable")
        return list(zip(self.numbers[row[order]].tolist(), shares[order].tolist(), strict=True))

    def led_by(self, topic: int) -> Indices:
        """The positions of the documents of which it is the largest topic."""
        return self.numbers[self.main_topics[:, 0] == topic]

    def to_record(self) -> dict[str, Any]:
        return {name: values.tolist() for name, values in vars(self).items()}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Survey":
        # An empty list has lost its second axis.
        shape = -1, min(_TOPICS_A_DOCUMENT, len(record["coherence"]))
        return cls(
            np.array(record["numbers"], int),
            np.array(record["main_topics"], int).reshape(shape),
            np.array(record["main_shares"], float).reshape(shape),
            np.array(record["coherence"], float),
        )


def survey(corpus: Corpus, numbers: Sequence[int], progress: Progress = quietly) -> Survey:
    parts: list[tuple[Indices, Indices, Matrix]] = []

    def surveyed() -> Iterator[Analysis]:
        for batch, analysis in corpus.batches(numbers, progress):
            parts.append(_main_topics(analysis, batch))
            yield analysis

    # One pass serves both, and holds one batch at a time.
    scores = coherence(surveyed(), corpus.background.topics.top_words(TOP_WORDS))
    known, main_topics, main_shares = (np.concatenate(column) for column in zip(*parts, strict=True))
    return Survey(known, main_topics, main_shares, scores)


def _main_topics(analysis: Analysis, numbers: Sequence[int]) -> tuple[Indices, Indices, Matrix]:
    known = np.unique(analysis.words.document[analysis.known])
    mixtures = analysis.topic_given_document[known]
    main = np.argsort(-mixtures, axis=1, kind="stable")[:, :_TOPICS_A_DOCUMENT]
    shares = np.take_along_axis(mixtures, main, axis=1).round(4)
    return np.array(numbers, int)[known], main, shares
