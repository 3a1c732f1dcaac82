"""Keyphrase extraction with random walks. The names in `__all__` are public; all else is internal."""

from typing import TYPE_CHECKING

from keyx.api.evaluating import Evaluation, evaluate
from keyx.api.extracting import FittedCorpus, concepts, extract, fit
from keyx.api.keyphrase_lists import KeyphraseList, KeyphraseLists
from keyx.api.reading import documents, read
from keyx.engine.documents import Concept, Document, DocumentSummary, Keyphrase
from keyx.errors import KeyxError, KeyxWarning

if TYPE_CHECKING:
    from keyx.api.vectorizer import KeyphraseVectorizer
else:

    def __getattr__(name: str) -> type:
        """The vectorizer, on first use: scikit-learn is slow to import."""
        if name != "KeyphraseVectorizer":
            raise AttributeError(f"module 'keyx' has no attribute {name!r}")
        from keyx.api.vectorizer import KeyphraseVectorizer

        return KeyphraseVectorizer

    def __dir__() -> list[str]:
        return [*globals(), "KeyphraseVectorizer"]


__all__ = [
    "Concept",
    "Document",
    "DocumentSummary",
    "Evaluation",
    "FittedCorpus",
    "Keyphrase",
    "KeyphraseList",
    "KeyphraseLists",
    "KeyphraseVectorizer",
    "KeyxError",
    "KeyxWarning",
    "concepts",
    "documents",
    "evaluate",
    "extract",
    "fit",
    "read",
]
