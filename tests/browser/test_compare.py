import csv
import io
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import MAIN_METHODS, METHODS
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.words.matching import phrase_keys
from keyx.storage.workspace import Workspace
from tests.browser.harness import Server, settle
from tests.browser.steps import AWKWARD, choose, downloaded, open_tab, repeated

NUMBER = 41


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("compare") / "home") as running:
        yield running


def open_corpus(page, server, corpus, number=NUMBER, **preferences):
    stored = Workspace(server.home).corpora.add(
        "Test", corpus.documents, fitted=corpus, preferences=preferences
    )
    page.goto(f"{server.url}/compare?corpus={stored}&document={corpus.documents[number].id}")
    settle(page)


def best(settings):
    return [found.phrase for found in next(sample_corpus().keyphrases(settings, 10, numbers=[NUMBER]))]


def column(page, name):
    return page.get_by_role("region", name=name, exact=True)


def test_four_columns_mark_unique_and_gold_phrases_and_explain_them(page, server):
    open_corpus(page, server, sample_corpus())
    lists = {method: best(Settings(method)) for method in MAIN_METHODS}
    gold = phrase_keys(sample_corpus().documents[NUMBER].keyphrases)
    for place, phrases in enumerate(lists.values()):
        shown = page.locator(".column").nth(place)
        expect(shown.locator(".phrase")).to_have_text(phrases)
        matches = [phrase for phrase in phrases if phrase_keys([phrase])[0] in gold]
        expect(shown.locator("li:has(.gold) .phrase")).to_have_text(matches)
        expect(shown.locator("footer")).to_contain_text(f"{len(matches)} of {len(gold)} keywords")

    first = page.locator(".differences article").first
    expect(first.locator("p")).to_contain_text(first.locator(".standing").first.inner_text().split()[0])
    column(page, "TPR").get_by_role("button").nth(2).click()
    expect(page.get_by_role("dialog")).to_contain_text("Rank 3 of")
    page.keyboard.press("Escape")
    for _ in range(2):
        page.get_by_role("group", name="How the ranks move").get_by_role("button").nth(5).click()
        expect(page.get_by_role("dialog").get_by_label("Phrase", exact=True)).to_have_value(lists["stpr"][1])
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)

    def in_corpus_table():
        settle(page)
        rows = list(csv.DictReader(io.StringIO(downloaded(page, "CSV of the whole corpus"))))
        assert len({row["id"] for row in rows}) == 120
        return [row["phrase"] for row in rows if row["id"] == sample_corpus().documents[NUMBER].id]

    everything = [phrase for phrases in lists.values() for phrase in phrases]
    assert in_corpus_table() == everything
    page.get_by_text("Unique phrases only").click()
    unique = [phrase for phrase in everything if everything.count(phrase) == 1]
    expect(page.locator(".column .phrase")).to_have_text(unique)
    assert in_corpus_table() == unique
    page.reload()
    expect(page.locator(".column .phrase")).to_have_text(unique)


def test_one_click_gives_table_4_to_take_away(page, server):
    open_corpus(page, server, sample_corpus())
    page.get_by_text("Both ends of α").click()
    common, special = best(Settings(alpha=0)), best(Settings(alpha=1))
    unique = [phrase for phrase in common if phrase not in special]
    expect(column(page, "SR (α = 0)").locator(".phrase")).to_have_text(unique)
    page.wait_for_url("**columns=ends*")
    page.reload()
    expect(column(page, "SR (α = 0)").locator(".phrase")).to_have_text(unique)
    settle(page)
    cell = f"{common.index(unique[0]) + 1}. {unique[0]}"
    assert f"| {cell}" in downloaded(page, "Markdown")
    assert cell in downloaded(page, "LaTeX")


def test_the_learned_ranker_is_one_click_away(page, server):
    open_corpus(page, server, sample_corpus())
    page.get_by_text("Learned and SR").click()
    expect(column(page, "Learned").locator(".phrase")).to_have_text(best(Settings("learned")))


def test_own_columns_take_any_method_and_settings_and_outlast_a_refresh(page, server):
    open_corpus(page, server, sample_corpus())
    page.get_by_text("Your own columns").click()
    choose(page, "Method of column 2", "TPR")
    page.locator(".st-key-column-settings-1 button:visible").click()
    page.get_by_text("Drop phrases that nearly repeat").click()
    expect(column(page, "TPR (no near repeats)").locator(".phrase")).to_have_text(
        best(Settings("tpr", distinct=True))
    )
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Add a column").click()
    choose(page, "Method of column 5", "GBM")
    expect(page.get_by_role("link", name="Train GBM")).to_be_visible()
    page.reload()
    expect(column(page, "TPR (no near repeats)")).to_be_visible()

    settle(page)
    corpora = Workspace(server.home).corpora
    corpora.set_preference(corpora.entries()[-1].id, "columns", [{"method": "tfidf"}, {"method": "sr"}])
    page.get_by_role("button", name="Add a column").click()
    expect(page.get_by_text("changed in another tab")).to_be_visible()
    expect(page.locator(".column")).to_have_count(2)


def test_a_large_corpus_is_sampled_until_asked_and_leads_to_disputed_documents(page, server):
    open_corpus(page, server, repeated(sample_corpus(), 6))
    page.get_by_role("tab", name="Over the corpus").click()
    expect(page.get_by_text("of the 720 documents")).to_be_visible()
    page.get_by_role("button", name="Use all documents").click()
    expect(page.get_by_text("on average over 720 documents")).to_be_visible()
    settle(page)
    first = page.locator(".st-key-disputed button").first
    title = first.get_attribute("title").split(" · ")[1]
    first.click()
    expect(page.locator(".board h3")).to_have_text(title)


def test_gold_that_a_model_was_trained_on_is_disclosed(page, server):
    document = sample_corpus().documents[NUMBER]
    model = METHODS["seafarer"].load_model("inspec")
    mine = Workspace(server.home).models.add(
        replace(model, name="Mine", trained_on=frozenset({document.fingerprint}))
    )
    open_corpus(page, server, sample_corpus(), **{"model:seafarer": {"model": {"id": mine}}})
    expect(page.get_by_text("in the training data of SEAFARER")).to_be_visible()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("in the training data of")).to_have_count(0)


def test_markup_stays_text_and_a_text_without_nouns_gets_a_message(page, server):
    documents = [Document("a", f"Solar panels {AWKWARD}", AWKWARD, (AWKWARD,)), Document("b", "Eat them.")]
    open_corpus(page, server, pipeline.fit(documents, FitSettings()), 0)
    expect(page.locator(".board h3")).to_have_text(AWKWARD)
    expect(page.locator(".gold-list button")).to_have_text(AWKWARD)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("This document has no candidate phrases")).to_be_visible()


def test_a_topic_that_is_renamed_in_the_explanation_is_renamed_behind_it(page, server):
    open_corpus(page, server, sample_corpus())
    column(page, "TPR").get_by_role("button").first.click()
    dialog = page.get_by_role("dialog").filter(has_text="Why this phrase?")
    topic = dialog.get_by_role("rowheader").filter(has_text=" · ").first.inner_text()
    number = topic.split()[0]
    dialog.get_by_role("button", name="Rename a topic").click()
    choose(page, "Topic to rename", topic)
    page.get_by_role("textbox", name=f"Name of topic {number}").fill("Mine")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("rowheader", name=f"{number} · Mine")).to_be_visible()
    settle(page)
    dialog.get_by_role("button", name="Close").click()
    page.get_by_test_id("stMain").get_by_role("button", name="Rename a topic").click()
    expect(page.get_by_role("combobox", name="Topic to rename")).to_have_value(f"{number} · Mine")


def test_a_text_that_the_corpus_has_twice_is_listed_once_as_disputed(page, server):
    sample = sample_corpus()
    three = replace(sample, documents=sample.documents[:3], tokens=sample.tokens.select([0, 1, 2]))
    open_corpus(page, server, repeated(three, 2), number=0)
    open_tab(page, "Over the corpus")
    expect(page.locator(".st-key-disputed button")).to_have_count(3)
