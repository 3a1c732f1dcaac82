"""Twenty reviewers at once on loopback, and the time from `keyx` to its first page. Needs Chromium.

Run it from the checkout as `python -m benchmarks.review`.
"""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np
from playwright.sync_api import Browser, Page

from keyx.analyses.review.study import LINK_PREFIX
from keyx.analyses.review.study_design import Plan, contender_for, designed
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import MAIN_METHODS
from keyx.engine.settings import Settings
from keyx.storage.workspace.studies import Studies
from tests.browser.harness import Server, chromium, let_in

REVIEWERS = 20
# Reviewers have a computer each. Twenty browsers beside the server would measure Chromium's painting.
IN_BROWSERS = 2
ANSWERS_EACH = 60
SECONDS_BETWEEN_KEYS = 0.5
_LEAD_IN_SECONDS = 5

# Each page types by itself, so that no reviewer waits for another. Both times are counted from the key.
_REVIEWER = """async ([count, pause, delay]) => {
  const pressed = [], shown = [], stored = [], wait = (ms) => new Promise((done) => setTimeout(done, ms));
  const post = window.fetch;
  window.fetch = async (...request) => {
    const response = await post(...request);
    const receipts = (await response.clone().json()).stored;
    receipts.forEach(() => stored.push(performance.now() - pressed[stored.length]));
    return response;
  };
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await wait(delay);
  while (pressed.length < count) {
    const grades = document.getElementById("pausing").hidden, start = performance.now();
    if (grades) pressed.push(start);
    press(grades ? String(1 + (pressed.length % 3)) : "Enter");
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    shown.push(performance.now() - start);
    await wait(start + pause - performance.now());
  }
  for (let tries = 0; stored.length < count && tries < 300; tries++) await wait(100);
  return { shown, stored };
}"""


def first_content(browser: Browser, home: Path) -> float:
    """Seconds from the command to a highlighted phrase, with an empty workspace and browser cache."""
    with browser.new_context() as context:
        let_in(context)
        page, start = context.new_page(), time.perf_counter()
        with Server(home) as server:
            page.goto(server.url, wait_until="commit")
            page.locator("mark").first.wait_for(timeout=120_000)
            return time.perf_counter() - start


def opened(browser: Browser, link: str) -> Page:
    page = browser.new_page()
    page.goto(link, timeout=120_000)
    page.locator("#phrase").wait_for(timeout=120_000)
    return page


def over_http(link: str, start: float) -> dict[str, list[float]]:
    """Sends what the page sends, an answer a request. A late receipt does not put off the next key."""
    stored = []
    with httpx.Client(trust_env=False, timeout=120) as client:
        documents = client.get(f"{link}/assignment").json()["documents"]
        asked = [(place, one["subject"]) for place, each in enumerate(documents) for one in each["questions"]]
        for number, (place, subject) in enumerate(asked[:ANSWERS_EACH]):
            pressed = start + number * SECONDS_BETWEEN_KEYS
            time.sleep(max(0, pressed - time.perf_counter()))
            answer = {"id": str(number), "document": place, "question": "grade", "subject": subject}
            client.post(f"{link}/answers", json=[answer | {"value": "1"}]).raise_for_status()
            stored.append(1000 * (time.perf_counter() - pressed))
    return {"stored": stored, "shown": []}


def crowd(browser: Browser, home: Path) -> None:
    contenders = {contender_for(settings): settings for settings in map(Settings, MAIN_METHODS)}
    studies = Studies(home)
    study = designed(sample_corpus(), Plan(contenders, top=10, documents=100))
    study_id = studies.create(study, [str(number) for number in range(REVIEWERS)], 3)
    delays = _LEAD_IN_SECONDS + np.random.default_rng(0).uniform(0, SECONDS_BETWEEN_KEYS, REVIEWERS)
    with Server(home) as server, ThreadPoolExecutor(REVIEWERS) as threads:
        links = [server.url + LINK_PREFIX + one.token for one in studies.fieldwork(study_id).reviewers]
        pages = [opened(browser, link) for link in links[:IN_BROWSERS]]
        others = threads.map(over_http, links[IN_BROWSERS:], time.perf_counter() + delays[IN_BROWSERS:])
        for page, delay in zip(pages, delays.tolist(), strict=False):
            arguments = [ANSWERS_EACH, 1000 * SECONDS_BETWEEN_KEYS, 1000 * delay]
            page.evaluate(f"(given) => {{ window.times = ({_REVIEWER})(given) }}", arguments)
        times = [*(page.evaluate("window.times") for page in pages), *others]
    with closing(sqlite3.connect(studies.path)) as db:
        (rows,) = db.execute("SELECT count(*) FROM answers").fetchone()
    given, kept = REVIEWERS * ANSWERS_EACH, len(studies.fieldwork(study_id).answers)
    print(f"{REVIEWERS} reviewers ({IN_BROWSERS} in Chromium), a key each {SECONDS_BETWEEN_KEYS} s.")
    print(f"{given:,} answers given, {given - kept} lost, {rows - kept} doubled.\n")
    print("| from the key until | median | 95% | longest | target |\n|---|---|---|---|---|")
    for name, what, target in (
        ("stored", "the answer is on disk", 1000),
        ("shown", "the next phrase shows", 100),
    ):
        figures = np.percentile([value for each in times for value in each[name]], [50, 95, 100])
        print(f"| {what} | {' | '.join(f'{value:.0f} ms' for value in figures)} | {target} ms |")


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        launches = [first_content(browser, Path(folder, f"launch-{number}")) for number in range(3)]
        print(f"First content {np.median(launches):.1f} s after launch (median of 3; target 5 s).\n")
        crowd(browser, Path(folder, "crowd"))


if __name__ == "__main__":
    main()
