import re

from playwright.sync_api import expect

from tests.browser.harness import link_to, settle
from tests.browser.steps import downloaded

FOCUSED = "(host) => host.getRootNode().activeElement?.textContent"


def test_by_keyboard_from_a_search_to_a_document_and_back(page, app_url):
    page.goto(f"{app_url}/documents")
    page.get_by_label("Words").fill("species")
    page.keyboard.press("Enter")
    expect(page.get_by_text("with the words “species”")).to_be_visible()
    settle(page)
    titles = page.locator(".documents .heading")
    listed = titles.all_inner_texts()
    assert re.findall("TI  - (.*?)\r?\n", downloaded(page, "RIS")) == listed

    titles.first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".reader h3")).to_have_text(listed[1])
    expect(page.locator(".reader mark").first).to_be_visible()
    expect(page.locator(".similar li")).to_have_count(5)
    page.reload()
    page.get_by_role("button", name="Back to the list").click()
    expect(titles).to_have_text(listed)
    settle(page)
    assert page.locator(".documents").evaluate(FOCUSED) == listed[1]


def test_a_keyphrase_and_a_topic_lead_to_their_documents(page, app_url):
    page.goto(f"{app_url}/documents?document=ecology-01&reading=1")
    phrase = page.locator(".chips button").first.inner_text()
    page.locator(".chips button").first.click()
    expect(page.get_by_text(f"that mention “{phrase}”")).to_be_visible()
    settle(page)
    topic = page.locator(".documents .topic").first.inner_text()
    page.locator(".documents .topic").first.click()
    expect(page.get_by_text(f"whose main topic is {topic}")).to_be_visible()
    settle(page)
    assert set(page.locator(".documents .topic").all_inner_texts()) == {topic}

    page.locator(".documents .heading").first.click()
    expect(page.locator(".reader h3")).to_be_visible()
    link_to(page, "Start").click()
    expect(page.get_by_text("Try your own text")).to_be_visible()
    link_to(page, "Documents").click()
    expect(page.get_by_role("table", name="Documents")).to_be_visible()


def test_a_trend_leads_to_its_documents(page, app_url):
    page.goto(f"{app_url}/concepts?concepts-tab=Rising+and+falling")
    concept = page.locator(".trend b").first.inner_text()
    page.locator(".trend").first.click()
    expect(page.get_by_text(f"that mention “{concept}”")).to_be_visible()
