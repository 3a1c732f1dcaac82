"""What must hold on every page and tab: users' text stays text, and thin input gives no traceback."""

import json
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_documents
from keyx.engine.settings import FitSettings
from tests.browser.harness import settle
from tests.owner import owners_workspace

PATHS = (
    "",
    "corpus",
    "documents",
    "topics",
    "concepts",
    "salience",
    "graph",
    "compare",
    "correct",
    "evaluate",
    "review",
    "learn",
)
WITH_THE_TEXT = ("", "documents", "salience", "graph", "compare", "correct")
MARKUP = "<img> $5 and $10 *stars* [a](b)"
# What the markup would turn into.
INTERPRETED = "img:not([src]), img[src=''], a[href='b'], em:text-is('stars'), .katex:has-text('5and')"


def each_tab(page, url):
    """Opens the page, and then each of its tabs."""
    page.goto(url)
    settle(page)
    yield
    for tab in page.get_by_test_id("stMain").get_by_role("tablist").first.get_by_role("tab").all()[1:]:
        tab.click()
        settle(page)
        yield


def test_markup_shows_as_typed(page, own_server):
    marked = [
        replace(one, id=f"{i}{MARKUP}", title=f"Title {MARKUP}", text=f"Text {MARKUP}. {one.text}")
        for i, one in enumerate(sample_documents()[::8])
    ]
    lines = (one.to_record() | {"field": MARKUP, "keyphrases": [MARKUP, *one.keyphrases]} for one in marked)
    content = "\n".join(map(json.dumps, lines)).encode()
    page.goto(f"{own_server.url}/corpus")
    upload = {"name": f"File {MARKUP}.jsonl", "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(upload)
    page.get_by_role("button", name="Add corpus").click()
    expect(page.get_by_text("Ready, with")).to_be_visible()
    expect(page.get_by_test_id("stMain")).to_contain_text(f"File {MARKUP}.jsonl")

    query = urlencode(
        {"corpus": owners_workspace().corpora.entries()[-1].id, "document": marked[0].id, "reading": 1}
    )
    for path in PATHS:
        for number, _ in enumerate(each_tab(page, f"{own_server.url}/{path}?{query}")):
            expect(page.get_by_role("combobox", name="Corpus").first).to_have_value(f"File {MARKUP}")
            for box in page.get_by_role("combobox", name="Document", exact=True).all():
                assert marked[0].id in box.input_value()
            assert page.locator(INTERPRETED).count() == 0, path
            if number == 0 and path in WITH_THE_TEXT:
                expect(page.get_by_test_id("stMain")).to_contain_text(f"Title {MARKUP}")
                expect(page.get_by_test_id("stMain")).to_contain_text(f"Text {MARKUP}")


@pytest.mark.parametrize("text", ["Coral reefs bleach in warm water.", "It is so."])
def test_a_single_sentence_with_or_without_nouns_gives_no_traceback(page, own_server, text):
    documents, workspace = [Document("1", text, keyphrases=("coral reefs",))], owners_workspace()
    corpus_id = workspace.corpora.add("One sentence", documents)
    workspace.corpora.save_fit(corpus_id, pipeline.fit(documents, FitSettings()))
    for path in PATHS:
        for _ in each_tab(page, f"{own_server.url}/{path}?corpus={corpus_id}"):
            expect(page.get_by_role("heading", level=1)).to_be_visible()
            expect(page.get_by_test_id("stException")).to_have_count(0)
