"""The corpus's concepts, from the source that the visitor has chosen and under the corpus's vocabulary."""

from dataclasses import dataclass

import streamlit as st

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.mentions import PieceText
from keyx.analyses.concepts.nominations import NOMINATED, Nominations, gold_nominations, ranked_nominations
from keyx.analyses.concepts.term_index import TermIndex, index_terms
from keyx.analyses.concepts.thesaurus import Thesaurus
from keyx.analyses.evaluation.outside_methods import OutsideMethod, label_of
from keyx.analyses.explanations.coverage import within_a_click
from keyx.app.ui.shared import state
from keyx.app.ui.shared.choice import GOLD
from keyx.app.ui.shared.concept_cache import NotReadyError, cached_by_key
from keyx.app.ui.shared.job_progress import follow
from keyx.app.ui.shared.kept_vocabulary import thesaurus_of
from keyx.app.ui.shared.state import View
from keyx.app.ui.shared.widgets import method_label, mirrored_box, offer_training
from keyx.app.visitor import is_guest, visitors_jobs
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.storage.jobs.corpus_jobs import NominationJob

TABS = ("Map", "List", "Rising and falling", "Two groups", "Vocabulary")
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
            return "among the gold keyphrases"
        return f"among the top {NOMINATED} phrases by {label_of(self.name)}"


def source_of(view: View) -> ConceptSource:
    """The chosen source, or the best method if this corpus has no such source."""
    name = state.chosen().phrases
    if name == GOLD and _has_gold(view.key, view.corpus):
        return ConceptSource(GOLD)
    for outside in view.workspace.predictions.methods(view.entry.id):
        if outside.key == name:
            return ConceptSource(name, outside=outside)
    method = name if name and name in METHODS else view.best_method
    return ConceptSource(method, METHODS[method].narrowed(view.settings_for(method)))


def source_picker(view: View) -> None:
    options = {name: method_label(name) for name in dict.fromkeys([view.best_method, *METHODS])}
    options = ({GOLD: "Gold keyphrases, as imported"} if _has_gold(view.key, view.corpus) else {}) | options
    options |= {each.key: each.name for each in view.workspace.predictions.methods(view.entry.id)}
    chosen = source_of(view).name
    mirrored_box(
        "Keyphrases from", "phrases", options, chosen, lambda new: state.choose(phrases=new), width=270
    )


def concepts_of(view: View, source: ConceptSource) -> ConceptList | None:
    """The concepts of all documents. Until they are all ranked it is None, and the progress is drawn."""
    if source.settings and not view.can_rank(source.name):
        offer_training(source.name)
        return None
    if (concepts := ready_concepts(view, source)) is not None:
        return concepts
    key, job = _job(view, source)

    def start() -> None:
        with state.errors_as_notices():
            if (status := visitors_jobs().status(key)) is None or status.state in ("failed", "cancelled"):
                visitors_jobs().forget_about(
                    key.removesuffix(visitors_jobs().digest(job))
                )  # One result a method is kept: it is large.
                visitors_jobs().start(key, job)

    # Once only, or two visitors with different settings would for ever end each other's job.
    started = st.session_state.setdefault("started_unasked", set())
    if key not in started and not is_guest() and visitors_jobs().status(key) is None:
        started.add(key)
        start()
    if (status := follow(key)) and status.state == "done":
        st.rerun()  # It ended while this page was being drawn.
    total = f"{len(view.corpus.documents):,} documents"
    if status and status.state == "running":
        st.caption(f"Concepts come from all {total}. They are ranked once, also if you leave this page.")
    else:
        st.button(f"Rank all {total} for their concepts", on_click=start, type="primary")
    return None


def ready_concepts(view: View, source: ConceptSource) -> ConceptList | None:
    """The concepts of all documents, if they need no job that has yet to end."""
    if source.settings and not view.can_rank(source.name):
        return None
    try:
        index = _index((view.key, hash(source)), view, source)
    except NotReadyError:
        return None
    thesaurus = thesaurus_of(view.entry.id)
    return _concepts((view.key, hash(source), hash(thesaurus)), index, thesaurus)


def chosen_concept(view: View) -> str | None:
    return st.session_state.get(f"concept:{view.entry.id}")


def choose_concept(view: View, name: str | None) -> None:
    """Have the Concepts page show a concept's passages, or any phrase's. For a callback."""
    st.session_state[f"concept:{view.entry.id}"] = name
    st.session_state[TAB_KEY] = TABS[1]


def _job(view: View, source: ConceptSource) -> tuple[str, NominationJob]:
    assert source.settings is not None
    job = NominationJob(view.entry.id, view.entry.revision, source.settings)
    return f"nominations:{view.entry.id}:{source.name}:{visitors_jobs().digest(job)}", job


def _nominations(view: View, source: ConceptSource) -> Nominations:
    corpus = view.corpus
    if source.outside:
        return [list(source.outside.phrases(document.id)[:NOMINATED]) for document in corpus.documents]
    if source.settings is None:
        return gold_nominations(corpus.documents)
    if len(within_a_click(corpus, [source.settings])) == len(corpus.documents):
        return ranked_nominations(corpus, source.settings)
    if (status := visitors_jobs().status(_job(view, source)[0])) is None or status.state != "done":
        raise NotReadyError
    return NominationJob.result_of(status)


@cached_by_key(4, "Finding the concepts…")
def _index(key: object, view: View, source: ConceptSource) -> TermIndex:
    nominations = _nominations(view, source)
    return index_terms(_text(view.key, view.corpus), nominations, ranked=source.name != GOLD)


@cached_by_key(2)
def _text(key: object, corpus: Corpus) -> PieceText:
    return PieceText(corpus.tokens)


@cached_by_key(6)
def _concepts(key: object, index: TermIndex, thesaurus: Thesaurus) -> ConceptList:
    return ConceptList(index, thesaurus)


@st.cache_resource(max_entries=8, show_spinner=False)
def _has_gold(key: object, _corpus: Corpus) -> bool:
    return any(document.keyphrases for document in _corpus.documents)
