"""Steps that the tests of several pages share."""

from dataclasses import replace

from tests.browser.harness import settle

AWKWARD = "<img src=x> $5 and $10 *stars* [a](b)"


def repeated(corpus, times):
    """A larger corpus that needs no tagging and no fit."""
    documents = [replace(each, id=f"{each.id}-{copy}") for copy in range(times) for each in corpus.documents]
    return replace(
        corpus, documents=documents, tokens=corpus.tokens.select([*range(len(corpus.documents))] * times)
    )


def choose(page, label, option):
    settle(page)
    box = page.get_by_role("combobox", name=label)
    box.click()
    if option not in page.get_by_role("option").all_inner_texts():
        more_methods(page)
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def more_methods(page):
    """If the open menu ends in "More…", have it list all methods."""
    page.get_by_role("option").first.wait_for()
    if (more := page.get_by_role("option", name="More…")).count():
        more.click()
        settle(page)


def downloaded(page, label, within="body"):
    with page.expect_download() as download:
        page.locator(within).get_by_role("button", name=label).first.click()
    return download.value.path().read_text(encoding="utf-8-sig")


def visit(page, server, corpus="sample"):
    page.goto(f"{server.url}/corpus?corpus={corpus}")
    settle(page)


def upload(page, files, place=0):
    payloads = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    page.locator("input[type=file]").nth(place).set_input_files(payloads)


def button(within, name):
    """A button's name starts with that of its icon."""
    return within.get_by_role("button").filter(
        has=getattr(within, "page", within).get_by_text(name, exact=True)
    )


def text(page, words):
    return page.get_by_test_id("stMain").get_by_text(words).filter(visible=True).first


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def row(page, name):
    return page.locator('[class*="st-key-row-"]').filter(has_text=name)
