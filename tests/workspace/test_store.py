import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

import pytest

from keyx.engine.documents import Document
from keyx.engine.rankers import method_named
from keyx.engine.settings import Settings, StopList
from keyx.errors import KeyxError
from keyx.readers import ReadOptions, Upload, read_sources
from keyx.storage.workspace import SAMPLE, Workspace, database
from keyx.storage.workspace.corpus_store import ChangedMeanwhileError
from keyx.storage.workspace.database import Database
from keyx.storage.workspace.drafts import originals, write_originals
from keyx.storage.workspace.stored_settings import settings_from, settings_record


def phrases(corpus):
    return [[one.phrase for one in found] for found in corpus.keyphrases(Settings(), 10)]


def test_a_new_workspace_has_the_sample_and_writes_nothing(workspace, keyx_home):
    [entry] = workspace.corpora.entries()
    assert (entry.id, entry.size, entry.fitted) == (SAMPLE, 120, True)
    assert len(workspace.corpora.fitted(SAMPLE).documents) == 120
    assert not keyx_home.exists()


def test_documents_and_names_come_back_as_given(workspace):
    documents = [
        Document("007", "Line\nbreak \u2028 é 漢 \ud83d", "<img> $5", ("a; b", "*c*"), {"id": "x", "": "y"}),
        Document("'); DROP TABLE corpora; --", ""),
    ]
    corpus_id = workspace.corpora.add("../a: <b> 'c'", documents)
    assert list(workspace.corpora.documents(corpus_id)) == documents
    assert workspace.corpora.entry(corpus_id).name == "../a: <b> 'c'"
    assert workspace.corpora.fitted(corpus_id) is None


def test_a_stored_fit_opens_without_spacy_or_gensim(stored, fitted, workspace):
    assert phrases(workspace.corpora.fitted(stored)) == phrases(fitted)
    script = (
        "import sys; from keyx.storage.workspace import Workspace; assert 'numpy' not in sys.modules;"
        "from keyx.support.paths import owners_home;"
        f"Workspace(owners_home()).corpora.fitted({stored!r}).analysis([0]).phrases;"
        "assert not {'spacy', 'gensim', 'tomotopy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_new_fit_replaces_the_old_and_keeps_the_preferences(workspace, stored, fitted):
    workspace.corpora.set_preference(stored, "topic_names", {"0": "Wolves"})
    workspace.corpora.set_preference(stored, "settings", {"alpha": 0.7})
    before = workspace.corpora.entry(stored).revision
    workspace.corpora.save_fit(stored, fitted)
    assert workspace.corpora.entry(stored).revision != before
    assert workspace.corpora.preferences(stored) == {
        "settings": {"alpha": 0.7},
        "topic_names": {"0": "Wolves"},
    }
    assert len(list(workspace.corpora.folder(stored).glob("fit-*"))) == 1


def test_results_follow_the_stop_list_of_their_own_corpus(workspace, stored):
    first, second, *_ = phrases(workspace.corpora.fitted(stored))[0]
    before = workspace.corpora.entry(stored).revision
    workspace.corpora.set_stop_list(stored, StopList(words=(first.split()[-1],), phrases=(second,)))
    assert not {first, second} & set(phrases(workspace.corpora.fitted(stored))[0])
    assert workspace.corpora.entry(stored).revision != before
    assert phrases(workspace.corpora.fitted(SAMPLE))[0][0] == first


def test_names_stay_distinct_and_are_never_empty(workspace, stored, fitted):
    other = workspace.corpora.add("Ecology", fitted.documents)
    assert workspace.corpora.entry(other).name == "Ecology (2)"
    workspace.corpora.rename(stored, "  Wolves ")
    assert workspace.corpora.entry(stored).name == "Wolves"
    with pytest.raises(KeyxError, match="name is empty"):
        workspace.corpora.rename(stored, " ")


def test_no_corpus_has_the_samples_name(workspace, stored, fitted):
    copy = workspace.corpora.add("Sample abstracts", fitted.documents)
    assert workspace.corpora.entry(copy).name == "Sample abstracts (2)"
    workspace.corpora.rename(stored, "Sample abstracts")
    assert workspace.corpora.entry(stored).name == "Sample abstracts (3)"
    workspace.catalogue.db.write("UPDATE corpora SET name = 'Sample abstracts' WHERE id = ?", copy)
    names = [entry.name for entry in workspace.corpora.entries()]
    assert names == ["Sample abstracts", "Sample abstracts (3)", "Sample abstracts (2)"]


def test_a_save_notices_another_tabs_stop_list(workspace, stored):
    store, theirs, mine = workspace.corpora, StopList(("wolf",)), StopList(("elk",))
    seen = store.stop_list(stored)
    store.set_stop_list(stored, theirs, seen=seen)
    store.set_stop_list(stored, theirs, seen=seen)  # A double click is no conflict.
    with pytest.raises(ChangedMeanwhileError, match="another tab"):
        store.set_stop_list(stored, mine, seen=seen)
    assert store.stop_list(stored) == theirs
    store.set_stop_list(stored, mine, seen=theirs)
    assert store.stop_list(stored) == mine


def test_of_tabs_that_save_a_preference_at_once_only_one_succeeds(workspace, stored):
    def saved(top):
        with suppress(ChangedMeanwhileError):
            workspace.corpora.set_preference(stored, "top", top, seen=None)
            return top

    with ThreadPoolExecutor(4) as tabs:
        [winner] = filter(None, tabs.map(saved, range(1, 5)))
    assert workspace.corpora.preferences(stored) == {"top": winner}


def test_a_deleted_corpus_leaves_no_file_and_takes_no_fit(workspace, stored, fitted, contents):
    workspace.corpora.delete(stored)
    with pytest.raises(KeyxError, match="may have been deleted"):
        workspace.corpora.save_fit(stored, fitted)
    assert [path.name for path in contents()] == ["workspace.sqlite"]


def test_the_sample_cannot_be_deleted_and_a_corpus_cannot_be_empty(workspace):
    with pytest.raises(KeyxError, match="comes with keyx"):
        workspace.corpora.delete(SAMPLE)
    with pytest.raises(KeyxError, match="no documents"):
        workspace.corpora.add("Nothing", [])
    assert len(workspace.corpora.entries()) == 1


def test_models_and_indexes_are_stored_once_renamed_and_deleted(workspace, model, index_bytes, contents):
    model_id, index_id = workspace.models.add(model), workspace.indexes.add("Tiny", index_bytes)
    assert (workspace.models.add(model), workspace.indexes.add("Again", index_bytes)) == (model_id, index_id)
    workspace.models.rename(model_id, "Ours")
    workspace.indexes.rename(index_id, "Small")
    assert workspace.models.load(model_id) == replace(model, name="Ours")
    assert workspace.models.entries("gbm") == []
    assert [(one.name, one.path.read_bytes()) for one in workspace.indexes.entries()] == [
        ("Small", index_bytes)
    ]
    workspace.models.delete(model_id)
    workspace.indexes.delete(index_id)
    assert [path.name for path in contents()] == ["workspace.sqlite"]


def test_a_file_that_is_no_index_is_refused_by_its_own_name(workspace, contents):
    with pytest.raises(KeyxError, match=r"^notes.txt is not a keyx link index"):
        workspace.indexes.add("notes.txt", b"hello")
    assert [path.name for path in contents()] == ["workspace.sqlite"]


def test_settings_survive_as_json_and_outlive_their_model(workspace, model, index_bytes):
    workspace.indexes.add("Tiny", index_bytes)
    kb, model_id = workspace.indexes.entries()[0].path, workspace.models.add(model)
    settings = Settings("seafarer", 0.9, window=4, without=frozenset({"nodes"}), model=model, kb=kb)
    record = settings_record(settings, workspace)
    assert settings_from(record, workspace) == settings
    workspace.models.delete(model_id)
    assert settings_from(record, workspace) == replace(settings, model=None)


def test_a_preset_is_recorded_by_name(workspace):
    settings = Settings("seafarer", model=method_named("seafarer").load_model("inspec"))
    assert settings_from(settings_record(settings, workspace), workspace) == settings
    assert workspace.models.entries() == []


def test_clean_up_can_be_undone_from_the_kept_files(workspace):
    uploads, options = [Upload("../a.txt", b"Salt &amp; pepper")], ReadOptions(lines=True)
    read = read_sources(uploads, options)
    files = partial(write_originals, uploads, options)
    corpus_id = workspace.corpora.add("Spices", read.documents, read.report, originals=files)
    assert originals(workspace, corpus_id) == (uploads, options)
    assert workspace.corpora.report(corpus_id) == read.report


def test_sessions_on_different_corpora_do_not_disturb_each_other(keyx_home, fitted):
    def session(number):
        workspace = Workspace(keyx_home)
        corpus_id = workspace.corpora.add("Same name", [Document(str(number), "A text")])
        for step in range(5):
            workspace.corpora.set_preference(corpus_id, "settings", [number, step])
            assert workspace.corpora.preferences(corpus_id) == {"settings": [number, step]}
        return workspace.corpora.documents(corpus_id)[0].id, workspace.corpora.entry(corpus_id).name

    with ThreadPoolExecutor(4) as sessions:
        ids, names = zip(*sessions.map(session, range(4)), strict=True)
    assert ids == ("0", "1", "2", "3")
    assert len(set(names)) == 4


def make_newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (make_newer, "newer keyx"),
        (lambda path: path.write_bytes(b"not a database " * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.unlink(), "missing"),
    ],
)
def test_a_newer_or_damaged_catalogue_is_named_and_untouched(
    workspace, stored, fitted, model, contents, spoil, message
):
    spoil(workspace.home / "workspace.sqlite")
    before = contents()
    for attempt in (
        workspace.corpora.entries,
        lambda: workspace.corpora.add("More", fitted.documents),
        lambda: workspace.models.add(model),
        lambda: workspace.corpora.set_preference(SAMPLE, "settings", {}),
        lambda: workspace.corpora.delete(stored),
    ):
        with pytest.raises(KeyxError, match=rf"workspace\.sqlite.*{message}"):
            attempt()
    assert contents() == before


@pytest.mark.parametrize("pattern", ["documents.jsonl", "fit-*.npz"])
def test_a_damaged_file_is_named_and_spoils_only_its_corpus(workspace, stored, fitted, contents, pattern):
    other = workspace.corpora.add("Other", fitted.documents, fitted=fitted)
    [path] = workspace.corpora.folder(stored).glob(pattern)
    path.write_bytes(path.read_bytes()[:2000])
    before = contents()
    with pytest.raises(KeyxError, match=rf"{path.name} is .*damaged"):
        workspace.corpora.fitted(stored)
    assert contents() == before
    assert phrases(workspace.corpora.fitted(other)) == phrases(fitted)


def test_the_catalogue_is_checked_once_until_something_else_changes_it(workspace, stored, monkeypatch):
    asked, pragma, path = [], database._pragma, workspace.catalogue.db.path
    monkeypatch.setattr(database, "_pragma", lambda db, name: asked.append(name) or pragma(db, name))
    os.utime(path, (1, 1))
    for top in (1, 2, 3):
        workspace.corpora.set_preference(stored, "top", top)
    assert asked.count("quick_check(1)") == 1
    path.write_bytes(spoiled := path.read_bytes()[:-4096] + b"\xff" * 4096)  # A page that no save reads.
    os.utime(path, (2, 2))
    with pytest.raises(KeyxError, match="damaged"):
        workspace.corpora.set_preference(stored, "top", 4)
    assert path.read_bytes() == spoiled


def test_an_emptied_catalogue_of_models_alone_is_not_made_anew(workspace, model):
    workspace.models.add(model)
    workspace.catalogue.db.path.write_bytes(b"")
    with pytest.raises(KeyxError, match="damaged"):
        workspace.models.entries()


def test_an_older_database_is_migrated_whole_or_not_at_all(tmp_path):
    first, path = ("CREATE TABLE notes (text)",), tmp_path / "notes.sqlite"
    Database(path, (first,)).write("INSERT INTO notes VALUES ('kept')")
    with pytest.raises(KeyxError):
        Database(path, (first, ("DELETE FROM notes", "nonsense"))).rows("SELECT * FROM notes")
    later = Database(path, (first, ("ALTER TABLE notes ADD stars DEFAULT 3",)))
    assert later.rows("SELECT * FROM notes") == [("kept", 3)]
