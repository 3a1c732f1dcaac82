"""Steps that the tests of the Compare and Topics pages share."""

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
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def downloaded(page, label, within="body"):
    with page.expect_download() as download:
        page.locator(within).get_by_role("button", name=label).first.click()
    return download.value.path().read_text(encoding="utf-8-sig")
