"""How quickly the app answers in Chromium. Run it as `python -m benchmarks.browser INSPEC`."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from app import PAGES as TITLES
from benchmarks.processes import MemoryWatch
from benchmarks.recombined import Recombiner
from tests.browser.harness import Server, chromium, link_to, settle

PAGES = (*(title for title in TITLES if title != "Salience"), "Salience")  # The app is opened on that one.

# From a click to the last time that Streamlit went idle, with the page drawn.
_STOPWATCH = """
addEventListener("click", () => (window.clickedAt = window.busyAt = performance.now()), true);
(function look() {
  if (window.wasBusy) window.busyAt = performance.now();
  window.wasBusy = !document.querySelector('[data-test-script-state="notRunning"]')
    || document.querySelector('[data-testid="stSkeleton"]');
  requestAnimationFrame(look);
})();
"""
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


def clicks(page: Page) -> None:
    print("| Page | First visit | Later visit | Next document |\n|---|---:|---:|---:|")
    visits = [[seconds_after(page, link_to(page, n).click) for n in PAGES] for _ in "12"]
    step = page.get_by_test_id("stSidebar").get_by_role("button", name="Next")
    for name, first, later in zip(PAGES, *visits, strict=True):
        seconds_after(page, link_to(page, name).click)
        stepping = f"{median(seconds_after(page, step.click) for _ in range(3)):.2f}" if step.count() else ""
        print(f"| {name} | {first:.2f} | {later:.2f} | {stepping} |")
    redraws = page.get_by_role("slider", name="α", exact=True).evaluate(_DRAG)
    print(f"Redraw while dragging α: median {median(redraws):.0f} ms, slowest {max(redraws):.0f} ms")


def measure(browser: Browser, home: Path, path: Path) -> None:
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.add_init_script(_STOPWATCH)
    with Server(home) as server:
        upload(page, server, path)
        query = page.url.partition("?")[2]
    page.goto("about:blank")
    began = time.perf_counter()
    with Server(home) as server:
        page.goto(f"{server.url}/salience?{query}")
        page.locator("mark").first.wait_for()
        print(f"Launch to first content: {time.perf_counter() - began:.1f} s")
        settle(page)
        clicks(page)
    page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inspec", type=Path)
    parser.add_argument("--generated", type=int, default=20_000, help="abstracts in a second run, or 0")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name, chromium() as browser:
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
