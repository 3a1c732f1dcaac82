from playwright.sync_api import expect

from keyx.analyses.review.corrections import Correction, corrected_documents
from keyx.engine.pipeline.samples import sample_corpus
from keyx.storage.workspace import SAMPLE
from tests.browser.harness import link_to, settle
from tests.browser.steps import downloaded
from tests.owner import owners_workspace


def stored():
    corrected = corrected_documents(sample_corpus(), owners_workspace().corrections.log(SAMPLE))
    return {one.document.id: (one.accepted, one.rejected) for one in corrected}


def test_a_document_is_corrected_by_keyboard_and_by_pointer(own_server, page):
    first, second = sample_corpus().documents[:2]
    page.goto(f"{own_server.url}/review?document={first.id}")
    settle(page)
    link_to(page, "Correct").click()
    labels, words = page.locator(".desk .label"), page.locator(".desk [data-word]")
    expect(labels.first).to_be_visible()
    suggested = labels.all_inner_texts()
    # Far quicker than the server answers.
    for key in "y n y u n s ArrowUp ArrowUp ArrowUp Escape a".split():
        page.keyboard.press(key)
    page.keyboard.type("<b>ninny</b> $5")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".desk h3")).to_have_text(second.title)
    assert stored() == {first.id: ((suggested[0], "<b>ninny</b> $5"), tuple(suggested[1:3]))}

    words.nth(0).hover()
    page.mouse.down()
    words.nth(1).hover()
    page.mouse.up()
    for key in ["Enter", "s", *["ArrowLeft"] * 300, "Shift+ArrowRight", "Shift+ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_text("All saved")).to_be_visible()
    title = words.all_inner_texts()
    assert [phrase.replace("-", " ") for phrase in stored()[second.id][0]] == [
        " ".join(title[:n]) for n in (2, 3)
    ]

    page.reload()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("3 phrases accepted and 2 rejected, in 2 documents")).to_be_visible()
    assert "KW  - <b>ninny</b> $5" in downloaded(page, "RIS")
    page.get_by_role("button", name="Take it away").click()
    assert "KW  - <b>ninny</b> $5" in downloaded(page, "RIS", "[role=dialog]")
    assert downloaded(page, "Text file").startswith("We extracted the top 10 keyphrases from each of 120")


def test_the_last_document_leads_on_to_the_first_that_is_uncorrected(own_server, page):
    first, second, *_, last = sample_corpus().documents
    owners_workspace().corrections.record(SAMPLE, [Correction("a", first.id, "kelp", "accepted", "sr")])
    page.goto(f"{own_server.url}/correct?document={last.id}")
    page.get_by_role("button", name="Next document").click()
    expect(page.locator(".desk h3")).to_have_text(second.title)


def test_corrections_are_gold_for_evaluate_and_labels_for_teach(own_server, page):
    documents = sample_corpus().documents[:6]
    log = [Correction(each.id, each.id, each.keyphrases[0], "accepted", "sr") for each in documents]
    owners_workspace().corrections.record(SAMPLE, log)
    url = own_server.url
    page.goto(f"{url}/correct")
    page.get_by_role("link", name="Score the methods").click()
    expect(
        page.get_by_text("corrected from the suggestions of SR, so it favours that method")
    ).to_be_visible()
    expect(page.get_by_text("Top 10 phrases on 6 documents")).to_be_visible()
    page.get_by_text("Imported gold", exact=True).click()
    expect(page.get_by_text("Top 10 phrases on 120 documents")).to_be_visible()
    page.goto(f"{url}/evaluate?tab=Teach&study=corrections")
    settle(page)
    expect(page.get_by_text("6 documents have corrections.")).to_be_visible()
