"""A corpus's similar documents, and the phrases that two of them share."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from keyx.analyses.concepts.concept_list import ConceptList
from keyx.analyses.concepts.mentions import PieceText
from keyx.analyses.concepts.term_index import Nominations, index_terms
from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.pipeline import Corpus
from keyx.engine.similarity import document_vectors, most_similar, nearest, weights_by_rank
from keyx.engine.words.base_forms import PhraseFinder, base_key
from keyx.engine.words.thesaurus import Thesaurus
from keyx.readers import find_copies

SIMILAR = 5  # so many are listed beside a document
# The weight of the concepts' cosine beside that of the stems and keyphrases, chosen on four fields.
_CONCEPTS_WEIGHT = 0.2
# Common terms join every pair of documents. So a term leads only to those in which it weighs most, and the
# best that are found so are compared in full. The time then grows linearly with the corpus.
_LED_TO, _SHORTLISTED = 300, 60
_AT_ONCE = 1000


class SimilarDocuments:
    """By their words and, if all documents' keyphrases are given, by those and the concepts they mention.

    `concepts` are those of the keyphrases, if they are at hand.
    """

    def __init__(
        self, corpus: Corpus, keyphrases: Nominations | None, concepts: ConceptList | None = None
    ) -> None:
        copies = find_copies(corpus.documents)
        stop_words = corpus.background.settings.stop_list.words
        phrases = None if keyphrases is None else list(map(weights_by_rank, keyphrases))
        self._vectors = document_vectors(corpus.documents, corpus.tokens, stop_words, phrases)
        if keyphrases is not None:
            if concepts is None:
                once = [[] if number in copies else each for number, each in enumerate(keyphrases)]
                concepts = ConceptList(index_terms(PieceText(corpus.tokens), once), Thesaurus(), copies)
            mentions = _CONCEPTS_WEIGHT**0.5 * _concept_vectors(concepts)
            self._vectors = hstack([self._vectors, mentions], format="csr")
        self._text = np.array([copies.get(number, number) for number in range(len(corpus.documents))])
        self._leading = _weightiest(self._vectors)

    def to(self, numbers: Sequence[int], count: int = SIMILAR) -> list[list[int]]:
        """The positions of the documents most like each of these, the nearest first."""
        own, vectors = np.array(numbers, int), self._vectors
        shortlists, _ = nearest(self._leading, vectors[own], max(count, _SHORTLISTED), own, self._text)
        found = list[list[int]]()
        for start in range(0, len(own), _AT_ONCE):
            listed = shortlists[start : start + _AT_ONCE]
            row, other = np.nonzero(listed >= 0)[0], listed[listed >= 0]
            cosines = vectors[own[start + row]].multiply(vectors[other]).sum(axis=1)
            best, _ = most_similar(csr_array((cosines, (row, other)), (len(listed), len(self._text))), count)
            found += [[number for number in each if number >= 0] for each in best.tolist()]
        return found


def _weightiest(vectors: csr_array) -> csr_array:
    """The vectors, with each term only in the documents in which it weighs most."""
    by_term = vectors.tocsc()
    for term in np.flatnonzero(np.diff(by_term.indptr) > _LED_TO).tolist():
        weights = by_term.data[slice(*by_term.indptr[term : term + 2])]
        weights[np.argsort(-weights, kind="stable")[_LED_TO:]] = 0
    by_term.eliminate_zeros()
    return by_term.tocsr()


def _concept_vectors(concepts: ConceptList) -> csr_array:
    """The concepts that each document mentions, at unit length. Shape (documents, concepts).

    A concept weighs by the root of its count, by its IDF, and by how often it is a keyphrase where it
    is mentioned.
    """
    mentioning, documents = concepts.mentioned.sum(axis=1), concepts.mentioned.shape[1]
    keyness = concepts.nominated.power(2).sum(axis=1) / (mentioning + 2)
    weights = keyness * (1 + np.log((1 + documents) / (1 + mentioning)))
    vectors = concepts.uses().T.power(0.5) @ diags_array(weights.astype(np.float32))
    return csr_array(diags_array(1 / np.sqrt(vectors.power(2).sum(axis=1)).clip(1e-9)) @ vectors)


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
