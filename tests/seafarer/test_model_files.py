import json
from pathlib import Path

import numpy as np
import pytest

from keyx.engine.pipeline import rank
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.errors import KeyxError

# Written by the first release. They are never made again, as users' own files will not be.
FORMAT_1 = Path(__file__).with_name("format-1")
KINDS = ["seafarer", "lr", "ranksvm", "listnet", "gbm"]


def record_of(method):
    return json.loads((FORMAT_1 / f"{method}.json").read_text(encoding="utf-8"))


def loaded(method, record, folder):
    (folder / "own.json").write_text(json.dumps(record), encoding="utf-8")
    return METHODS[method].load_model(folder / "own.json")


@pytest.mark.parametrize("method", KINDS)
def test_a_model_of_format_1_still_ranks_and_survives_saving(corpus, tmp_path, method):
    model = METHODS[method].load_model(FORMAT_1 / f"{method}.json")
    analysis = corpus.analysis([0])
    ranking = rank(analysis, Settings(method, model=model))
    gold = " ".join(analysis.documents[0].keyphrases).lower()
    assert sum(term.phrase.lower() in gold for term in ranking.terms(5)[0]) >= 3
    again = loaded(method, json.loads(model.to_json()), tmp_path)
    assert np.array_equal(rank(analysis, Settings(method, model=again)).scores, ranking.scores)


@pytest.mark.parametrize("method", KINDS)
@pytest.mark.parametrize("damage", ["text", None, -1e12, float("nan"), [[1, 2], [3]], {"a": 1}])
def test_damage_to_any_parameter_is_refused(tmp_path, method, damage):
    record = record_of(method)
    for name in record["parameters"]:
        with pytest.raises(KeyxError, match="damaged"):
            loaded(method, record | {"parameters": record["parameters"] | {name: damage}}, tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "newer keyx"),
        ({"trained_on": "0a:?"}, "damaged"),
        ({"format": "other"}, "not a keyx model"),
        ({"method": "lr"}, "is for lr, not for seafarer"),
        ({"parameters": {}}, "damaged"),
        ({"history": {"auc": float("inf")}}, "damaged"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_with_the_cause(tmp_path, change, message):
    with pytest.raises(KeyxError, match=message):
        loaded("seafarer", record_of("seafarer") | change, tmp_path)


def test_a_file_cut_short_is_refused_by_its_name(tmp_path):
    (tmp_path / "cut.json").write_bytes((FORMAT_1 / "seafarer.json").read_bytes()[:400])
    with pytest.raises(KeyxError, match=r"cut\.json is not a keyx model, or is damaged"):
        METHODS["seafarer"].load_model(tmp_path / "cut.json")


def test_gbm_trees_of_version_2_rank_and_damaged_or_newer_ones_are_refused(corpus, tmp_path):
    record = json.loads(Path(__file__).with_name("gbm-version-2.json").read_text(encoding="utf-8"))
    analysis = corpus.analysis([0])
    terms = rank(analysis, Settings("gbm", model=loaded("gbm", record, tmp_path))).terms(5)[0]
    assert (
        sum(term.phrase.lower() in " ".join(analysis.documents[0].keyphrases).lower() for term in terms) >= 3
    )
    for change, message in [
        ({"trees": "text"}, "damaged"),
        ({"trees": None}, "damaged"),
        ({"version": 3}, "newer keyx"),
    ]:
        with pytest.raises(KeyxError, match=message):
            loaded("gbm", record | {"parameters": record["parameters"] | change}, tmp_path)
