"""The flags that say where a command's batches are worked on."""

import argparse
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from keyx.support.workers import BatchMapper

# In bytes of input. The workers then import their libraries while this process reads.
_WORTH_A_HEAD_START = 1_000_000


def add_parallel_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("working in parallel", "The results are the same either way.")
    group.add_argument("--jobs", type=count, metavar="N", help="processes (default: one a core, up to 8)")
    group.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler, to work on its cluster")


def workers(arguments: argparse.Namespace) -> "AbstractContextManager[BatchMapper]":
    """The cluster or the processes that the flags ask for."""
    if arguments.scheduler:
        from keyx.engine.pipeline.cluster import cluster

        return cluster(arguments.scheduler)
    from keyx.support.workers import processes

    large = sum(path.stat().st_size for path in arguments.inputs if path.is_file()) > _WORTH_A_HEAD_START
    return processes(arguments.jobs, ("keyx.engine.pipeline",) if large else ())


def count(given: str) -> int:
    """Parse a flag's value as a whole number from 1 up."""
    if not (given.isdecimal() and int(given) > 0):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 up, not {given!r}")
    return int(given)
