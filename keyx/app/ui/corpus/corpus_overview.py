"""The chosen corpus: where it came from, how its fit stands, its import report and the way on."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from keyx.app.ui.corpus.html_tables import heading
from keyx.app.ui.corpus.import_report_panel import import_report, summary
from keyx.app.ui.corpus.uploads import LEE, set_draft
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.concept_source import TAB_KEY, TABS
from keyx.app.ui.shared.fit_controls import begin_fit, fit_consequence, fit_form, fit_progress
from keyx.app.ui.shared.language_controls import language_choices, pipeline_advice
from keyx.app.ui.shared.widgets import errors_in_place
from keyx.app.visitor import visitors_workspace
from keyx.engine.documents import Document
from keyx.engine.languages import LANGUAGES
from keyx.engine.pipeline import Corpus
from keyx.engine.settings import FitSettings
from keyx.storage.jobs.fit_job import first_fit
from keyx.storage.workspace import SAMPLE, CorpusEntry
from keyx.storage.workspace.drafts import Draft, has_originals

_ORIGINS = {
    "abstracts": "These are not real papers. A language model wrote them for keyx, and their keyphrases are "
    "model-labelled: they show how things work, and prove nothing about which method is better.",
    LEE: "Real news stories from the Australian Broadcasting Corporation, collected by Lee, Pincombe and "
    "Welsh (2005), and read from the gensim package.",
}
_ONWARD = {
    "topics": ("See its topics", "bubble_chart", "The main themes, each with its concepts and documents."),
    "documents": ("Read its documents", "article", "Search them, find similar ones, and take a list away."),
    "concepts": ("Map its concepts", "hub", "What it is about, what is rising, and how its parts differ."),
}


def overview(entry: CorpusEntry) -> None:
    workspace = visitors_workspace()
    documents, report = workspace.corpora.documents(entry.id), None
    with errors_in_place():
        report = workspace.corpora.report(entry.id)
    heading(entry.name, summary(entry.size, _with_gold(entry.id, documents), report))
    if entry.sample in _ORIGINS:
        st.caption(_ORIGINS[entry.sample])
    settings = first_fit(workspace, entry.id)
    with st.container(), errors_in_place():
        settings = _fit(entry) or settings
    if report:
        import_report(report, LANGUAGES[settings.language])
    if has_originals(workspace, entry.id) and st.button("Change columns or clean-up", icon=":material/edit:"):
        set_draft(Draft.of_corpus(workspace, entry.id))
        st.rerun()


def _fit(entry: CorpusEntry) -> FitSettings | None:
    """Draw how the fit stands, and return its settings if it is ready."""
    if fit_progress(entry):
        return None
    corpus = None
    with errors_in_place():
        corpus = visitors_workspace().corpora.fitted(entry.id)
    if corpus is None:
        st.markdown("The other pages need this corpus's topics.")
        fit_form(entry)
        return None
    settings = corpus.background.settings
    with st.container(horizontal=True, vertical_alignment="center"):
        background = corpus.background
        has_own = background.has_topics and not background.borrowed
        topics = f"{background.topics.size} topics" if has_own else "no topics of its own"
        st.badge(f"Ready, with {topics}", icon=":material/check:", color="green")
        if entry.id != SAMPLE:
            with st.popover(
                f"Language: {corpus.language.name}", icon=":material/translate:", type="tertiary"
            ):
                language_choices(f"corpus:{entry.id}", settings, partial(begin_fit, entry))
                st.caption(f"A change fits the corpus again. {fit_consequence(entry)}")
    _onward(corpus)
    st.caption("Just want keyphrases? “Take it away”, in the sidebar, gives every document's as a table.")
    st.page_link(
        "pages/concepts.py",
        label="Have a thesaurus? Load it, and the documents get its terms.",
        icon=":material/menu_book:",
        query_params={TAB_KEY: TABS[-1]},
    )
    pipeline_advice(settings)
    return settings


def _onward(corpus: Corpus) -> None:
    """Draw the ways on. A corpus that is too small for topics has only its documents and concepts."""
    pages = [page for page in _ONWARD if page != "topics" or not corpus.background.borrowed]
    for page, column in zip(pages, st.columns(len(pages), border=True, gap="small"), strict=True):
        label, icon, what = _ONWARD[page]
        tab = {TAB_KEY: TABS[0]} if page == "concepts" else None  # It would open on the tab last seen.
        with column.container(gap="xxsmall"):
            st.page_link(
                f"pages/{page}.py", label=f"**{label}**", icon=f":material/{icon}:", query_params=tab
            )
            st.caption(what)


@cached(32)
def _with_gold(corpus_id: str, _documents: Sequence[Document]) -> int:
    return sum(bool(document.keyphrases) for document in _documents)
