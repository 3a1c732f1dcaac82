"""The real `keyx` command and a real browser, for tests, benchmarks and screenshots.

with Server(home) as server, chromium() as browser:
    page, problems = watched_page(browser)
    page.goto(server.url + "/topics")
    settle(page)
"""

import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar, Self
from urllib.parse import urlsplit
from weakref import WeakSet

import httpx
import psutil
from playwright.sync_api import Browser, BrowserContext, Locator, Page, WebSocket, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from keyx.app.server.access import BROWSER_KEY_FILE, lasting_cookie_name

TIMEOUT_SECONDS = 90
_LOOPBACK = (None, "127.0.0.1", "localhost", "::1")
# The workspace of each server without flags has this key, and the browsers hold it, as after a first visit.
_BROWSER_KEY = secrets.token_urlsafe()
_ANNOUNCEMENT = re.compile(r"running at (http://[^/\s]+:(\d+))(?:/\?token=(\S+))?\n")
_awaiting_rerun: WeakSet[Page] = WeakSet()

# An exception box may be gone by the end of a test, so each is reported when it appears.
_REPORT_EXCEPTION_BOXES = """
new MutationObserver(() => {
  for (const box of document.querySelectorAll('[data-testid="stException"]:not([data-reported])')) {
    box.dataset.reported = "";
    window.reportExceptionBox(box.textContent);
  }
}).observe(document, { childList: true, subtree: true });
"""

_IS_IDLE = """() => {
  const idle = document.querySelector('[data-testid="stApp"][data-test-script-state="notRunning"]')
    && document.querySelector('[data-testid="stElementContainer"]')
    && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]');
  window.idleSince = idle ? window.idleSince ?? performance.now() : null;
  return idle && performance.now() - window.idleSince > 100;
}"""


class Server:
    """`keyx` on a free loopback port, with `home` as its workspace. Started again, it keeps its port.

    A watched browser is its owner. With `flags` it is a stranger, until it opens `/?token=` and the `secret`.
    """

    # Of servers whose `with` has ended. A browser reuses compiled scripts only at the same address.
    _spare_ports: ClassVar[list[int]] = []

    def __init__(self, home: Path, *flags: str, environment: Mapping[str, str] | None = None) -> None:
        self.home = Path(home)
        self.url = self.secret = ""
        self.port = 0
        self._flags = flags
        self._environment = {"KEYX_HOME": str(home), **(environment or {})}
        self._log = self.home.with_name(f"{self.home.name}.log")
        self.process: subprocess.Popen[bytes] | None = None

    @property
    def log(self) -> str:
        """All that the server has printed since it last started."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self) -> Self:
        self.home.mkdir(parents=True, exist_ok=True)
        if not self._flags:
            (self.home / BROWSER_KEY_FILE).write_text(_BROWSER_KEY, encoding="ascii")
        command = [sys.executable, "-m", "keyx", "--no-browser", "--port", str(self.port), *self._flags]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, cwd=self.home.parent, env=os.environ | self._environment
            )
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"keyx did not start:\n{self.log}")
            time.sleep(0.05)
        return self

    def _answers(self) -> bool:
        if not (announced := _ANNOUNCEMENT.search(self.log)):
            return False
        self.url, self.port, self.secret = announced[1], int(announced[2]), announced[3] or ""
        try:
            httpx.get(f"{self.url}/_stcore/health", timeout=5, trust_env=False)
        except httpx.TransportError:
            return False
        return True

    def kill(self, *, jobs_too: bool = True) -> None:
        """End the server without warning, as a crash would."""
        if self.process is None or self.process.poll() is not None:
            return
        jobs = self._jobs() if jobs_too else []
        self.process.kill()
        self.process.wait()
        _kill(jobs)

    def empty_workspace(self) -> None:
        """End the jobs, and remove all that is stored."""
        _kill(self._jobs())
        for path in self.home.iterdir():
            if path.is_dir():
                shutil.rmtree(path)
            elif path.name != BROWSER_KEY_FILE:
                path.unlink()

    def _jobs(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True) if self.process else []

    def __enter__(self) -> Self:
        if self._spare_ports and not self.port:
            self.port = self._spare_ports.pop()
            with suppress(RuntimeError):  # Another program may have taken the port since.
                return self.start()
            self.port = 0
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._spare_ports.append(self.port)


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path(), args=flags) as browser,
    ):
        yield browser


def watched_page(browser: Browser, **options: Any) -> tuple[Page, list[str]]:
    """A page with cookies of its own, and the list that its problems are added to."""
    context, problems = watched_context(browser, **options)
    return context.new_page(), problems


def watched_context(browser: Browser, **options: Any) -> tuple[BrowserContext, list[str]]:
    """A browser profile, and the list that its pages' problems are added to.

    A problem is a request to another host, an uncaught JavaScript error, or Streamlit's exception box.
    """
    problems: list[str] = []

    def note_address(url: str) -> None:
        if urlsplit(url).hostname not in _LOOPBACK:
            problems.append(f"request to another host: {url}")

    context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}, **options})
    let_in(context)
    context.set_default_timeout(TIMEOUT_SECONDS * 1000)
    context.on("request", lambda request: note_address(request.url))
    context.on("weberror", lambda event: problems.append(f"JavaScript error: {event.error}"))
    context.expose_function("reportExceptionBox", lambda text: problems.append(f"exception box: {text}"))
    context.add_init_script(_REPORT_EXCEPTION_BOXES)
    context.on("page", lambda page: page.on("websocket", lambda socket: note_address(socket.url)))
    context.on("page", lambda page: page.on("websocket", lambda socket: _follow_reruns(page, socket)))
    return context, problems


def _follow_reruns(page: Page, socket: WebSocket) -> None:
    """Keep the page in `_awaiting_rerun` from its request for a rerun to that run's end.

    A fragment that the last whole run did not draw, such as a job's progress, may ask once more in vain.
    """
    earlier, this_run = set[str](), set[str]()  # the ids of the fragments on the page

    def sent(frame: bytes | str) -> None:
        message = BackMsg.FromString(frame) if isinstance(frame, bytes) else BackMsg()
        if message.HasField("rerun_script") and message.rerun_script.fragment_id in {"", *earlier, *this_run}:
            _awaiting_rerun.add(page)

    def received(frame: bytes | str) -> None:
        message = ForwardMsg.FromString(frame) if isinstance(frame, bytes) else ForwardMsg()
        if message.HasField("delta"):
            this_run.add(message.delta.fragment_id)
        if message.HasField("script_finished"):
            if message.script_finished == message.FINISHED_SUCCESSFULLY:
                earlier.clear()
            earlier.update(this_run)
            this_run.clear()
            if message.script_finished != message.FINISHED_EARLY_FOR_RERUN:
                _awaiting_rerun.discard(page)

    socket.on("framesent", sent)
    socket.on("framereceived", received)
    socket.on("close", lambda _: _awaiting_rerun.discard(page))


def let_in(context: BrowserContext) -> None:
    """Make a browser profile the owner of every server without flags."""
    name = lasting_cookie_name(_BROWSER_KEY)
    context.add_cookies([{"name": name, "value": _BROWSER_KEY, "url": "http://127.0.0.1", "httpOnly": True}])


def settle(page: Page) -> None:
    """Wait until Streamlit has answered the last request for a rerun, and has drawn the page."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while time.monotonic() < deadline:
        page.evaluate("window.idleSince = null")
        page.wait_for_function(_IS_IDLE, polling=25)
        if page not in _awaiting_rerun:
            return
    raise TimeoutError("Streamlit did not finish the run that the page asked for.")


def link_to(page: Page, title: str) -> Locator:
    """The navigation's link to the page of this title, with its group's menu open."""
    bar = page.get_by_test_id("stHeader")
    bar.get_by_test_id("stTopNavSection").first.wait_for()
    if (link := bar.get_by_role("link", name=title)).count():
        return link
    for group in bar.get_by_test_id("stTopNavSection").all():
        group.click()
        menu = page.get_by_role("menu", name=group.locator("p").inner_text())
        menu.wait_for()
        if (link := menu.get_by_role("menuitem", name=title)).count():
            return link
        page.keyboard.press("Escape")
    raise LookupError(f"The navigation has no page {title}.")
