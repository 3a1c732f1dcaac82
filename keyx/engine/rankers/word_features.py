"""What SEAFARER and its supervised baselines know of a word by itself (SEAFARER, Section 4.2)."""

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.support.arrays import Indices, Matrix, Vector, group_totals

FEATURES = ("tf", "df", "tfidf", "position", "length")
NODE_WEIGHTS = (*FEATURES, "bias")
FEATURE_LABELS = ("Count in the text", "Share of documents", "TF-IDF", "First position", "Length")


def tfidf(analysis: Analysis) -> Vector:
    """TF × ln((N + 1) / DF): the 1 keeps a word that every document has above 0. Shape (nodes,)."""
    documents = analysis.background.vocabulary.documents
    return np.log((documents + 1) / analysis.document_frequency, dtype=float) * analysis.words.count


def word_features(analysis: Analysis) -> Matrix:
    """TF, DF as a share of the corpus, TF-IDF, first position in tokens, and letters. Shape (nodes, 5)."""
    words = analysis.words
    return np.column_stack(
        [
            words.count,
            analysis.document_frequency / analysis.background.vocabulary.documents,
            tfidf(analysis),
            words.first - words.tokens.bounds[words.document] + 1,
            [len(label) for label in words.labels],
        ]
    )


def standard_features(analysis: Analysis) -> Matrix:
    """The features' logarithms, in standard deviations from their document's mean. Shape (nodes, 5).

    A word is measured against the others of its text, so weights carry to texts and corpora of any size.
    """
    logarithms = np.log(word_features(analysis))
    return np.column_stack([_standardised(column, analysis.words.document) for column in logarithms.T])


def _standardised(values: Vector, document: Indices) -> Vector:
    size = np.bincount(document)[document]
    centred = values - group_totals(values, document) / size
    # The floor keeps rounding errors small where all of a document's words are alike.
    return centred / np.maximum(np.sqrt(group_totals(centred**2, document) / size), 0.1)
