"""keyx's own predictions with LightGBM's trees equal LightGBM's, to the last digit."""

import json
import subprocess
import sys

import lightgbm
import numpy as np
import pytest

from keyx.engine.rankers import forest, trees
from keyx.support.paths import ASSETS

NAMES = ["whole", "with_gaps", "count", "kind_class", "wide_class"]


def by_lightgbm(text, values):
    return lightgbm.Booster(model_str=text).predict(values, raw_score=True, num_threads=1)


def rows(count, seed):
    random = np.random.default_rng(seed)
    values = np.column_stack(
        [random.normal(size=(count, 2)), *(random.integers(0, most, count) for most in (5, 6, 90))]
    )
    values[random.random(count) < 0.2, 1] = np.nan
    return values


def grown(**recipe):
    values = rows(3000, 0)
    signs = np.nan_to_num(values[:, :2], nan=2).sum(axis=1) + (values[:, 2:] % 3 == 0).sum(axis=1)
    chances = 1 / (1 + np.exp(2 - signs))
    return trees.grow(values, NAMES, chances, None, {"rounds": 12, "min_data_per_group": 5, **recipe})


@pytest.mark.parametrize("precision", [np.float32, np.float64])
@pytest.mark.parametrize(
    "recipe", [{}, {"num_leaves": 2}, {"num_leaves": 300, "min_data_in_leaf": 2}, {"min_data_in_leaf": 9000}]
)
def test_any_value_takes_lightgbms_way(recipe, precision):
    text, values, random = grown(**recipe), rows(2000, 1), np.random.default_rng(2)
    thresholds = [t for line in text.split("\n") if line.startswith("threshold=") for t in line[10:].split()]
    odd = [np.nan, np.inf, -np.inf, -1, -0.5, 0, 2.5, 64, 500, *map(float, thresholds)]
    changed = random.random(values.shape) < 0.3
    values[changed] = random.choice(odd, changed.sum())
    with np.errstate(over="ignore"):
        values = values.astype(precision)
    values[np.abs(values) < 1e-30] = 0  # LightGBM reads these as 0 itself.
    assert trees.predict(text, values).tolist() == by_lightgbm(text, values).tolist()


@pytest.mark.parametrize("count", [0, 1, 63, 64, 65, 250])
def test_the_number_of_rows_changes_no_sum(count, monkeypatch):
    text, values = grown(), rows(250, 1)
    monkeypatch.setattr(forest, "_ROWS_AT_ONCE", 100)
    assert trees.predict(text, values[:count]).tolist() == by_lightgbm(text, values)[:count].tolist()


@pytest.mark.parametrize("preset", ["general", "abstracts", "news", "multilingual"])
def test_the_presets_predict_as_in_lightgbm(preset):
    stored = json.loads((ASSETS / "models" / "learned" / f"{preset}.json").read_text(encoding="utf-8"))
    for stage in stored["parameters"]["stages"]:
        text, random = stage["trees"], np.random.default_rng(0)
        values = random.exponential(random.choice([0.1, 1, 20], (300, len(trees.names(text)))))
        values = values.astype(np.float32)
        assert trees.predict(text, values).tolist() == by_lightgbm(text, values).tolist()


@pytest.mark.parametrize(
    ("whole", "damaged"),
    [
        ("feature_names=", "names="),
        ("\nTree=", "\nBush="),
        ("split_feature=", "split_feature=99"),
        ("left_child=", "left_child=99"),
        ("leaf_value=", "leaf_value=1 "),
        ("threshold=", "threshold=x"),
        ("cat_boundaries=", "gone="),
    ],
)
def test_damaged_trees_are_refused(whole, damaged):
    with pytest.raises(ValueError):
        trees.names(grown().replace(whole, damaged))


def test_extracting_does_not_load_lightgbm():
    program = (
        "import sys, keyx; print(keyx.extract(['We study coral reefs.'], method='learned')[0][0].phrase);"
        "print({'lightgbm', 'sklearn'} & set(sys.modules))"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert printed.stdout.splitlines() == ["coral reefs", "set()"]
