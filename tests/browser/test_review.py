"""Whole studies, from the lead's form to the exported file."""

import json
import re
import sqlite3
from contextlib import closing

from openpyxl import load_workbook
from playwright.sync_api import expect

from keyx.analyses.review.judgements import judgements_of
from keyx.analyses.review.study import Answer
from keyx.cli import main
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_documents
from keyx.storage.workspace.studies import Studies
from keyx.support.paths import owners_home
from tests.browser.harness import settle
from tests.owner import owners_workspace
from tests.review.examples import example_study


class Reviewer:
    """Types at their page, and remembers what they meant to say about which phrase."""

    def __init__(self, name, page, link):
        self.name, self.page, self.meant = name, page, {}
        page.goto(link)
        expect(page.locator("#reviewer")).to_have_text(name)

    def step(self):
        """False once there is nothing left to do."""
        title, phrase, asking, over = self.page.evaluate(
            """() => {
              const $ = (css) => document.querySelector(css), shows = (css) => !$(css).hidden;
              return [$("#text h2").textContent, $("#phrase").textContent, shows("#asking"), shows("#end")];
            }"""
        )
        if asking and not over:
            grade = self.meant[title, phrase, self.name] = (len(phrase) + len(self.name)) % 3
            self.page.keyboard.press(str(grade + 1))
        elif not over:
            self.page.keyboard.press("Enter")
        return not over

    def expect_saved(self):
        expect(self.page.locator("#saving")).to_have_text("All saved")


def take_turns(reviewers, turns):
    for _ in range(turns):
        for reviewer in reviewers:
            reviewer.step()


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.path()


def cells(path):
    with path.open("rb") as file:
        return list(load_workbook(file).active.values)


def newest():
    return Studies(owners_home()).fieldwork(Studies(owners_home()).entries()[0].id)


def stored_grades():
    fieldwork = newest()
    titles = {item.document.id: item.document.title for item in fieldwork.study.items}
    return {
        (titles[phrase.document], phrase.phrase, name): grade
        for phrase in judgements_of(fieldwork).phrases
        for name, grade in phrase.grades.items()
    }


def test_a_whole_study_survives_a_refresh_and_a_kill(start_server, new_page, tmp_path, capsys):
    server, lead = start_server("--public-url", "https://keyx.example.org"), new_page()
    lead.goto(f"{server.url}/review?study=new&token={server.secret}")
    lead.get_by_role("spinbutton", name="Documents", exact=True).fill("3")
    lead.get_by_label("Reviewers, one a line").fill("*A*\n<img src=x>")
    lead.get_by_label("Name of the study").fill("$5 and $10")
    press(lead, "Create the study")
    expect(lead.get_by_label("Link for *A*")).to_have_value(re.compile("^https://keyx.example.org/r/"))
    expect(lead.get_by_text("<img src=x>")).to_be_visible()
    one, other = both = [
        Reviewer(name, new_page(), lead.get_by_role("link", name="Open").nth(at).get_attribute("href"))
        for at, name in enumerate(["*A*", "<img src=x>"])
    ]
    lead.goto("about:blank")

    take_turns(both, 3)
    place = one.page.locator("#phrase").inner_text()
    one.page.reload()
    expect(one.page.locator("#phrase")).to_have_text(place)
    one.expect_saved()
    other.expect_saved()
    acknowledged = one.meant | other.meant

    # These answers reach the server, but their receipts are lost, so the browser sends them again.
    other.page.route("**/answers", lambda route: (route.fetch(), route.abort()), times=1)
    other.step()
    other.expect_saved()
    take_turns(both, 2)
    server.kill()
    assert acknowledged.items() <= stored_grades().items()
    take_turns(both, 4)
    expect(one.page.get_by_role("alert")).to_contain_text("does not answer")
    link = one.page.url
    one.page.on("dialog", lambda dialog: dialog.accept())
    one.page.goto("about:blank")
    server.start()
    one.page.goto(link)
    expect(one.page.locator("#reviewer")).to_have_text(one.name)
    while one.step() | other.step():
        pass
    one.expect_saved()
    other.expect_saved()

    meant = one.meant | other.meant
    assert stored_grades() == meant and len(meant) == 2 * sum(len(item.pool) for item in newest().study.items)
    with closing(sqlite3.connect(Studies(owners_home()).path)) as db:
        assert db.execute("SELECT count(*) FROM answers").fetchone() == (len(meant),)

    Studies(owners_home()).record(
        newest().reviewers[0], [("last", Answer(0, 0, "comment", "", "*Hard* to say."))]
    )
    lead.goto(f"{server.url}/review?token={server.secret}")
    expect(lead.get_by_role("heading", name="Too few documents")).to_be_visible()
    expect(lead.locator(".js-plotly-plot")).to_have_count(3)
    press(lead, "Disputes", "tab")
    lead.get_by_text("Essential", exact=True).first.click()
    settle(lead)
    assert list(newest().settled.values()) == [2]
    lead.get_by_text("Dealt with").click()
    settle(lead)
    assert [text for *_, text in newest().settled_comments] == ["*Hard* to say."]
    press(lead, "Export", "tab")
    (tmp_path / "judgements.csv").write_bytes(downloaded(lead, "judgements.csv").read_bytes())
    assert main(["report", str(tmp_path / "judgements.csv"), "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["judgements"] == len(meant)
    gold = [json.loads(line) for line in downloaded(lead, "gold.jsonl").read_bytes().splitlines()]
    sheet = cells(downloaded(lead, "gold.xlsx"))
    assert [row[2].split("; ") for row in sheet[1:]] == [record["keyphrases"] for record in gold]
    title, headline, *_ = cells(downloaded(lead, "results.xlsx"))
    assert title[0] == "$5 and $10" and headline[0].startswith("Too few documents")
    lead.get_by_role("link", name="Teach Learned").click()
    expect(lead.get_by_role("tab", name="Teach", selected=True)).to_be_visible()
    assert f"study={newest().id}" in lead.url
    lead.goto(f"{server.url}/review?part=Export")
    lead.get_by_role("button", name="Add to my corpora").click()
    lead.wait_for_url("**/evaluate*")
    added = owners_workspace().corpora.documents(owners_workspace().corpora.entries()[-1].id, as_stored=True)
    assert gold and [document.to_record() for document in added] == gold


def test_the_keyboard_starts_at_the_forms_top_and_the_sidebar_has_only_what_counts(own_server, page):
    page.goto(f"{own_server.url}/review")
    settle(page)
    sidebar = page.get_by_test_id("stSidebarUserContent")
    sliders, buttons = sidebar.get_by_role("slider"), sidebar.get_by_test_id("stButton")
    expect(sliders).to_have_count(0)
    expect(buttons).to_have_text([re.compile("Invite a class")])

    page.get_by_role("button", name="New study").press("Enter")
    page.get_by_role("button", name="Create the study").wait_for()
    settle(page)
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    expect(sliders).to_have_accessible_name(re.compile("α"))
    expect(buttons).to_have_text([re.compile("Method settings"), re.compile("Invite a class")])


def test_practising_managing_and_presetting_studies(own_server, page):
    url = own_server.url
    page.goto(f"{url}/review")
    press(page, "Try a practice study")
    expect(page.get_by_role("link", name="Open")).to_have_count(2)
    assert newest().answers == ()
    expect(page.get_by_text("keyx --host 0.0.0.0 --port 8501")).to_be_visible()
    page.context.grant_permissions(["clipboard-read"])
    press(page, "Copy link")
    link = page.evaluate("navigator.clipboard.readText()")
    assert page.request.get(link).status == 200

    page.get_by_placeholder("Name").fill("Third")
    press(page, "Add a reviewer")
    expect(page.get_by_role("link", name="Open")).to_have_count(3)
    press(page, "Revoke")
    expect(page.get_by_role("button", name="Make a new link")).to_be_visible()
    assert page.request.get(link).status == 404
    press(page, "Close the study")
    assert newest().closed
    press(page, "Delete")
    press(page, "Delete for good")
    expect(page.get_by_role("button", name="Try a practice study")).to_be_visible()

    ids = [document.id for document in sample_documents()[5:7]]
    page.goto(f"{url}/review?judge={ids[0]}&judge={ids[1]}&judge=unknown")
    expect(page.get_by_text("1 document that this corpus does not have")).to_be_visible()
    press(page, "Add other settings")
    page.get_by_role("dialog").get_by_role("slider").press("End")
    settle(page)
    press(page, "Add to the study")
    press(page, "Create the study")
    expect(page.get_by_role("link", name="Open")).to_have_count(1)
    assert [item.document.id for item in newest().study.items] == ids and "SR (α 1)" in newest().study.labels

    unfitted = owners_workspace().corpora.add("Unfitted", [Document("1", "Salt marshes trap sediment.")])
    Studies(owners_home()).create(example_study(), ["A"], 1)
    page.goto(f"{url}/review?corpus={unfitted}")
    expect(page.get_by_text("2 documents of Marshes")).to_be_visible()
