"""A class of guests on loopback, who change document and page at a lesson's pace. Needs Chromium.

Run it from the checkout as `python -m benchmarks.classroom`.
"""

import argparse
import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from playwright.sync_api import Page

from keyx.engine.pipeline.samples import sample_corpus
from keyx.storage.workspace import Workspace
from keyx.storage.workspace.guest_links import GUEST_PREFIX, GuestLinks
from tests.browser.harness import Server, chromium, link_to, settle, watched_page
from tests.server.visitor import Visitor

PAGES = ("Start", "Topics", "Concepts", "Salience", "Graph", "Compare", "Learn")
WITHOUT_NEXT = ("Topics", "Concepts")
# A guest clicks after this many seconds, drawn evenly: as often on Next, where there is one, as on a page.
PAUSE = (5, 15)
SECONDS_TO_ARRIVE = 30
_SECONDS_SETTLE_WAITS = 0.1


def _path(title: str) -> str:
    return "" if title == "Start" else title.lower()


def plan(seed: int, seconds: float) -> list[tuple[float, str]]:
    """When a guest clicks, and on what."""
    draw, clicks, page = random.Random(seed), [], "Start"
    at = draw.uniform(0, PAUSE[1])
    while at < seconds:
        stays = draw.random() < 0.5 and page not in WITHOUT_NEXT
        page = page if stays else draw.choice([one for one in PAGES if one != page])
        clicks.append((at, "Next" if stays else page))
        at += draw.uniform(*PAUSE)
    return clicks


def without_browser(link: str, seed: int, start: float, seconds: float) -> list[float]:
    """The seconds from each click until all of the page has arrived. A slow page puts off no later click."""
    time.sleep(max(0, start - random.Random(seed).uniform(5, SECONDS_TO_ARRIVE) - time.perf_counter()))
    waits = []
    with Visitor(link) as guest:
        # Each guest reads other documents, so that nobody finds theirs in a cache.
        documents = sample_corpus().documents
        guest.open("", f"{guest.query}&document={documents[4 * seed % len(documents)].id}")
        for at, target in plan(seed, seconds):
            time.sleep(max(0, start + at - time.perf_counter()))
            guest.click(target) if target == "Next" else guest.open(_path(target))
            waits.append(time.perf_counter() - start - at)
            if faults := guest.shown("exception"):
                raise RuntimeError(faults[0].message)
    return waits


def in_browser(page: Page, start: float, seconds: float) -> list[float]:
    """The seconds from each click until the page is drawn."""
    waits = []
    for at, target in plan(0, seconds):
        page.wait_for_timeout(1000 * max(0, start + at - time.perf_counter()))
        control = (
            page.get_by_role("button", name=target, exact=True) if target == "Next" else link_to(page, target)
        )
        clicked = time.perf_counter()
        control.click()
        settle(page)
        waits.append(time.perf_counter() - clicked - _SECONDS_SETTLE_WAITS)
    return waits


def peak_memory(server: psutil.Process, until: float) -> int:
    """The most bytes that the server and its jobs held together."""
    peak = 0
    while time.perf_counter() < until:
        peak = max(peak, sum(each.memory_info().rss for each in [server, *server.children(recursive=True)]))
        time.sleep(0.5)
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=180)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, chromium() as browser:
        home, corpus = Path(folder, "home"), sample_corpus()
        shared = Workspace(home).corpora.add("For the class", corpus.documents, fitted=corpus)
        token = GuestLinks(home).create([shared]).token
        with (
            Server(home, "--public-url", "https://keyx.example.org") as server,
            ThreadPoolExecutor(arguments.guests) as threads,
        ):
            assert server.process
            link, process = server.url + GUEST_PREFIX + token, psutil.Process(server.process.pid)
            # Guests have a phone each. More browsers beside the server would measure Chromium's painting.
            page, problems = watched_page(browser)
            page.goto(link)
            for title in (*PAGES[1:], PAGES[0]):  # as the teacher would, before the class comes
                settle(page)
                link_to(page, title).click()
            settle(page)
            start = time.perf_counter() + SECONDS_TO_ARRIVE
            memory = threads.submit(peak_memory, process, start + arguments.seconds)
            others = [
                threads.submit(without_browser, link, seed, start, arguments.seconds)
                for seed in range(1, arguments.guests)
            ]
            drawn = in_browser(page, start, arguments.seconds)
            arrived = [wait for other in others for wait in other.result()]
            print(f"{arguments.guests} guests (1 in Chromium), a click every {PAUSE[0]} to {PAUSE[1]} s.")
            print(
                f"Peak memory {memory.result() / 1e9:.2f} GB (target 2 GB). Problems: {problems or 'none'}.\n"
            )
    print("| from the click until | clicks | median | 95% | longest | target |\n|---|---|---|---|---|---|")
    for what, waits in (("the page has arrived", arrived), ("it is drawn in Chromium", drawn)):
        figures = " | ".join(f"{value:.2f} s" for value in np.percentile(waits, [50, 95, 100]))
        print(f"| {what} | {len(waits)} | {figures} | 2 s |")


if __name__ == "__main__":
    main()
