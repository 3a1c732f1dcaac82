import re
from dataclasses import replace

from playwright.sync_api import expect

from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.support.spreadsheets import csv_bytes
from tests.browser.harness import settle
from tests.browser.steps import AWKWARD
from tests.owner import owners_workspace


def stored(change):
    """The sample's fit, with each document as `change(number, document)` makes it."""
    corpus = sample_corpus()
    documents = [change(*numbered) for numbered in enumerate(corpus.documents)]
    return owners_workspace().corpora.add("Mine", documents, fitted=replace(corpus, documents=documents))


def click_point(page, place):
    settle(page)
    page.locator(".js-plotly-plot .point").nth(place).click(force=True)


def test_the_sample_is_scored_and_a_score_leads_to_its_documents(app_url, page):
    page.goto(f"{app_url}/evaluate")
    expect(page.get_by_text("gold is model-labelled")).to_be_visible()
    expect(page.locator("strong", has_text="noise").first).to_be_visible()
    scores = page.get_by_role("group", name="F, with its 95% interval")
    expect(scores.get_by_role("button")).to_have_count(7)
    with page.expect_download() as download:
        page.get_by_role("button", name="LaTeX").click()
    assert "model-labelled" in download.value.path().read_text(encoding="utf-8")

    scores.get_by_role("button", name="TF-IDF").click()
    expect(page).to_have_url(re.compile("tab=Documents"))
    expect(page.get_by_role("tabpanel").get_by_role("combobox")).to_have_value(re.compile("TF-IDF"))
    expect(page.locator("mark").first).to_be_visible()
    page.locator(".st-key-outcome-Misses button:visible").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("candidate")


def test_the_keyboard_gets_past_the_table_to_the_downloads(app_url, page):
    page.goto(f"{app_url}/evaluate")
    download = page.get_by_role("button", name="CSV")
    download.wait_for()
    settle(page)
    page.get_by_role("button", name="PNG").focus()
    for _ in range(60):
        page.keyboard.press("Tab")
        if download.and_(page.locator(":focus")).count():
            break
    settle(page)
    expect(download).to_be_focused()
    expect(page.get_by_role("tab", name="Scores", selected=True)).to_be_visible()


def test_the_best_setting_is_adopted(own_server, page):
    page.goto(f"{own_server.url}/evaluate?tab=Settings&alpha=0")
    click_point(page, 5)
    expect(page.get_by_text("The documents at α = 0.5")).to_be_visible()
    adopt = page.get_by_role("button", name="Adopt α")
    best = float(adopt.inner_text().split("=")[1])
    adopt.click()
    expect(page.get_by_text(f"α = {best:g}, the current setting, is the best")).to_be_visible()
    assert owners_workspace().corpora.preferences("sample")["settings"]["alpha"] == best
    page.get_by_role("tab", name="Scores").click()
    expect(page.get_by_text("α was chosen on some of these documents")).to_be_visible()


def test_a_model_is_never_scored_on_its_training_documents_in_silence(own_server, page):
    corpus = stored(lambda n, document: replace(document, metadata={"split": "train" if n < 90 else "test"}))
    model = METHODS["lr"].train([sample_corpus().analysis(range(100))], [], Settings("lr"))
    owners_workspace().models.add(replace(model, name=AWKWARD))
    page.goto(f"{own_server.url}/evaluate?corpus={corpus}")
    expect(page.get_by_text("on 30 documents of the split “test”")).to_be_visible()
    page.get_by_role("button", name="Choose methods").click()
    page.get_by_role("button", name="LR", exact=True).click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("LR's model was trained on 10 of these 30 documents")).to_be_visible()
    expect(page.get_by_text(f"LR uses the model “{AWKWARD}”")).to_be_visible()

    page.get_by_text("Train on this corpus", exact=True).click()
    expect(page.get_by_text("LR was trained on 90 documents of this corpus")).to_be_visible()
    expect(page.get_by_text("scores are too good")).to_have_count(0)


def test_a_wait_for_cross_validation_is_explained_and_can_be_skipped(own_server, page):
    corpus = stored(lambda _, document: replace(document, metadata={}))
    owners_workspace().models.add(
        METHODS["lr"].train([sample_corpus().analysis(range(120))], [], Settings("lr"))
    )
    page.goto(f"{own_server.url}/evaluate?corpus={corpus}")
    page.get_by_role("button", name="Choose methods").click()
    page.get_by_role("button", name="LR", exact=True).click()
    expect(page.get_by_text("so LR is cross-validated instead. That can take minutes")).to_be_visible()
    page.get_by_role("button", name="LR", exact=True).click()
    expect(page.get_by_text("Top 10 phrases on 120 documents")).to_be_visible()
    expect(page.get_by_text("cross-validated")).to_have_count(0)


def test_a_corpus_without_gold_is_told_how_to_get_some(own_server, page):
    corpus = stored(lambda _, document: replace(document, keyphrases=()))
    page.goto(f"{own_server.url}/evaluate?corpus={corpus}")
    expect(page.get_by_text("This corpus has no gold keyphrases")).to_be_visible()
    expect(page.get_by_role("tab", name="Teach")).to_be_visible()
    page.get_by_role("button", name="Try it on the sample").click()
    expect(page.get_by_text("gold is model-labelled")).to_be_visible()


def test_predictions_go_from_a_file_to_scores_a_column_and_a_study(own_server, page):
    url, documents = own_server.url, sample_corpus().documents
    rows = [(each.id, phrase) for each in documents[:100] for phrase in each.keyphrases] + [("lost", "kelp")]
    page.goto(f"{url}/evaluate?document={documents[0].id}&top=50")
    page.get_by_role("button", name="Add predictions").click()
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": csv_bytes(("id", "phrase"), rows)}
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text("Left out 1 id that no document has (lost).")
    page.get_by_label("Name of the method").fill(AWKWARD)
    page.get_by_role("button", name="Add the method").click()
    expect(page.get_by_text(f"{AWKWARD} has no predictions for 20 of these 120 documents")).to_be_visible()
    expect(page.locator("strong", has_text=f"{AWKWARD} could not be compared")).to_be_visible()
    page.get_by_text("Only documents with predictions").click()
    expect(page.locator("strong", has_text=f"{AWKWARD} is best here")).to_be_visible()
    expect(page.get_by_text("Left out for having no predictions: 20.")).to_be_visible()
    settle(page)
    page.get_by_role("group", name="F, with its 95% interval").get_by_role("button").first.click()
    expect(page.get_by_text("F is 1.000.")).to_be_visible()

    page.goto(f"{url}/compare?document={documents[0].id}")
    count = len(documents[0].keyphrases)
    expect(page.get_by_role("region", name=AWKWARD)).to_contain_text(f"{count} of {count} keywords")
    page.goto(f"{url}/review?study=new")
    expect(page.get_by_text(f"passes over 20 documents for which {AWKWARD} has no")).to_be_visible()
