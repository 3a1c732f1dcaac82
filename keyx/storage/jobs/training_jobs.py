"""Training a method on a stored corpus, and teaching the learned ranker from a user's labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from keyx.analyses.evaluation.corpus_training import TrainingSplit, train
from keyx.analyses.evaluation.splits import with_gold
from keyx.analyses.review.corrections import Correction, corrected_documents
from keyx.analyses.review.judgements import judged_documents
from keyx.analyses.review.study import Fieldwork
from keyx.analyses.training.adapting import TeachingOutcome, teach, to_judge_next
from keyx.analyses.training.labelled_texts import Labelled, digest_of, merged, texts_to_teach
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.storage.jobs.job import Job, JobSettings, fitted_corpus
from keyx.storage.jobs.job_control import Jobs
from keyx.storage.workspace import Workspace
from keyx.storage.workspace.studies import Studies
from keyx.support.progress import Progress, part


def training_key(corpus_id: str, method: str) -> str:
    return f"train:{corpus_id}:{method}"


def start_training(workspace: Workspace, corpus_id: str, settings: Settings, split: str) -> None:
    """Start training afresh, whatever model the settings hold."""
    job = TrainingJob(corpus_id, replace(settings, model=None), split)
    Jobs(workspace).start(training_key(corpus_id, settings.method), job)


@dataclass(frozen=True)
class TrainingJob(Job[str]):
    corpus: str
    settings: JobSettings
    split: str

    def run(self, workspace: Workspace, progress: Progress) -> str:
        """Train and store a model, and return its id."""
        progress(0, "Opening the documents")
        name, corpus = workspace.corpora.entry(self.corpus).name, fitted_corpus(workspace, self.corpus)
        division = TrainingSplit.of(with_gold(corpus.documents), self.split)
        model = train(corpus, division, self.settings, part(progress, 0.05, 1))
        return workspace.models.add(replace(model, name=name))


GOLD, CORRECTIONS, AND = "gold", "corrections", "-"


def teaching_key(corpus_id: str, source: str) -> str:
    return f"teach:{corpus_id}:{source}"


def start_teaching(workspace: Workspace, corpus_id: str, source: str, settings: Settings, top: int) -> None:
    Jobs(workspace).start(teaching_key(corpus_id, source), TeachingJob(corpus_id, source, settings, top))


def studies_in(source: str, store: Studies) -> list[Fieldwork]:
    return [store.fieldwork(one) for one in source.split(AND) if one not in (GOLD, CORRECTIONS)]


def corrections_in(workspace: Workspace, source: str, corpus_id: str) -> list[Correction]:
    return workspace.corrections.log(corpus_id) if CORRECTIONS in source.split(AND) else []


def labelled_by(
    source: str, corpus: Corpus, studies: Sequence[Fieldwork], log: Sequence[Correction] = ()
) -> list[Labelled]:
    """The texts that a source labels. `studies` are from `studies_in`, and `log` from `corrections_in`."""
    gold = with_gold(corpus.documents) if GOLD in source.split(AND) else {}
    judged = [one for fieldwork in studies for one in judged_documents(fieldwork)]
    for one in corrected_documents(corpus, log):  # Their imported gold counts only if the source has GOLD.
        judged.append(replace(one, document=replace(one.document, keyphrases=())))
    return merged((corpus.documents[number] for number in gold), judged, corpus.language)


@dataclass(frozen=True)
class TeachingResult:
    outcome: TeachingOutcome
    model: str  # the text of its file
    next: list[int]  # the positions of the documents to judge next
    labels: str  # from `digest_of`
    revision: str  # of the corpus


@dataclass(frozen=True)
class TeachingJob(Job[TeachingResult]):
    corpus: str
    source: str  # GOLD, CORRECTIONS, a study's id, or several of those joined by AND
    settings: JobSettings  # with the model in use
    top: int

    def run(self, workspace: Workspace, progress: Progress) -> TeachingResult:
        progress(0, "Opening the documents")
        entry = workspace.corpora.entry(self.corpus)
        corpus = fitted_corpus(workspace, self.corpus)
        in_use = METHODS["learned"].model_in(self.settings, corpus.language)
        assert in_use is not None
        studies = studies_in(self.source, Studies(workspace.home))
        labelled = labelled_by(
            self.source, corpus, studies, corrections_in(workspace, self.source, self.corpus)
        )
        origin = entry.name if {GOLD, CORRECTIONS} & {*self.source.split(AND)} else studies[-1].study.name
        texts = texts_to_teach(labelled, corpus.language)
        name = f"Taught on {origin} and others" if AND in self.source else f"Taught on {origin}"
        model, outcome = teach(texts, corpus.background, in_use, self.top, name, part(progress, 0.02, 0.9))
        progress(0.9, "Looking for documents to judge next")
        following = to_judge_next(corpus, model, [document for document, _ in labelled], self.top)
        return TeachingResult(outcome, model.to_json(), following, digest_of(labelled), entry.revision)
