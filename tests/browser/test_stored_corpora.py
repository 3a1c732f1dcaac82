"""The Corpus page on a workspace that an earlier release stored."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from keyx.storage.workspace import Workspace
from tests.browser.harness import settle
from tests.browser.steps import button, open_tab, row, text, upload, visit

FORMAT_1 = Path(__file__).parents[1] / "workspace" / "format1"


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def old_workspace(keyx_home):
    return Workspace(shutil.copytree(FORMAT_1 / "home", keyx_home))


def test_two_sessions_keep_their_own_corpus_and_stop_words(old_workspace, new_page, server):
    corpus_id, first, second = old_workspace.corpora.entries()[1].id, new_page(), new_page()
    visit(first, server, f"{corpus_id}&document=ecology-01&top=50")
    visit(second, server)
    button(second, "Lee news corpus").click()
    open_tab(first, "Stop words")
    expect(first.locator("mark").filter(has_text="kelp").first).to_be_visible()
    first.get_by_role("textbox", name="Stop words").fill("species, kelp")
    button(first, "Save").click()
    expect(first.locator("mark").filter(has_text="kelp")).to_have_count(0)
    expect(text(second, "Real news stories")).to_be_visible()
    expect(text(second, "Ready, with")).to_be_visible()

    for page, name in ((first, "Études"), (second, "Lee news corpus")):
        page.reload()
        expect(page.get_by_role("heading", name=name)).to_be_visible()
    lists = [old_workspace.corpora.stop_list(entry.id).words for entry in old_workspace.corpora.entries()[1:]]
    assert lists == [("species", "kelp"), ()]


def test_the_library_renames_exports_deletes_and_imports(old_workspace, page, server):
    visit(page, server)
    open_tab(page, "Library")
    dialog, files = page.get_by_role("dialog"), {}
    button(row(page, "Études"), "Rename").click()
    dialog.get_by_role("textbox").fill("Studies")
    button(dialog, "Save").click()
    button(row(page, "Studies"), "Delete").click()
    button(dialog, "Keep it").click()
    expect(dialog).to_have_count(0)
    for name in ("Mine", "Tiny", "Studies"):
        with page.expect_download() as saved:
            button(row(page, name), "Export").click()
            if name == "Studies":
                button(dialog, "Download").click()
        files[saved.value.suggested_filename] = saved.value.path().read_bytes()
    dialog.get_by_role("button", name="Close").click()
    for name in ("Mine", "Tiny", "Studies"):
        button(row(page, name), "Delete").click()
        button(dialog, "Delete").click()
        expect(row(page, name)).to_have_count(0)
    assert (
        old_workspace.corpora.entries()[1:],
        old_workspace.models.entries(),
        old_workspace.indexes.entries(),
    ) == ([], [], [])

    export = files.pop("Studies.keyx")
    upload(page, files | {"notes.json": json.dumps({"a": 1}).encode(), "cut.keyx": export[:999]}, place=1)
    expect(text(page, "notes.json is not a keyx model")).to_be_visible()
    expect(text(page, "cut.keyx: ")).to_be_visible()
    expect(row(page, "Mine")).to_contain_text("SEAFARER")
    expect(row(page, "Tiny")).to_be_visible()
    settle(page)
    upload(page, {"Studies.keyx": export})
    expect(page.get_by_role("heading", name="Studies")).to_be_visible()
    expect(text(page, "Ready, with 2 topics")).to_be_visible()


def test_damaged_and_newer_files_are_named_and_left_alone(old_workspace, keyx_home, page, server):
    corpus_id = old_workspace.corpora.entries()[1].id

    def refused(path, message):
        before = path.read_bytes()
        visit(page, server, corpus_id)
        expect(text(page, message)).to_contain_text(path.name)
        assert path.read_bytes() == before

    [fit] = keyx_home.glob("corpora/*/fit-*.npz")
    fit.write_bytes(fit.read_bytes()[:999])
    refused(fit, "Fit the corpus again")
    button(page, "Fit").click()
    expect(text(page, "Ready, with")).to_be_visible()

    with closing(sqlite3.connect(keyx_home / "workspace.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    refused(keyx_home / "workspace.sqlite", "made by a newer keyx")
