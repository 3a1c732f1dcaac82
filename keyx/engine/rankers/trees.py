"""Gradient-boosted trees, as LightGBM's own text. The only module that imports LightGBM."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import ModuleType
from typing import TYPE_CHECKING

import numpy as np

from keyx.engine.rankers.forest import forest_of
from keyx.errors import KeyxError
from keyx.support.arrays import Matrix, Vector

if TYPE_CHECKING:
    from lightgbm import Booster

# One thread, so that results are the same on any number of cores, and `--jobs` alone decides the load.
_ALWAYS = {
    "objective": "cross_entropy",
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbosity": -1,
}
# Told the trees' sizes, LightGBM parses them on all cores, and ends the process at an error. The other lines
# are a record of the training, which would be a third of a model's file.
_LEFT_OUT = ("tree_sizes=", "split_gain=", "leaf_weight=", "internal_weight=", "internal_value=")


def grow(
    values: Matrix,
    names: Sequence[str],
    labels: Vector,
    start: Vector | None,
    recipe: Mapping[str, object],
    weights: Vector | None = None,
) -> str:
    """Trees whose sum, added to the log-odds `start` if any, predicts the labels, which are from 0 to 1."""
    lightgbm = _lightgbm()
    categories = [column for column, name in enumerate(names) if name.endswith("_class")]
    # LightGBM fails if it has filtered out every feature, as it would on a handful of rows.
    options = {**_ALWAYS, **recipe, "feature_pre_filter": False}
    rounds = options.pop("rounds")
    rows = lightgbm.Dataset(
        values,
        labels,
        weight=weights,
        init_score=start,
        feature_name=list(names),
        categorical_feature=categories,
    )
    text = lightgbm.train(options, rows, rounds).model_to_string()
    return "\n".join(line for line in text.split("\n") if not line.startswith(_LEFT_OUT))


def predict(trees: str, values: Matrix) -> Vector:
    """The trees' log-odds for each row. Shape (rows,)."""
    return _forest(trees).predict(values)


def contributions(trees: str, row: Vector) -> Vector:
    """Each feature's Shapley value, then the trees' mean; they add up to `predict`. Shape (features + 1,)."""
    return np.asarray(_booster(trees).predict(row[None], pred_contrib=True, num_threads=1))[0]


def names(trees: str) -> list[str]:
    """The names of the trees' features. Raises ValueError for text that is not a model."""
    return _forest(trees).names


_forest = lru_cache(maxsize=12)(forest_of)


@lru_cache(maxsize=12)
def _booster(trees: str) -> "Booster":
    lightgbm = _lightgbm()
    try:
        return lightgbm.Booster(model_str=trees)
    except lightgbm.basic.LightGBMError as error:
        raise ValueError(str(error)) from error


def _lightgbm() -> ModuleType:
    try:
        import lightgbm
    except OSError as error:
        raise KeyxError(
            "Training or explaining `learned` and `gbm` needs the OpenMP runtime, which LightGBM could not "
            "load. Install it (macOS: `brew install libomp`; Debian or Ubuntu: `apt install libgomp1`; "
            "Windows: Microsoft's Visual C++ Redistributable), and start keyx again."
        ) from error
    return lightgbm
