"""A class on one server."""

from playwright.sync_api import expect

from keyx.engine.pipeline.samples import sample_corpus
from keyx.storage.workspace.guest_links import GuestLinks
from keyx.support.paths import owners_home
from tests.browser.harness import settle
from tests.owner import owners_workspace

ESSAY = "The quokka lives on a sandy island, among dense shrubs and tall grasses."


def test_a_guests_settings_and_texts_outlast_a_refresh_and_are_theirs_alone(
    new_page, start_server, keyx_home
):
    corpus = sample_corpus()
    shared = owners_workspace().corpora.add("For the class", corpus.documents, fitted=corpus)
    server = start_server("--public-url", "https://keyx.example.org")
    owner, guest = new_page(viewport={"width": 1280, "height": 800}), new_page()
    owner.goto(f"{server.url}/corpus?corpus={shared}&token={server.secret}")
    owner.get_by_role("button", name="Invite a class").click()
    owner.get_by_role("button", name="Make a link").click()
    expect(owner.get_by_role("img", name="QR code")).to_be_visible()
    expect(owner.get_by_role("button", name="Shown")).to_be_disabled()
    link = owner.get_by_label("Link for guests").input_value()
    assert link == f"https://keyx.example.org/g/{GuestLinks(owners_home()).entries()[0].token}"
    before = {path: path.read_bytes() for path in keyx_home.rglob("*") if path.is_file()}

    guest.goto(link.replace("https://keyx.example.org", server.url))
    expect(guest.get_by_role("combobox", name="Corpus")).to_have_value("For the class")
    guest.get_by_role("button", name="Quality").click()
    expect(guest.get_by_role("menuitem")).to_have_text(["Correct", "Evaluate"])
    guest.keyboard.press("Escape")
    guest.get_by_role("button", name="You are a guest").click()
    expect(guest.get_by_text("when your link is revoked, or after a day away")).to_be_visible()
    guest.keyboard.press("Escape")
    for text, outcome in (
        (ESSAY * 1400, "may have 100,000 characters"),
        (ESSAY, "Your text, ranked against"),
    ):
        settle(guest)
        guest.get_by_label("Try your own text").fill(text)
        guest.get_by_role("button", name="Find its keyphrases").click()
        expect(guest.get_by_text(outcome)).to_be_visible()
    settle(guest)
    guest.get_by_role("button", name="Method settings").click()
    guest.get_by_text("The word graph and its walk").click()
    damping = guest.get_by_role("spinbutton", name="Damping")
    damping.fill("0")
    damping.press("Enter")
    settle(guest)
    guest.reload()
    expect(guest.locator(".passage")).to_contain_text(ESSAY)
    settle(guest)
    guest.get_by_role("button", name="Method settings").click()
    expect(guest.get_by_text("Changed: damping 0.")).to_be_visible()

    guest.goto(f"{server.url}/topics?corpus={shared}&topics-tab=Over+time")
    expect(guest.get_by_text("Your link shares none for this corpus")).to_be_visible()
    guest.goto(f"{server.url}/corpus")
    settle(guest)
    file = {"name": "Essay.txt", "mimeType": "text/plain", "buffer": ESSAY.encode()}
    guest.locator("input[type=file]").set_input_files(file)
    guest.get_by_role("button", name="Add corpus").click()
    expect(guest.get_by_text("Ready, with")).to_be_visible()
    settle(guest)
    guest.reload()
    expect(guest.get_by_role("combobox", name="Corpus")).to_have_value("Essay")
    assert {path: path.read_bytes() for path in keyx_home.rglob("*") if path.is_file()} == before

    owner.get_by_role("button", name="Revoke").click()
    expect(owner.get_by_role("img", name="QR code")).to_have_count(0)
    guest.get_by_role("tab", name="Library").click()
    expect(guest.get_by_text("This guest link is not valid")).to_be_visible()
    expect(guest.get_by_label("Token")).to_be_hidden()
    guest.get_by_text("I run this keyx").click()
    guest.get_by_label("Token").fill(server.secret)
    guest.get_by_role("button", name="Open keyx").click()
    expect(guest.get_by_role("button", name="Invite a class")).to_be_visible()
