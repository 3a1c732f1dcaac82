"""The Start and Salience pages, and what the sidebar offers on every page."""

import csv
import io
import math
from itertools import combinations

from playwright.sync_api import expect

from keyx.engine import pipeline
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import Settings
from tests.browser.harness import settle

NUMBER = 12
DOCUMENT = sample_corpus().documents[NUMBER]


def ranked_in_python(alpha, number=NUMBER):
    (found,) = pipeline.extract(sample_corpus().analysis([number]), Settings(alpha=alpha), 10)
    return [each.phrase for each in found]


def ranked_on(page):
    page.locator(".list ol").wait_for()
    rows = page.locator(".list li:not([inert])").evaluate_all(
        "rows => rows.map(row => [+row.dataset.rank, row.querySelector('.phrase').textContent])"
    )
    return [phrase for _, phrase in sorted(rows)]


def open_salience(page, url, query=""):
    page.goto(f"{url}/salience?document={DOCUMENT.id}{query}")
    settle(page)


def test_the_live_ranking_equals_pythons_and_alpha_reaches_it_on_release(page, app_url):
    open_salience(page, app_url)
    slider = page.get_by_role("slider", name="α", exact=True)
    box, seen = slider.bounding_box(), set()
    page.mouse.move(box["x"] + 0.4 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    for share in (0, 0.08, 0.2, 1, 0.63):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        alpha = float(slider.input_value())
        assert ranked_on(page) == ranked_in_python(alpha)
        assert page.locator("mark").evaluate_all("marks => new Set(marks.map(m => m.dataset.id)).size") == 10
        seen.add(tuple(ranked_on(page)))
    assert len(seen) > 2 and "alpha=0.40" in page.url
    page.mouse.up()
    page.wait_for_url(f"**alpha={alpha:.2f}*")
    page.reload()
    settle(page)
    assert ranked_on(page) == ranked_in_python(alpha)
    slider.press("Home")
    page.wait_for_url("**alpha=0.00*")


def test_a_phrase_is_taken_apart_and_a_missing_one_explained(page, app_url):
    open_salience(page, app_url)
    page.locator(".list li[data-rank='2'] button").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Rank 2 of")
    expect(dialog.locator("table")).to_have_count(3)
    for table in dialog.locator("table").all():
        *cells, total = table.locator("tr:not(:has(.sum)) td:last-child").all_inner_texts()
        factor = math.prod(float(cell[1:]) for cell in cells if cell[0] == "×")
        assert abs(factor * sum(float(cell) for cell in cells if cell[0] != "×") - float(total)) < 3e-4
    expect(dialog).to_contain_text("Earliness")
    page.keyboard.press("Escape")
    settle(page)
    expect(page.locator(".list li[data-rank='2'] button")).to_be_focused()
    page.get_by_label("Missing a phrase?").fill("of the")
    page.get_by_role("button", name="Why not?").click()
    expect(dialog).to_contain_text("“of” is a stop word")


def test_documents_are_found_stepped_through_and_kept_across_pages(page, app_url):
    open_salience(page, app_url, "&alpha=0.9")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".passage h3")).to_have_text(sample_corpus().documents[NUMBER + 1].title)
    page.get_by_role("link", name="Start").click()
    expect(page.get_by_text("Try your own text")).to_be_visible()
    settle(page)
    assert ranked_on(page) == ranked_in_python(0.9, NUMBER + 1) and "alpha=0.9" in page.url
    page.get_by_label("Find a document").fill("antiretroviral")
    page.keyboard.press("Enter")
    expect(page.locator(".passage")).to_contain_text("antiretroviral")


def test_the_app_opens_where_alpha_matters_and_offers_more(page, app_url):
    page.goto(f"{app_url}/salience")
    settle(page)
    opening = page.locator(".passage h3").inner_text()
    assert page.locator(".st-key-only-rises button").count() >= 3
    page.get_by_role("button", name="Find where α matters most").click()
    page.get_by_role("dialog").get_by_role("button", name="change").nth(2).click()
    expect(page.locator(".passage h3")).not_to_have_text(opening)


def test_a_pasted_text_is_highlighted(page, app_url):
    page.goto(app_url)
    for text, shown in (("It is so.", "no nouns"), ("The quokka lives on a sandy island.", "sandy island")):
        page.get_by_label("Try your own text").fill(text)
        page.get_by_role("button", name="Find its keyphrases").click()
        expect(page.locator(".live")).to_contain_text(shown)
    expect(page.locator("mark")).to_contain_text(["sandy island"])
    expect(page.get_by_role("slider", name="α", exact=True)).to_be_in_viewport()
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".live")).not_to_contain_text("sandy island")
    expect(page.get_by_label("Try your own text")).to_have_value(text)


def test_method_settings_change_the_ranking_and_are_kept(page, own_server):
    open_salience(page, own_server.url)
    page.get_by_role("button", name="Method settings").click()
    page.get_by_role("dialog").get_by_text("SR · Salience Rank").click()
    page.get_by_text("Take α literally").click()
    settle(page)
    page.reload()
    settle(page)
    expect(page.get_by_text("α is taken literally")).to_be_visible()
    (found,) = pipeline.extract(sample_corpus().analysis([NUMBER]), Settings(literal_alpha=True), 10)
    assert ranked_on(page) == [each.phrase for each in found]


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value


def test_figures_save_as_svg_and_png(page, app_url):
    open_salience(page, app_url)
    page.get_by_text("Figures and tables for a paper").click()
    expect(page.locator(".js-plotly-plot .scatterlayer .trace").first).to_be_attached()
    figure = saved(page, page.get_by_role("button", name="SVG").first).path().read_text(encoding="utf-8")
    assert figure.startswith("<svg") and ranked_in_python(0)[0] in figure
    assert (
        saved(page, page.get_by_role("button", name="PNG").first).path().read_bytes().startswith(b"\x89PNG")
    )
    names = page.locator(".st-key-figure-word-specificities .textpoint text")
    boxes = names.evaluate_all("names => names.map(name => name.getBoundingClientRect().toJSON())")
    assert len(boxes) > 15
    for a, b in combinations(boxes, 2):
        assert (
            min(
                a["right"] - b["left"], b["right"] - a["left"], a["bottom"] - b["top"], b["bottom"] - a["top"]
            )
            < 2
        )


def test_the_table_and_a_report_whose_slider_works_offline(page, new_page, app_url, tmp_path):
    open_salience(page, app_url)
    page.get_by_role("button", name="Take it away").click()
    dialog = page.get_by_role("dialog")
    table = saved(page, dialog.get_by_role("button", name="CSV")).path().read_text(encoding="utf-8-sig")
    rows = [row["phrase"] for row in csv.DictReader(io.StringIO(table)) if row["id"] == DOCUMENT.id]
    (learned,) = pipeline.extract(sample_corpus().analysis([NUMBER]), Settings("learned"), 10)
    assert rows == [found.phrase for found in learned]

    saved(page, dialog.get_by_role("button", name="HTML report")).save_as(tmp_path / "report.html")
    report = new_page(offline=True)
    report.goto((tmp_path / "report.html").as_uri())
    expect(report.get_by_role("list").first.get_by_role("listitem")).to_have_text(rows)
    report.get_by_role("slider").press("End")
    assert ranked_on(report) == ranked_in_python(1)
    report.get_by_label("Document").select_option(index=3)
    assert ranked_on(report) == ranked_in_python(1, 3)


def test_learneds_list_on_start_follows_the_slider_before_it_is_released(page, app_url):
    page.goto(f"{app_url}/?document={DOCUMENT.id}")
    listed = page.locator(".st-key-learned-phrases button")
    listed.first.wait_for()
    settle(page)
    page.locator(".slider input").evaluate(
        "slider => { slider.value = 0; slider.dispatchEvent(new Event('input')) }"
    )
    (found,) = pipeline.extract(sample_corpus().analysis([NUMBER]), Settings("learned", alpha=0), 10)
    expect(listed).to_have_text([each.phrase for each in found])
