"""Scoring methods on a stored corpus, and sweeping a setting. A page runs these itself if they are short."""

from dataclasses import dataclass

from keyx.analyses.evaluation.fair_runs import run_methods
from keyx.analyses.evaluation.runs import Run
from keyx.analyses.evaluation.sweeps import PARAMETERS, Sweep, sweep
from keyx.analyses.review.corrections import corrected_corpus, corrected_revision
from keyx.engine.pipeline import Corpus
from keyx.errors import KeyxError
from keyx.storage.jobs.job import CorpusJob, JobSettings, Result
from keyx.storage.workspace import Workspace
from keyx.support.progress import Progress


@dataclass(frozen=True)
class EvaluationJob(CorpusJob[Result]):
    """A job that scores the documents at `numbers` against their gold phrases, or their gold terms."""

    numbers: list[int]
    terms: bool

    @property
    def slot(self) -> str:
        """One for the whole page, whose jobs start by themselves."""
        return f"evaluate:{self.corpus}"

    def _corpus(self, workspace: Workspace) -> Corpus:
        """The corpus of this revision: as it is stored, or with its corrections as gold."""
        corpus, stored = workspace.corpora.fitted(self.corpus), workspace.corpora.entry(self.corpus).revision
        if corpus and self.revision == stored:
            return corpus
        log = workspace.corrections.log(self.corpus)
        if corpus and self.revision == corrected_revision(stored, log):
            return corrected_corpus(corpus, log)
        raise KeyxError("The corpus has changed since this was asked for. Start it again.")


@dataclass(frozen=True)
class ScoringJob(EvaluationJob[list[Run]]):
    settings: list[JobSettings]
    depth: int
    retrain: list[str]

    def run(self, workspace: Workspace, progress: Progress) -> list[Run]:
        """One run for each of the settings."""
        corpus = self._corpus(workspace)
        return run_methods(
            corpus, self.numbers, self.settings, self.depth, self.terms, self.retrain, progress
        )


@dataclass(frozen=True)
class PackedSweep:
    """A sweep with each run once, though several values may share it, as all of k do."""

    parameter: str
    current: int | float
    top: int
    runs: list[Run]
    values: list[tuple[int | float, int]]  # each with the place of its run

    def unpacked(self) -> Sweep:
        by_value = {value: self.runs[place] for value, place in self.values}
        return Sweep(PARAMETERS[self.parameter], self.current, self.top, by_value)


@dataclass(frozen=True)
class SettingSweepJob(EvaluationJob[PackedSweep]):
    settings: JobSettings
    parameter: str
    top: int

    @property
    def slot(self) -> str:
        """A sweep of K, which the visitor has asked for, goes on beside the page's other jobs."""
        return f"evaluate-topics:{self.corpus}" if self.parameter == "topics" else super().slot

    def run(self, workspace: Workspace, progress: Progress) -> PackedSweep:
        parameter = PARAMETERS[self.parameter]
        found = sweep(
            self._corpus(workspace), self.numbers, self.settings, parameter, self.top, self.terms, progress
        )
        runs = list(dict.fromkeys(found.runs.values()))
        values = [(value, runs.index(run)) for value, run in found.runs.items()]
        return PackedSweep(self.parameter, found.current, self.top, runs, values)
