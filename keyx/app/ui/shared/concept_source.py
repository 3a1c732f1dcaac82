"""The corpus's concepts, from the source that the visitor has chosen and under the corpus's vocabulary."""

from dataclasses import dataclass, replace

import streamlit as st

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.mentions import PieceText
from keyx.analyses.concepts.term_index import (
    NOMINATED,
    Nominations,
    TermIndex,
    gold_nominations,
    index_terms,
    ranked_nominations,
)
from keyx.analyses.evaluation.outside_methods import OutsideMethod, label_of
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.choice import GOLD
from keyx.app.ui.shared.job_progress import PendingJobError, offer_job, result_of
from keyx.app.ui.shared.kept_vocabulary import thesaurus_of
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import method_label, method_menu, offer_training
from keyx.app.visitor import is_guest
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import DEFAULT_ALPHA, Settings
from keyx.engine.words.thesaurus import Thesaurus
from keyx.readers import find_copies
from keyx.storage.jobs.corpus_jobs import NominationJob
from keyx.storage.jobs.job import is_short

TABS = ("Map", "List", "Rising and falling", "Two groups", "Clean up", "Vocabulary")
TAB_KEY = "concepts-tab"


@dataclass(frozen=True)
class ConceptSource:
    """Where each document's keyphrases come from: a method of keyx, an outside one, or else the gold."""

    name: str
    settings: Settings | None = None
    outside: OutsideMethod | None = None

    @property
    def keyphrase(self) -> str:
        """What it means that a concept is a document's keyphrase, as in "it is …"."""
        if self.name == GOLD:
            return "among the imported keywords"
        return f"among the top {NOMINATED} phrases by {label_of(self.name)}"


def source_of(view: View) -> ConceptSource:
    """The chosen source, or the best method if this corpus has no such source."""
    name = state.chosen().phrases
    if name == GOLD and _has_gold(view):
        return ConceptSource(GOLD)
    for outside in view.workspace.predictions.methods(view.entry.id):
        if outside.key == name:
            return ConceptSource(name, outside=outside)
    method = name if name and name in METHODS else view.best_method
    settings = METHODS[method].narrowed(view.settings_for(method))
    # Concepts are what the corpus shares, so they come from Learned's chances, wherever α stands.
    return ConceptSource(method, replace(settings, alpha=DEFAULT_ALPHA) if method == "learned" else settings)


def source_picker(view: View) -> None:
    options = {name: method_label(name) for name in dict.fromkeys([view.best_method, *METHODS])}
    options = ({GOLD: "Keywords, as imported"} if _has_gold(view) else {}) | options
    options |= {each.key: each.name for each in view.workspace.predictions.methods(view.entry.id)}
    chosen = source_of(view).name
    method_menu(
        "Keyphrases from", "phrases", options, chosen, lambda new: state.choose(phrases=new), width=270
    )


def concepts_of(view: View, source: ConceptSource) -> ConceptList | None:
    """The concepts of all documents. Until they are all ranked it is None, and the progress is drawn."""
    if source.settings and not view.can_rank(source.name):
        offer_training(source.name)
        return None
    try:
        return _concepts_from(view, source)
    except PendingJobError as pending:
        total = f"{len(view.corpus.documents):,} documents"
        note = f"Concepts come from all {total}. They are ranked once, also if you leave this page."
        offer_job(pending.job, f"Rank all {total} for their concepts", note, unasked=not is_guest())
        return None


def ready_concepts(view: View, source: ConceptSource) -> ConceptList | None:
    """The concepts of all documents, if they need no job that has yet to end."""
    if source.settings and not view.can_rank(source.name):
        return None
    try:
        return _concepts_from(view, source)
    except PendingJobError:
        return None


def ready_nominations(view: View, source: ConceptSource) -> Nominations | None:
    """Each document's keyphrases, if they need no job that has yet to end."""
    if source.settings and not view.can_rank(source.name):
        return None
    try:
        return _nominations(_text_key(view), hash(source), view, source)
    except PendingJobError:
        return None


def _concepts_from(view: View, source: ConceptSource) -> ConceptList:
    key = _text_key(view), hash(source), hash(copies := copies_in(view))
    index = _index(key, view, source)
    thesaurus = thesaurus_of(view)
    return _concepts((key, hash(thesaurus)), index, thesaurus, copies)


@cached(8)
def copies_in(view: View) -> frozenset[int]:
    """The positions of the corpus's spare copies, which no concept counts."""
    return frozenset(find_copies(view.corpus.documents))


def _text_key(view: View) -> object:
    """A key that guests share with the owner, whose ranking spares them a job. Concepts hold no column."""
    return view.entry.id, view.entry.text_revision


def piece_text(view: View) -> PieceText:
    return _text(_text_key(view), view.corpus)


def chosen_concept(view: View) -> str | None:
    return st.session_state.get(f"concept:{view.entry.id}")


def choose_concept(view: View, name: str | None) -> None:
    """Have the Concepts page show a concept's passages, or any phrase's. For a callback."""
    st.session_state[f"concept:{view.entry.id}"] = name
    st.session_state[TAB_KEY] = TABS[1]


@cached(4, "Ranking the documents…")
def _nominations(key: object, source_key: int, _view: View, _source: ConceptSource) -> Nominations:
    view, source, corpus = _view, _source, _view.corpus
    if source.outside:
        return [list(source.outside.phrases(document.id)[:NOMINATED]) for document in corpus.documents]
    if source.settings is None:
        return gold_nominations(corpus.documents)
    if is_short(corpus, [source.settings]):
        return ranked_nominations(corpus, source.settings)
    return result_of(view.workspace, NominationJob(view.entry.id, view.entry.revision, source.settings))


@cached(4, "Finding the concepts…")
def _index(key: object, _view: View, _source: ConceptSource) -> TermIndex:
    copies, found = copies_in(_view), _nominations(_text_key(_view), hash(_source), _view, _source)
    nominations = [[] if number in copies else phrases for number, phrases in enumerate(found)]
    return index_terms(piece_text(_view), nominations, ranked=_source.name != GOLD)


@cached(2)
def _text(key: object, _corpus: Corpus) -> PieceText:
    return PieceText(_corpus.tokens, _corpus.documents)


@cached(6)
def _concepts(key: object, _index: TermIndex, _thesaurus: Thesaurus, _copies: frozenset[int]) -> ConceptList:
    return ConceptList(_index, _thesaurus, _copies)


@cached(8)
def _has_gold(view: View) -> bool:
    return any(document.keyphrases for document in view.corpus.documents)
