"""Training a method on a stored corpus."""

from dataclasses import dataclass, replace

from keyx.analyses.evaluation.corpus_training import TrainingSplit, train
from keyx.analyses.evaluation.splits import with_gold
from keyx.engine.settings import Settings
from keyx.storage.jobs.job import Job
from keyx.storage.jobs.job_control import start
from keyx.storage.jobs.job_inputs import JobSettings, fitted_corpus
from keyx.storage.workspace import Workspace
from keyx.support.progress import Progress, part


def training_key(corpus_id: str, method: str) -> str:
    return f"train:{corpus_id}:{method}"


def start_training(corpus_id: str, settings: Settings, split: str) -> None:
    """Start training afresh, whatever model the settings hold."""
    job = TrainingJob(corpus_id, replace(settings, model=None), split)
    start(training_key(corpus_id, settings.method), job)


@dataclass(frozen=True)
class TrainingResult:
    model: str  # its id in the workspace


@dataclass(frozen=True)
class TrainingJob(Job[TrainingResult]):
    corpus: str
    settings: JobSettings
    split: str

    def run(self, progress: Progress) -> TrainingResult:
        workspace = Workspace()
        progress(0, "Opening the documents")
        name, corpus = workspace.corpora.entry(self.corpus).name, fitted_corpus(self.corpus)
        division = TrainingSplit.of(with_gold(corpus.documents), self.split)
        model = train(corpus, division, self.settings, part(progress, 0.05, 1))
        return TrainingResult(workspace.models.add(replace(model, name=name)))
