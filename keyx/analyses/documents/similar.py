"""A corpus's similar documents, and the phrases that two of them share."""

from collections.abc import Sequence

import numpy as np

from keyx.analyses.concepts.nominations import Nominations
from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.pipeline import Corpus
from keyx.engine.similarity import document_vectors, nearest, weights_by_rank
from keyx.engine.words.base_forms import PhraseFinder, base_key
from keyx.readers import find_copies

SIMILAR = 5  # so many are listed beside a document


class SimilarDocuments:
    """By their words and, if the keyphrases of all documents are given, by those."""

    def __init__(self, corpus: Corpus, keyphrases: Nominations | None) -> None:
        stop_words = corpus.background.settings.stop_list.words
        phrases = None if keyphrases is None else list(map(weights_by_rank, keyphrases))
        self._vectors = document_vectors(corpus.documents, corpus.tokens, stop_words, phrases)
        copies = find_copies(corpus.documents)
        self._text = np.array([copies.get(number, number) for number in range(len(corpus.documents))])

    def to(self, numbers: Sequence[int], count: int = SIMILAR) -> list[list[int]]:
        """The positions of the documents most like each of these, the nearest first."""
        own = np.array(numbers, int)
        rows, _ = nearest(self._vectors, self._vectors[own], count, own, self._text)
        return [[row for row in each if row >= 0] for each in rows.tolist()]


def shared_phrases(
    first: tuple[Document, Sequence[str]], second: tuple[Document, Sequence[str]], language: Language
) -> list[str]:
    """The keyphrases of either document that the other mentions too, but for parts of those before.

    Each document comes with its keyphrases. Those of both come first, and then the longer ones.
    """
    keyed = [{base_key(phrase, language): phrase for phrase in phrases} for _, phrases in (first, second)]
    finders = [PhraseFinder(document.content, language) for document, _ in (first, second)]
    shared = {
        key: phrase
        for own, other in ((1, 0), (0, 1))
        for key, phrase in keyed[own].items()
        if key in keyed[other] or finders[other].spans(phrase)
    }
    order = sorted(shared, key=lambda key: (key not in keyed[0] or key not in keyed[1], " " not in key))
    return [
        shared[key]
        for place, key in enumerate(order)
        if not any(f" {key} " in f" {before} " for before in order[:place])
    ]
