from keyx.app.ui.shared import concept_cache


def test_guests_read_the_owners_entries_and_cannot_push_them_out(monkeypatch):
    made = []

    @concept_cache.cached_by_key(2)
    def concepts(key, visitor):
        made.append((key, visitor))
        return visitor

    def ask(visitor, keys):
        monkeypatch.setattr(concept_cache, "is_guest", lambda: visitor == "guest")
        return [concepts(key, visitor) for key in keys]

    ask("owner", "ab")
    assert ask("guest", "acdee") == ["owner", "guest", "guest", "guest", "guest"]
    ask("owner", "ab")
    assert made == [("a", "owner"), ("b", "owner"), ("c", "guest"), ("d", "guest"), ("e", "guest")]
