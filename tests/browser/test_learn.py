import math
import re

import pytest
from playwright.sync_api import expect

from keyx.engine import pipeline
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import MAIN_METHODS
from keyx.engine.settings import Settings
from tests.browser.harness import settle

STEPS = ("Tags", "Candidates", "Graph", "Topics", "Preference", "PageRank", "Phrase scores")
# The equation's row of numbers, unrounded.
NUMBERS = (
    "terms => [...terms.children].map((part) => part.dataset.value ?? part.querySelector('b').textContent)"
)


@pytest.fixture
def lesson(page, app_url):
    page.goto(f"{app_url}/learn?corpus=sample&document={sample_corpus().documents[0].id}&alpha=0.4")
    page.locator(".lesson nav").wait_for()
    settle(page)
    return page


def ranked(method, **options):
    return pipeline.rank(sample_corpus().analysis([0]), Settings(method, **options))


def open_step(page, name):
    page.get_by_role("navigation", name="Steps").get_by_role("button", name=name).click()


def sides(page):
    left, _, *right = page.locator(".terms").evaluate(NUMBERS)
    arithmetic = " ".join(right).translate(str.maketrans("×÷−", "*/-"))
    assert re.fullmatch(r"[\d\s.e()*/+σ-]+", arithmetic)
    return float(left), eval(arithmetic, {"σ": lambda x: 1 / (1 + math.exp(-x))})


def test_every_equation_adds_up_for_every_method(lesson):
    for step in STEPS:
        open_step(lesson, step)
        if step == "PageRank":
            lesson.get_by_label("Iteration").fill("2")
        for method in lesson.locator(".choices .chip").all():
            method.click()
            left, right = sides(lesson)
            assert left == pytest.approx(right, rel=1e-4), (step, method.inner_text())


def test_the_walk_plays_pauses_and_ends_on_the_rankers_score(lesson):
    open_step(lesson, "PageRank")
    slider, status = lesson.get_by_label("Iteration"), lesson.locator(".player output")
    lesson.get_by_role("button", name="One iteration").click()
    expect(status).to_contain_text("Iteration 1 of")
    lesson.get_by_role("button", name="Play").click()
    lesson.get_by_role("button", name="Pause").click()
    paused = slider.input_value()
    lesson.wait_for_timeout(1500)
    assert int(slider.input_value()) == int(paused) > 1
    lesson.get_by_role("button", name="Play").click()
    expect(status).to_contain_text("Settled after")

    word = lesson.get_by_label("Follow").locator("option:checked").inner_text()
    for method, button in zip(MAIN_METHODS, lesson.locator(".choices .chip").all(), strict=True):
        button.click()
        scores = {term.phrase: term.score for term in ranked(method).terms(None)[0]}
        assert sides(lesson) == pytest.approx((scores[word], scores[word]), abs=2e-6)


def test_the_last_step_lists_each_rankers_phrases_and_follows_alpha(lesson):
    def listed(column):
        rows = lesson.locator(".columns section").nth(column).locator(".row")
        return rows.evaluate_all("rows => rows.map((row) => row.dataset.id)")

    lesson.get_by_role("button", name="Next step").click()
    for _ in STEPS[2:]:
        lesson.keyboard.press("ArrowRight")
    expect(lesson.locator("nav [aria-current=step]")).to_contain_text("Phrase scores")
    for column, method in enumerate(MAIN_METHODS):
        assert listed(column) == [found.phrase for found in ranked(method).keyphrases(10)[0]]

    lesson.get_by_role("slider", name="α").press("End")
    lesson.wait_for_url(re.compile("alpha=1"))
    settle(lesson)
    assert listed(MAIN_METHODS.index("sr")) == [
        found.phrase for found in ranked("sr", alpha=1).keyphrases(10)[0]
    ]
    lesson.locator(".columns section").first.locator(".row").nth(1).click()
    expect(lesson.get_by_role("dialog")).to_contain_text("Rank 2 of")
    expect(lesson.get_by_role("dialog")).to_contain_text("By topic")


def test_on_a_phone_the_chosen_methods_list_comes_first(lesson):
    open_step(lesson, "Phrase scores")
    lesson.set_viewport_size({"width": 390, "height": 760})
    lesson.wait_for_function(
        """(lesson) => {
          const corner = (css) => lesson.querySelector(css).getBoundingClientRect();
          const [chosen, all] = [corner(".columns .chosen"), corner(".columns")];
          return chosen.x === all.x && chosen.y === all.y;
        }""",
        arg=lesson.locator(".lesson").element_handle(),
        timeout=10_000,
    )


def test_the_walks_equation_names_all_four_neighbours_of_the_lessons_word(page, app_url):
    page.goto(f"{app_url}/learn?corpus=sample&document=medicine-15&alpha=0.4")
    open_step(page, "PageRank")
    page.get_by_role("button", name="One iteration").click()
    for neighbour in ("language", "stroke", "acquired", "chronic"):
        expect(page.locator(".terms")).to_contain_text(f"“{neighbour}”")
