"""The app's caches. All visitors share them, so a key must hold whatever its value was made from.

Guests read the owner's entries, and keep what they compute in entries of their own. So a class cannot push
the owner's out.
"""

import inspect
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import nullcontext, suppress
from contextvars import ContextVar
from functools import wraps
from typing import Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import streamlit as st

from keyx.app.visitor import is_guest
from keyx.errors import KeyxError
from keyx.support.spare_time import SPARE_TIME

P = ParamSpec("P")
T = TypeVar("T")

_IS_AHEAD = ContextVar("is_ahead", default=False)


class Cache(Generic[T]):
    """The `size` values that the owner used last, and as many that guests did."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._owners: OrderedDict[Hashable, T] = OrderedDict()
        self._guests: OrderedDict[Hashable, T] = OrderedDict()
        self._lock = threading.Lock()
        self._computing: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> T:
        with suppress(KeyError):
            return self._used(self._owners, key)
        return self._used(self._own_entries(), key)

    def __setitem__(self, key: Hashable, value: T) -> None:
        entries = self._own_entries()
        with self._lock:
            entries[key] = value
            if len(entries) > self._size:
                entries.popitem(last=False)

    def computed(self, key: Hashable, compute: Callable[[], T], spinner: str = "") -> T:
        """The key's value, computed if need be. Visitors who ask at the same time wait for the first."""
        with suppress(KeyError):
            return self[key]
        with self._lock:
            turn = self._computing.setdefault(key, threading.Lock())
        with st.spinner(spinner) if spinner and not _IS_AHEAD.get() else nullcontext(), turn:
            with suppress(KeyError):
                return self[key]
            self[key] = value = compute()
        return value

    def _used(self, entries: OrderedDict[Hashable, T], key: Hashable) -> T:
        with self._lock:
            entries.move_to_end(key)
            return entries[key]

    def _own_entries(self) -> OrderedDict[Hashable, T]:
        try:
            return self._owners if _IS_AHEAD.get() or not is_guest() else self._guests
        except KeyxError:  # A download is made outside a page's run, so its visitor is unknown.
            return self._guests


def cached(size: int, spinner: str = "") -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Cache a function by its arguments, apart from those whose names begin with an underscore.

    An argument named `view` counts as its `key`, which stands for the corpus alone. So pass the document's
    number, the settings or a preference too, if the function depends on them.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cache, signature = Cache[T](size), inspect.signature(function)

        @wraps(function)
        def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
            arguments = signature.bind(*args, **kwargs).arguments
            named = {name: value for name, value in arguments.items() if not name.startswith("_")}
            if "view" in named:
                named["view"] = named["view"].key
            key = _hashable(list(named.items()))
            return cache.computed(key, lambda: function(*args, **kwargs), spinner)

        return lookup

    return decorate


def compute_ahead(lookup: Callable[[], object]) -> None:
    """Make a cached value of the owner's in spare time. `lookup` may not touch Streamlit or the session."""

    def step() -> None:
        token = _IS_AHEAD.set(True)
        try:
            lookup()
        finally:
            _IS_AHEAD.reset(token)

    SPARE_TIME.steps.append(step)


def _hashable(value: object) -> Hashable:
    return tuple(map(_hashable, value)) if isinstance(value, list | tuple) else value
