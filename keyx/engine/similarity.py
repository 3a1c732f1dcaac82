"""Similar documents: the cosine of TF-IDF vectors of their stems and their keyphrases.

The constants were chosen on four fields of abstracts; `benchmarks/similar_documents.py` measures them.
"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.text.tokens import Exclusion, Tag, Tokens, numbered
from keyx.engine.words.stems import form_keys, form_stems
from keyx.engine.words.stop_lists import stopped_tokens
from keyx.support.arrays import Indices, Mask, Matrix

# A word of the title counts as so many of the text.
TITLE_WEIGHT = 3
# The exponent on a stem's count, and the length of the phrases' vector beside the stems' 1.
_SATURATION, _PHRASE_WEIGHT = 0.5, 0.75
# So many cosines are held at once, whatever the size of the corpus.
_BLOCK = 4_000_000


def document_vectors(
    documents: Sequence[Document],
    tokens: Tokens,
    stop_words: Iterable[str] = (),
    phrases: Sequence[Mapping[str, float]] | None = None,
) -> csr_array:
    """A row of unit length for each document, or of zeros for one without words.

    `phrases` has each document's keyphrases with their weights, such as their chances or `weights_by_rank`.
    """
    counted = (tokens.bars == Exclusion.NONE)[tokens.form] & (tokens.tag <= Tag.MODIFIER)
    counted &= ~stopped_tokens(tokens, stop_words)
    counts, _ = word_counts(documents, tokens, counted, form_stems(tokens))
    vectors = _tf_idf(counts.power(_SATURATION))
    if phrases is None:
        return vectors
    of_phrases = _PHRASE_WEIGHT * _tf_idf(_phrase_weights(phrases, tokens.language))
    return _unit_rows(hstack([vectors, of_phrases], format="csr"))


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
        block = (wanted[start : start + step] @ columns).toarray()
        block[:, is_spare] = 0
        for place, to_all in enumerate(block, start):
            if own[place] >= 0:
                to_all[text[own[place]]] = 0
            least = np.partition(to_all, -count)[-count] if size > count else 0
            near = np.flatnonzero(to_all >= least if least > 0 else to_all > 0)
            near = near[np.argsort(-to_all[near], kind="stable")[:count]]
            rows[place, : len(near)], cosines[place, : len(near)] = near, to_all[near]
    return rows, cosines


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


def _phrase_weights(phrases: Sequence[Mapping[str, float]], language: Language) -> csr_array:
    key = form_keys(language)
    return _rows_of([[(key(phrase), weight) for phrase, weight in own.items()] for own in phrases])[0]


def _rows_of(rows: Sequence[Sequence[tuple[str, float]]]) -> tuple[csr_array, dict[str, int]]:
    """A matrix from each row's named values, and the column of each name."""
    column, columns = numbered([name for row in rows for name, _ in row])
    values = np.array([value for row in rows for _, value in row], np.float32)
    places = np.repeat(np.arange(len(rows), dtype=np.int32), list(map(len, rows))), column.astype(np.int32)
    return csr_array((values, places), (len(rows), max(1, len(columns)))), columns


def _tf_idf(weights: csr_array) -> csr_array:
    documents, terms = weights.shape
    idf = 1 + np.log((1 + documents) / (1 + np.bincount(weights.indices, minlength=terms)))
    return _unit_rows(weights @ diags_array(idf.astype(np.float32)))


def _unit_rows(vectors: csr_array) -> csr_array:
    lengths = np.sqrt(vectors.power(2).sum(axis=1))
    return csr_array(diags_array(1 / np.where(lengths > 0, lengths, 1)) @ vectors)
