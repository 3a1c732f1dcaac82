import time

import pytest

from tests.owner import owners_jobs


@pytest.fixture
def until():
    """Waits for a job to end, or for its status to meet a condition."""
    watched = set()

    def wait(key, condition=lambda status: False):
        watched.add(key)
        deadline = time.monotonic() + 180
        while (status := owners_jobs().status(key)).state == "running" and not condition(status):
            assert time.monotonic() < deadline, status
            time.sleep(0.02)
        return status

    yield wait
    for key in watched:
        owners_jobs().cancel(key)
