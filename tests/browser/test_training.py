import json

from playwright.sync_api import expect

from tests.browser.harness import settle


def open_training(page, url, method=""):
    page.goto(f"{url}/evaluate?tab=Train" + (f"&train={method}" if method else ""))
    settle(page)


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/json", "buffer": content.encode()}
    page.get_by_role("tabpanel").locator("input[type=file]").set_input_files(file)


def test_a_model_is_trained_used_downloaded_and_uploaded(own_server, page):
    url = own_server.url
    open_training(page, url)
    expect(page.get_by_text("on 500 validation documents")).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
    expect(page.locator(".js-plotly-plot").first).to_contain_text("Co-occurrence")
    expect(page.get_by_role("button", name="In use on every page")).to_be_disabled()

    page.get_by_role("button", name="Train").click()
    expect(page.get_by_text("held out for validation")).to_be_visible()
    settle(page)
    page.get_by_text("Use on every page", exact=True).click()
    settle(page)
    expect(page.get_by_role("button", name="In use on every page")).to_be_disabled()

    open_training(page, url)
    expect(page.get_by_text("held out for validation")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    record = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert (record["method"], record["name"]) == ("seafarer", "Sample abstracts")

    upload(page, "cut.json", json.dumps(record)[:300])
    expect(page.get_by_text("is not a keyx model")).to_be_visible()
    name = "<img src=x> $5 and $10 *stars*"
    upload(page, "odd.json", json.dumps(record | {"name": name, "history": {"auc": "?", "window": name}}))
    expect(page.get_by_text(f"It was trained with a window of {name}")).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(2)


def test_a_link_preselects_a_baseline_whose_first_model_is_used_at_once(own_server, page):
    open_training(page, own_server.url, "lr")
    expect(page.get_by_text("LR has no model yet")).to_be_visible()
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("heading", name="Word weights")).to_be_visible()
    settle(page)
    expect(page.get_by_role("button", name="In use on every page")).to_be_disabled()
