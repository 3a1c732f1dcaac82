"""A browser profile that tests take turns in.

Most of a page load goes into compiling Streamlit's and Plotly's scripts, which Chromium does once for each
process. So one tab stays open and keeps the process, and each test gets a new tab in it.
"""

from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.browser.harness import let_in, watched_context

FLAGS = ("--process-per-site", "--js-flags=--no-flush-bytecode", "--disable-gpu")


class SharedProfile:
    def __init__(self, browser):
        self._context, self._problems = watched_context(browser)
        self._addresses = set()
        self._context.on("request", lambda request: self._addresses.add(urlsplit(request.url)[:2]))
        self._keeper = self._context.new_page()
        self._keeper.route("**", lambda route: route.fulfill(content_type="text/html", body=""))
        self._keeper.goto("http://127.0.0.1")
        self._devtools = self._context.new_cdp_session(self._keeper)

    @contextmanager
    def tab(self):
        """A new page and the list of its problems. Afterwards the profile holds only its caches."""
        self._problems.clear()
        try:
            yield self._context.new_page(), self._problems
        finally:
            self._reset()

    def _reset(self):
        for page in self._context.pages:
            if page is not self._keeper:
                page.close()
        self._context.unroute_all()
        self._context.set_offline(False)
        self._context.clear_permissions()
        self._context.clear_cookies()
        let_in(self._context)
        while self._addresses:
            scheme, host = self._addresses.pop()
            if scheme == "http":
                stored = {"origin": f"http://{host}", "storageTypes": "local_storage,indexeddb"}
                self._devtools.send("Storage.clearDataForOrigin", stored)
