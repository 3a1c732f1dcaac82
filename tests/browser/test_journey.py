"""A newcomer's way through the app. KEYX_INSTALLED may name another keyx's Python to test instead."""

import csv
import io
import json
import os
import re
import subprocess
import sys

from playwright.sync_api import expect

from keyx.engine.pipeline.samples import lee_documents
from keyx.engine.rankers import MAIN_METHODS, METHODS
from keyx.support.spreadsheets import csv_bytes
from tests.browser.harness import link_to, settle

PAGES = ("Corpus", "Topics", "Salience", "Graph", "Evaluate", "Review", "Learn", "Compare")


def test_upload_fit_move_alpha_and_compare(page, start_server, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", os.environ.get("KEYX_INSTALLED", sys.executable))
    source = tmp_path / "news.csv"
    source.write_bytes(csv_bytes(["id", "story"], [(one.id, one.text) for one in lee_documents()[:40]]))
    page.goto(start_server().url + "/corpus")
    page.locator("input[type=file]").first.set_input_files(source)
    page.get_by_role("button", name="Add corpus").click()
    expect(page.get_by_text("Ready, with 5 topics")).to_be_visible()

    for name in PAGES:
        link_to(page, name).click()
        expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()
        settle(page)
        if name == "Salience":
            page.get_by_role("slider", name="α", exact=True).press("End")
            expect(page).to_have_url(re.compile("alpha=1"))
            settle(page)

    document = page.get_by_role("combobox", name="Document").input_value().split(" · ")[0]
    columns = page.locator(".board .column")
    expect(columns.locator("header strong")).to_have_text([METHODS[method].label for method in MAIN_METHODS])
    for method, column in zip(MAIN_METHODS, columns.all(), strict=True):
        command = [sys.executable, "-m", "keyx", "extract", source, "--method", method, "--alpha", "1"]
        printed = subprocess.check_output([*command, "--format", "jsonl"], cwd=tmp_path)
        (line,) = [line for line in map(json.loads, printed.splitlines()) if line["id"] == document]
        expect(column.locator(".phrase")).to_have_text([found["phrase"] for found in line["keyphrases"]])

    page.get_by_role("button", name="Take it away").click()
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name="CSV").click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
    assert len({row["id"] for row in rows}) == 40
