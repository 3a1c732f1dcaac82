import pytest

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.themes.given_names import GIVEN, spare_names
from keyx.engine.settings import Settings, StopList
from keyx.storage.workspace import Workspace
from keyx.storage.workspace.lending import lend
from keyx.storage.workspace.stored_settings import settings_from, settings_record
from keyx.support.paths import mark_for_guests


@pytest.fixture
def folder(workspace, tmp_path):
    (folder := tmp_path / "guests").mkdir()
    mark_for_guests(folder, workspace.home)
    return folder


def test_the_owners_later_settings_reach_a_guest_who_has_not_changed_them(workspace, stored, model, folder):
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
            lend(workspace.catalogue, guest.catalogue, [stored], {})
            assert guest.corpora.stop_list(stored).words == (word,)
        assert settings_from(watching.corpora.preferences(stored)["settings"], watching) == chosen
        assert trying.corpora.preferences(stored)["settings"] == {"window": 9}
    assert not watching.catalogue.db.rows("SELECT * FROM preferences WHERE corpus = ?", private)


def test_a_guest_follows_the_owners_outside_methods_and_keeps_their_own(workspace, stored, folder):
    guest = Workspace(folder / "guest")

    def add(side, name):
        side.predictions.add(stored, OutsideMethod.of(name, {"a": [f"phrase of {name}"]}, "a.csv"))

    def guests_methods():
        lend(workspace.catalogue, guest.catalogue, [stored], {})
        return [method.name for method in guest.predictions.methods(stored)]

    for name in ("Zeta", "Withdrawn", "Unwanted"):
        add(workspace, name)
    assert guests_methods() == ["Zeta", "Withdrawn", "Unwanted"]
    add(guest, "Own")
    guest.predictions.delete(stored, "Unwanted")
    add(workspace, "Later")
    workspace.predictions.delete(stored, "Withdrawn")
    assert guests_methods() == guests_methods() == ["Zeta", "Own", "Later"]


def test_after_the_owners_fits_a_guest_has_the_owners_names_and_their_own_on_offer(
    workspace, stored, fitted, folder
):
    guest = Workspace(folder / "guest")
    workspace.corpora.set_preference(stored, GIVEN, {"0": "Owner's"})
    lend(workspace.catalogue, guest.catalogue, [stored], {})
    guest.corpora.set_preference(stored, GIVEN, {"0": "Owner's", "1": "Guest's"})
    for _ in range(2):
        workspace.corpora.save_fit(stored, fitted)
        lend(workspace.catalogue, guest.catalogue, [stored], {})
        preferences = guest.corpora.preferences(stored)
        assert preferences[GIVEN] == {"0": "Owner's"} and spare_names(preferences) == [("Guest's", {})]
