"""What the server does while no page is being drawn."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

# The visitor's browser needs the processor too, to draw what it has just been sent.
QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_STEPS = 0.05


class SpareTime:
    """Runs short steps in a thread, and never beside a page: both would crawl, and imports could collide."""

    def __init__(self) -> None:
        self.steps: deque[Callable[[], object]] = deque()
        self._turn, self._pages, self._timer = threading.Lock(), 0, threading.Timer(0, self._work)
        self._not_before = 0.0

    def at_once(self, step: Callable[[], object]) -> None:
        """Begin with this step now. The others still wait for the end of a page."""
        threading.Thread(target=self._take, args=(step,), daemon=True).start()

    def put_off(self) -> None:
        """Note that a browser is asking for something, and will soon ask for more."""
        self._not_before = time.monotonic() + QUIET_SECONDS

    @contextmanager
    def page(self) -> Iterator[None]:
        """Wait for the step that is under way, and put off the others until a while after the block."""
        with self._turn:
            self._pages += 1
        try:
            yield
        finally:
            self.put_off()
            with self._turn:
                self._pages -= 1
                self._work_after(QUIET_SECONDS)

    def _take(self, step: Callable[[], object]) -> None:
        with self._turn:
            _attempt(step)

    def _work_after(self, seconds: float) -> None:
        self._timer.cancel()
        if self.steps:
            self._timer = threading.Timer(seconds, self._work)
            self._timer.daemon = True
            self._timer.start()

    def _work(self) -> None:
        with self._turn:
            if self.steps and not self._pages:
                if time.monotonic() >= self._not_before:
                    _attempt(self.steps.popleft())
                self._work_after(_SECONDS_BETWEEN_STEPS)


def _attempt(step: Callable[[], object]) -> None:
    with suppress(Exception):  # The page that needs the step will meet the same fault, and report it.
        step()


SPARE_TIME = SpareTime()
