"""Similar documents: the cosine of TF-IDF vectors of their stems and their keyphrases.

The constants were chosen on four fields of abstracts; `benchmarks/similar_documents.py` measures them.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, vstack

from keyx.engine.documents import Document
from keyx.engine.text.tokens import Exclusion, Tag, Tokens, numbered
from keyx.engine.words.span_keys import key_of
from keyx.engine.words.stems import form_keys, form_stems
from keyx.engine.words.stop_lists import stopped_tokens
from keyx.support.arrays import Indices, Mask, Matrix, Vector, bounds_of, group_totals, owners_of, places_in

# A word of the title counts as so many of the text.
TITLE_WEIGHT = 3
# The exponent on a stem's count, and the length of the phrases' vector beside the stems' 1.
_SATURATION, _PHRASE_WEIGHT = 0.5, 0.75
# So many cosines are held at once, whatever the size of the corpus.
_BLOCK = 4_000_000
# An index keeps so many of a document's terms, the weightiest. Common terms would join every pair.
_TERMS_INDEXED = 48
_IS_PHRASE = np.uint64(1)


@dataclass(frozen=True, eq=False)
class Terms:
    """The stems and keyphrases of some documents. Each array has an entry for each term of each document."""

    documents: int
    document: Indices
    term: Indices  # a span key, whose last bit says whether it is a keyphrase's
    weight: Vector  # before IDF

    @classmethod
    def of_stems(cls, documents: Sequence[Document], tokens: Tokens, stopped: Mask) -> "Terms":
        """`stopped` says whether each token is one of the user's stop words."""
        counted = (tokens.bars == Exclusion.NONE)[tokens.form] & (tokens.tag <= Tag.MODIFIER) & ~stopped
        counts, columns = word_counts(documents, tokens, counted, form_stems(tokens))
        term = stem_terms(np.fromiter(map(key_of, columns), np.uint64, len(columns)))[counts.indices]
        document = owners_of(counts.indptr).astype(np.int32)
        order = np.lexsort((term, document))  # Sums then run in one order, whatever else is in the batch.
        return cls(len(documents), document[order], term[order], counts.data[order] ** _SATURATION)

    def with_phrases(self, document: Indices, key: Indices, weight: Vector) -> "Terms":
        return Terms(
            self.documents,
            np.concatenate([self.document, document], dtype=np.int32),
            np.concatenate([self.term, key | _IS_PHRASE]),
            np.concatenate([self.weight, weight], dtype=np.float32),
        )

    def of_documents(self, chosen: Mask) -> "Terms":
        """`chosen` has shape (documents,)."""
        kept, number = chosen[self.document], np.cumsum(chosen, dtype=np.int32) - 1
        return Terms(int(chosen.sum()), number[self.document[kept]], self.term[kept], self.weight[kept])

    def tf_idf(self, frequency: Indices, documents: int) -> Vector:
        """Each entry's part in its document's unit vector, if `frequency` of `documents` have its term."""
        is_phrase = (self.term & _IS_PHRASE) > 0
        weights = self.weight * (1 + np.log((1 + documents) / (1 + frequency)))
        weights = _unit(weights, 2 * self.document + is_phrase) * np.where(is_phrase, _PHRASE_WEIGHT, 1)
        return _unit(weights, self.document).astype(np.float32)


@dataclass(frozen=True, eq=False)
class SimilarityIndex:
    """A corpus's vectors, cut down to be stored. Any text can be compared with them."""

    terms: Indices  # (terms,) ascending: those that two or more documents have
    frequency: Indices  # (terms,) the documents that have each
    vectors: csr_array  # (terms, documents)

    @classmethod
    def of(cls, parts: Sequence[Terms]) -> "SimilarityIndex":
        """Of the parts' documents, one after another. There must be at least one part."""
        terms, frequency = np.unique(np.concatenate([part.term for part in parts]), return_counts=True)
        terms, frequency = terms[frequency > 1], frequency[frequency > 1].astype(np.int32)
        shape = len(terms), sum(part.documents for part in parts)
        unfilled = cls(terms, frequency, csr_array(shape, dtype=np.float32))
        return cls(terms, frequency, vstack(list(map(unfilled.vectors_of, parts)), "csr").T.tocsr())

    def frequency_of(self, terms: Indices) -> Indices:
        """How many documents have each of these terms; 0 in place of 1."""
        return np.append(self.frequency, [0])[places_in(self.terms, terms)]

    def vectors_of(self, found: Terms) -> csr_array:
        """Their product with `vectors` is the cosine, less what is cut. Shape (documents, terms)."""
        column = places_in(self.terms, found.term)
        weights = found.tf_idf(np.append(self.frequency, [1])[column], self.vectors.shape[1])
        known = np.flatnonzero(column >= 0)
        known = known[np.lexsort((-weights[known], found.document[known]))]
        document = found.document[known]
        kept = known[np.arange(len(known)) - bounds_of(document, found.documents)[document] < _TERMS_INDEXED]
        places = found.document[kept], column[kept].astype(np.int32)
        return csr_array((weights[kept], places), (found.documents, len(self.terms)))


def stem_terms(keys: Indices) -> Indices:
    """The terms of the stems that have these span keys."""
    return keys & ~_IS_PHRASE


def document_vectors(
    documents: Sequence[Document],
    tokens: Tokens,
    stop_words: Iterable[str] = (),
    phrases: Sequence[Mapping[str, float]] | None = None,
) -> csr_array:
    """A row of unit length for each document, or of zeros for one without words.

    `phrases` has each document's keyphrases with their weights, such as their chances or `weights_by_rank`.
    """
    found = Terms.of_stems(documents, tokens, stopped_tokens(tokens, stop_words))
    if phrases is not None:
        key = form_keys(tokens.language)
        weights, columns = _rows_of([[(key(phrase), own[phrase]) for phrase in own] for own in phrases])
        keys = np.fromiter(map(key_of, columns), np.uint64, len(columns))
        found = found.with_phrases(owners_of(weights.indptr), keys[weights.indices], weights.data)
    terms, column, frequency = np.unique(found.term, return_inverse=True, return_counts=True)
    places, shape = (found.document, column.astype(np.int32)), (len(documents), max(1, len(terms)))
    return csr_array((found.tf_idf(frequency[column], len(documents)), places), shape)


def weights_by_rank(ranked: Sequence[str]) -> dict[str, float]:
    """Weights for a list of phrases, the best first, that fall as the chances of Learned do."""
    return {phrase: 1 / (rank + 2) for rank, phrase in enumerate(ranked)}


def nearest(
    vectors: csr_array, wanted: csr_array, count: int, own: Indices, text: Indices | None = None
) -> tuple[Indices, Matrix]:
    """For each row of `wanted`, its nearest rows of `vectors` and their cosines. Shapes (wanted, count).

    `own` is each wanted document's row of `vectors`, or -1. `text` gives, for each row, the row that stands
    for its text: a spare copy is never listed, nor is a document's own text. Ties go to the earlier row.
    Where fewer than `count` share anything with a document, the rest are -1 with a cosine of 0.
    """
    size = vectors.shape[0]
    text = np.arange(size) if text is None else text
    rows, cosines = np.full((len(own), count), -1), np.zeros((len(own), count), np.float32)
    is_spare, step = text != np.arange(size), max(1, _BLOCK // max(size, 1))
    columns = vectors.T.tocsr() if len(own) > 1 else vectors.T
    for start in range(0, len(own), step):
        block, part = csr_array(wanted[start : start + step] @ columns), slice(start, start + step)
        itself = np.append(text, -1)[own[part]]
        block.data[is_spare[block.indices] | (block.indices == itself[owners_of(block.indptr)])] = 0
        rows[part], cosines[part] = most_similar(block, count)
    return rows, cosines


def most_similar(cosines: csr_array, count: int) -> tuple[Indices, Matrix]:
    """Each row's greatest columns and their values, as `nearest` gives them. Shapes (rows, count)."""
    columns = np.full((cosines.shape[0], count), -1)
    values = np.zeros(columns.shape)
    for row, (start, stop) in enumerate(pairwise(cosines.indptr.tolist())):
        found, column = cosines.data[start:stop], cosines.indices[start:stop]
        least = np.partition(found, -count)[-count] if len(found) > count else 0
        best = np.flatnonzero(found >= least if least > 0 else found > 0)
        best = best[np.lexsort((column[best], -found[best]))[:count]]
        columns[row, : len(best)], values[row, : len(best)] = column[best], found[best]
    return columns, values


def word_counts(
    documents: Sequence[Document], tokens: Tokens, counted: Mask, form_words: Sequence[str]
) -> tuple[csr_array, dict[str, int]]:
    """How often each word is among each document's counted tokens, with the title's weight; and its column.

    `form_words` has each form's words, joined by spaces: a hyphenated token counts for each of its parts.
    """
    document = tokens.document[counted].astype(np.int32)
    in_title = tokens.start[counted] < np.array([len(each.title) for each in documents], np.int32)[document]
    weights = np.where(in_title, np.float32(TITLE_WEIGHT), np.float32(1))
    forms = csr_array((weights, (document, tokens.form[counted])), (len(documents), len(form_words)))
    words, columns = _rows_of([[(word, 1.0) for word in words.split()] for words in form_words])
    return forms @ words, columns


def _rows_of(rows: Sequence[Sequence[tuple[str, float]]]) -> tuple[csr_array, dict[str, int]]:
    """A matrix from each row's named values, and the column of each name."""
    column, columns = numbered([name for row in rows for name, _ in row])
    values = np.array([value for row in rows for _, value in row], np.float32)
    places = np.repeat(np.arange(len(rows), dtype=np.int32), list(map(len, rows))), column.astype(np.int32)
    return csr_array((values, places), (len(rows), max(1, len(columns)))), columns


def _unit(weights: Vector, group: Indices) -> Vector:
    """Each group scaled to unit length."""
    return weights / np.sqrt(np.maximum(group_totals(weights * weights, group), 1e-30))
