from keyx.engine.settings import Settings, StopList
from keyx.storage.workspace import Workspace
from keyx.storage.workspace.lending import follow_owner, lend
from keyx.storage.workspace.stored_settings import settings_from, settings_record
from keyx.support.paths import mark_for_guests


def test_the_owners_later_settings_reach_a_guest_who_has_not_changed_them(workspace, stored, model, tmp_path):
    (folder := tmp_path / "guests").mkdir()
    mark_for_guests(folder, workspace.home)
    guests = watching, trying = Workspace(folder / "watching"), Workspace(folder / "trying")
    private = workspace.corpora.add("Private", workspace.corpora.documents(stored), preferences={"top": 3})
    for guest in guests:
        lend(workspace.catalogue, guest.catalogue, [stored], {})
    trying.corpora.set_preference(stored, "settings", {"window": 9})

    workspace.models.add(model)
    for window, word in ((4, "wolf"), (5, "elk")):
        chosen = Settings("seafarer", window=window, model=model)
        workspace.corpora.set_preference(stored, "settings", settings_record(chosen, workspace))
        workspace.corpora.set_stop_list(stored, StopList((word,)))
        for guest in guests:
            follow_owner(workspace.catalogue, guest.catalogue, [stored])
            assert guest.corpora.stop_list(stored).words == (word,)
        assert settings_from(watching.corpora.preferences(stored)["settings"], watching) == chosen
        assert trying.corpora.preferences(stored)["settings"] == {"window": 9}
    assert not watching.catalogue.db.rows("SELECT * FROM preferences WHERE corpus = ?", private)
