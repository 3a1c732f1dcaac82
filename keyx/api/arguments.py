"""The arguments that the Python functions share, turned into what the engine takes."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from keyx.api.keyphrase_lists import KeyphraseList, KeyphraseLists
from keyx.engine.documents import Document, Keyphrase
from keyx.engine.rankers import method_named
from keyx.engine.settings import FitSettings, Settings
from keyx.errors import KeyxError, warn

if TYPE_CHECKING:
    from pandas import DataFrame
    from spacy.tokens import Doc, Span

PathLike = str | os.PathLike[str]
Text: TypeAlias = "str | Document | Doc | Span"
Texts: TypeAlias = "Text | Iterable[Text] | DataFrame"


@dataclass(frozen=True)
class GivenTexts:
    """The documents in what a caller gave. A DataFrame's row without text has a label but no document."""

    documents: list[Document]
    positions: list[int]  # of each document among the labels
    labels: list[object]

    def with_keyphrases(self, results: Iterable[tuple[str, list[Keyphrase]]]) -> KeyphraseLists:
        """One list for each text or row, from each document's id and keyphrases."""
        rows = zip(self.positions, self.documents, results, strict=True)
        found = {position: KeyphraseList(phrases, document) for position, document, (_, phrases) in rows}
        lists = (found.get(position, KeyphraseList()) for position in range(len(self.labels)))
        return KeyphraseLists(lists, self.labels)


def given_texts(texts: Any) -> GivenTexts:
    if is_a(texts, "pandas", "DataFrame"):
        from keyx.readers import ReadOptions, read_frame

        if not len(texts):
            return GivenTexts([], [], [])
        frame, positions = read_frame(texts, ReadOptions(check_language=False))
        warn(*frame.report.warnings())
        return GivenTexts(frame.documents, positions, list(texts.index))
    if isinstance(texts, Mapping):
        raise KeyxError("A dict is no list of texts. Give its values: list(texts.values()).")
    several = isinstance(texts, Iterable) and not (isinstance(texts, str | bytes) or _is_spacy(texts))
    documents = [_document(text, number) for number, text in enumerate(texts if several else [texts], 1)]
    positions = list(range(len(documents)))
    return GivenTexts(
        documents, positions, list(texts.index if is_a(texts, "pandas", "Series") else positions)
    )


def _document(text: Any, number: int) -> Document:
    if isinstance(text, Document):
        return text
    if isinstance(text, str) or _is_spacy(text):
        return Document(str(number), text if isinstance(text, str) else text.text)
    remedy = (
        "Read files with keyx.read" if isinstance(text, os.PathLike) else "Give strings or keyx documents"
    )
    raise KeyxError(f"Text {number} is of type {type(text).__name__}. {remedy}.")


def _is_spacy(text: object) -> bool:
    return is_a(text, "spacy.tokens", "Doc") or is_a(text, "spacy.tokens", "Span")


def is_a(given: object, module: str, name: str) -> bool:
    """`isinstance` without importing the class: whoever has one has imported it."""
    return isinstance(given, getattr(sys.modules.get(module), name, ()))


def method_settings(
    method: str,
    alpha: float,
    distinct: bool = False,
    model: PathLike | None = None,
    kb: PathLike | None = None,
) -> Settings:
    entry = method_named(method)
    trained = None if model is None else entry.load_model(os.fspath(model))
    settings = Settings(method, alpha, distinct=distinct, model=trained, kb=None if kb is None else Path(kb))
    entry.model_in(settings)  # A missing model is better known before the fit than after.
    return settings


def fitting_in_language(settings: FitSettings, documents: list[Document], name: str | None) -> FitSettings:
    """The settings with the language that is named or detected. Warns of texts in another."""
    from keyx.engine.text.language_choice import asked_language, in_language, require_readable
    from keyx.readers.import_report import language_warnings, main_language
    from keyx.readers.stages.language import languages_in

    found = languages_in(documents)
    language = asked_language(name, settings.spacy_model) or main_language(found, len(documents))
    settings = in_language(settings, language)
    require_readable(documents, settings)
    warn(*language_warnings(found, language))
    return settings


def warn_of_unreadable(documents: list[Document], settings: FitSettings) -> None:
    """Warn of new texts in a script in which a fit finds no phrases."""
    from keyx.engine.text.language_choice import refusal_of_language

    causes = [refusal_of_language([each], settings) for each in documents if not each.content.isascii()]
    if found := list(filter(None, causes)):
        warn(f"{len(found):,} of the texts cannot be read. {found[0]}")


def strings(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
