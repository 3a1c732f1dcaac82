import re
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from keyx.engine.pipeline.samples import sample_corpus
from keyx.storage.workspace import Workspace
from tests.browser.harness import Server, settle
from tests.browser.steps import AWKWARD, downloaded, repeated

LABELS = """(all) => all.flatMap((concept, i) => [...concept.querySelectorAll("text")].map((text) => {
  const { left, right, top, bottom, height } = text.getBoundingClientRect();
  return [i, left, right, top + height / 6, bottom - height / 6];  // A line's box is taller than its letters.
}))"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("concepts") / "home") as running:
        yield running


def labelled(page):
    """How many concepts have their label, once it is checked that none lies over another."""
    boxes = page.locator(".concept").evaluate_all(LABELS)
    for a, b in combinations(boxes, 2):
        assert a[0] == b[0] or a[2] <= b[1] or b[2] <= a[1] or a[4] <= b[3] or b[4] <= a[3]
    return len({box[0] for box in boxes})


def test_the_map_leads_to_passages_and_an_edit_reaches_the_saved_map_and_the_report(
    page, new_page, server, tmp_path
):
    page.goto(f"{server.url}/concepts")
    expect(page.locator(".concept")).to_have_count(75)
    settle(page)
    assert labelled(page) >= 72
    page.get_by_role("searchbox", name="Find on the map").fill("galaxies")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Passages and edits").click()
    written = [re.findall(r"(?i)\bgalax(?:y|ies)\b", each.content) for each in sample_corpus().documents]
    expect(page.locator(".concordance mark")).to_have_text([each for found in written for each in found])
    expect(page.get_by_text(f"Mentioned in {sum(map(bool, written))} documents")).to_be_visible()
    settle(page)

    page.get_by_role("button", name="Rename").click()
    page.get_by_role("textbox", name="New name").fill(AWKWARD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=AWKWARD)).to_be_visible()
    settle(page)
    page.get_by_role("tab", name="Map").click()
    expect(page.locator(".concept title").filter(has_text=AWKWARD)).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the map as SVG").click()
    texts = ElementTree.parse(download.value.path()).iter("{http://www.w3.org/2000/svg}text")
    assert AWKWARD in " ".join(text.text for text in texts)
    page.get_by_role("button", name="Take it away").click()
    report = new_page(offline=True)
    (tmp_path / "report.html").write_text(downloaded(page, "HTML report"), encoding="utf-8")
    report.goto((tmp_path / "report.html").as_uri())
    expect(report.locator(".concept title").filter(has_text=AWKWARD)).to_have_count(1)
    expect(report.get_by_text("We applied a vocabulary of 2 labels.").first).to_be_visible()
    expect(report.get_by_role("heading", name="Bursts that have ended")).to_be_visible()
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".concept title").filter(has_text=AWKWARD)).to_have_count(0)

    page.set_viewport_size({"width": 390, "height": 800})
    settle(page)
    assert labelled(page) >= 20


def test_all_documents_of_a_large_corpus_count_and_a_filter_holds_on_every_tab(page, server):
    corpus = repeated(sample_corpus(), 3)
    # Copies would count once, so each gets a DOI and a last word of its own.
    documents = [
        replace(each, id=f"10.1000/{n}", text=f"{each.text} {n}") for n, each in enumerate(corpus.documents)
    ]
    corpus = replace(corpus, documents=documents)
    stored = Workspace(server.home).corpora.add("Large", corpus.documents, fitted=corpus)
    page.goto(f"{server.url}/concepts?corpus={stored}&concepts-tab=List")
    expect(page.locator(".st-key-concept-list .figure")).to_have_count(100)
    figures = " ".join(page.locator(".st-key-concept-list .figure").all_inner_texts())
    assert {int(count) % 3 for count in re.findall(r"\d+", figures)} == {0}
    settle(page)

    page.get_by_role("button", name="Filter").click()
    page.get_by_role("slider").last.press("ArrowLeft")
    kept = sum(each.metadata["year"] != "2024" for each in corpus.documents)
    expect(page.get_by_text(f"{kept} of 360 documents: year 2012 to 2023.")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Rising and falling").click()
    expect(page.locator(".trend small").first).to_have_text("20122023")
    page.get_by_role("tab", name="Two groups").click()
    sizes = page.get_by_text(re.compile(r"documents\) against")).inner_text()
    assert sum(map(int, re.findall(r"\((\d+) documents", sizes))) == kept
    settle(page)
    assert "language" in downloaded(page, "CSV")


def test_a_double_click_hides_one_concept_and_undoes_one_edit(page, server):
    corpus, corpora = sample_corpus(), Workspace(server.home).corpora
    stored = corpora.add("Edited", corpus.documents, fitted=corpus)
    corpora.edit_thesaurus(stored, lambda thesaurus: thesaurus.hidden("stars").hidden("pottery"))

    def slow_double_click(button):
        """The page is drawn anew between the two clicks."""
        settle(page)
        button.hover()
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            settle(page)

    page.goto(f"{server.url}/concepts?corpus={stored}&concepts-tab=Vocabulary")
    slow_double_click(page.get_by_role("button", name="Undo").first)
    assert [edit.said for edit in corpora.thesaurus(stored).edits] == ["Hid “stars”"]
    page.get_by_role("tab", name="List").click()
    slow_double_click(page.get_by_role("button", name="Hide"))
    expect(page.get_by_role("button", name="Show it again")).to_be_visible()
    assert len(corpora.thesaurus(stored).edits) == 2
