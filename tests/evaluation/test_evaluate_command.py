import csv
import json
import runpy

import pytest

from keyx.cli import main
from keyx.engine.pipeline.samples import sample_documents
from keyx.engine.rankers import METHODS


@pytest.fixture
def keyx(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        return capsys.readouterr()

    return run


def written(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


@pytest.fixture
def records():
    return [document.to_record() for document in sample_documents()[::4]]


@pytest.fixture
def plain(tmp_path, records):
    return written(tmp_path / "plain.jsonl", records)


@pytest.fixture
def with_split(tmp_path, records):
    split = [record | {"split": "train" if n % 3 else "test"} for n, record in enumerate(records)]
    return written(tmp_path / "split.jsonl", split)


@pytest.mark.parametrize(("dataset", "every", "top"), [("inspec", 12, 10), ("kpcrowd", 12, 50)])
@pytest.mark.parametrize("flags", [(), ("--terms",)])
def test_it_agrees_with_the_independent_scorer(keyx, reference, tmp_path, dataset, every, top, flags):
    scorer = runpy.run_path(str(reference / "score.py"))
    gold = scorer["read"](reference / "data" / f"{dataset}.jsonl")[::every]
    path = written(tmp_path / "gold.jsonl", gold)
    keyx("extract", path, "--method", "sr", "--top", top, "-o", tmp_path / "found.jsonl", *flags)
    expected = scorer["score"](gold, scorer["read"](tmp_path / "found.jsonl"), top, "test", bool(flags))
    tops = ("--top", top, "--top", 60)
    printed = keyx("evaluate", path, "--method", "sr", *tops, "--split", "test", "--format", "json", *flags)
    found = json.loads(printed.out)["scores"][0]
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=2e-4)


def test_the_shipped_weights_are_owned_up_to_on_inspec(keyx, reference, tmp_path):
    lines = (reference / "data" / "inspec.jsonl").read_text(encoding="utf-8").splitlines()[::25]
    path = written(tmp_path / "inspec.jsonl", map(json.loads, lines))
    assert "of the split “test”" in keyx("evaluate", path, "--method", "seafarer").out
    assert (
        "trained on these documents" in keyx("evaluate", path, "--method", "seafarer", "--split", "all").out
    )
    assert "settings were chosen on" in keyx("evaluate", path, "--method", "seafarer", "--split", "dev").out


def test_the_default_table_has_baselines_intervals_and_ceilings(keyx, plain):
    table = keyx("evaluate", plain).out
    for expected in ("SEAFARER", "TF-IDF", "95% interval", "noise", "occur in their text", "30 documents"):
        assert expected in table


def test_a_method_without_a_model_uses_the_split_or_else_cross_validation(keyx, plain, with_split):
    (split,) = csv.DictReader(
        keyx("evaluate", with_split, "--method", "lr", "--format", "csv").out.splitlines()
    )
    assert (split["split"], split["documents"], split["trained_on_documents"]) == ("test", "10", "0")
    assert "trained on 20 documents" in split["model"]
    assert "cross-validated in 5 folds" in keyx("evaluate", plain, "--method", "lr").out


def test_a_model_is_not_scored_on_its_training_documents_without_saying_so(keyx, plain, tmp_path):
    keyx("train", plain, "--method", "lr", "-o", model := tmp_path / "lr.json")
    instead = keyx("evaluate", plain, "--method", "lr", "--model", model)
    assert "cross-validated instead" in instead.err
    assert "cross-validated in 5 folds" in instead.out
    asked = keyx("evaluate", plain, "--model", model, "--split", "all", "--format", "latex")
    assert "LR's model was trained on 30 of these 30 documents" in asked.err
    assert "was trained on 30 of these 30 documents" in asked.out


def test_documents_without_gold_are_left_out_and_counted(keyx, records, tmp_path):
    odd = [
        {"id": "x", "text": "Nobody labelled this."},
        {"id": "y", "text": "And so on.", "keyphrases": ["on"]},
    ]
    printed = keyx("evaluate", written(tmp_path / "odd.jsonl", odd + records[:1]), "--format", "json")
    assert "Only 2 of the 3 documents have gold" in printed.err
    result = json.loads(printed.out)
    assert {row["documents"] for row in result["scores"]} == {2}
    assert all(pair["within_noise"] for pair in result["comparisons"])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--gold-column", "none"], "have no gold keyphrases"),
        (["--split", "test"], 'no column "split"'),
        (["--top", "0"], "at least 1"),
        (["--method", "sr", "--model", "news"], "Add --method learned"),
        (["--model", "absent.json"], "Could not read the model"),
        (["--method", "learned", "--terms"], "whole phrases only"),
    ],
)
def test_bad_input_says_what_to_do(keyx, plain, flags, message):
    printed = keyx("evaluate", plain, *flags, status=1)
    assert message in printed.err
    assert printed.out == ""


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--stop-words own.csv -o own.csv", "would be overwritten"),
        ("--model own.json -o own.json", "would be overwritten"),
        ("--predictions mine=own.csv -o own.csv", "would be overwritten"),
    ],
)
def test_no_file_that_is_read_is_overwritten(tmp_path, monkeypatch, capsys, flags, cause):
    monkeypatch.chdir(tmp_path)
    (own := tmp_path / "own.csv").write_text("text\nreef\n", encoding="utf-8")
    (tmp_path / "own.json").write_text(METHODS["learned"].load_model("news").to_json(), encoding="utf-8")
    (tmp_path / "texts.csv").write_text("text,keywords\nCoral reefs bleach.,reefs\n", encoding="utf-8")
    assert main(["evaluate", "texts.csv", *flags.split()]) == 1
    assert cause in capsys.readouterr().err
    assert own.read_text(encoding="utf-8") == "text\nreef\n"


def test_an_ending_that_it_does_not_write_is_refused(plain, tmp_path, capsys):
    assert main(["evaluate", str(plain), "-o", str(path := tmp_path / "scores.tsv")]) == 1
    assert "does not write .tsv. End the file's name in .json, .csv or .tex" in capsys.readouterr().err
    assert not path.exists()
