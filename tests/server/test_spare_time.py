import subprocess
import sys
import threading

import pytest

from keyx.app.server import warm_up
from keyx.support import spare_time
from keyx.support.spare_time import SpareTime

LONG_ENOUGH = 30


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(spare_time, "QUIET_SECONDS", 0)


def test_steps_wait_for_the_last_page_and_a_fault_stops_no_other():
    spare, order, done = SpareTime(), [], threading.Event()
    spare.steps += [lambda: order.append("first"), lambda: 1 / 0, lambda: order.append("last"), done.set]
    with spare.page():
        with spare.page():
            pass
        assert not done.wait(0.2)
        order.append("page")
    assert done.wait(LONG_ENOUGH)
    assert order == ["page", "first", "last"]


def test_a_page_waits_for_the_step_that_is_under_way():
    spare, order, begun = SpareTime(), [], threading.Event()

    def step():
        begun.set()
        threading.Event().wait(0.1)
        order.append("step")

    spare.at_once(step)
    assert begun.wait(LONG_ENOUGH)
    with spare.page():
        order.append("page")
    assert order == ["step", "page"]


def test_a_page_that_fails_still_makes_way():
    spare, done = SpareTime(), threading.Event()
    spare.steps.append(done.set)
    with pytest.raises(LookupError), spare.page():
        raise LookupError
    assert done.wait(LONG_ENOUGH)


def test_every_step_of_warming_up_works(monkeypatch):
    monkeypatch.setattr(warm_up, "SPARE_TIME", spare := SpareTime())
    monkeypatch.setattr(spare, "at_once", spare.steps.append)
    warm_up.warm_up()
    for step in spare.steps:
        step()
    assert set(warm_up.LIBRARIES) <= set(sys.modules)


def test_the_server_starts_without_the_engine():
    heavy = {"scipy", "pandas", "keyx.engine.analysis"}
    program = f"import sys, keyx.app.server.launch; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_the_first_page_waits_for_no_library_that_spare_time_loads():
    later = set(warm_up.LIBRARIES) - {"scipy.sparse.csgraph"}  # An older scipy loads that with any matrix.
    program = f"import sys, keyx.app.ui.shared.shell; print({later} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
