"""A guest's workspace: what it is lent, what stays out of reach, and its limits."""

import io
import shutil
import zipfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.app.ui.corpus.uploads import _imported
from keyx.app.ui.shared.widgets import checked_upload
from keyx.engine.documents import Document
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.errors import KeyxError
from keyx.readers import ReadOptions, Upload, read_sources
from keyx.storage.jobs.fit_job import FitJob
from keyx.storage.workspace import SAMPLE, guest_limits
from keyx.storage.workspace.drafts import Draft, has_originals, write_originals
from keyx.storage.workspace.export_file import read_export
from keyx.storage.workspace.guest_links import GuestLinks
from keyx.storage.workspace.lending import lend
from keyx.storage.workspace.stored_settings import settings_from, settings_record
from keyx.storage.workspace.transfer import export_corpus, import_export
from keyx.support.paths import mark_for_guests, owners_home
from keyx.support.progress import quietly
from tests.owner import owners_workspace


@pytest.fixture
def guest_with(workspace, tmp_path, monkeypatch):
    """Makes a guest's workspace, which is also the current one from then on."""

    def make(*corpus_ids, name="one", columns=None):
        (folder := tmp_path / "guests").mkdir(exist_ok=True)
        mark_for_guests(folder, workspace.home)
        monkeypatch.setenv("KEYX_HOME", str(folder / name))
        lend(workspace.catalogue, owners_workspace().catalogue, corpus_ids, columns or {})
        return owners_workspace()

    return make


def test_a_guest_has_the_chosen_corpus_with_its_settings_and_nothing_else(
    workspace, fitted, model, index_bytes, guest_with
):
    files = partial(write_originals, [Upload("names.csv", b"A column that was left out")], ReadOptions())
    shared = workspace.corpora.add("Shared", fitted.documents, fitted=fitted, originals=files)
    private = workspace.corpora.add("Private", fitted.documents, fitted=fitted)
    workspace.models.add(replace(model, name="Unused"))
    workspace.models.add(model)
    workspace.indexes.add("Tiny", index_bytes)
    settings = Settings("seafarer", window=4, model=model, kb=workspace.indexes.entries()[0].path)
    workspace.corpora.set_preference(shared, "settings", settings_record(settings, workspace))
    workspace.corpora.set_stop_list(SAMPLE, StopList(("private",)))
    for corpus_id in (shared, SAMPLE):
        workspace.predictions.add(corpus_id, OutsideMethod.of("Other system", {"a": ["salt marsh"]}, "a.csv"))

    guest = guest_with(shared)
    assert [entry.id for entry in guest.corpora.entries()] == [SAMPLE, shared]
    assert guest.corpora.fitted(shared).tokens is workspace.corpora.fitted(shared).tokens
    assert settings_from(guest.corpora.preferences(shared)["settings"], guest) == settings
    assert [entry.name for entry in guest.models.entries()] == ["Mine"]
    assert [len(guest.predictions.methods(corpus_id)) for corpus_id in (shared, SAMPLE)] == [1, 0]
    assert not has_originals(guest, shared) and guest.corpora.stop_list(SAMPLE) == StopList()
    for reach in (guest.corpora.documents, guest.corpora.fitted, partial(export_corpus, guest)):
        with pytest.raises(KeyxError, match="not in the workspace"):
            reach(private)


def test_nothing_that_a_guest_does_reaches_the_owner_or_another_guest(
    workspace, stored, fitted, model, contents, guest_with
):
    model_id = workspace.models.add(model)
    workspace.corpora.set_preference(stored, "model:seafarer", {"model": {"id": model_id}})
    other, guest, before = guest_with(stored, name="other"), guest_with(stored), contents()
    others_before = other.corpora.entries(), other.corpora.preferences(stored)
    guest.corpora.set_preference(stored, "settings", {"damping": 0})
    guest.corpora.set_stop_list(stored, StopList(("wolf",)))
    guest.corpora.save_fit(stored, replace(fitted, background=replace(fitted.background, notes=("Own",))))
    guest.corpora.delete(guest.corpora.add("Essay", [Document("1", "My essay.")]))
    for store, id_ in ((guest.corpora, stored), (guest.models, model_id)):
        for change in (partial(store.delete, id_), partial(store.rename, id_, "Mine now")):
            with pytest.raises(KeyxError, match="shared with them"):
                change()
    assert guest.corpora.fitted(stored).background.notes == ("Own",)
    assert contents() == before
    assert (other.corpora.entries(), other.corpora.preferences(stored)) == others_before


def test_guests_follow_the_owners_new_fit_name_and_deletion_but_keep_their_own(
    workspace, stored, fitted, guest_with
):
    def noted(note):
        return replace(fitted, background=replace(fitted.background, notes=(note,)))

    guests = guest_with(stored), guest_with(stored, name="refitter")
    guests[0].corpora.set_preference(stored, "top", 3)
    guests[0].corpora.set_preference(stored, "topic_names", {"0": "Old topic"})
    guests[1].corpora.save_fit(stored, noted("Guest's"))
    workspace.corpora.save_fit(stored, noted("Owner's"))
    workspace.corpora.rename(stored, "Renamed")
    for guest in guests:
        lend(workspace.catalogue, guest.catalogue, [stored], {})
    assert [guest.corpora.fitted(stored).background.notes for guest in guests] == [("Owner's",), ("Guest's",)]
    assert guests[0].corpora.preferences(stored) == {
        "top": 3,
        "topic_names": {},
        "spare_topic_names": [["Old topic", {}]],
    }
    assert guests[0].corpora.entry(stored).name == "Renamed"
    workspace.corpora.delete(stored)
    lend(workspace.catalogue, guests[0].catalogue, [stored], {})
    assert [entry.id for entry in guests[0].corpora.entries()] == [SAMPLE]


def packed(size):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * size)
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "limit"),
    [
        ("large.txt", lambda: b"a" * 5_000_001, "5 MB"),
        ("small.docx", lambda: packed(20_000_001), "20 MB"),
        ("texts.zip", lambda: packed(1), "cannot add ZIP"),
    ],
)
def test_a_guests_files_beyond_a_limit_are_refused_unread(guest_with, name, make, limit):
    guest_with()
    draft = Draft(owners_workspace(), [Upload("essay.txt", b"Wolves hunt elk.")])
    with pytest.raises(KeyxError, match=limit):
        draft.add([Upload(name, make())])
    assert [upload.name for upload in draft.uploads] == ["essay.txt"]
    with pytest.raises(KeyxError, match=limit):  # as a vocabulary or as predictions
        checked_upload(SimpleNamespace(name=name, getvalue=make))


@pytest.mark.parametrize(
    ("name", "text", "limit"),
    [
        ("long.txt", "Elk graze. " * 10_000, "100,000 characters"),
        ("many.csv", "text\n" + "".join(f"Elk {n} grazes.\n" for n in range(1001)), "1,000 documents"),
    ],
    ids=["long", "many"],
)
def test_a_guests_texts_beyond_a_limit_are_refused_and_the_owners_are_not(guest_with, name, text, limit):
    uploads = [Upload(name, text.encode())]
    assert Draft(owners_workspace(), uploads).reading().first
    guest_with()
    (refusal,) = Draft(owners_workspace(), uploads).reading().documents.report.refusals
    assert limit in refusal.reason


def test_a_guest_has_few_corpora_and_imports_no_program_data(
    workspace, stored, model, index_bytes, guest_with, monkeypatch
):
    export = export_corpus(workspace, stored)
    guest = guest_with(stored)
    monkeypatch.setattr(guest_limits, "CORPORA", 1)
    monkeypatch.setattr(guest_limits, "CORPUS_CHARACTERS", 100)
    guest.corpora.add("Essay", [Document("1", "My essay.")])
    for refused in (
        lambda: guest.corpora.add("Another", [Document("1", "My essay.")]),
        lambda: export_corpus(guest, stored),
        lambda: import_export(guest, read_export("a.keyx", export)),
        lambda: guest.indexes.add("Tiny", index_bytes),
    ):
        with pytest.raises(KeyxError, match=r"(?i)guest"):
            refused()
    for upload in (Upload("a.keyx", export[:100]), Upload("a.json", model.to_json().encode())):
        succeeded, message = _imported(upload, choose=False)
        assert not succeeded and message.startswith("Guests cannot import")


def test_links_of_format_1_still_open(keyx_home):
    keyx_home.mkdir()
    shutil.copy(Path(__file__).with_name("guests-format1.sqlite"), keyx_home / "guests.sqlite")
    assert GuestLinks(owners_home()).opened_by("a-token-of-format-1").corpora == ("sample", "0a1b2c3d")
    assert GuestLinks(owners_home()).opened_by("a-token-of-format-1").columns == {}
    assert GuestLinks(owners_home()).opened_by("another") is None


@pytest.fixture
def survey(workspace, fitted):
    cells = {"email": "ann@example.org", "PY": "2020", "suggested_by": "Ann tpr"}
    documents = [replace(document, metadata=cells) for document in fitted.documents]
    report = read_sources([Upload("a.csv", b"text,email\nElk graze.,a\n,ann@example.org\n")]).report
    files = partial(write_originals, [Upload("a.csv", b"ann@example.org")], ReadOptions())
    return workspace.corpora.add("Survey", documents, report, fitted=fitted, originals=files)


@pytest.mark.parametrize(("ticked", "cells"), [([], {}), (["Year"], {"Year": "2020"})])
def test_a_guest_gets_only_the_ticked_columns_by_every_route(workspace, survey, guest_with, ticked, cells):
    owners = workspace.corpora.fitted(survey)  # It is in memory when the guest asks.
    guest = guest_with(survey, columns={survey: ticked})
    export = read_export("a.keyx", export_corpus(guest, survey))
    routes = [guest.corpora.documents(survey), guest.corpora.fitted(survey).documents, export.documents]
    FitJob(survey, FitSettings(2)).run(guest, quietly)
    for documents in [*routes, guest.corpora.fitted(survey).documents]:
        assert [each.metadata for each in documents] == [cells | {"suggested_by": "tpr"}] * 6
        assert [(each.id, each.content, each.keyphrases) for each in documents] == [
            (each.id, each.content, each.keyphrases) for each in owners.documents
        ]
    assert export.report is None and guest.corpora.report(survey) is None and not has_originals(guest, survey)
    assert workspace.corpora.columns(survey) == ["Year", "email", "suggested_by"]


def test_a_guests_revision_differs_with_the_columns_and_their_own_corpus_has_all(
    workspace, survey, guest_with
):
    guests = [guest_with(survey, name=str(len(each)), columns={survey: each}) for each in ([], ["email"])]
    entries = [each.corpora.entry(survey) for each in (workspace, *guests)]
    assert len({entry.revision for entry in entries}) == 3
    assert len({entry.text_revision for entry in entries}) == 1
    own = guests[0].corpora.add("Mine", [Document("1", "Elk graze.", metadata={"email": "me"})])
    assert guests[0].corpora.columns(own) == ["email"]
