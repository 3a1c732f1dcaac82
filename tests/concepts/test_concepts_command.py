import csv
import json
from dataclasses import asdict, replace

import pytest

import keyx
from keyx.cli import main

OLD = "Radio tags track parcels. We test radio tags in {} warehouses."
NEW = "The Internet of Things (IoT) links sensors. IoT needs batteries in {} homes."


@pytest.fixture
def papers(tmp_path):
    path = tmp_path / "papers.jsonl"
    rows = (
        {
            "id": n,
            "text": (OLD if n < 20 else NEW).format(n + 2),
            "year": 2010 + n // 4,
            "keyphrases": ["zebras"],
        }
        for n in range(40)
    )
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return path


def printed(capsys, *words):
    assert main(["concepts", *map(str, words), "--format", "jsonl"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_the_command_and_python_agree_and_ignore_the_gold(papers, capsys):
    lines = printed(capsys, papers, "--top", 6)
    by_name = {line["concept"].lower(): line for line in lines}
    things, tags = by_name["internet of things"], by_name["radio tags"]
    assert (things["documents"], things["variants"], things["trend"]) == (20, ["IoT"], "rising")
    assert tags["trend"] == "falling" and tags["cluster"] != things["cluster"]
    without_gold = [replace(document, keyphrases=()) for document in keyx.read(papers)]
    assert json.loads(json.dumps([asdict(each) for each in keyx.concepts(without_gold, top=6)])) == lines


def test_the_authors_keywords_under_a_vocabulary(papers, tmp_path):
    (terms := tmp_path / "terms.csv").write_text(
        "label,preferred label,id\nzebra,=Equus,Q1\n", encoding="utf-8"
    )
    out = tmp_path / "out.csv"
    assert main(["concepts", str(papers), "--from-gold", "--vocabulary", str(terms), "-o", str(out)]) == 0
    (row,) = csv.DictReader(out.read_text(encoding="utf-8").splitlines())
    assert (row["concept"], row["keyphrase_in"], row["variants"], row["id"]) == (
        "'=Equus",
        "40",
        "zebras",
        "Q1",
    )


@pytest.mark.parametrize("form", ["table", "csv", "jsonl", "vosviewer"])
def test_a_text_without_a_concept_gives_an_empty_list(tmp_path, capsys, form):
    (path := tmp_path / "a.txt").write_text("It is so, and it was so.", encoding="utf-8")
    assert main(["concepts", str(path), "--format", form]) == 0
    assert len(capsys.readouterr().out.splitlines()) == (form != "jsonl")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--top 0", "at least 1"),
        ("--controlled", "needs terms"),
        ("--vocabulary none.csv", "none.csv: There is no such file"),
        ("--from-gold --gold-column none", "No document has gold"),
        ("-o map.svg", "does not write .svg"),
    ],
)
def test_bad_flags_get_their_cause(papers, capsys, flags, cause):
    assert main(["concepts", str(papers), *flags.split()]) == 1
    assert cause in capsys.readouterr().err


def test_the_years_of_several_databases_make_one_timeline(tmp_path, capsys):
    ris = (
        f"TY  - JOUR\nAB  - {OLD.format(n + 2)}\nY1  - {2010 + n // 4}/03/04/\nER  - \n" for n in range(20)
    )
    (tmp_path / "ovid.ris").write_text("".join(ris), encoding="utf-8")
    rows = (f"{NEW.format(n + 2)},{2010 + n // 4}\n" for n in range(20, 40))
    (tmp_path / "scopus.csv").write_text("Abstract,Year\n" + "".join(rows), encoding="utf-8")
    lines = printed(capsys, tmp_path / "ovid.ris", tmp_path / "scopus.csv")
    trends = {line["concept"].lower(): line["trend"] for line in lines}
    assert (trends["radio tags"], trends["internet of things"]) == ("falling", "rising")


def test_a_knowledge_base_of_another_language_is_warned_of_at_the_callers_line():
    with pytest.warns(keyx.KeyxWarning) as warned:
        keyx.concepts(["Les récifs coralliens blanchissent."], "seafarer", language="fr")
    assert [each.filename for each in warned if "WordNet does not cover" in str(each.message)] == [__file__]


def test_a_dict_of_texts_is_refused():
    with pytest.raises(keyx.KeyxError, match="Give its values"):
        keyx.concepts({"a": "Coral reefs bleach."})
