"""The reviewer's page, on small studies that are put straight into the workspace."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from keyx.analyses.review.judgements import judgements_of
from keyx.analyses.review.study_design import pooled
from keyx.storage.workspace.studies import Studies
from tests.browser.harness import Server
from tests.review.examples import example_document, example_study


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("reviewer") / "home") as running:
        yield running


@pytest.fixture
def begin(server, page):
    """Opens a new study's link, and returns a function that gives the study once all is saved."""

    def open_link(kind, study=None):
        studies = Studies(server.home)
        study_id = studies.create(study or example_study(kind=kind), ["<i>A</i>"], 1)
        page.goto(f"{server.url}/r/{studies.fieldwork(study_id).reviewers[0].token}")
        expect(page.locator("#reviewer")).to_have_text("<i>A</i>")

        def saved():
            expect(page.locator("#saving")).to_have_text("All saved")
            return studies.fieldwork(study_id)

        return saved

    return open_link


@pytest.mark.parametrize("kind", ["graded", "paired"])
def test_on_a_phone_the_answers_are_on_screen_from_the_first_question_to_the_last(page, begin, kind):
    page.set_viewport_size({"width": 390, "height": 600})
    begin(kind)
    for _ in range(5 if kind == "graded" else 2):
        expect(page.locator(f".options.{kind}")).to_be_in_viewport(ratio=0.95)
        page.keyboard.type("2")


@pytest.mark.parametrize(("top", "height"), [(5, 664), (8, 844)])
def test_on_a_phone_both_lists_show_down_to_their_last_phrase(page, begin, top, height):
    page.set_viewport_size({"width": 390, "height": height})
    lists = {name: [f"{name} phrase {number}" for number in range(top)] for name in ("Zebra", "Yak")}
    items = (pooled(example_document(0), lists, top),)
    begin("paired", replace(example_study(kind="paired"), top=top, items=items))
    last, answers = page.locator("#left button").last, page.locator(".options.paired")
    expect(last).to_be_in_viewport(ratio=0.99)
    assert last.bounding_box()["y"] + last.bounding_box()["height"] <= answers.bounding_box()["y"]


def test_grading_undoing_skipping_adding_and_commenting(page, begin):
    saved = begin("graded")
    expect(page.locator("#text")).to_contain_text("<b>outgrows</b>")
    first = page.locator("#phrase").inner_text()
    expect(page.locator("mark").first).to_contain_text(first)
    page.keyboard.type("1u")
    page.get_by_role("button", name="3 Essential").click()
    second = page.locator("#phrase").inner_text()
    page.keyboard.type("saestuary 1\ncSee 2 and 3.\n")
    judgements = judgements_of(saved())
    assert {p.phrase: p.votes for p in judgements.phrases if p.votes} == {first: [2]}
    assert [p.phrase for p in judgements.phrases if p.skipped_by] == [second]
    assert [p.phrase for p in judgements.phrases if p.added_by] == ["estuary 1"]
    assert [comment.text for comment in judgements.comments] == ["See 2 and 3."]


def test_words_selected_in_the_text_can_be_added(page, begin):
    saved = begin("graded")
    page.locator("#text h2").dblclick(position={"x": 10, "y": 10})
    expect(page.locator("#addition")).to_have_value("Survey")
    page.get_by_role("button", name="Add", exact=True).click()
    assert [answer.subject for answer in saved().answers] == ["Survey"]


def test_a_choice_counts_for_the_list_that_was_chosen(page, begin):
    saved = begin("paired")
    for _ in range(2):
        page.keyboard.press("1" if "sediment" in page.locator("#left").inner_text() else "3")
    expect(page.locator("#end-title")).to_contain_text("Thank you")
    assert [(p.first, p.choice) for p in judgements_of(saved()).preferences] == [("Zebra", "first")] * 2


def test_a_reviewer_is_told_when_the_study_closes_under_them(page, begin, server):
    study_id = begin("graded")().id
    Studies(server.home).set_closed(study_id, True)
    page.keyboard.press("2")
    expect(page.get_by_role("alert")).to_contain_text("closed")
    expect(page.locator("#saving")).to_have_text("1 not yet saved")


def grades(fieldwork):
    return {phrase.phrase: phrase.votes for phrase in judgements_of(fieldwork).phrases if phrase.votes}


def test_a_double_click_answers_once(page, begin):
    saved = begin("graded")
    first = page.locator("#phrase").inner_text()
    page.get_by_role("button", name="3 Essential").dblclick()
    assert grades(saved()) == {first: [2]}


def test_a_held_enter_answers_once(page, begin):
    saved = begin("graded")
    page.get_by_role("button", name="3 Essential").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    assert len(grades(saved())) == 1


def test_undo_after_a_refresh_restores_the_earlier_grade(page, begin):
    saved = begin("graded")
    first = page.locator("#phrase").inner_text()
    for key in ("1", "ArrowLeft", "3"):
        page.keyboard.press(key)
    assert grades(saved()) == {first: [2]}
    page.reload()
    page.get_by_role("button", name="Undo").first.click()
    expect(page.locator("#phrase")).to_have_text(first)
    assert grades(saved()) == {first: [0]}


def test_answers_held_offline_are_saved_under_the_link_that_replaces_theirs(page, begin, server):
    saved, studies = begin("graded"), Studies(server.home)
    fieldwork = saved()
    page.context.set_offline(True)
    page.keyboard.type("32")
    expect(page.locator("#saving")).to_have_text("2 not yet saved")
    studies.renew(fieldwork.reviewers[0].id)
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("open it in this browser")
    page.goto(f"{server.url}/r/{studies.fieldwork(fieldwork.id).reviewers[0].token}")
    expect(page.locator("#count")).to_contain_text("2 of")
    assert sorted(grades(saved()).values()) == [[1], [2]]


def test_a_refused_answer_is_named_and_holds_up_no_other(page, begin, server):
    study_id = begin("graded")().id
    page.keyboard.press("a")
    page.locator("#addition").evaluate("field => field.value = 'tide '.repeat(41)")
    page.keyboard.type("\n3")
    expect(page.locator("#saving")).to_have_text("1 refused; the rest is saved")
    expect(page.get_by_role("alert")).to_contain_text("refused your phrase “tide tide")
    expect(page.locator("#pool")).not_to_contain_text("tide tide")
    assert [answer.value for answer in Studies(server.home).fieldwork(study_id).answers] == ["2"]
