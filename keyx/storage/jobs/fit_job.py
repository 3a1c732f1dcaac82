"""Fitting a stored corpus."""

from contextlib import suppress
from dataclasses import dataclass, replace

from keyx.analyses.concepts.term_index import Nominations, ranked_nominations
from keyx.analyses.concepts.topic_concepts import naming_terms, topic_names
from keyx.analyses.themes.given_names import with_names_placed
from keyx.engine import pipeline
from keyx.engine.languages import ENGLISH, LANGUAGES, Language
from keyx.engine.rankers import METHODS
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.text.language_choice import asked_language, in_language
from keyx.engine.words.thesaurus import Thesaurus
from keyx.errors import KeyxError
from keyx.storage.jobs.corpus_jobs import NominationJob
from keyx.storage.jobs.job import Job, is_short
from keyx.storage.jobs.job_control import Jobs
from keyx.storage.workspace import SAMPLE, CorpusEntry, Workspace
from keyx.storage.workspace.handwork import Handwork
from keyx.support.progress import Progress, part
from keyx.support.workers import BatchMapper, processes


def fit_key(corpus_id: str) -> str:
    return f"fit:{corpus_id}"


def start_fit(workspace: Workspace, corpus_id: str, settings: FitSettings) -> None:
    """Start a fit. Its language is also stored as a preference, as the fit may fail or not be exported."""
    Jobs(workspace).start(fit_key(corpus_id), FitJob(corpus_id, settings))
    if corpus_id != SAMPLE and settings.language != _stored_language(workspace, corpus_id).code:
        workspace.corpora.set_preference(corpus_id, "language", settings.language)


def first_fit(workspace: Workspace, corpus_id: str) -> FitSettings:
    """The settings for a corpus's first fit: the defaults, in its language."""
    return in_language(FitSettings(), _stored_language(workspace, corpus_id))


def _stored_language(workspace: Workspace, corpus_id: str) -> Language:
    return LANGUAGES.get(str(workspace.corpora.preferences(corpus_id).get("language")), ENGLISH)


@dataclass(frozen=True)
class FirstLook:
    """What a fit computes ahead for the pages, for one revision of the corpus."""

    revision: str
    topic_names: list[str]  # before any edit of the vocabulary


@dataclass(frozen=True)
class FitResult:
    corpus: str  # the id of the same corpus, or for the sample of its new copy
    first_look: FirstLook | None = None  # the sample's copy has none


def first_look(workspace: Workspace, entry: CorpusEntry) -> FirstLook | None:
    """What the corpus's last fit prepared, if that still holds."""
    if (last := Jobs(workspace).status(fit_key(entry.id))) is None or last.state != "done":
        return None
    look = FitJob.result_of(last).first_look
    return look if look and look.revision == entry.revision else None


@dataclass(frozen=True)
class FitJob(Job[FitResult]):
    corpus: str
    settings: FitSettings

    def run(self, workspace: Workspace, progress: Progress) -> FitResult:
        corpora = workspace.corpora
        progress(0, "Opening the documents")
        # This refuses a pipeline of another language.
        asked_language(self.settings.language, self.settings.spacy_model)
        settings = replace(self.settings, stop_list=corpora.stop_list(self.corpus))
        documents, earlier = corpora.documents(self.corpus), corpora.readable_fit(self.corpus)
        with processes(1 if workspace.is_guest else None) as mapper:
            if earlier and earlier.is_tagged_as(settings):
                corpus = pipeline.refit(documents, earlier.tokens, settings, part(progress, 0.02, 0.3))
                corpus = pipeline.with_peers(corpus, mapper, part(progress, 0.3, 0.8))
            else:
                corpus = pipeline.fit(documents, settings, part(progress, 0.02, 0.8), mapper=mapper)
            if self.corpus == SAMPLE:
                return FitResult(_sample_copy(workspace, corpus))
            ranked = _ranked_ahead(corpus, mapper, part(progress, 0.8, 0.95))
        progress(0.95, "Naming the topics")
        look = _save_with_first_look(workspace, self.corpus, corpus)
        if look and ranked:
            job = NominationJob(self.corpus, look.revision, _concepts_settings(corpus))
            with suppress(KeyxError):  # The fit is saved, and a page can start that job.
                Jobs(workspace).record(job, ranked)
        return FitResult(self.corpus, look)


def _sample_copy(workspace: Workspace, corpus: pipeline.Corpus) -> str:
    """Store the sample anew with this fit, and return the copy's id."""
    corpora = workspace.corpora
    preferences = with_names_placed(corpora.lasting_preferences(SAMPLE), corpus.background)
    with workspace.catalogue.change() as change:
        copy = corpora.add(
            "Sample abstracts, refitted",
            corpus.documents,
            fitted=corpus,
            preferences=preferences,
            sample="abstracts",
            within=change,
        )
        change.writes += Handwork.of(workspace, SAMPLE).writes(copy)
    return copy


def _concepts_settings(corpus: pipeline.Corpus) -> Settings:
    """What the pages find concepts by, unless the user chooses otherwise."""
    preset = METHODS["learned"].model_in(Settings("learned"), corpus.language)
    return Settings("learned", model=None if corpus.language.has_own_models else preset)


def _ranked_ahead(corpus: pipeline.Corpus, mapper: BatchMapper, progress: Progress) -> Nominations | None:
    """The keyphrases for the concepts, if they would need a job, which would repeat most of this fit."""
    settings = _concepts_settings(corpus)
    if is_short(corpus, [settings]) or sum(map(len, corpus.first_passes)) < len(corpus.documents):
        return None
    return ranked_nominations(corpus, settings, mapper, progress)


def _save_with_first_look(workspace: Workspace, corpus_id: str, corpus: pipeline.Corpus) -> FirstLook | None:
    """Compute the first look, then save the fit. In that order, a cancelled job has changed nothing."""
    names = topic_names(naming_terms(corpus), Thesaurus(), corpus.background)
    corpora = workspace.corpora
    corpora.save_fit(corpus_id, corpus)
    look = FirstLook(corpora.entry(corpus_id).revision, names)
    return look if corpora.stop_list(corpus_id) == corpus.background.settings.stop_list else None
