"""The vocabulary that is kept with a corpus."""

from collections.abc import Callable, Sequence

from keyx.analyses.concepts.thesaurus import PREFERENCE, PreferredLabels, Thesaurus
from keyx.analyses.review.correction_sheet import identity_under
from keyx.analyses.review.corrections import CorrectedDocument, Correction, corrected_documents
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.state import View
from keyx.app.visitor import visitors_workspace
from keyx.engine.pipeline import Corpus
from keyx.engine.words.term_keys import TermKeys


def thesaurus_of(corpus_id: str) -> Thesaurus:
    return Thesaurus.from_record(visitors_workspace().corpora.preferences(corpus_id).get(PREFERENCE))


def preferred_labels(view: View) -> PreferredLabels:
    """The corpus's vocabulary, to apply to any phrases."""
    return PreferredLabels(thesaurus_of(view.entry.id), _term_keys(view.key, view.corpus))


def corrected_under(
    labels: PreferredLabels, corpus: Corpus, log: Sequence[Correction]
) -> list[CorrectedDocument]:
    """The corrected documents, in which phrases with the same preferred label are one."""
    return corrected_documents(corpus, log, identity_under(labels, corpus.language))


def edit_vocabulary(corpus_id: str, edit: Callable[[Thesaurus], Thesaurus]) -> None:
    """Make an edit to the vocabulary as it is stored now, whatever another tab has done. For a callback."""
    with state.errors_as_notices():
        visitors_workspace().corpora.set_preference(
            corpus_id, PREFERENCE, edit(thesaurus_of(corpus_id)).to_record()
        )


@cached(3)
def _term_keys(key: object, _corpus: Corpus) -> TermKeys:
    return TermKeys(_corpus.tokens)
