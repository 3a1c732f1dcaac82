"""Ranking every document of a stored corpus, for its concepts."""

from dataclasses import dataclass

from keyx.analyses.concepts.nominations import Nominations, ranked_nominations
from keyx.storage.jobs.job import Job
from keyx.storage.jobs.job_inputs import JobSettings, fitted_corpus
from keyx.support.paths import is_guest
from keyx.support.progress import Progress
from keyx.support.workers import processes


@dataclass(frozen=True)
class NominationJob(Job[Nominations]):
    corpus: str
    revision: str
    settings: JobSettings

    def run(self, progress: Progress) -> Nominations:
        corpus = fitted_corpus(self.corpus)
        with processes(1 if is_guest() else None) as mapper:
            return ranked_nominations(corpus, self.settings, mapper, progress)
