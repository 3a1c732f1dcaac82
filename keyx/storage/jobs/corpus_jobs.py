"""The jobs that rank or survey every document of a stored corpus."""

from dataclasses import dataclass

from keyx.analyses.concepts.term_index import Nominations, ranked_nominations
from keyx.analyses.documents.missing_keywords import Suggestions, suggestions_for
from keyx.analyses.explanations.comparison import MethodAgreement, agreement
from keyx.analyses.themes.coherence import Trial, sweep
from keyx.engine import pipeline
from keyx.engine.words.term_keys import TermKeys
from keyx.engine.words.thesaurus import PreferredLabels, Thesaurus
from keyx.storage.jobs.job import CorpusJob, Job, JobSettings, fitted_corpus
from keyx.storage.workspace import Workspace
from keyx.support.progress import Progress
from keyx.support.workers import processes


@dataclass(frozen=True)
class AgreementJob(CorpusJob[MethodAgreement]):
    rankings: list[JobSettings]
    top: int

    def run(self, workspace: Workspace, progress: Progress) -> MethodAgreement:
        corpus = fitted_corpus(workspace, self.corpus)
        return agreement(corpus, range(len(corpus.documents)), self.rankings, self.top, progress)


ScoredPhrases = list[list[tuple[str, float]]]  # by document, the best first


@dataclass(frozen=True)
class KeyphraseJob(CorpusJob[ScoredPhrases]):
    settings: JobSettings
    top: int
    thesaurus: Thesaurus | None = None

    def run(self, workspace: Workspace, progress: Progress) -> ScoredPhrases:
        corpus = fitted_corpus(workspace, self.corpus)
        labels = PreferredLabels(self.thesaurus, TermKeys(corpus.tokens)) if self.thesaurus else None
        return [
            [(each.keyword, each.score) for each in found]
            for _, analysis in corpus.batches(range(len(corpus.documents)), progress)
            for found in pipeline.extract(analysis, self.settings, self.top, labels=labels)
        ]


@dataclass(frozen=True)
class SuggestionJob(CorpusJob[Suggestions]):
    settings: JobSettings
    thesaurus: Thesaurus | None = None

    def run(self, workspace: Workspace, progress: Progress) -> Suggestions:
        corpus = fitted_corpus(workspace, self.corpus)
        labels = PreferredLabels(self.thesaurus, TermKeys(corpus.tokens)) if self.thesaurus else None
        return suggestions_for(corpus, self.settings, labels, progress)


@dataclass(frozen=True)
class NominationJob(CorpusJob[Nominations]):
    settings: JobSettings

    @property
    def slot(self) -> str:
        return f"{super().slot}:{self.settings.method}"

    def run(self, workspace: Workspace, progress: Progress) -> Nominations:
        corpus = fitted_corpus(workspace, self.corpus)
        with processes(1 if workspace.is_guest else None) as mapper:
            return ranked_nominations(corpus, self.settings, mapper, progress)


@dataclass(frozen=True)
class TopicSweepJob(Job[list[Trial]]):
    corpus: str
    sizes: list[int]

    def run(self, workspace: Workspace, progress: Progress) -> list[Trial]:
        return sweep(fitted_corpus(workspace, self.corpus), self.sizes, progress)
