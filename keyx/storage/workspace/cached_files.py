"""Reading the files beside the catalogue. They never change, so the last few stay in memory."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from keyx.engine.documents import Document
from keyx.engine.models import TrainedModel
from keyx.errors import KeyxError
from keyx.storage.workspace.database import damaged_in_corpus
from keyx.storage.workspace.documents_file import DAMAGE, read_documents
from keyx.support.paths import lender_of

if TYPE_CHECKING:
    from keyx.engine.pipeline import Corpus
    from keyx.readers import ImportReport

T = TypeVar("T")
CORPORA_KEPT = 3
_GUESTS_CORPORA_KEPT = 32
_LENT_CORPORA_KEPT = 6


def _kept(read: Callable[..., T]) -> Callable[..., T]:
    """Keep what is read from a corpus's folder. Guests' own small corpora do not push out the owner's."""
    owners, guests = lru_cache(CORPORA_KEPT)(read), lru_cache(_GUESTS_CORPORA_KEPT)(read)

    @wraps(read)
    def cached(*arguments: Any) -> T:
        path = next(each for each in reversed(arguments) if isinstance(each, Path))
        return (guests if lender_of(path.parents[2]) else owners)(*arguments)

    return cached


def sample() -> Corpus:
    from keyx.engine.pipeline.samples import sample_corpus

    return sample_corpus()


@cache
def sample_size() -> int:
    from keyx.engine.pipeline.samples import sample_documents

    return len(sample_documents())


@_kept
def documents(path: Path, size: int) -> Sequence[Document]:
    """The stored documents as the app shows them, with Year for PY and the like."""
    from keyx.readers import with_column_labels

    return with_column_labels(documents_as_stored(path, size))


@lru_cache(_LENT_CORPORA_KEPT)
def lent_documents(path: Path, size: int, columns: tuple[str, ...]) -> Sequence[Document]:
    """The documents as a guest gets them: with these columns, and with what says how their gold was made."""
    from keyx.analyses.evaluation.pooled_gold import gold_origin

    def shared(document: Document) -> dict[str, str]:
        return {name: cell for name, cell in document.metadata.items() if name in columns}

    return [replace(each, metadata=gold_origin(each) | shared(each)) for each in documents(path, size)]


def documents_as_stored(path: Path, size: int) -> Sequence[Document]:
    try:
        with path.open("rb") as file:
            return read_documents(file, size)
    except (OSError, *DAMAGE) as error:
        raise damaged_in_corpus(path) from error


@_kept
def fitted(documents_path: Path, size: int, path: Path) -> Corpus:
    from keyx.engine.pipeline.fit_file import read_fit

    return read_fit(documents(documents_path, size), path)


@_kept
def report(path: Path) -> ImportReport:
    from keyx.readers import ImportReport

    try:
        return ImportReport.from_record(json.loads(path.read_bytes()))
    except (OSError, *DAMAGE) as error:
        raise damaged_in_corpus(path) from error


@lru_cache(maxsize=16)
def model(path: Path, name: str) -> TrainedModel:
    return replace(TrainedModel.load(path), name=name)


def check_index(path: Path, name: str) -> None:
    """Raise unless the file is a link index. Its refusal speaks of the user's file, not of the copy."""
    from keyx.engine.knowledge.link_index import open_index

    try:
        open_index(path)
    except KeyxError as error:
        raise KeyxError(str(error).replace(str(path), name)) from error
