"""What a corpus is about as a whole."""

from __future__ import annotations

from pathlib import Path

from keyx.api.arguments import PathLike, Texts, fitting_in_language, given_texts, method_settings
from keyx.engine.documents import Concept
from keyx.engine.settings import DEFAULT_ALPHA, DEFAULT_CONCEPTS, FitSettings


def concepts(
    texts: Texts,
    method: str = "learned",
    top: int = DEFAULT_CONCEPTS,
    alpha: float = DEFAULT_ALPHA,
    *,
    from_gold: bool = False,
    vocabulary: PathLike | None = None,
    controlled: bool = False,
    model: PathLike | None = None,
    language: str | None = None,
) -> list[Concept]:
    """The concepts of the texts as a whole, best first, as `keyx concepts` gives them.

    `from_gold` takes the documents' own keyphrases in place of a method's. `vocabulary` is a CSV file or a
    VOSviewer thesaurus; if `controlled`, only its terms count. Trends need documents with a column of years.
    """
    from keyx.analyses.concepts.overview import overview_of
    from keyx.analyses.concepts.thesaurus_files import thesaurus_from

    settings = None if from_gold else method_settings(method, alpha, model=model)
    thesaurus = thesaurus_from(None if vocabulary is None else Path(vocabulary), controlled)
    documents = given_texts(texts).documents
    fitting = fitting_in_language(FitSettings(), documents, language)
    return overview_of(documents, fitting, settings, thesaurus, top).listed() if documents else []
