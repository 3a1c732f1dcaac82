"""The vocabulary that is kept with a corpus."""

from collections.abc import Callable, Sequence

import streamlit as st

from keyx.analyses.review.correction_sheet import identity_under
from keyx.analyses.review.corrections import CorrectedDocument, Correction, corrected_documents
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.view import View
from keyx.engine.analysis import Analysis
from keyx.engine.pipeline import Corpus
from keyx.engine.words.term_keys import TermKeys
from keyx.engine.words.thesaurus import PreferredLabels, Thesaurus


def thesaurus_of(view: View) -> Thesaurus:
    return view.workspace.corpora.thesaurus(view.entry.id)


def preferred_labels(view: View) -> PreferredLabels:
    """The corpus's vocabulary, to apply to any phrases."""
    return _preferred_labels(view, thesaurus_of(view))


def labels_for_lists(view: View, pasted: Analysis | None = None) -> PreferredLabels | None:
    """The vocabulary that the lists of the corpus or of a pasted text follow, if there is one."""
    thesaurus = thesaurus_of(view)
    if not thesaurus.edits or (pasted and pasted.language is not view.corpus.language):
        return None
    if pasted:
        return PreferredLabels(thesaurus, TermKeys(pasted.tokens))
    return _preferred_labels(view, thesaurus)


def vocabulary_note(labels: PreferredLabels) -> str:
    """What the vocabulary does to a list, in a sentence."""
    if labels.restricts:
        return "Only those terms of your vocabulary that fit the text are listed, so a list may be short."
    return "Phrases are named, merged and hidden as your vocabulary says."


def raw_ranking_note(view: View) -> None:
    """Say that what is shown ignores the vocabulary, if the corpus has one."""
    if thesaurus_of(view).edits:
        st.caption(
            ":material/info: This is the raw ranking, without your vocabulary. "
            "The lists on Start, Documents and Correct, and under “Take it away”, follow it."
        )


def corrected_under(
    labels: PreferredLabels, corpus: Corpus, log: Sequence[Correction]
) -> list[CorrectedDocument]:
    """The corrected documents, in which phrases with the same preferred label are one."""
    return corrected_documents(corpus, log, identity_under(labels, corpus.language))


def edit_vocabulary(view: View, edit: Callable[[Thesaurus], Thesaurus]) -> Thesaurus | None:
    """Edit the stored vocabulary, and return the result; None if that fails. For a callback."""
    with state.errors_as_notices():
        return view.workspace.corpora.edit_thesaurus(view.entry.id, edit)
    return None


@cached(3)
def _preferred_labels(view: View, thesaurus: Thesaurus) -> PreferredLabels:
    return PreferredLabels(thesaurus, _term_keys(view))


@cached(3)
def _term_keys(view: View) -> TermKeys:
    return TermKeys(view.corpus.tokens)
