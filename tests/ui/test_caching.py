import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from keyx.app.ui.shared import caching
from keyx.app.ui.shared.caching import cached, compute_ahead


def test_guests_read_the_owners_entries_and_cannot_push_them_out(monkeypatch):
    made = []

    @cached(2)
    def concepts(key, _visitor):
        made.append((key, _visitor))
        return _visitor

    def ask(visitor, keys):
        monkeypatch.setattr(caching, "is_guest", lambda: visitor == "guest")
        return [concepts(key, visitor) for key in keys]

    ask("owner", "ab")
    assert ask("guest", "acdee") == ["owner", "guest", "guest", "guest", "guest"]
    ask("owner", "ab")
    assert made == [("a", "owner"), ("b", "owner"), ("c", "guest"), ("d", "guest"), ("e", "guest")]


def test_the_key_is_the_arguments_without_an_underscore():
    @cached(4)
    def joined(words, _glue):
        return _glue.join(words)

    assert joined(["a", "b"], "-") == joined(["a", "b"], "+") == "a-b"
    assert joined(["b", "a"], "+") == "b+a"


def test_a_view_counts_as_the_key_of_its_corpus():
    @cached(4)
    def first_seen(view):
        return view.number

    assert first_seen(SimpleNamespace(key=("lee", "owner's"), number=1)) == 1
    assert first_seen(SimpleNamespace(key=("lee", "owner's"), number=2)) == 1
    assert first_seen(SimpleNamespace(key=("lee", "guest's"), number=3)) == 3


def test_an_error_is_not_cached():
    @cached(4)
    def inverse(key, _number):
        return 1 / _number

    with pytest.raises(ZeroDivisionError):
        inverse("key", 0)
    assert inverse("key", 2) == 0.5


def test_visitors_who_ask_together_compute_once():
    together, computed = threading.Barrier(4), []

    @cached(4)
    def slow(key):
        threading.Event().wait(0.05)
        computed.append(key)

    with ThreadPoolExecutor(4) as visitors:
        list(visitors.map(lambda _: (together.wait(), slow("key")), range(4)))
    assert computed == ["key"]


def test_the_owner_finds_what_was_computed_ahead_outside_any_page(monkeypatch):
    monkeypatch.setattr(caching, "SPARE_TIME", spare := SimpleNamespace(steps=[]))
    monkeypatch.setattr(caching, "is_guest", lambda: pytest.fail("Spare time has no visitor."))
    monkeypatch.setattr(caching.st, "spinner", lambda _: pytest.fail("Spare time has no page."))

    @cached(1, "Counting…")
    def count(key, _when):
        return _when

    compute_ahead(lambda: count("a", "ahead"))
    (step,) = spare.steps
    step()
    monkeypatch.setattr(caching, "is_guest", lambda: False)
    assert count("a", "on the click") == "ahead"
