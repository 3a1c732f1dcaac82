"""Take the manual's screenshots. Run it from the checkout as `python -m docs.images.build`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from tests.browser.harness import Server, chromium, settle, watched_page

PAGES = ("salience", "topics", "documents", "concepts", "graph", "compare", "evaluate", "learn")


def save(page: Page, name: str) -> None:
    page.mouse.move(1279, 300)
    settle(page)
    page.wait_for_timeout(2500)  # Figures are drawn after Streamlit is done.
    page.screenshot(path=Path(__file__).with_name(f"{name}.png"))


def main() -> None:
    with TemporaryDirectory() as folder, Server(Path(folder, "home")) as server, chromium() as browser:
        page, _ = watched_page(browser, viewport={"width": 1280, "height": 900})
        for name in PAGES:
            page.goto(f"{server.url}/{name}")
            if name == "learn":
                page.get_by_role("button", name="6 PageRank").click()
                page.get_by_role("button", name="One iteration").click()
                page.locator(".lesson").evaluate("lesson => lesson.scrollIntoView()")
            save(page, name)
        page.goto(f"{server.url}/salience")
        page.locator("mark").first.click()
        page.get_by_role("dialog").locator("table").first.wait_for()
        save(page, "why")


if __name__ == "__main__":
    main()
