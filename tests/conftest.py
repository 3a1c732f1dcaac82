import os
import sys
from pathlib import Path

import psutil
import pytest
from hypothesis import settings

settings.register_profile("keyx", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("keyx")

REFERENCE = Path(__file__).resolve().parents[2] / "shared"
# A test that asks for one of these is slow, as is any that says so itself. The journey is the exception.
SLOW_FIXTURES = {"browser", "reference", "many_abstracts", "until"}
MOST_WORKERS = 4

# The tests start hundreds of Pythons, each of which would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_xdist_auto_num_workers(config):
    """A worker for each core, or none if files are named."""
    if config.args_source is pytest.Config.ArgsSource.ARGS:
        return 0
    # The workers fill the cores, so the libraries' own threads would only wait for each other.
    for threads in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(threads, "1")
    allowed = getattr(psutil.Process(), "cpu_affinity", None)  # macOS has none
    return min(len(allowed()) if allowed else os.cpu_count(), MOST_WORKERS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames) and item.path.name != "test_journey.py":
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def keyx_home(tmp_path, monkeypatch):
    """No test touches the user's own workspace."""
    home = tmp_path / "keyx-home"
    monkeypatch.setenv("KEYX_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def owners_session(monkeypatch):
    """A page that runs without a server runs in the owner's session."""
    if "streamlit" in sys.modules:
        from tests.owner import as_owner

        monkeypatch.setattr("streamlit.user_info._get_user_info", as_owner)


@pytest.fixture(autouse=True)
def main_module(monkeypatch):
    """Streamlit's AppTest leaves its script as `__main__`, which a later test's new processes would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="session")
def give_up():
    """Ends a test for want of something on this machine: skips it, or in CI fails it."""
    return pytest.fail if os.environ.get("CI") == "true" else pytest.skip


@pytest.fixture(scope="session")
def reference(give_up):
    """The folder beside the checkout that holds the datasets which keyx may not redistribute."""
    if not (REFERENCE / "data").is_dir():
        give_up("the reference datasets are not beside this checkout")
    return REFERENCE
