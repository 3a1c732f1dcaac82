"""A workspace of an earlier format, and who may read a workspace."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from keyx.errors import KeyxError
from keyx.storage.workspace import SAMPLE, Workspace
from tests.workspace.test_crashes import full_disk
from tests.workspace.test_format1 import FORMAT_1


@pytest.fixture
def old(keyx_home):
    return Workspace(shutil.copytree(FORMAT_1 / "home", keyx_home))


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def test_reading_converts_nothing_even_on_a_full_disk(old, contents):
    before = contents()
    with full_disk(0):
        entry = old.corpora.entries()[1]
        assert old.corpora.fitted(entry.id) and old.corrections.log(entry.id) == []
    assert contents() == before


def test_the_first_write_keeps_a_copy_and_says_where(old, keyx_home, caplog):
    before, copy = dump(keyx_home / "workspace.sqlite"), keyx_home / "workspace.format-1.sqlite"
    for top in (3, 4):
        old.corpora.set_preference(SAMPLE, "top", top)
    assert old.copies() == [copy] and dump(copy) == before
    assert dump(keyx_home / "workspace.sqlite")[0] > 1 and old.corpora.preferences(SAMPLE)["top"] == 4
    assert len(caplog.messages) == 1 and str(copy) in caplog.text


def test_the_fit_that_the_copy_names_outlasts_new_fits(old, keyx_home):
    corpus_id = old.corpora.entries()[1].id
    folder = old.corpora.folder(corpus_id)
    (released,) = folder.glob("fit-*.npz")
    for _ in range(2):
        old.corpora.save_fit(corpus_id, old.corpora.fitted(corpus_id))
    assert released.exists() and len(list(folder.glob("fit-*.npz"))) == 2


def test_nothing_is_converted_without_room_for_the_copy(old, contents):
    before = contents()
    with pytest.raises(KeyxError, match="disk has room"), full_disk(5000):
        old.corpora.set_preference(SAMPLE, "top", 3)
    assert contents() == before


def test_a_write_that_is_refused_converts_nothing_and_leaves_no_copy(old, contents):
    before = contents()
    with pytest.raises(KeyxError, match="another tab"):
        old.corpora.set_preference(SAMPLE, "top", 3, seen=99)
    assert contents() == before


def test_deleting_needs_no_conversion_and_so_no_room_for_one(old, keyx_home):
    corpus_id = old.corpora.entries()[1].id
    old.corpora.delete(corpus_id)
    assert len(old.corpora.entries()) == 1 and not (keyx_home / "corpora" / corpus_id).exists()
    assert dump(keyx_home / "workspace.sqlite")[0] == 1 and old.copies() == []


def test_a_new_workspace_is_private(workspace, stored, keyx_home):
    assert keyx_home.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize(("mode", "then"), [(0o755, 0o700), (0o1777, 0o1777)])
def test_an_existing_workspace_is_made_private_unless_it_is_everybodys_folder(keyx_home, mode, then):
    keyx_home.mkdir()
    keyx_home.chmod(mode)
    Workspace(keyx_home)
    assert keyx_home.stat().st_mode & 0o7777 == then
