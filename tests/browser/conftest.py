from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.harness import TIMEOUT_SECONDS, Server, chromium, chromium_path, watched_page
from tests.browser.shared_profile import FLAGS, SharedProfile

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


@pytest.fixture(scope="session")
def browser(give_up):
    if chromium_path() is None:
        give_up("browser tests need chromium on PATH")
    with chromium(*FLAGS) as launched:
        yield launched


@pytest.fixture(scope="session")
def shared_profile(browser):
    return SharedProfile(browser)


@pytest.fixture(scope="session")
def app_url(browser, tmp_path_factory):
    """One server, and one workspace, for all tests that leave the others undisturbed."""
    with Server(tmp_path_factory.mktemp("app") / "home") as server:
        yield server.url


@pytest.fixture(scope="session")
def lent_server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lent") / "home") as server:
        yield server


@pytest.fixture
def own_server(lent_server, keyx_home, monkeypatch):
    """A running server whose workspace is empty, and is this test's KEYX_HOME."""
    lent_server.empty_workspace()
    monkeypatch.setenv("KEYX_HOME", str(lent_server.home))
    return lent_server


@pytest.fixture
def start_server(browser, keyx_home):
    """Starts a server on this test's KEYX_HOME, for a test that gives it flags or kills it."""
    with ExitStack() as servers:
        yield lambda *flags, **options: servers.enter_context(Server(keyx_home, *flags, **options))


@pytest.fixture
def new_page(browser, shared_profile):
    """Opens a page as another person would, and fails the test if any such page had a problem."""
    lists_of_problems = []

    def open_page(**options):
        if options or lists_of_problems:
            page, problems = watched_page(browser, **options)
            opened.callback(page.context.close)
        else:
            page, problems = opened.enter_context(shared_profile.tab())
        lists_of_problems.append(problems)
        return page

    with ExitStack() as opened:
        yield open_page
    assert [problem for problems in lists_of_problems for problem in problems] == []


@pytest.fixture
def page(new_page):
    return new_page()
