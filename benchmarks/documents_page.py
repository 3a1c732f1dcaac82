"""The Documents page on a large corpus, in Chromium. Run it as `python -m benchmarks.documents_page`."""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page

import keyx
from benchmarks.recombined import Recombiner
from keyx.engine.settings import FitSettings
from keyx.storage.jobs.fit_job import FitJob
from keyx.storage.workspace import Workspace
from keyx.support.progress import quietly
from tests.browser.harness import Server, chromium, settle, watched_page

_PATIENCE = 1_800_000  # milliseconds


def store_records(source: Path, home: Path, count: int) -> str:
    """Store and fit so many abstracts, each with a made-up record. Returns the corpus's id."""
    draw, workspace = random.Random(0).randrange, Workspace(home)
    documents = [
        replace(
            each,
            title=f"{each.title} {each.id}",
            metadata={
                "Authors": "; ".join(f"Author{draw(count)}, A." for _ in range(4)),
                "Year": str(2000 + draw(25)),
                "Cited by": str(draw(200)),
                "DOI": f"10.1000/{each.id}",
            },
        )
        for each in keyx.read(Recombiner(source).write_abstracts(home.with_suffix(".jsonl"), count))
    ]
    corpus_id = workspace.corpora.add("Large", documents)
    FitJob(corpus_id, FitSettings()).run(workspace, quietly)
    return corpus_id


def steps(page: Page, url: str) -> Iterator[tuple[str, Callable[[], object]]]:
    def open_page() -> None:
        page.goto(url)
        page.locator(".documents table").wait_for()
        page.get_by_role("button", name="Cancel").wait_for(state="detached")

    def search(words: str) -> None:
        page.get_by_label("Words").fill(words)
        page.keyboard.press("Enter")

    def pick(label: str) -> None:
        page.get_by_role("combobox", name=label, exact=True).click()
        page.get_by_role("option").nth(1).click()

    def filter_years() -> None:
        page.get_by_role("button", name="Filter").click()
        page.get_by_role("slider").last.press("ArrowLeft")
        page.keyboard.press("Escape")

    clear = page.get_by_role("button", name="Clear", exact=False).last.click
    yield "Opening, until all documents are ranked", open_page
    for words in ("water", "climate change", "the results of this study"):
        yield f"A search for “{words}”", partial(search, words)
    yield "Clearing it", clear
    yield "A concept", partial(pick, "Concept")
    yield "Clearing it", clear
    yield "Sorting by citations", page.get_by_role("button", name="Cited").click
    yield "A topic", partial(pick, "Topic")
    yield "A filter", filter_years
    yield "A document", page.locator(".documents .heading").first.click
    yield "A similar document", page.locator(".similar .heading").first.click


def measure(home: Path, query: str) -> None:
    print("| Step | Seconds | Of the server's CPU | Server's memory |\n|---|---:|---:|---:|")
    with Server(home) as server, chromium() as browser:
        assert server.process
        process, (page, problems) = psutil.Process(server.process.pid), watched_page(browser)
        page.set_default_timeout(_PATIENCE)
        for name, act in steps(page, f"{server.url}/documents?{query}"):
            began, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
            act()
            settle(page)
            wall, cpu = time.perf_counter() - began, sum(process.cpu_times()[:2]) - cpu
            print(
                f"| {name} | {wall:.2f} | {cpu:.2f} | {process.memory_info().rss / 1e6:,.0f} MB |", flush=True
            )
        assert not problems, problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("abstracts", type=Path, help="JSON Lines with a title and a text, to recombine")
    parser.add_argument("--size", type=int, default=20_000)
    parser.add_argument("--method", default="learned", help="of the keyphrases")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        corpus_id = store_records(arguments.abstracts, home := Path(name, "home"), arguments.size)
        measure(home, f"corpus={corpus_id}&phrases={arguments.method}")


if __name__ == "__main__":
    main()
