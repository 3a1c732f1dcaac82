"""Gold that people picked from some methods' phrases, and that therefore favours those methods."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from keyx.analyses.evaluation.outside_methods import is_method, label_of
from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.rankers import METHODS
from keyx.engine.words.matching import keyed
from keyx.support.wording import listed

# Columns, so that the gold keeps them as a file too.
POOL_COLUMNS = _POOL, _TOP, _JUDGED = ("judged_methods", "judged_top", "judged_phrases")
SUGGESTED_BY = "suggested_by"
_PLACES = {name: place for place, name in enumerate(METHODS)}


def from_pool(
    document: Document, gold: Sequence[str], judged: Iterable[str], methods: Iterable[str], top: int
) -> Document:
    """The document with gold that reviewers picked from the `judged` phrases, these methods' `top` ones."""
    phrases = "; ".join(phrase.replace(";", ",") for phrase in judged)
    return _with_gold(document, gold, {_POOL: _cell(methods), _TOP: str(top), _JUDGED: phrases})


def from_suggestions(document: Document, gold: Sequence[str], methods: Iterable[str]) -> Document:
    """The document with gold that someone made by correcting these methods' suggestions."""
    return _with_gold(document, gold, {SUGGESTED_BY: _cell(methods)})


def _with_gold(document: Document, gold: Sequence[str], origin: dict[str, str]) -> Document:
    """The document with new gold. Its split and its pool were those of other gold, and go."""
    earlier = ("split", *POOL_COLUMNS, SUGGESTED_BY)
    metadata = {name: value for name, value in document.metadata.items() if name.lower() not in earlier}
    return replace(document, keyphrases=tuple(gold), metadata=metadata | origin)


def _cell(methods: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(methods))


def pooled_methods(documents: Iterable[Document], column: str = _POOL) -> list[str]:
    """The methods from whose phrases any of this gold was picked."""
    names = {name for document in documents for name in document.metadata.get(column, "").split()}
    return list(filter(is_method, sorted(names, key=lambda name: (_PLACES.get(name, len(_PLACES)), name))))


def gold_origin(document: Document) -> dict[str, str]:
    """The columns that say how the gold was made, for a copy that has no other columns."""
    found = {column: " ".join(pooled_methods([document], column)) for column in (_POOL, SUGGESTED_BY)}
    if found[_POOL]:
        found |= {column: document.metadata.get(column, "") for column in (_TOP, _JUDGED)}
    return {column: cell for column, cell in found.items() if cell}


def judged_phrases(document: Document) -> list[str]:
    """The phrases that a study's reviewers judged, accepted or not. Empty for other gold."""
    return [phrase.strip() for phrase in document.metadata.get(_JUDGED, "").split(";") if phrase.strip()]


def first_unjudged(ranked: Sequence[str], document: Document, terms: bool, language: Language) -> int | None:
    """The first rank at which a list has a phrase that a study's gold does not record as judged, if any.

    The gold of an earlier release records only the accepted ones.
    """
    if not (judged := judged_phrases(document)) and not document.metadata.get(_POOL):
        return None
    known = keyed([*judged, *document.keyphrases], terms, language).keys()
    ranks = (n for n, phrase in enumerate(ranked, 1) if keyed([phrase], terms, language).keys() - known)
    return next(ranks, None)


def judged_top(documents: Iterable[Document]) -> int | None:
    """The k of the study that this gold comes from, or the least of several. None for other gold."""
    cells = (document.metadata.get(_TOP, "") for document in documents)
    return min((int(cell) for cell in cells if cell.isdecimal()), default=None)


def pool_notes(documents: Sequence[Document]) -> list[str]:
    """What a reader of scores on a study's gold must know; nothing for other gold."""
    if not (labels := [label_of(name) for name in pooled_methods(documents)]):
        return []
    at_k = f", at k = {top}" if (top := judged_top(documents)) else ""
    notes = [
        f"Reviewers picked this gold from the phrases of {listed(labels)}{at_k}. It can compare only lists "
        "whose phrases they saw."
    ]
    if any(document.metadata.get(_POOL) and not judged_phrases(document) for document in documents):
        notes.append(
            "It does not record the phrases that they rejected. Export or add it again from the study."
        )
    return notes
