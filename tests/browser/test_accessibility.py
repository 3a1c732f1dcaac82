"""axe-core's verdict on every page, and the app by keyboard alone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from keyx.storage.workspace.studies import Studies
from tests.browser.harness import Server, link_to, settle
from tests.browser.test_every_page import PATHS
from tests.review.examples import example_study

AXE = Path(__file__).parents[1] / "web" / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS_FAULTS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ nodes }) => nodes.map((node) => `${node.html} ${node.failureSummary}`));
}"""
IS_DARK = "() => getComputedStyle(document.querySelector('.stApp')).colorScheme === 'dark'"
MOST_TABS = 80


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("accessibility") / "home") as running:
        yield running


def test_axe_finds_no_serious_fault_on_any_page_light_or_dark(server, page, give_up):
    if not AXE.is_file():
        give_up("axe-core is missing: run `npm --prefix tests/web install`")
    studies, faults = Studies(server.home), []

    def check(name):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        faults.extend(f"{name}: {fault}" for fault in page.evaluate(SERIOUS_FAULTS))

    def check_both_themes(name):
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            settle(page)
            assert page.evaluate(IS_DARK) == (theme == "dark")
            check(f"{name}, {theme}")
        page.emulate_media(color_scheme="light")

    page.goto(server.url)
    for path in PATHS:
        if path:
            link_to(page, path.title()).click()
            expect(page.get_by_role("heading", name=path.title(), level=1)).to_be_visible()
            expect(page).to_have_url(re.compile(f"/{path}\\b"))
        check_both_themes(f"/{path}")
    page.goto(f"{server.url}/topics?topics-tab=Table")
    page.locator(".concepts button").first.wait_for()
    check_both_themes("the table of topics")
    page.locator(".keys button").first.click()
    page.get_by_text("The whole record").click()
    check_both_themes("an open document")
    for kind in ("graded", "paired"):
        study_id = studies.create(example_study(kind=kind), ["A"], 1)
        page.goto(f"{server.url}/r/{studies.fieldwork(study_id).reviewers[0].token}")
        expect(page.locator(f".options.{kind}")).to_be_visible()
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme, reduced_motion="reduce")
            check(f"a {kind} study, {theme}")
    assert not faults, "\n".join(faults)


def tab_to(page, control):
    """Presses Tab until the control has the focus."""
    control.wait_for()
    for _ in range(MOST_TABS):
        page.keyboard.press("Tab")
        if control.evaluate("control => control.matches(':focus')"):
            return
    pytest.fail(f"Tab does not reach {control}")


def test_the_keyboard_alone_opens_pages_moves_alpha_asks_why_corrects_and_downloads(server, page):
    page.goto(server.url)
    settle(page)
    tab_to(page, page.get_by_role("button", name="Methods"))
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("menuitem", name="Salience")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Salience", level=1)).to_be_visible()
    settle(page)

    tab_to(page, page.get_by_role("slider", name="α", exact=True))
    page.keyboard.press("End")
    page.wait_for_url("**alpha=1*")
    settle(page)
    tab_to(page, page.locator(".list li:not([inert]) button").first)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    settle(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)

    tab_to(page, page.get_by_role("button", name="Quality"))
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("menuitem", name="Correct")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("application")).to_be_focused()
    page.keyboard.press("y")
    expect(page.get_by_text("All saved")).to_be_visible()
    settle(page)

    tab_to(page, page.get_by_role("button", name="Take it away"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("dialog").get_by_role("button", name="CSV").first)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "keyphrases-learned.csv"
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def use(page, control, *keys):
    """Tabs to the control, and presses the keys, or Enter."""
    settle(page)
    tab_to(page, control)
    for key in keys or ["Enter"]:
        page.keyboard.press(key)


def explains_and_returns(page, control):
    """The control has opened "Why this phrase?", and has the focus again once Escape has closed that."""
    expect(page.get_by_role("dialog")).to_contain_text("Rank")
    settle(page)
    page.keyboard.press("Escape")
    expect(control).to_be_focused()


def test_the_keyboard_alone_explores_concepts_topics_the_graph_and_the_comparison(server, page):
    page.goto(server.url)
    phrases = page.locator(".st-key-learned-phrases button")
    use(page, phrases.first, "End", "Enter")
    explains_and_returns(page, phrases.last)

    page.goto(f"{server.url}/concepts")
    use(page, page.get_by_role("searchbox", name="Find on the map"), *"galaxy", "Enter", "Tab", "Enter")
    expect(page.get_by_role("heading", name="galaxy", exact=True)).to_be_visible()
    rows, lines = page.locator(".st-key-concept-list button"), page.locator(".concordance .after button")
    use(page, rows.first, "ArrowDown", "Enter")
    expect(page.get_by_role("heading", name=rows.nth(1).get_attribute("title"), exact=True)).to_be_visible()
    use(page, page.locator(".concordance button").first, "ArrowRight", "ArrowDown", "Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    settle(page)
    page.keyboard.press("Escape")
    expect(lines.nth(1)).to_be_focused()

    page.goto(f"{server.url}/topics")
    use(page, page.locator(".st-key-all-topics button").first, "ArrowDown", "Enter")
    expect(page.get_by_role("combobox", name="Topic", exact=True)).to_have_value(re.compile("^2 · "))

    page.goto(f"{server.url}/graph?document=medicine-15")
    use(page, page.get_by_role("combobox", name="Select a word"), *"aphasia")
    phrase = page.get_by_title("Why this phrase?").first
    use(page, phrase)
    explains_and_returns(page, phrase)

    page.goto(f"{server.url}/compare")
    use(page, page.locator(".differences summary").first)
    expect(page.locator(".differences details").first).to_have_attribute("open", "")
    phrase = page.locator(".column button").first
    use(page, phrase)
    explains_and_returns(page, phrase)


def test_the_keyboard_alone_finds_sorts_reads_and_follows_documents(server, page):
    page.goto(f"{server.url}/documents")
    use(page, page.get_by_label("Words"), *"species", "Enter")
    expect(page.get_by_text("with the words “species”")).to_be_visible()
    by_year = page.get_by_role("columnheader", name="Year")
    use(page, by_year.get_by_role("button"))
    expect(by_year).to_have_attribute("aria-sort", re.compile("ending"))
    expect(by_year.get_by_role("button")).to_be_focused()

    titles, heading = page.locator(".documents .heading"), page.locator(".reader h3")
    second = titles.nth(1).inner_text()
    use(page, titles.first, "ArrowDown", "Enter")
    expect(heading).to_have_text(second)
    expect(page.locator(".reader article")).to_be_focused()
    use(page, page.locator(".reader input[type=range]"), "End")
    page.wait_for_url("**alpha=1*")
    similar = page.locator(".similar .heading").first
    title = similar.inner_text()
    use(page, similar)
    expect(heading).to_have_text(title)
    phrase = page.locator(".chips button").first
    concept = phrase.inner_text()
    use(page, phrase)
    expect(page.get_by_text(f"that mention “{concept}”")).to_be_visible()
