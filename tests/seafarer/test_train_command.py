import builtins
import json
from dataclasses import replace

import pytest

from keyx.cli import main
from keyx.cli.commands.train import SUPERVISED
from keyx.engine.models import TrainedModel
from keyx.engine.same_text import signatures

SPLITS = ["Training"] * 8 + ["dev"] * 3 + ["test"] * 4


@pytest.fixture
def documents(corpus):
    return [replace(d, metadata={"split": s}) for d, s in zip(corpus.documents, SPLITS, strict=False)]


def written(documents, folder):
    path = folder / "texts.jsonl"
    path.write_text("".join(json.dumps(d.to_record()) + "\n" for d in documents), encoding="utf-8")
    return str(path)


@pytest.mark.parametrize("method", SUPERVISED)
def test_a_trained_model_has_seen_the_training_split_alone_and_extracts(documents, tmp_path, capsys, method):
    texts, path = written(documents, tmp_path), tmp_path / "own.json"
    assert main(["train", texts, "--method", method, "-o", str(path)]) == 0
    assert capsys.readouterr().out == ""
    model = TrainedModel.load(path)
    assert (model.method, model.name) == (method, "own")
    assert model.trained_on == signatures(documents[:8])

    assert main(["extract", texts, "--method", method, "--model", str(path), "--format", "jsonl"]) == 0
    assert [len(json.loads(line)["keyphrases"]) for line in capsys.readouterr().out.splitlines()] == [10] * 15


@pytest.mark.parametrize(
    ("split", "seen", "validation"), [("test", 4, "given"), ("all", 15, "held out"), ("dev", 3, "training")]
)
def test_the_split_can_be_named(documents, tmp_path, split, seen, validation):
    path = tmp_path / "own.json"
    main(["train", written(documents, tmp_path), "--method", "lr", "--split", split, "-o", str(path)])
    model = TrainedModel.load(path)
    assert (len(model.trained_on), model.history["validation_is"]) == (seen, validation)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--split", "holiday"], "Choose from: train, validation, test, all"),
        (["--gold-column", "none"], "no gold keyphrases"),
        (["--model", "inspec"], "always trained afresh"),
        (["--kb", "missing.npz"], "Could not open the link index"),
        (["-o", "texts.jsonl"], "would be overwritten"),
        (["-o", "."], "is a folder"),
        (["-o", "nowhere/own.json"], "Could not write"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_lost(documents, tmp_path, capsys, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    texts = written(documents, tmp_path)
    (tmp_path / "own.json").write_text("earlier", encoding="utf-8")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(["train", texts, "--method", "seafarer", "-o", "own.json", *flags]) == 1
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_without_openmp_training_gbm_names_the_cause(documents, tmp_path, capsys, monkeypatch):
    def without_openmp(name, *rest, usual=builtins.__import__, **options):
        if name == "lightgbm":
            raise OSError("Library not loaded: @rpath/libomp.dylib")
        return usual(name, *rest, **options)

    monkeypatch.setattr(builtins, "__import__", without_openmp)
    path = tmp_path / "own.json"
    assert main(["train", written(documents, tmp_path), "--method", "gbm", "-o", str(path)]) == 1
    assert "brew install libomp" in capsys.readouterr().err
    assert not path.exists()
