"""Comparing methods over a whole stored corpus."""

from keyx.analyses.explanations.comparison import MethodAgreement, agreement
from keyx.storage.jobs.job_inputs import MeasuringJob, fitted_corpus
from keyx.support.progress import Progress


class AgreementJob(MeasuringJob[MethodAgreement]):
    def run(self, progress: Progress) -> MethodAgreement:
        corpus = fitted_corpus(self.corpus)
        return agreement(corpus, range(len(corpus.documents)), self.rankings, self.top, progress)
