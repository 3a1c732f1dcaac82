"""From an upload to the map of concepts, in Chromium. Run it as `python -m benchmarks.concept_speed`."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from benchmarks.recombined import Recombiner
from tests.browser.harness import Server, chromium, link_to, settle, watched_page

_PATIENCE = 1_800_000  # milliseconds
# From the next key or click to the frame in which there is another map.
_REDRAW = """(host) => {
  const old = host.querySelector(".concept-map");
  let began;
  for (const kind of ["keydown", "click"]) addEventListener(kind, () => (began ??= performance.now()), true);
  window.redrawn = new Promise(function look(done) {
    const now = host.querySelector(".concept-map");
    if (now !== old && now?.querySelector(".concept")) done((performance.now() - began) / 1000);
    else requestAnimationFrame(() => look(done));
  });
}"""


def redraw(page: Page, act: Callable[[], object]) -> float:
    settle(page)
    page.locator(".concepts").evaluate(_REDRAW)
    act()
    return float(page.evaluate("window.redrawn"))


def measure(page: Page, server: Server, path: Path) -> tuple[float, float, float]:
    """Seconds from the upload to the map, for a filter, and for an edit."""
    page.goto(f"{server.url}/corpus")
    settle(page)
    began = time.perf_counter()
    page.locator("input[type=file]").first.set_input_files(path)
    page.get_by_role("button", name="Add corpus").click()
    page.get_by_text("Ready, with").wait_for()
    link_to(page, "Concepts").click()
    page.locator(".concept").first.wait_for()
    to_map = time.perf_counter() - began

    page.get_by_role("button", name="Filter").click()
    slider = page.get_by_role("slider").last
    filtering = median(redraw(page, lambda: slider.press("ArrowLeft")) for _ in range(3))
    page.keyboard.press("Escape")

    # Undoing the second of two edits leaves the first, whose map has not been drawn yet.
    page.get_by_role("tab", name="List").click()
    for _ in range(2):
        page.locator(".st-key-concept-list .figure").first.click()
        settle(page)
        page.get_by_role("button", name="Hide").click()
        page.get_by_role("button", name="Show it again").wait_for()
    settle(page)
    page.get_by_role("tab", name="Map").click()
    page.locator(".concept").first.wait_for()
    return to_map, filtering, redraw(page, page.get_by_role("button", name="Undo").click)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("abstracts", type=Path, help="JSON Lines with a title and a text, to recombine")
    parser.add_argument("--sizes", type=int, nargs="+", default=[4000, 40_000])
    arguments = parser.parse_args()
    print("| Abstracts | Upload to map | For 1,000 | A filter | An edit |\n|---:|---:|---:|---:|---:|")
    with TemporaryDirectory() as name, chromium() as browser:
        for size in arguments.sizes:
            path = Recombiner(arguments.abstracts).write_abstracts(Path(name, f"{size}.jsonl"), size)
            with Server(Path(name, f"home-{size}")) as server:
                page, _ = watched_page(browser)
                page.set_default_timeout(_PATIENCE)
                to_map, *redraws = measure(page, server, path)
                page.close()
            seconds = " | ".join(f"{each:.2f} s" for each in (to_map, 1000 * to_map / size, *redraws))
            print(f"| {size:,} | {seconds} |", flush=True)


if __name__ == "__main__":
    main()
