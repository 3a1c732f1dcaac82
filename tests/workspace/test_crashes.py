import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pytest

from keyx.errors import KeyxError
from keyx.readers import ReadOptions, Upload
from keyx.storage.workspace import Workspace, database
from keyx.storage.workspace.drafts import has_originals, write_originals
from keyx.storage.workspace.export_file import Export
from keyx.storage.workspace.transfer import import_export

DISK_CALLS = {"fsync", "replace", "rename", "unlink", "mkdir", "rmdir", "execute", "close"}

KILLED_WHILE_WRITING = """
import psutil
from keyx.engine.documents import Document
from keyx.storage.workspace import Workspace
from keyx.support.paths import owners_home

def documents():
    yield from (Document(str(number), "word " * 200) for number in range(500))
    psutil.Process().kill()

Workspace(owners_home()).corpora.add("Cut off", documents())
"""

WAITS_WHILE_WRITING = """
from keyx.engine.documents import Document
from keyx.storage.workspace import Workspace
from keyx.support.paths import owners_home

def documents():
    yield Document("1", "First")
    input("Waiting\\n")
    yield Document("2", "Second")

Workspace(owners_home()).corpora.add("Slow", documents())
"""

KILLED_BEFORE_COMMIT = """
import psutil
from keyx.storage.workspace import Workspace
from keyx.support.paths import owners_home

with Workspace(owners_home()).catalogue.db.transaction() as db:
    db.execute("PRAGMA cache_size = 1")  # Changed pages reach the file before the commit.
    db.execute("DELETE FROM corpora")
    db.executemany("INSERT INTO preferences VALUES ('sample', ?, ?)", [(n, "x" * 9000) for n in range(99)])
    psutil.Process().kill()
"""


def opened(home):
    """All that a workspace holds, having read every file."""
    workspace = Workspace(home)
    store, entries = workspace.corpora, workspace.corpora.entries()
    return (
        [(entry, len(store.documents(entry.id)), has_originals(workspace, entry.id)) for entry in entries],
        [store.fitted(entry.id).tokens.documents for entry in entries if entry.fitted],
        [store.preferences(entry.id) for entry in entries],
        [workspace.models.load(entry.id) for entry in workspace.models.entries()],
        [entry.path.read_bytes() for entry in workspace.indexes.entries()],
    )


def files_in(home):
    return {path.relative_to(home) for path in home.rglob("*") if path.is_file()}


@pytest.mark.parametrize("script", [KILLED_WHILE_WRITING, KILLED_BEFORE_COMMIT], ids=["file", "catalogue"])
def test_a_process_killed_in_a_write_leaves_the_workspace_as_it_was(workspace, stored, fitted, script):
    before = opened(workspace.home)
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert ended.returncode != 0 and not ended.stderr
    assert opened(workspace.home) == before
    workspace.corpora.add("Next", fitted.documents)
    assert len(list(workspace.home.glob("corpora/*"))) == 2
    assert not list(workspace.home.rglob(".*"))


def test_an_import_in_another_process_outlasts_a_sweep(workspace, stored):
    command = [sys.executable, "-c", WAITS_WHILE_WRITING]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        [part] = workspace.home.rglob("*.part")
        os.utime(part, (0, 0))
        workspace.corpora.delete(stored)
        other.communicate(b"\n")
    [entry] = workspace.corpora.entries()[1:]
    assert [one.text for one in workspace.corpora.documents(entry.id)] == ["First", "Second"]


def test_what_an_earlier_keyx_left_half_written_goes_once_it_is_old(workspace, stored):
    old, recent = (workspace.home / "corpora" / id_ / ".documents.jsonl.0a.part" for id_ in ("aa", "bb"))
    beside = workspace.corpora.folder(stored) / ".originals.zip.0a.part"
    for part in (old, recent, beside):
        part.parent.mkdir(exist_ok=True)
        part.write_text("Private")
    for part in (old, beside):
        os.utime(part, (0, 0))
    before = opened(workspace.home)
    workspace.catalogue.tidy()
    assert (old.parent.exists(), recent.exists(), beside.exists()) == (False, True, False)
    assert opened(workspace.home) == before


def test_a_catalogue_from_a_backup_costs_no_later_file(workspace, stored, fitted, model, contents):
    backup = workspace.catalogue.db.path.read_bytes()
    workspace.corpora.add("Later", fitted.documents)
    workspace.models.add(model)
    workspace.catalogue.db.path.write_bytes(backup)
    before = set(contents())
    workspace.corpora.add("Next", fitted.documents)
    assert before < set(contents())


@pytest.fixture(params=["add_corpus", "import", "save_fit", "add_model", "delete_corpus", "set_preference"])
def change(request, workspace, stored, fitted, model, index_bytes):
    files = partial(write_originals, [Upload("wolves.txt", b"Wolves hunt elk.")], ReadOptions())
    export = Export(
        "Sent", "", fitted.documents, None, fitted, {}, {"m": model}, {"i": ("Tiny", index_bytes)}
    )
    workspace.corpora.set_preference(stored, "topic_names", {"0": "Wolves"})
    return {
        "add_corpus": lambda: workspace.corpora.add("More", fitted.documents, originals=files, fitted=fitted),
        "import": lambda: import_export(workspace, export),
        "save_fit": lambda: workspace.corpora.save_fit(stored, fitted),
        "add_model": lambda: workspace.models.add(model),
        "delete_corpus": lambda: workspace.corpora.delete(stored),
        "set_preference": lambda: workspace.corpora.set_preference(stored, "settings", {"alpha": 1}),
    }[request.param]


def test_at_every_moment_the_disk_holds_the_old_state_or_the_new(workspace, change, tmp_path):
    moments = []

    def copy_the_disk(frame, event, called):
        if event == "c_return" and called.__name__ in DISK_CALLS:
            disk = {path: path.read_bytes() for path in workspace.home.rglob("*") if path.is_file()}
            if not moments or disk != moments[-1][0]:
                moments.append((disk, shutil.copytree(workspace.home, tmp_path / str(len(moments)))))

    before, files_before = opened(workspace.home), files_in(workspace.home)
    sys.setprofile(copy_the_disk)
    try:
        change()
    finally:
        sys.setprofile(None)
    after = opened(workspace.home)
    assert before != after and len(moments) >= 3
    for _, copy in moments:
        found = opened(copy)
        assert found in (before, after)
        files = files_before if found == before else files_in(workspace.home)
        assert {path for path in files_in(copy) if path.name != "workspace.sqlite-journal"} == files


@contextmanager
def full_disk(room):
    """The system itself refuses to write past `room` bytes of any file."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("room", [0, 700])
def test_a_full_disk_is_named_and_changes_nothing(workspace, change, contents, room):
    before = contents()
    with pytest.raises(KeyxError, match="disk has room"), full_disk(room):
        change()
    assert contents() == before
    change()
    assert contents() != before


def test_a_corpus_whose_originals_find_no_room_is_not_listed(workspace, stored, fitted, contents):
    files = partial(write_originals, [Upload("scan.pdf", random.Random(0).randbytes(80_000))], ReadOptions())
    before = contents()
    with pytest.raises(KeyxError, match=r"originals\.zip.*disk has room"), full_disk(60_000):
        workspace.corpora.add("Scans", fitted.documents, originals=files)
    assert contents() == before
    assert has_originals(workspace, workspace.corpora.add("Scans", fitted.documents, originals=files))


@pytest.mark.parametrize("removal_frees_room", [True, False])
def test_delete_works_on_a_full_disk(workspace, stored, contents, monkeypatch, removal_frees_room):
    folder, connect, journals = workspace.corpora.folder(stored), sqlite3.connect, []

    class Cramped(sqlite3.Connection):
        def execute(self, statement, *values):
            if statement.startswith("DELETE"):
                [journal] = super().execute("PRAGMA journal_mode").fetchone()
                if journal != "memory" and (folder.exists() or not removal_frees_room):
                    error = sqlite3.OperationalError("database or disk is full")
                    error.sqlite_errorcode = sqlite3.SQLITE_FULL
                    raise error
                journals.append(journal)
            return super().execute(statement, *values)

    monkeypatch.setattr(sqlite3, "connect", partial(connect, factory=Cramped))
    monkeypatch.setattr(database, "is_full", lambda _: True)
    workspace.corpora.delete(stored)
    assert len(workspace.corpora.entries()) == 1
    assert [path.name for path in contents()] == ["workspace.sqlite"]
    assert set(journals) == {"delete" if removal_frees_room else "memory"}
