import csv
import json
import subprocess
import sys

import pytest

import keyx
from keyx.cli import main
from keyx.engine.pipeline.samples import SAMPLE_TEXTS, sample_documents

pytestmark = pytest.mark.filterwarnings("ignore::keyx.KeyxWarning")


def extracted(capsys, *words):
    assert main(["extract", "--format", "jsonl", *map(str, words)]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_the_command_and_both_functions_agree(capsys):
    documents = sample_documents()
    printed = extracted(capsys, SAMPLE_TEXTS, "--method", "tpr", "--top", "3")
    returned = keyx.extract(keyx.read(SAMPLE_TEXTS), method="tpr", top=3)
    assert [line["id"] for line in printed] == [document.id for document in documents]
    assert [[keyx.Keyphrase(**found) for found in line["keyphrases"]] for line in printed] == returned
    (again,) = keyx.fit(documents).extract(documents[9].content, "tpr", 3)
    assert [found.phrase for found in again] == [found.phrase for found in returned[9]]


@pytest.mark.parametrize("method", ["sr", "seafarer", "learned"])
def test_gold_never_influences_extraction(capsys, method):
    without = extracted(capsys, SAMPLE_TEXTS, "--method", method, "--gold-column", "none")
    assert extracted(capsys, SAMPLE_TEXTS, "--method", method) == without


def test_a_document_without_phrases_keeps_its_line_and_its_row(capsys, tmp_path):
    source = tmp_path / "texts.csv"
    source.write_text("id,text\n=1+1,It is so.\nb,We study coral reefs.\n", encoding="utf-8")
    assert [len(line["keyphrases"]) for line in extracted(capsys, source)] == [0, 1]
    assert main(["extract", str(source), "-o", str(tmp_path / "out.csv")]) == 0
    rows = list(csv.reader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row[:3] for row in rows] == [
        ["id", "rank", "phrase"],
        ["'=1+1", "", ""],
        ["b", "1", "coral reefs"],
    ]


def test_terms_are_single_words(capsys):
    lines = extracted(capsys, SAMPLE_TEXTS, "--terms", "--method", "sr")
    assert {len(found["phrase"].split()) for line in lines for found in line["keyphrases"]} == {1}


def test_stop_lists_come_from_files(capsys, tmp_path):
    (tmp_path / "text.txt").write_text("We study coral reefs in warm water near an island.", encoding="utf-8")
    (tmp_path / "words.txt").write_text("warm\nisland\n", encoding="utf-8")
    (tmp_path / "phrases.txt").write_text("coral reef\n", encoding="utf-8")
    flags = ["--stop-words", tmp_path / "words.txt", "--stop-phrases", tmp_path / "phrases.txt"]
    (line,) = extracted(capsys, tmp_path / "text.txt", "--method", "sr", *flags)
    assert [found["phrase"] for found in line["keyphrases"]] == ["water"]
    (tmp_path / "words.txt").write_text("coral reef\nisland\nwater near\n", encoding="utf-8")
    (line,) = extracted(capsys, tmp_path / "text.txt", "--method", "sr", *flags[:2])
    assert [found["phrase"] for found in line["keyphrases"]] == ["warm water"]


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--alpha", "2"], "from 0 to 1"),
        (["--alpha", "nan"], "from 0 to 1"),
        (["--method", "sr", "--topics", "1"], "from 2 to"),
        (["--method", "lr"], "needs a trained model"),
        (["--method", "seafarer", "--model", "absent.json"], "absent.json"),
        (["--method", "seafarer", "--kb", "absent.npz"], "absent.npz"),
        (["--method", "sr", "--top", "auto"], "learned"),
        (["--window", "4", "--terms"], "does not take --window and --terms. Add --method sr."),
        (["--topics", "8"], "Add --method sr."),
        (["--without", "topics"], "Add --method seafarer."),
        (["--method", "sr", "--from-gold"], "Only Learned"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(capsys, tmp_path, flags, named):
    assert main(["extract", str(SAMPLE_TEXTS), "-o", str(tmp_path / "out.csv"), *flags]) == 1
    assert named in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_an_input_is_never_overwritten_and_no_file_gets_a_false_ending(capsys, tmp_path):
    source = tmp_path / "texts.csv"
    source.write_text("id,text\na,We study coral reefs.\n", encoding="utf-8")
    for target, named in ((source, "would be overwritten"), (tmp_path / "out.xlsx", ".csv or .jsonl")):
        assert main(["extract", str(source), "-o", str(target)]) == 1
        assert named in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [source] and "We study" in source.read_text(encoding="utf-8")


def test_python_warns_only_of_what_was_changed(tmp_path, recwarn):
    keyx.read(SAMPLE_TEXTS)
    assert not [each for each in recwarn if each.category is keyx.KeyxWarning]
    (tmp_path / "twice.csv").write_text("id,text\na,Coral reefs.\na,Warm water.\n", encoding="utf-8")
    with pytest.warns(keyx.KeyxWarning, match="Renamed 1 repeated id"):
        keyx.read(tmp_path / "twice.csv")


def test_jobs_change_no_result(many_abstracts):
    command = [sys.executable, "-m", "keyx", "extract", many_abstracts, "--format", "jsonl"]
    command += ["--method", "sr", "--topics", "8"]
    one, two = (subprocess.check_output([*command, "--jobs", jobs]) for jobs in "12")
    assert one == two and len(one.splitlines()) == 1300


def test_python_warns_of_too_little_text_and_refuses_what_is_no_text():
    with pytest.warns(keyx.KeyxWarning, match="too little text") as warned:
        assert keyx.extract("We study coral reefs.", "sr")[0][0].phrase == "coral reefs"
    assert warned.pop(keyx.KeyxWarning).filename == __file__
    assert keyx.extract([]) == []
    with pytest.raises(keyx.KeyxError, match="Text 2 is of type float"):
        keyx.extract(["A text.", float("nan")])
    with pytest.raises(keyx.KeyxError, match="no method 'yake'"):
        keyx.extract(["A text."], method="yake")


def test_learned_fits_no_topics_and_still_follows_stop_words(capsys, recwarn, tmp_path):
    documents = sample_documents()
    (alone,) = keyx.extract([documents[0]], "learned")
    assert not [each for each in recwarn if each.category is keyx.KeyxWarning]
    assert [alone] == keyx.fit(documents[:1]).extract([documents[0]], "learned")

    word = alone[0].phrase.split()[-1]
    (tmp_path / "words.txt").write_text(word, encoding="utf-8")
    lines = extracted(capsys, SAMPLE_TEXTS, "--method", "learned", "--stop-words", tmp_path / "words.txt")
    assert lines[0]["keyphrases"]
    assert not [found for found in lines[0]["keyphrases"] if word in found["phrase"].split()]
