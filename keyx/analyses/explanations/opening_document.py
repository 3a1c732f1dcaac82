"""The document that a corpus opens on."""

from keyx.analyses.explanations.alpha import most_changed
from keyx.analyses.explanations.comparison import agreement
from keyx.engine.pipeline import Corpus
from keyx.engine.settings import DEFAULT_TOP, Settings

# About so many abstracts' worth are searched, and the methods are compared on the best few.
_SEARCHED, _COMPARED = 250, 8
# SEAFARER is left out, as the first page would have to wait for its knowledge base.
_METHODS = ("tpr", "stpr", "sr")


def opening_document(corpus: Corpus) -> int:
    """The position of a document on which α matters and the methods disagree, for Salience and Compare."""
    changed = dict(most_changed(corpus, Settings(), DEFAULT_TOP, _SEARCHED).documents[:_COMPARED])
    found = agreement(corpus, sorted(changed), [Settings(method) for method in _METHODS], DEFAULT_TOP)
    disputed = dict(zip(found.numbers, found.disagreement, strict=True))
    return max(changed, key=lambda number: changed[number] / DEFAULT_TOP + disputed.get(number, 0))
