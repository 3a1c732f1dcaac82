from playwright.sync_api import expect

from keyx.engine.pipeline.samples import sample_corpus
from keyx.storage.workspace.studies import Studies
from keyx.support.paths import owners_home
from tests.browser.harness import settle
from tests.learned.studies import fond_of_pairs, graded_study
from tests.owner import owners_workspace


def test_a_study_teaches_the_ranker_which_is_then_adopted(own_server, page):
    study = graded_study(sample_corpus(), range(20), fond_of_pairs, name="*Pilot* $5 and $10")
    teach = f"{own_server.url}/evaluate?tab=Teach&study={study}"
    page.goto(teach)
    expect(page.get_by_text("20 documents have graded phrases.")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Teach").click()

    expect(page.get_by_text("Use the taught model: it beats “")).to_be_visible()
    expect(page.get_by_text("Taught on *Pilot* $5 and $10")).to_be_visible()
    expect(page.get_by_text("Documents learned from")).to_be_visible()
    assert owners_workspace().models.entries("learned") == []

    page.get_by_role("button", name="Use the taught model").first.click()
    expect(page.get_by_role("button", name="Using the taught model").first).to_be_disabled()
    assert [entry.name for entry in owners_workspace().models.entries("learned")] == [
        "Taught on *Pilot* $5 and $10"
    ]

    page.get_by_role("link", name="Start a study on these documents").click()
    expect(page.get_by_role("button", name="Create the study")).to_be_visible()
    assert page.url.count("judge=") == 10
    page.get_by_role("combobox", name="Choose documents").click()
    page.get_by_role("option", name="At random").click()
    expect(
        page.get_by_text("The study passes over 20 documents that Learned was trained on.")
    ).to_be_visible()

    phrase = next(
        one for one in Studies(owners_home()).fieldwork(study).study.items[0].pool if fond_of_pairs(one.text)
    )
    Studies(owners_home()).settle(study, 0, phrase.key, 0)
    page.goto(teach)
    expect(page.get_by_text("The labels have changed since the last teaching")).to_be_visible()
    expect(page.get_by_text("Use the taught model: it beats")).to_be_hidden()
