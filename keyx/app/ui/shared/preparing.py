"""Computing what the other pages need of the open corpus, while the owner reads this one."""

from contextlib import suppress

from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached, compute_ahead
from keyx.app.ui.shared.column_counts import corpus_timeline
from keyx.app.ui.shared.concept_source import piece_text, ready_concepts, source_of
from keyx.app.ui.shared.document_filters import word_search
from keyx.app.ui.shared.view import View
from keyx.app.visitor import is_guest
from keyx.errors import KeyxError

# A click waits for the step that is under way. With this many tokens, about 4,000 abstracts, it is short.
_MOST_TOKENS = 800_000


def prepare_other_pages() -> None:
    with suppress(KeyxError):  # The page has reported a damaged corpus.
        view = None if is_guest() else state.view_of(state.current_entry())
        if view and len(view.corpus.tokens.form) <= _MOST_TOKENS:
            _prepare_once(view)


@cached(1)
def _prepare_once(view: View) -> None:
    source = source_of(view)
    compute_ahead(lambda: view.document_topics)
    compute_ahead(lambda: corpus_timeline(view))
    compute_ahead(lambda: piece_text(view))
    compute_ahead(lambda: view.topics)
    compute_ahead(lambda: ready_concepts(view, source))
    compute_ahead(lambda: word_search(view))
