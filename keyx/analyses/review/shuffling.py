"""Orders that depend on a seed alone, not on a library's random numbers, which change between releases."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def shuffled(values: Iterable[T], *seed: object) -> list[T]:
    return sorted(values, key=lambda value: hashlib.blake2b(repr((*seed, value)).encode()).digest())
