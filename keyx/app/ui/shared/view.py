"""A fitted corpus, one of its documents, and the settings under which a page shows them."""

from dataclasses import dataclass, replace
from functools import cached_property

from keyx.analyses.concepts.term_index import TermIndex
from keyx.analyses.concepts.topic_concepts import naming_terms, topic_names
from keyx.analyses.themes.given_names import GIVEN
from keyx.analyses.themes.topics import DocumentTopics, Topic, document_topics, topics_named
from keyx.app.ui.shared.caching import cached
from keyx.engine import pipeline
from keyx.engine.analysis import Analysis
from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import ALPHA, DEFAULT_ALPHA, Settings
from keyx.engine.words.thesaurus import Thesaurus
from keyx.storage.jobs.fit_job import first_look
from keyx.storage.workspace import CorpusEntry, Workspace
from keyx.storage.workspace.stored_settings import settings_from


@dataclass(frozen=True, eq=False)
class View:
    workspace: Workspace
    entry: CorpusEntry
    corpus: Corpus
    number: int  # the document's position in the corpus
    top: int
    settings: Settings  # of Salience Rank; `settings_for` gives any method's

    @property
    def key(self) -> tuple[str, object]:
        """A key for caches, which changes when the corpus, its fit or its stop list does."""
        return self.entry.id, self.entry.revision

    @property
    def document(self) -> Document:
        return self.corpus.documents[self.number]

    @property
    def analysis(self) -> Analysis:
        """The analysis of this document alone."""
        return _analysis(self.key, self.number, self.corpus)

    @cached_property
    def topics(self) -> list[Topic]:
        """Each topic under the user's name for it, or else under its concepts."""
        return topics_named(self.topic_concepts, self.workspace.corpora.preferences(self.entry.id).get(GIVEN))

    @property
    def topic_names(self) -> list[str]:
        return [topic.name for topic in self.topics]

    @property
    def document_topics(self) -> DocumentTopics:
        return _document_topics(self.key, self.corpus)

    @cached_property
    def topic_concepts(self) -> list[str]:
        """Each topic by its leading concepts, under the corpus's vocabulary."""
        thesaurus = self.workspace.corpora.thesaurus(self.entry.id)
        return _topic_concepts(self.key, hash(thesaurus.edits), self, thesaurus)

    def settings_for(self, method: str, language: Language | None = None) -> Settings:
        """A method's settings for this corpus, or for a pasted text in `language`.

        A model that was chosen for the corpus gives way to the preset for another language.
        """
        entry, language = METHODS[method], language or self.corpus.language
        takes_preset = entry.presets and language is not self.corpus.language
        model = None if takes_preset else chosen_model(self.workspace, self.entry, method)
        if model is None and entry.any_language in entry.presets_for(language):
            model = entry.model_in(Settings(method), language)  # for pages to name
        return replace(self.settings, method=method, model=model)

    @property
    def best_method(self) -> str:
        """The default method: Learned, unless a foreign pipeline tags texts that are read as English."""
        tagger, language = self.corpus.background.settings.spacy_model, self.corpus.language
        foreign = language.has_own_models and tagger and not tagger.startswith(f"{language.code}_")
        return "sr" if foreign else "learned"

    def own_settings(self, method: str) -> Settings:
        """A method's settings, without an α that it ignores, so that moving α need not rank anew."""
        settings = self.settings_for(method)
        return settings if ALPHA in METHODS[method].options else replace(settings, alpha=DEFAULT_ALPHA)

    def can_rank(self, method: str) -> bool:
        """Whether the method can rank this corpus. False for a supervised method that has no model yet."""
        entry = METHODS[method]
        return (
            not entry.supervised
            or bool(entry.presets)
            or chosen_model(self.workspace, self.entry, method) is not None
        )

    def ranking(self, settings: Settings) -> Ranking:
        """The ranking of this document alone."""
        return _ranking(self.key, self.number, settings, self.analysis)


def chosen_model(workspace: Workspace, entry: CorpusEntry, method: str) -> TrainedModel | None:
    """The model that a method ranks this corpus with.

    It is the one chosen for this corpus; else None for the preset, or the newest if the method has no preset.
    """
    if not METHODS[method].supervised:
        return None
    model = settings_from(workspace.corpora.preferences(entry.id).get(f"model:{method}", {}), workspace).model
    if model is None and not METHODS[method].presets and (stored := workspace.models.entries(method)):
        return workspace.models.load(stored[-1].id)
    return model


@cached(32)
def _analysis(key: object, number: int, _corpus: Corpus) -> Analysis:
    return _corpus.analysis([number])


@cached(32)
def _topic_concepts(key: object, edits: int, _view: View, _thesaurus: Thesaurus) -> list[str]:
    if not _thesaurus.edits and (prepared := first_look(_view.workspace, _view.entry)):
        return prepared.topic_names
    return topic_names(_naming_terms(key, _view.corpus), _thesaurus, _view.corpus.background)


@cached(4)
def _naming_terms(key: object, _corpus: Corpus) -> TermIndex:
    return naming_terms(_corpus)


@cached(4, "Finding each document's topics…")
def _document_topics(key: object, _corpus: Corpus) -> DocumentTopics:
    return document_topics(_corpus)


@cached(64)
def _ranking(key: object, number: int, settings: Settings, _analysis: Analysis) -> Ranking:
    return pipeline.rank(_analysis, settings)
