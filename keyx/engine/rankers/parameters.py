"""Reading numbers from a model's file, which may be damaged or written by anyone."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from keyx.engine.models import TrainedModel
from keyx.errors import KeyxError
from keyx.support.arrays import Matrix


@contextmanager
def reading(model: TrainedModel) -> Iterator[None]:
    """A block that reads a model's parameters.

    Inside it, a missing or misshapen parameter becomes a message.
    """
    try:
        yield
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise KeyxError(
            f"The model {model.name!r} is damaged: its parameters are not those of {model.method}. "
            "Train it again, or use another copy."
        ) from error


def numbers(stored: object, shape: tuple[int, ...], low: float = -1000, high: float = 1000) -> Matrix:
    """An array of this shape, with all of its values from `low` to `high`."""
    array = np.array(stored, dtype=float)
    if array.shape != shape or not np.all((low <= array) & (array <= high)):
        raise ValueError(f"expected numbers of shape {shape}, from {low} to {high}")
    return array


def stored_exponent(model: TrainedModel) -> float:
    return float(numbers(model.parameters["exponent"], (), 1e-9, 4))


def rounded(values: Matrix) -> list:
    """The values to six decimals: short enough to read, and the same whatever the last bits were."""
    return np.round(values, 6).tolist()


def sigmoid(values: Matrix) -> Matrix:
    """The logistic function. Never quite 0, so that weights can always be divided by their sum."""
    return 1 / (1 + np.exp(-np.maximum(values, -200)))
