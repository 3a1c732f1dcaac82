"""A cache from which guests cannot push the owner's entries."""

from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, NoReturn, ParamSpec, TypeVar

import streamlit as st

from keyx.app.visitor import is_guest

P = ParamSpec("P")
T = TypeVar("T")
Keyed = Callable[Concatenate[object, P], T]


class NotReadyError(Exception):
    """Raised through a cache, so that nothing is cached."""


def cached_by_key(entries: int, spinner: str | bool = False) -> Callable[[Keyed[P, T]], Keyed[P, T]]:
    """Cache a function by its first argument alone.

    Guests read the owner's entries, and keep what they make themselves in as many entries of their own.
    """

    def decorate(make: Keyed[P, T]) -> Keyed[P, T]:
        def cache(whose: str) -> Callable[[object, Callable[[], T]], T]:
            def entry(key: object, _made: Callable[[], T]) -> T:
                return _made()

            # Streamlit tells its caches apart by their functions' names.
            entry.__qualname__ = f"{make.__module__}.{make.__qualname__}.{whose}"
            return st.cache_resource(max_entries=entries, show_spinner=spinner)(entry)

        owners, guests = cache("owner"), cache("guests")

        def cached(key: object, /, *args: P.args, **kwargs: P.kwargs) -> T:
            if guest := is_guest():
                with suppress(NotReadyError):
                    return owners(key, _absent)
            return (guests if guest else owners)(key, lambda: make(key, *args, **kwargs))

        return cached

    return decorate


def _absent() -> NoReturn:
    raise NotReadyError
