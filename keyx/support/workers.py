"""Where batches are worked on: in this process, or in several on this machine."""

import atexit
import gc
import importlib
import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import Any

import psutil

from keyx.errors import KeyxError

Work = Callable[[Any], Any]
# Like the built-in `map`, which is the BatchMapper of one process: results come in the order of the batches.
BatchMapper = Callable[[Work, Iterable[Any]], Iterator[Any]]

# A process takes as long to start as this many batches take to tag.
_FEWEST_BATCHES = 5
_MOST_BY_DEFAULT = 8
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def collect_seldom() -> None:
    """Make garbage collection rarer. By default it takes a tenth of a run, and keyx makes few cycles."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


@contextmanager
def processes(jobs: int | None, needed: Sequence[str] = ()) -> Iterator[BatchMapper]:
    """This process and others, `jobs` in all or one a core.

    The others start when there is enough work or, to import the modules in `needed`, at once.
    """
    collect_seldom()
    others = (jobs or min(_cores(), _MOST_BY_DEFAULT)) - 1
    if not others:
        yield map
        return
    pool = ProcessPoolExecutor(others, multiprocessing.get_context("spawn"), _start_worker, (needed,))

    def submit(*task: Any) -> Future:
        with _interrupt_put_off():  # Any task may start a process.
            return pool.submit(*task)

    def shared_out(work: Work, coming: deque[Any], rest: Iterator[Any]) -> Iterator[Future]:
        packed, unfinished = pickle.dumps(work), list[Future]()
        while coming:
            coming += islice(rest, 1)
            batch, unfinished = coming.popleft(), [future for future in unfinished if not future.done()]
            # Near the end the others get less in reserve, or this process would wait for them.
            if len(unfinished) < min(2 * others + 1, others * (1 + len(coming))):
                unfinished.append(future := submit(_run, packed, batch))
            else:
                (future := Future()).set_result(work(batch))
            yield future

    def mapper(work: Work, batches: Iterable[Any]) -> Iterator[Any]:
        rest = iter(batches)
        first = deque(islice(rest, _FEWEST_BATCHES))
        if len(first) < _FEWEST_BATCHES:
            return map(work, first)
        return in_order(shared_out(work, first, rest), 4 + 4 * others)

    try:
        for _ in range(others if needed else 0):
            submit(int)
        yield mapper
    except BrokenProcessPool as error:
        raise KeyxError("A worker process ended early, perhaps for lack of memory. Try --jobs 1.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(futures: Iterable[Any], ahead: int) -> Iterator[Any]:
    """The futures' results. Only `ahead` are asked for early, which bounds the memory."""
    waiting: deque[Any] = deque()
    for future in futures:
        waiting.append(future)
        while waiting and (len(waiting) > ahead or waiting[0].done()):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


@contextmanager
def _interrupt_put_off() -> Iterator[None]:
    """Put off Ctrl-C until the block ends. A process started in it never hears Ctrl-C."""
    if threading.current_thread() is not threading.main_thread() or not hasattr(signal, "pthread_sigmask"):
        yield
        return
    pressed = []
    # A new process inherits the mask. The handler is for a signal that another thread of this one takes.
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)


def _cores() -> int:
    allowed = getattr(psutil.Process(), "cpu_affinity", None)  # macOS has none
    return len(allowed()) if allowed else os.cpu_count() or 1


# The work holds the topics and the model, whose derived tables are worth keeping from batch to batch.
_unpacked = lru_cache(maxsize=1)(pickle.loads)


def _run(packed: bytes, batch: object) -> object:
    return _unpacked(packed)(batch)


def _start_worker(needed: Sequence[str]) -> None:
    """Set up a worker process.

    It leaves Ctrl-C to its parent and ends with it, without the time that unloading its libraries would take.
    """
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    atexit.register(os._exit, 0)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def end_with_parent() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    for module in needed:
        importlib.import_module(module)
