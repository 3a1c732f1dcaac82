"""From an upload to a fitted corpus."""

import os
import sys

from playwright.sync_api import expect

from keyx.engine.pipeline.samples import sample_documents
from keyx.storage.workspace.transfer import export_corpus
from keyx.support.spreadsheets import csv_bytes, xlsx_bytes
from tests.browser.harness import link_to, settle
from tests.browser.steps import AWKWARD, button, choose, open_tab, row, text, upload, visit
from tests.owner import owners_workspace

# A small fit would be over before a click could stop it.
HOLD_JOBS = """
import os, sys, time
while "keyx.storage.jobs" in sys.orig_argv and os.path.exists(%r):
    time.sleep(0.05)
"""


def crash_and_restart(page, server):
    server.kill()
    address = page.url
    page.goto("about:blank")
    server.start()
    page.goto(address)


def abstracts(count):
    rows = [(one.id, one.title, one.text, f"Remarks on {one.id}.") for one in sample_documents()[:count]]
    return csv_bytes(["id", "title", "abstract", "remarks"], rows)


def test_an_upload_is_previewed_changed_fitted_and_kept(page, start_server):
    server = start_server()
    visit(page, server)
    expect(text(page, "A language model wrote them")).to_be_visible()
    more = "ecology-01,Twin,Wolves hunt elk. © 2020 Example Press. All rights reserved.,\nblank,,,\n"
    upload(page, {"papers.csv": abstracts(12) + more.encode(), "empty.txt": b""})
    expect(text(page, "13 documents from papers.csv")).to_contain_text("Left out: 1 row and 1 file.")
    expect(text(page, "empty.txt was not read. It is empty")).to_be_visible()
    expect(text(page, "Renamed 1 repeated id")).to_be_visible()
    text(page, "Cleaned up copyright notices in 1 document").click()
    expect(page.locator("mark").filter(has_text="Example Press")).to_be_visible()

    choose(page, "Text column", "remarks")
    expect(text(page, "Remarks on ecology-02.")).to_be_visible()
    choose(page, "Text column", "abstract")
    button(page, "Add corpus").click()
    expect(text(page, "Ready, with 5 topics")).to_be_visible()

    page.reload()
    expect(text(page, "13 documents from papers.csv")).to_be_visible()
    crash_and_restart(page, server)
    expect(text(page, "Ready, with 5 topics")).to_be_visible()

    button(page, "Change columns or clean-up").click()
    text(page, "Clean up the texts").click()
    expect(page.get_by_text("Cleaned up copyright notices")).to_have_count(0)
    button(page, "Add corpus").click()
    expect(page.get_by_role("heading", name="papers and 1 more (2)")).to_be_visible()
    cleaned, as_typed = (
        owners_workspace().corpora.documents(entry.id)[-1].text
        for entry in owners_workspace().corpora.entries()[1:]
    )
    assert (cleaned, as_typed) == (
        "Wolves hunt elk.",
        f"{cleaned} © 2020 Example Press. All rights reserved.",
    )
    text(page, "Read its documents").click()
    page.get_by_role("table", name="Documents").get_by_role("button", name="Twin", exact=True).click()
    expect(page.locator(".reader .passage")).to_contain_text(as_typed)


def test_the_links_onward_lead_to_what_they_name(page, own_server):
    visit(page, own_server)
    page.get_by_role("link", name="Map its concepts").click()
    page.get_by_role("tab", name="Vocabulary").click()
    settle(page)
    expect(page.get_by_role("tab", name="Vocabulary", selected=True)).to_be_visible()
    link_to(page, "Corpus").click()
    page.get_by_role("link", name="Map its concepts").click()
    settle(page)
    expect(page.get_by_role("tab", name="Map", selected=True)).to_be_visible()
    link_to(page, "Corpus").click()
    page.get_by_role("link", name="Have a thesaurus?").click()
    expect(page.get_by_role("tab", name="Vocabulary", selected=True)).to_be_visible()


def test_a_fit_survives_a_click_a_cancel_and_a_crash(page, start_server, tmp_path):
    (held := tmp_path / "held").touch()
    (tmp_path / "sitecustomize.py").write_text(HOLD_JOBS % str(held), encoding="utf-8")
    server = start_server(environment={"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])})
    visit(page, server)
    upload(page, {"papers.csv": abstracts(12)})
    button(page, "Add corpus").click()
    button(page, "Cancel").click()
    expect(text(page, "The fit was cancelled.")).to_be_visible()

    button(page, "Fit").click()
    expect(button(page, "Cancel")).to_be_visible()
    crash_and_restart(page, server)
    expect(text(page, "The work stopped before it was done")).to_be_visible()
    expect(text(page, "12 documents from papers.csv")).to_be_visible()

    page.get_by_role("spinbutton", name="Topics (K)").fill("500")
    button(page, "Fit").click()
    expect(button(page, "Cancel")).to_be_visible()
    link_to(page, "Salience").click()
    held.unlink()
    expect(page.locator("mark").first).to_be_visible()
    page.get_by_role("link", name="Corpus").click()
    expect(text(page, "500 topics are more than there are texts, so keyx fitted 12.")).to_be_visible()


def test_an_empty_file_a_single_sentence_and_lines(page, own_server):
    visit(page, own_server)
    upload(page, {"empty.txt": b""})
    expect(text(page, "empty.txt was not read. It is empty")).to_be_visible()
    expect(button(page, "Add corpus")).to_be_disabled()
    button(page, "Discard").click()
    settle(page)

    upload(page, {"one.txt": b"Grey wolves hunt elk\nin the northern forests."})
    text(page, "Each line is a document").click()
    expect(text(page, "2 documents from one.txt")).to_be_visible()
    text(page, "Each line is a document").click()
    expect(text(page, "1 document from one.txt")).to_be_visible()
    button(page, "Add corpus").click()
    expect(text(page, "too little text to find topics in")).to_be_visible()
    open_tab(page, "Stop words")
    expect(page.locator("mark").filter(has_text="Grey wolves")).to_be_visible()


def test_markup_in_names_and_cells_shows_as_typed(page, own_server):
    visit(page, own_server)
    cells = [f"id {AWKWARD}", f"title {AWKWARD}", f"text {AWKWARD}", f"gold {AWKWARD}"]
    table = csv_bytes(["id", "title", "text", "keywords"], [cells, cells])
    upload(page, {f"{AWKWARD}.csv": table, f"{AWKWARD}.txt": b""})
    files = (f"from {AWKWARD}.csv", f"{AWKWARD}.txt was not read")

    def check(*shown):
        for words in shown:
            expect(text(page, words)).to_be_visible()
        expect(page.locator('img[src="x"], a[href="b"], .katex, em')).to_have_count(0)

    check(*cells, *files)
    button(page, "Add corpus").click()
    expect(page.get_by_role("heading", name=AWKWARD)).to_be_visible()
    check(*files)
    text(page, "Read its documents").click()
    page.locator(".documents .heading").first.click()
    text(page, "The whole record").click()
    check(*cells)
    link_to(page, "Corpus").click()
    page.get_by_role("tab", name="Library").click()
    button(row(page, AWKWARD), "Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"“{AWKWARD} and 1 more”")


def test_files_are_added_to_a_draft_and_shared_records_dropped(page, own_server):
    visit(page, own_server)
    upload(page, {"savedrecs.txt": b"PT\tAU\tTI\tAB\tPY\nJ\tDoe, J\tGrey wolves\tWolves hunt elk.\t2020\n"})
    expect(page.get_by_role("combobox", name="Text column")).to_have_value("Abstract (AB)")
    page.get_by_role("textbox", name="Name").fill("Wolves")
    choose(page, "Id column", "Authors (AU)")
    link_to(page, "Learn").click()
    settle(page)
    page.get_by_role("link", name="Corpus").click()
    expect(text(page, "Add more files")).to_be_visible()
    scopus = b"Title,Abstract,Year\nGrey Wolves.,They hunt.,2020\nElk,Elk graze.,2021\n"
    export = export_corpus(owners_workspace(), "sample")
    upload(page, {"scopus.csv": scopus, "sample.keyx": export})
    expect(text(page, "sample.keyx is imported")).to_be_visible()
    expect(text(page, "Dropped 1 copy")).to_be_visible()
    button(page, "Keep every copy").click()
    expect(text(page, "3 documents from 2 files")).to_be_visible()
    button(page, "Drop the extra copies").click()
    expect(text(page, "2 documents from 2 files")).to_be_visible()
    button(page, "Add corpus").click()
    expect(page.get_by_role("heading", name="Wolves")).to_be_visible()
    corpora = owners_workspace().corpora
    (wolves,) = (entry for entry in corpora.entries() if entry.name == "Wolves")
    assert "Doe, J" in [document.id for document in corpora.documents(wolves.id)]

    open_tab(page, "Library")
    upload(page, {"more.xlsx": xlsx_bytes(["text"], [["Elk graze."]])}, place=1)
    expect(text(page, "1 document from more.xlsx")).to_be_visible()
