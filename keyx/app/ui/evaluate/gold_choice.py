"""Scoring against the imported gold, or against the keyphrases that were corrected by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st

from keyx.analyses.review.corrections import Correction, corrected_corpus, corrected_revision
from keyx.app.ui.shared.state import View
from keyx.engine.pipeline import Corpus
from keyx.storage.workspace import Workspace


@dataclass(frozen=True, eq=False)
class CorrectedView(View):
    """A view whose gold is the accepted phrases. Its revision is its own, so caches keep it apart."""


def choose_gold(view: View) -> View:
    """Draw the choice of gold, if there are both kinds. Returns the view that has the chosen one."""
    if not (log := Workspace().corrections.log(view.entry.id)):
        return view
    entry = replace(view.entry, revision=corrected_revision(view.entry.revision, log))
    corpus = _corrected((entry.id, entry.revision), view.corpus, log)
    if not _has_gold(corpus):
        return view
    if _has_gold(view.corpus):
        gold = st.segmented_control(
            "Gold",
            ["Imported gold", "Your corrections"],
            default="Imported gold",
            required=True,
            key="gold",
            bind="query-params",
            label_visibility="collapsed",
        )
        if gold == "Imported gold":
            return view
    return CorrectedView(entry, corpus, view.number, view.top, view.settings)


def _has_gold(corpus: Corpus) -> bool:
    return any(document.keyphrases for document in corpus.documents)


@st.cache_resource(max_entries=2, show_spinner=False)
def _corrected(key: object, _corpus: Corpus, _log: Sequence[Correction]) -> Corpus:
    return corrected_corpus(_corpus, _log)
