"""Work over a whole stored corpus for the Topics page."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from keyx.analyses.themes.coherence import Trial, sweep
from keyx.analyses.themes.topic_survey import Survey, survey
from keyx.storage.jobs.job import Job
from keyx.storage.jobs.job_inputs import MeasuringJob, fitted_corpus
from keyx.support.progress import Progress

JobSurvey = Annotated[Survey, PlainValidator(Survey.from_record), PlainSerializer(Survey.to_record)]


class SurveyJob(MeasuringJob[Survey]):
    def run(self, progress: Progress) -> JobSurvey:
        corpus = fitted_corpus(self.corpus)
        return survey(corpus, range(len(corpus.documents)), progress)


@dataclass(frozen=True)
class TopicSweepJob(Job[list[Trial]]):
    corpus: str
    sizes: list[int]

    def run(self, progress: Progress) -> list[Trial]:
        return sweep(fitted_corpus(self.corpus), self.sizes, progress)
