"""How quickly the app answers in Chromium. Run it as `python -m benchmarks.browser INSPEC`."""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, Page

from app import PAGES as TITLES
from benchmarks.processes import MemoryWatch
from benchmarks.recombined import Recombiner
from tests.browser.harness import Server, chromium, let_in, link_to, settle

PAGES = (*(title for title in TITLES if title != "Salience"), "Salience")  # The app is opened on that one.

_SECONDS_READING = 10

# From a click to the last time that Streamlit ran, or that drawing held the browser up.
_STOPWATCH = """
new PerformanceObserver((tasks) => {
  for (const { startTime, duration } of tasks.getEntries()) window.busyAt = startTime + duration;
}).observe({ type: "longtask" });
addEventListener("click", () => (window.clickedAt = window.busyAt = performance.now()), true);
(function look() {
  if (window.wasBusy) window.busyAt = performance.now();
  window.wasBusy = !document.querySelector('[data-test-script-state="notRunning"]')
    || document.querySelector('[data-testid="stSkeleton"]');
  requestAnimationFrame(look);
})();
"""
_HAS_CONTENT = """[...document.querySelectorAll("[data-testid=stMain] div")]
  .some((each) => each.shadowRoot?.querySelector("mark"))"""
# From the slider's event to the end of the frame that shows it, at each of its positions.
_DRAG = """async (slider) => {
  const times = [];
  for (let step = 0; step <= 100; step++) {
    const began = performance.now();
    slider.value = step / 100;
    slider.dispatchEvent(new Event("input"));
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    times.push(performance.now() - began);
  }
  return times;
}"""


def seconds_after(page: Page, click: Callable[[], object]) -> float:
    click()
    settle(page)
    return float(page.evaluate("window.busyAt - window.clickedAt")) / 1000


def upload(page: Page, server: Server, path: Path) -> None:
    assert server.process
    page.goto(f"{server.url}/corpus")
    settle(page)
    began = time.perf_counter()
    with MemoryWatch(server.process.pid) as memory:
        page.locator("input[type=file]").first.set_input_files(path)
        page.get_by_role("button", name="Add corpus").click()
        page.get_by_text("Ready, with").wait_for(timeout=600_000)
    print(f"Upload to ready: {time.perf_counter() - began:.1f} s, {memory.peak:.0f} MB")


def visits(page: Page) -> list[float]:
    return [seconds_after(page, link_to(page, name).click) for name in PAGES]


def clicks(page: Page, hurried: list[float]) -> None:
    print("| Page | First visit | Straight after launch | Later visit | Next document |\n|---|" + "---:|" * 4)
    step = page.get_by_test_id("stSidebar").get_by_role("button", name="Next")
    for name, first, soon, later in zip(PAGES, visits(page), hurried, visits(page), strict=True):
        seconds_after(page, link_to(page, name).click)
        stepping = f"{median(seconds_after(page, step.click) for _ in range(3)):.2f}" if step.count() else ""
        print(f"| {name} | {first:.2f} | {soon:.2f} | {later:.2f} | {stepping} |")
    redraws = page.get_by_role("slider", name="α", exact=True).evaluate(_DRAG)
    print(f"Redraw while dragging α: median {median(redraws):.0f} ms, slowest {max(redraws):.0f} ms")


@contextmanager
def launched(browser: BrowserContext, home: Path, query: str) -> Iterator[Page]:
    with browser.new_page() as page:
        began = time.perf_counter()
        with Server(home) as server:
            page.goto(f"{server.url}/salience?{query}", wait_until="commit")
            page.wait_for_function(_HAS_CONTENT, polling=20)
            print(f"Launch to first content: {time.perf_counter() - began:.1f} s")
            settle(page)
            yield page


def measure(browser: BrowserContext, home: Path, path: Path) -> None:
    page = browser.new_page()
    with Server(home) as server:
        upload(page, server, path)
        query = page.url.partition("?")[2]
    page.close()
    with launched(browser, home, query) as page:
        hurried = visits(page)
    with launched(browser, home, query) as page:
        time.sleep(_SECONDS_READING)
        clicks(page, hurried)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inspec", type=Path)
    parser.add_argument("--generated", type=int, default=20_000, help="abstracts in a second run, or 0")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name, chromium() as program:
        browser = program.new_context(viewport={"width": 1280, "height": 800})
        let_in(browser)
        browser.add_init_script(_STOPWATCH)
        print(arguments.inspec.name)
        measure(browser, Path(name) / "inspec", arguments.inspec)
        if arguments.generated:
            print(f"\n{arguments.generated:,} generated abstracts")
            path = Recombiner(arguments.inspec).write_abstracts(
                Path(name) / "many.jsonl", arguments.generated
            )
            measure(browser, Path(name) / "many", path)


if __name__ == "__main__":
    main()
