"""The address, the screen and the stored choice agree: after jobs, Back, links and other tabs."""

import csv
import re
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from keyx.app.ui.shared.widgets import method_label
from keyx.engine import pipeline
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.storage.jobs.fit_job import fit_key, start_fit
from keyx.storage.jobs.job_ledger import ledger
from keyx.support.paths import owners_home
from tests.browser.harness import Server, link_to, settle
from tests.browser.steps import choose, downloaded, repeated
from tests.owner import owners_jobs, owners_workspace

DOCUMENTS = sample_corpus().documents


@pytest.fixture(scope="module")
def running(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("view") / "home") as server:
        yield server


@pytest.fixture
def server(running, monkeypatch):
    monkeypatch.setenv("KEYX_HOME", str(running.home))
    return running


def stored(name, corpus=None):
    corpus = corpus or sample_corpus()
    return owners_workspace().corpora.add(name, corpus.documents, fitted=corpus)


def visit(page, server, path):
    page.goto(server.url + path)
    settle(page)


def address(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query))


def box(page, name):
    return page.get_by_test_id("stSidebar").get_by_role("combobox", name=name)


def expect_agreement(page, corpus, document):
    """The address names these, also after a reload, and so does the sidebar of a page about one document."""
    for reload in (False, True):
        if reload:
            page.reload()
        expect(box(page, "Corpus")).to_have_value(owners_workspace().corpora.entry(corpus).name)
        settle(page)
        assert address(page).items() >= {"corpus": corpus, "document": document}.items()
    link_to(page, "Salience").click()
    expect(box(page, "Document")).to_have_value(re.compile(f"^{document} · "))
    settle(page)


@pytest.mark.parametrize("reloaded_meanwhile", [False, True])
def test_once_the_samples_fit_ends_address_sidebar_and_a_reload_agree(page, server, reloaded_meanwhile):
    visit(page, server, "/topics?alpha=0.7&top=7")
    document = address(page)["document"]
    page.get_by_role("button", name="Fit LDA again").click()
    page.get_by_role("spinbutton", name="Topics (K)").fill("3")
    page.get_by_role("button", name="Fit", exact=True).click()
    if reloaded_meanwhile:
        page.wait_for_url("**fitting=*")
        page.reload()
    expect(page.get_by_text("3 topics · Gibbs")).to_be_visible()
    copy = owners_workspace().corpora.entries()[-1].id
    expect_agreement(page, copy, document)
    assert address(page) == {"corpus": copy, "document": document, "alpha": "0.70", "top": "7"}


def test_a_job_that_ends_spares_the_dialog_the_typed_words_and_the_document(page, server):
    corpus = stored("Refitted")
    visit(page, server, f"/corpus?corpus={corpus}")
    document, words = address(page)["document"], page.get_by_role("textbox", name="Stop words")
    start_fit(owners_workspace(), corpus, FitSettings(40))
    [(pid,)] = ledger(owners_home()).rows("SELECT pid FROM jobs WHERE key = ?", fit_key(corpus))
    (job := psutil.Process(pid)).suspend()  # It must end behind the dialog, and not before.
    page.get_by_role("tab", name="Stop words").click()
    words.fill("kelp\nfuture work")
    page.get_by_role("button", name="Take it away").click()
    try:
        expect(page.get_by_role("button", name="The files that it needs")).to_be_attached()
        expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()
        expect(page.get_by_role("button", name="Cancel", include_hidden=True).first).to_be_attached()
    finally:
        job.resume()
    expect(page.get_by_text("Ended", exact=True)).to_be_attached()
    assert owners_jobs().status(fit_key(corpus)).state == "done"
    page.wait_for_timeout(1500)
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_text("Ended", exact=True)).to_have_count(0)
    settle(page)
    expect(words).to_have_value("kelp\nfuture work")

    # Another tab saves first.
    owners_workspace().corpora.set_stop_list(corpus, StopList(("reef",)))
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("made in another tab")).to_be_visible()
    assert owners_workspace().corpora.stop_list(corpus) == StopList(("kelp", "reef"), ("future work",))
    expect_agreement(page, corpus, document)


def test_back_undoes_one_choice_at_a_time(page, server):
    visit(page, server, f"/salience?document={DOCUMENTS[3].id}")
    slider, title = page.get_by_role("slider", name="α", exact=True), page.locator(".passage h3")
    slider.press("End")
    page.wait_for_url("**alpha=1.00*")
    page.get_by_role("button", name="Next").click()
    expect(title).to_have_text(DOCUMENTS[4].title)
    link_to(page, "Graph").click()
    page.wait_for_url("**/graph?*document=*")
    settle(page)

    page.go_back()
    expect(slider).to_have_value("1")
    page.go_back()
    expect(title).to_have_text(DOCUMENTS[3].title)
    page.go_back()
    expect(slider).to_have_value("0.4")
    settle(page)
    assert (address(page)["document"], address(page)["alpha"]) == (DOCUMENTS[3].id, "0.40")
    page.go_forward()
    expect(slider).to_have_value("1")


def test_a_link_to_what_is_missing_says_so(page, server):
    visit(page, server, "/salience?corpus=gone&document=none&alpha=7&top=x")
    expect(page.get_by_role("alert")).to_contain_text(["“alpha”", "“top”", "corpus is not in the workspace"])
    assert address(page).items() >= {"corpus": "sample", "alpha": "0.40", "top": "10"}.items()
    visit(page, server, "/salience?document=none")
    expect(page.get_by_role("alert")).to_contain_text("has no document “none”")
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_links_keep_the_method_and_a_new_corpus_keeps_alpha_and_the_length(page, server):
    corpus = stored("Another")
    visit(page, server, "/graph?alpha=0.8&top=4")
    choose(page, "Method", method_label("seafarer"))
    choose(page, "Corpus", "Another")
    page.reload()
    expect(page.get_by_role("combobox", name="Method")).to_have_value(method_label("seafarer"))
    assert address(page).items() >= {"corpus": corpus, "alpha": "0.80", "top": "4"}.items()


def test_a_name_for_a_topic_that_is_gone_is_refused(page, server):
    corpus = stored("Renamed")
    visit(page, server, f"/topics?corpus={corpus}")
    page.get_by_role("button", name="Rename").click()
    page.get_by_role("textbox", name="Name of topic 1").fill("Stars")
    refitted = pipeline.refit(DOCUMENTS, sample_corpus().tokens, FitSettings(3))
    owners_workspace().corpora.save_fit(corpus, refitted)
    page.keyboard.press("Enter")
    expect(page.get_by_text("no topic was named “Stars”")).to_be_visible()
    assert "topic_names" not in owners_workspace().corpora.preferences(corpus)


def test_the_document_box_finds_a_title_far_down(page, server):
    corpus = repeated(sample_corpus(), 6)
    last = replace(corpus.documents[-1], title="Quokkas")
    corpus = replace(corpus, documents=[*corpus.documents[:-1], last])
    visit(page, server, f"/salience?corpus={stored('Long', corpus)}&document={corpus.documents[0].id}")
    choose(page, "Document", f"{last.id} · Quokkas")
    expect(page.locator(".passage h3")).to_have_text("Quokkas")


def test_a_pasted_text_is_explored_with_the_same_choices(page, server):
    corpus = stored("With stop words")
    owners_workspace().corpora.set_stop_list(corpus, StopList(("sandy",)))
    visit(page, server, f"/?corpus={corpus}&alpha=0.9&top=3")
    for text in (" ", "The quokka lives on a sandy island, among dense shrubs and tall grasses."):
        page.get_by_label("Try your own text").fill(text)
        page.get_by_role("button", name="Find its keyphrases").click()
        expect(page.get_by_text("There is no text in the box")).to_have_count(int(text == " "))
    expect(page.locator(".st-key-learned-phrases")).to_contain_text(re.compile("quokka|island|shrubs"))
    settle(page)
    page.get_by_role("button", name="Take it away").click()
    expect(page.get_by_role("dialog")).to_contain_text("the text that you pasted")
    page.keyboard.press("Escape")
    rows = page.locator(".list li:not([inert]) .phrase")
    before = rows.all_inner_texts()
    page.get_by_role("button", name="Explore it on every page").click()
    page.wait_for_url("**/salience?*document=*")
    settle(page)
    assert rows.all_inner_texts() == before and len(before) == 3
    assert address(page)["alpha"] == "0.90"
    assert owners_workspace().corpora.stop_list(address(page)["corpus"]).words == ("sandy",)


def test_a_large_corpus_is_ranked_with_progress_before_it_is_taken_away(page, server):
    corpus = repeated(sample_corpus(), 36)
    visit(page, server, f"/corpus?corpus={stored('Large', corpus)}&top=2")
    page.get_by_role("button", name="Take it away").click()
    page.get_by_role("button", name="Rank all 4,320 documents").click()
    expect(page.get_by_role("dialog").get_by_role("progressbar")).to_be_visible()
    _, *rows = csv.reader(downloaded(page, "CSV", "[role=dialog]").splitlines())
    (found,) = sample_corpus().keyphrases(Settings("learned"), 2, numbers=[119])
    assert len(rows) == 2 * 4320 and [row[2] for row in rows[-2:]] == [each.phrase for each in found]


def test_an_open_tab_keeps_its_step_and_its_downloads_across_a_restart(page, server):
    visit(page, server, "/learn?step=3")
    page.get_by_role("button", name="Next step").click()
    page.wait_for_url("**step=4**")
    page.reload()
    expect(page.locator('[aria-current="step"]')).to_contain_text("Topics")
    visit(page, server, "/compare")
    server.kill()
    page.locator('[data-testid="stApp"]:not([data-test-connection-state="CONNECTED"])').wait_for()
    server.start()
    page.locator('[data-test-connection-state="CONNECTED"]').wait_for()
    settle(page)
    assert "tabular" in downloaded(page, "LaTeX")


def test_in_a_narrow_window_a_chosen_page_is_uncovered_and_the_map_of_topics_is_whole(new_page, server):
    page = new_page(viewport={"width": 390, "height": 800})
    visit(page, server, "/")
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_test_id("stSidebarNavLink").filter(has_text="Topics").click()
    expect(page.get_by_test_id("stSidebarNavLink").first).not_to_be_in_viewport()
    drawing = page.locator(".st-key-topic-map .sheet svg").bounding_box()
    assert drawing["x"] + drawing["width"] <= 390
