"""Ranking every document of a stored corpus, for a table of their keyphrases."""

from dataclasses import dataclass

from keyx.engine import pipeline
from keyx.storage.jobs.job import Job
from keyx.storage.jobs.job_inputs import JobSettings, fitted_corpus
from keyx.support.progress import Progress

ScoredPhrases = list[list[tuple[str, float]]]  # by document, the best first


@dataclass(frozen=True)
class KeyphraseJob(Job[ScoredPhrases]):
    corpus: str
    revision: str
    settings: JobSettings
    top: int

    def run(self, progress: Progress) -> ScoredPhrases:
        corpus = fitted_corpus(self.corpus)
        return [
            [(each.phrase, each.score) for each in found]
            for _, analysis in corpus.batches(range(len(corpus.documents)), progress)
            for found in pipeline.extract(analysis, self.settings, self.top)
        ]
