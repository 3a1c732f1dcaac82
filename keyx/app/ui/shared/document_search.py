"""The corpus's records and the search in its words, each prepared once."""

from keyx.analyses.documents.records import Records
from keyx.analyses.documents.word_search import WordSearch
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.state import View
from keyx.support.arrays import Vector


@cached(2)
def records_of(view: View) -> Records:
    return Records(view.corpus.documents)


@cached(16)
def relevance_to(view: View, query: str) -> Vector:
    """Each document's relevance to the words, or 0 if it lacks one."""
    return word_search(view).scores(query)


@cached(2, "Preparing the search…")
def word_search(view: View) -> WordSearch:
    return WordSearch(view.corpus.documents, view.corpus.tokens, records_of(view).bylines)
