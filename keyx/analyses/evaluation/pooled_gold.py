"""Gold that people picked from some methods' phrases, and that therefore favours those methods."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from keyx.analyses.evaluation.outside_methods import is_outside, label_of
from keyx.engine.documents import Document
from keyx.engine.rankers import METHODS
from keyx.support.wording import listed

# Columns, so that the gold keeps them as a file too.
_POOL, SUGGESTED_BY = "judged_methods", "suggested_by"


def from_pool(document: Document, gold: Sequence[str], methods: Iterable[str]) -> Document:
    """The document with gold that reviewers picked from these methods' pool."""
    return _with_gold(document, gold, _POOL, methods)


def from_suggestions(document: Document, gold: Sequence[str], methods: Iterable[str]) -> Document:
    """The document with gold that someone made by correcting these methods' suggestions."""
    return _with_gold(document, gold, SUGGESTED_BY, methods)


def _with_gold(document: Document, gold: Sequence[str], column: str, methods: Iterable[str]) -> Document:
    """The document with new gold. Its split and its pool were those of other gold, and go."""
    earlier = ("split", _POOL, SUGGESTED_BY)
    metadata = {name: value for name, value in document.metadata.items() if name.lower() not in earlier}
    return replace(
        document, keyphrases=tuple(gold), metadata=metadata | {column: " ".join(dict.fromkeys(methods))}
    )


def pooled_methods(documents: Iterable[Document], column: str = _POOL) -> list[str]:
    """The methods from whose phrases any of this gold was picked."""
    names = {name for document in documents for name in document.metadata.get(column, "").split()}
    return [name for name in METHODS if name in names] + sorted(filter(is_outside, names))


def gold_origin(document: Document) -> dict[str, str]:
    """The columns that say from which methods the gold was made, with nothing in them but methods."""
    found = {column: pooled_methods([document], column) for column in (_POOL, SUGGESTED_BY)}
    return {column: " ".join(methods) for column, methods in found.items() if methods}


def unjudged(method: str, documents: Iterable[Document]) -> int:
    """How many of the documents have gold from a pool that lacked this method."""
    return sum(bool(pool) and method not in pool for pool in map(_pool, documents))


def pool_notes(documents: Iterable[Document]) -> list[str]:
    """What a reader of scores on these documents must know; nothing for other gold."""
    if not (labels := [label_of(name) for name in pooled_methods(documents)]):
        return []
    return [
        f"Reviewers picked this gold from the phrases of {listed(labels)}. Phrases that they never saw count "
        "as wrong, so it favours the methods, settings and k of their study."
    ]


def suggestion_warnings(documents: Iterable[Document]) -> list[str]:
    if not (labels := [label_of(name) for name in pooled_methods(documents, SUGGESTED_BY)]):
        return []
    return [
        f"This gold was corrected from the suggestions of {listed(labels)}, so it favours "
        f"{'that method' if len(labels) == 1 else 'those methods'}: people accept a phrase that they are "
        "shown more readily than they add one."
    ]


def _pool(document: Document) -> list[str]:
    return document.metadata.get(_POOL, "").split()
