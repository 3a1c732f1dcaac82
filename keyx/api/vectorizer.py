"""Keyphrases as the features of a scikit-learn model."""

from collections import Counter, defaultdict
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from keyx.api.arguments import (
    PathLike,
    Texts,
    fitting_in_language,
    given_texts,
    method_settings,
    warn_of_unreadable,
)
from keyx.engine.languages import LANGUAGES
from keyx.engine.pipeline.streaming import extract_all
from keyx.engine.settings import DEFAULT_ALPHA, DEFAULT_TOP, FitSettings, require
from keyx.engine.text.language_choice import in_language
from keyx.engine.words.base_forms import PhraseFinder, base_key, top_phrases


class KeyphraseVectorizer(TransformerMixin, BaseEstimator):
    """Counts keyphrases in texts, as CountVectorizer counts words.

    `fit` takes for features the phrases that are among the `top` keyphrases of at least `min_df` texts.
    `transform` counts each wherever it stands, in any inflection. The other options are `keyx.extract`'s.
    """

    def __init__(
        self,
        method: str = "learned",
        top: int | None = DEFAULT_TOP,
        alpha: float = DEFAULT_ALPHA,
        *,
        min_df: int = 1,
        model: PathLike | None = None,
        language: str | None = None,
    ) -> None:
        self.method, self.top, self.alpha = method, top, alpha
        self.min_df, self.model, self.language = min_df, model, language

    def fit(self, X: Texts, y: object = None) -> Self:
        require(
            isinstance(self.min_df, int | np.integer) and self.min_df >= 1,
            f"min_df is a number of texts, from 1 up, not {self.min_df!r}.",
        )
        settings, documents = (
            method_settings(self.method, self.alpha, model=self.model),
            given_texts(X).documents,
        )
        require(bool(documents), "There are no documents to fit. Give at least one text.")
        fitting = fitting_in_language(FitSettings(), documents, self.language)
        language = LANGUAGES[fitting.language]
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for _, found in extract_all(documents, fitting, settings, self.top):
            for key, phrase in top_phrases((each.phrase for each in found), None, language).items():
                spellings[key][phrase] += 1
        named = sorted(
            uses.most_common(1)[0][0] for uses in spellings.values() if uses.total() >= self.min_df
        )
        require(
            bool(named),
            f"No phrase is a keyphrase of {self.min_df} or more texts. Give more, or lower min_df.",
        )
        self.vocabulary_ = {phrase: column for column, phrase in enumerate(named)}
        self.language_ = fitting.language
        return self

    def transform(self, X: Texts) -> csr_matrix:
        """How often each phrase stands in each text. Shape (texts, phrases)."""
        check_is_fitted(self)
        given, language = given_texts(X), LANGUAGES[self.language_]
        warn_of_unreadable(given.documents, in_language(FitSettings(), language))
        opening = defaultdict(list)  # the phrases by the key of their first word
        for phrase in self.vocabulary_:
            opening[base_key(phrase, language).split()[0]].append(phrase)
        rows, columns = [], []
        for row, document in zip(given.positions, given.documents, strict=True):
            finder = PhraseFinder(document.content, language)
            phrases = (phrase for key in finder.word_keys for phrase in opening.get(key, ()))
            found = [self.vocabulary_[phrase] for phrase in phrases for _ in finder.spans(phrase)]
            rows += [row] * len(found)
            columns += found
        shape = len(given.labels), len(self.vocabulary_)
        return csr_matrix((np.ones(len(rows), np.int64), (rows, columns)), shape=shape)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        """Each column's phrase, in its commonest spelling."""
        check_is_fitted(self)
        return np.array(list(self.vocabulary_), object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
