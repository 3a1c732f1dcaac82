"""Working on batches on a Dask cluster."""

import logging
import operator
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from keyx.errors import KeyxError
from keyx.support.workers import BatchMapper, in_order

if TYPE_CHECKING:
    from distributed import Client

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60


@contextmanager
def cluster(address: str) -> Iterator[BatchMapper]:
    """Connect to a Dask scheduler, and map batches on its workers.

    Dask runs the batches of a lost worker again on another.
    """
    with _connected(address) as client:
        from distributed import KilledWorker

        threads = _check_workers(client, address)

        def mapper(work: Callable[[Any], Any], batches: Iterable[Any]) -> Iterator[Any]:
            # A task's result travels once to each worker and, unlike scattered data, can be made again.
            with warnings.catch_warnings(action="ignore"):  # Dask remarks on the size of the topics.
                shared = client.submit(_same, work, pure=False)
            futures = (client.submit(operator.call, shared, batch, pure=False) for batch in batches)
            return in_order(futures, 3 * threads)

        try:
            yield mapper
        except KilledWorker as error:
            raise KeyxError("Several Dask workers died on the same batch. Give them more memory.") from error
        except CancelledError as error:
            raise KeyxError(f"The Dask scheduler at {address} was lost. Start it, and run again.") from error


def _connected(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError as error:
        raise KeyxError('--scheduler needs the extra "dask". Install it: pip install ".[dask]"') from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # It logs tracebacks for what is raised here.
    try:
        return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise KeyxError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, and give the "
            "address that it prints, such as tcp://127.0.0.1:8786."
        ) from error


def _check_workers(client: "Client", address: str) -> int:
    """Check that the cluster's workers can be used, and return how many threads they have."""
    try:
        client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
    except TimeoutError as error:
        raise KeyxError(f"The Dask scheduler has no workers. Start some: dask worker {address}") from error
    own = version("keyx")
    if others := [
        name for name, found in client.run(version, "keyx", on_error="return").items() if found != own
    ]:
        raise KeyxError(f"Every Dask worker needs keyx {own}. Install it on {', '.join(others)}.")
    return sum(client.nthreads().values())


def _same(work: object) -> object:
    return work
