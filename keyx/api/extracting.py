"""Keyphrases of texts, and the concepts of a whole corpus."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from keyx.api.arguments import (
    GivenTexts,
    PathLike,
    Texts,
    fitting_in_language,
    given_texts,
    method_settings,
    strings,
    warn_of_unreadable,
)
from keyx.api.keyphrase_lists import KeyphraseLists
from keyx.engine.documents import Concept
from keyx.engine.languages import LANGUAGES
from keyx.engine.rankers import DEFAULT_METHOD
from keyx.engine.settings import (
    DEFAULT_ALPHA,
    DEFAULT_CONCEPTS,
    DEFAULT_TOP,
    FitSettings,
    Settings,
    StopList,
    require,
)
from keyx.errors import warn

if TYPE_CHECKING:
    from keyx.engine.analysis import Background


class FittedCorpus:
    """A corpus's topics, its word counts and what it takes for keyphrases, as `fit` returns them."""

    def __init__(self, background: Background) -> None:
        self._background = background

    def extract(
        self,
        texts: Texts,
        method: str = DEFAULT_METHOD,
        top: int | None = DEFAULT_TOP,
        alpha: float = DEFAULT_ALPHA,
        *,
        terms: bool = False,
        distinct: bool = False,
        model: PathLike | None = None,
        kb: PathLike | None = None,
    ) -> KeyphraseLists:
        """The keyphrases of each text.

        One list a text, best first, ranked against this corpus. The options are `keyx.extract`'s.
        """
        from keyx.engine.text.language_choice import require_readable

        settings, given = _extracting(method, alpha, terms, distinct, model, kb), given_texts(texts)
        if given.documents:
            require_readable(given.documents, self._background.settings)
        return self._extract(given, settings, top, terms)

    def _extract(
        self, given: GivenTexts, settings: Settings, top: int | None, terms: bool = False
    ) -> KeyphraseLists:
        """The same without a refusal, so that one stray text does not end a stream."""
        from keyx.engine.pipeline.streaming import extract_against

        warn_of_unreadable(given.documents, self._background.settings)
        return given.with_keyphrases(extract_against(given.documents, self._background, settings, top, terms))

    def save(self, path: PathLike) -> None:
        """Write the fit, without any text, to a file for `load` and `keyx extract --fit`."""
        from keyx.engine.pipeline.fit_file import background_bytes
        from keyx.support.files import written_atomically

        with written_atomically(Path(path)) as file:
            file.write(background_bytes(self._background))

    @classmethod
    def load(cls, path: PathLike) -> FittedCorpus:
        """The fit that `save` wrote, or the fit.npz of the app's "Take it away"."""
        from keyx.engine.pipeline.fit_file import read_fit

        return cls(read_fit([], Path(path)).background)


def fit(
    documents: Texts,
    *,
    topics: int | None = None,
    lda: str = "gibbs",
    lda_start: str = "clusters",
    seed: int = 0,
    spacy_model: str | None = None,
    stop_words: Iterable[str] = (),
    stop_phrases: Iterable[str] = (),
    language: str | None = None,
) -> FittedCorpus:
    """Fit LDA to documents or strings. `topics` is K; by default it is 5 to 20, by the texts."""
    from keyx.engine import pipeline

    stop_list = StopList(strings(stop_words), strings(stop_phrases))
    settings = FitSettings(topics, lda, seed, spacy_model, stop_list, start=lda_start)
    found = given_texts(documents).documents
    corpus = pipeline.fit(found, fitting_in_language(settings, found, language))
    warn(*corpus.background.notes)
    return FittedCorpus(corpus.background)


def extract(
    texts: Texts,
    method: str = DEFAULT_METHOD,
    top: int | None = DEFAULT_TOP,
    alpha: float = DEFAULT_ALPHA,
    *,
    terms: bool = False,
    distinct: bool = False,
    model: PathLike | None = None,
    kb: PathLike | None = None,
    language: str | None = None,
    from_gold: bool = False,
) -> KeyphraseLists:
    """The keyphrases of each text.

    One list a text, best first. The texts are also the corpus that each is ranked against. `terms` ranks
    single words. `distinct` drops phrases that nearly repeat a better one. `model` is a trained model's file
    or a preset's name, and `kb` a knowledge index. With `top=None`, `learned` chooses how many.
    `language` is a code such as "fr"; by default it is detected. With `from_gold`, `learned` also learns from
    the other documents' keyphrases, and may give some that are not in a text: those have `sources`.
    """
    from keyx.engine.pipeline.streaming import extract_all
    from keyx.readers import find_copies

    require(method == "learned" or not from_gold, "Only Learned can learn from_gold. Leave out the method.")
    settings = _extracting(method, alpha, terms, distinct, model, kb)
    given = given_texts(texts)
    if not given.documents:
        return KeyphraseLists()
    fitting = fitting_in_language(FitSettings(), given.documents, language)
    copies = find_copies(given.documents) if from_gold else None
    return given.with_keyphrases(
        extract_all(given.documents, fitting, settings, top, terms, from_gold=copies)
    )


def _extracting(
    method: str, alpha: float, terms: bool, distinct: bool, model: PathLike | None, kb: PathLike | None
) -> Settings:
    """The settings, unless they give the default method what it cannot take."""
    if method == DEFAULT_METHOD:
        require(not terms, 'Learned, the default, ranks whole phrases only. For terms, add method="sr".')
        require(kb is None, 'Learned, the default, takes no kb. For that, add method="seafarer".')
    return method_settings(method, alpha, distinct, model, kb)


def concepts(
    texts: Texts,
    method: str = DEFAULT_METHOD,
    top: int = DEFAULT_CONCEPTS,
    alpha: float = DEFAULT_ALPHA,
    *,
    from_gold: bool = False,
    vocabulary: PathLike | None = None,
    controlled: bool = False,
    model: PathLike | None = None,
    language: str | None = None,
    time_column: str | None = None,
) -> list[Concept]:
    """The concepts of the texts as a whole, best first, as `keyx concepts` gives them.

    `from_gold` takes the documents' own keyphrases in place of a method's. `vocabulary` is a thesaurus or
    a table of labels; if `controlled`, only its terms count. Trends need documents with a column of years
    or dates, which `time_column` names if keyx is not to choose it.
    """
    from keyx.analyses.concepts.overview import overview_of
    from keyx.analyses.concepts.thesaurus_files import thesaurus_from

    settings = None if from_gold else method_settings(method, alpha, model=model)
    documents = given_texts(texts).documents
    fitting = fitting_in_language(FitSettings(), documents, language)
    if not documents:
        return []
    path = None if vocabulary is None else Path(vocabulary)
    thesaurus, _ = thesaurus_from(path, controlled, LANGUAGES[fitting.language])
    return overview_of(documents, fitting, settings, thesaurus, top, time_column=time_column).listed()
