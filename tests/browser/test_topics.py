import csv
import io
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from keyx.analyses.themes.topic_map import relevant_words
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import FitSettings, StopList
from keyx.storage.workspace import Workspace
from tests.browser.harness import Server, settle
from tests.browser.steps import AWKWARD, downloaded


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("topics") / "home") as running:
        yield running


def open_corpus(page, server, corpus):
    stored = Workspace(server.home).corpora.add("Test", corpus.documents, fitted=corpus)
    page.goto(f"{server.url}/topics?corpus={stored}")
    settle(page)
    return stored


def type_into(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.keyboard.press("Enter")


def test_the_map_leads_to_a_topics_words_name_and_documents(page, server):
    stored = open_corpus(page, server, sample_corpus())
    words = page.locator(".st-key-topic-words [role=button] text:first-of-type")
    circles = page.get_by_role("group", name="Map of the topics").get_by_role("button")
    circles.nth(3).hover()
    share = sample_corpus().background.topics.topic_prior[3]
    expect(page.locator(".st-key-topic-map .hint")).to_contain_text(f"{share:.1%} of all words")
    circles.nth(3).click()
    expect(circles.nth(3)).to_have_attribute("aria-current", "true")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(circles.nth(4)).to_have_attribute("aria-current", "true")
    expect(circles.nth(4)).to_be_focused()
    expect(words).to_have_text([each.word for each in relevant_words(sample_corpus().background, 4, 0.6, 15)])
    settle(page)
    page.get_by_role("slider", name="Relevance").press("End")
    expect(words).to_have_text([each.word for each in relevant_words(sample_corpus().background, 4, 1, 15)])

    page.get_by_role("button", name="Rename").click()
    type_into(page, "Name of topic 5", AWKWARD)
    expect(page.locator(".st-key-all-topics button").nth(4)).to_contain_text(f"5 · {AWKWARD}")
    expect(circles.nth(4)).to_have_accessible_description(re.compile(re.escape(f"5 · {AWKWARD}")))
    assert Workspace(server.home).corpora.preferences(stored)["topic_names"] == {"4": AWKWARD}
    page.keyboard.press("Escape")
    settle(page)
    saved = ElementTree.fromstring(downloaded(page, "Save this figure as SVG", ".st-key-topic-words"))
    assert set(words.all_text_contents()) < set(saved.itertext())

    first = page.locator(".st-key-topic-documents button").first
    document_id = first.get_attribute("title").split(" · ")[0]
    first.click()
    expect(page).to_have_url(re.compile(rf"/documents\?.*document={document_id}"))


def test_a_sweep_leads_to_a_fit_with_the_coherence_it_promised(page, server):
    page.goto(f"{server.url}/topics")
    page.get_by_role("tab", name="How many topics?").click()
    type_into(page, "Numbers of topics to try", "1, many")
    expect(page.get_by_text("Type whole numbers from 2")).to_be_visible()
    type_into(page, "Numbers of topics to try", "2, 6")
    expect(page.get_by_text("Coherence is highest at 6 topics")).to_be_visible()
    settle(page)
    promised = float(downloaded(page, "CSV").splitlines()[2].split(",")[1])
    page.get_by_role("button", name="Fit 6 topics").click()
    expect(page.get_by_text("LDA with 6 topics · Gibbs sampling")).to_be_visible()
    settle(page)
    page.get_by_role("tab", name="Topics", exact=True).click()
    expect(page.get_by_text(f"Mean coherence {promised:.3f}")).to_be_visible()


def test_one_text_without_nouns_gets_messages_on_every_tab(page, server):
    open_corpus(page, server, pipeline.fit([Document("a", "Eat them.")], FitSettings()))
    expect(page.get_by_text("No concept belongs mainly to topic 1")).to_be_visible()
    page.get_by_role("tab", name="Table").click()
    expect(page.get_by_text("its documents are not counted by them")).to_be_visible()
    page.get_by_role("tab", name="How many topics?").click()
    expect(page.get_by_text("there is no number to choose")).to_be_visible()


def test_topics_older_than_a_stop_word_say_so_until_fitted_again(page, server):
    stored = open_corpus(page, server, sample_corpus())
    Workspace(server.home).corpora.set_stop_list(stored, StopList(("price",)))
    page.reload()
    expect(page.get_by_text("The topics still have “price”")).to_be_visible()
    expect(page.locator(".st-key-all-topics").get_by_text("prices")).to_be_attached()
    page.get_by_role("button", name="Fit again", exact=True).click()
    expect(page.locator(".st-key-all-topics").get_by_text("prices")).to_have_count(0)
    expect(page.get_by_text("The topics still")).to_have_count(0)
    Workspace(server.home).corpora.set_stop_list(stored, StopList(("coral",)))
    page.reload()
    expect(page.get_by_text("The topics still have “coral” and lack “price”")).to_be_visible()


def test_a_name_given_on_the_map_is_in_the_table_the_trends_and_the_groups(page, server):
    stored = open_corpus(page, server, sample_corpus())
    page.goto(f"{server.url}/concepts?corpus={stored}")
    page.get_by_role("button", name="Rename a topic").click()
    type_into(page, "Name of topic 1", AWKWARD)
    expect(page.locator(".concept-map .topic").first).to_have_text(f"1 · {AWKWARD}")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Documents of topic 2").click()
    expect(page).to_have_url(re.compile(r"/documents\?.*topic=2"))

    page.goto(f"{server.url}/topics?corpus={stored}&topics-tab=Table")
    expect(page.get_by_role("cell", name=f"1 · {AWKWARD}")).to_be_visible()
    settle(page)
    rows = list(csv.DictReader(io.StringIO(downloaded(page, "CSV"))))
    assert (len(rows), sum(int(row["documents"]) for row in rows)) == (8, 120)
    page.get_by_role("tab", name="Over time").click()
    expect(page.locator(".trend").filter(has_text=f"1 · {AWKWARD}")).to_be_visible()
    expect(page.locator(".legendtext").first).to_contain_text("(q ")
    page.get_by_role("tab", name="By column").click()
    page.get_by_role("group", name="Topics by field").get_by_role("button").nth(2).click()
    expect(page).to_have_url(re.compile(r"/documents\?(?=.*topic=3)(?=.*group=)"))


def test_topics_from_a_random_start_stay_until_clearer_ones_are_asked_for(page, server):
    sample = sample_corpus()
    stored = open_corpus(
        page, server, pipeline.refit(sample.documents, sample.tokens, FitSettings(start="random"))
    )
    expect(page.get_by_text("Gibbs sampling from a random start")).to_be_visible()
    page.goto(f"{server.url}/concepts?corpus={stored}")
    page.get_by_role("button", name="Fit clearer topics").click()
    expect(page.get_by_text("Gibbs sampling from clusters")).to_be_visible()
    expect(page.get_by_role("button", name="Fit clearer topics")).to_have_count(0)


def test_the_table_leads_to_a_topics_documents_a_concepts_and_a_key_document(page, server):
    row = page.get_by_role("table", name="Topics").locator("tbody tr").nth(1)

    def follow(link):
        page.goto(f"{server.url}/topics?corpus=sample&topics-tab=Table")
        label = link.inner_text()
        link.click()
        return label

    topic = follow(row.locator(".topic"))
    expect(page.get_by_text(f"whose main topic is {topic}")).to_be_visible()
    concept = follow(row.locator(".concepts button").first)
    expect(page.get_by_text(f"that mention “{concept}”")).to_be_visible()
    cited = follow(row.locator(".keys button").first)
    expect(page.locator(".reader h3")).to_have_text(cited.rpartition(" (")[0])
