import json

from playwright.sync_api import expect

from tests.browser.harness import settle
from tests.browser.steps import button, choose, text, upload, visit
from tests.languages.test_terms import STORIES
from tests.owner import owners_workspace


def test_the_language_is_noticed_and_can_be_overruled(page, own_server):
    (story,) = (each for each in STORIES if each["language"] == "ar")
    visit(page, own_server)
    upload(page, {"news.jsonl": json.dumps(story).encode()})
    text(page, "Language: Arabic").click()
    choose(page, "Language", "Persian")
    page.keyboard.press("Escape")
    expect(text(page, "1 text may not be in Persian")).to_be_visible()
    button(page, "Add corpus").click()
    expect(text(page, "Ready, with")).to_be_visible()

    text(page, "Language: Persian").click()
    choose(page, "Language", "Arabic")
    expect(text(page, "Language: Arabic")).to_be_visible()
    corpora = owners_workspace().corpora
    corpus_id = corpora.entries()[-1].id
    assert corpora.fitted(corpus_id).language.code == "ar"

    page.goto(f"{own_server.url}/compare?corpus={corpus_id}")
    settle(page)
    expect(text(page, "WordNet does not cover Arabic")).to_be_visible()
    expect(page.locator(".passage .body")).to_have_css("direction", "rtl")
