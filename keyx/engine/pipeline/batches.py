"""Cutting a corpus into the pieces that are worked on at once."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from keyx.engine.documents import Document

T = TypeVar("T")

# About 250 abstracts: enough that arrays pay, and few enough that they stay in the processor's cache.
_CHARACTERS = 200_000
_DOCUMENTS = 1000


def in_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    return batched(documents, lambda document: len(document.content))


def batched(items: Iterable[T], characters: Callable[[T], int]) -> Iterator[list[T]]:
    """Cut the items into batches of about equal length in characters.

    The cuts depend on the items alone, never on how many workers there are.
    """
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += characters(item)
        if size >= _CHARACTERS or len(batch) == _DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
