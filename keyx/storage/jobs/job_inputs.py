"""The inputs that jobs share: settings, and a stored corpus."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from keyx.engine.pipeline import Corpus
from keyx.engine.settings import Settings
from keyx.errors import KeyxError
from keyx.storage.jobs.job import Job, Result
from keyx.storage.workspace import Workspace
from keyx.storage.workspace.stored_settings import settings_from, settings_record

# Their model and their index reach the job's process through the workspace.
JobSettings = Annotated[
    Settings,
    PlainValidator(lambda record: settings_from(record, Workspace())),
    PlainSerializer(lambda settings: settings_record(settings, Workspace())),
]


@dataclass(frozen=True)
class MeasuringJob(Job[Result]):
    """A job that ranks every document under each of `rankings`, and measures the best `top` phrases."""

    corpus: str
    revision: str
    rankings: list[JobSettings]
    top: int


def fitted_corpus(corpus_id: str) -> Corpus:
    if (corpus := Workspace().corpora.fitted(corpus_id)) is None:
        raise KeyxError("This corpus has no topics yet. Fit it on the Topics page first.")
    return corpus
