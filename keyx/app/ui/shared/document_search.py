"""The corpus's records and the search in its words, each prepared once."""

from keyx.analyses.documents.records import Records
from keyx.analyses.documents.word_search import WordSearch
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.state import View
from keyx.engine.pipeline import Corpus
from keyx.support.arrays import Vector


def records_of(view: View) -> Records:
    return _records(view.key, view.corpus)


def relevance_to(view: View, query: str) -> Vector:
    """Each document's relevance to the words, or 0 if it lacks one."""
    return _relevance(view.key, query, view)


def word_search(view: View) -> WordSearch:
    return _word_search(view.key, view)


@cached(2)
def _records(key: object, _corpus: Corpus) -> Records:
    return Records(_corpus.documents)


@cached(16)
def _relevance(key: object, query: str, _view: View) -> Vector:
    return word_search(_view).scores(query)


@cached(2, "Preparing the search…")
def _word_search(key: object, _view: View) -> WordSearch:
    return WordSearch(_view.corpus.documents, _view.corpus.tokens, records_of(_view).bylines)
