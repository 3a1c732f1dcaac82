import json
import random
import runpy

import pytest

from keyx.analyses.evaluation.metrics import averages
from keyx.analyses.evaluation.outcomes import outcome
from keyx.analyses.evaluation.outside_methods import OutsideMethod, label_of
from keyx.analyses.evaluation.prediction_files import column_predictions, phrase_columns, read_predictions
from keyx.analyses.evaluation.runs import outside_run
from keyx.analyses.evaluation.score_tables import by_presence
from keyx.cli import main
from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH
from keyx.errors import KeyxError
from keyx.readers import Upload
from keyx.support.spreadsheets import xlsx_bytes

DOCUMENTS = [
    Document("1", "Salt marshes slow the tide.", "", ("salt marsh", "tide", "coastal defence")),
    Document("2", "A planar inverted-F antenna, or PIFA.", "", ("planar inverted-F antenna (PIFA)",)),
    Document("3", "Kelp grows fast.", "", ("kelp",), {"Index terms": "algae; growth, fast", "Year": "2020"}),
]
LISTS = {"1": ["salt marsh", "tide, high"], "2": ["café"]}


def read(content, name="mine.csv"):
    return read_predictions(
        "Mine", Upload(name, content.encode() if isinstance(content, str) else content), DOCUMENTS
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.jsonl",
            '{"id": 1, "keyphrases": [{"phrase": "salt marsh", "score": 0.1}, '
            '{"phrase": "tide, high", "score": 0.2}]}\n{"id": "2", "keyphrases": ["café"]}',
        ),
        (
            "a.json",
            '[{"doc_id": "1", "keywords": [["salt marsh", 0.9], ["tide, high", 0.2]]}, '
            '{"doc_id": "2", "keywords": "café"}]',
        ),
        ("a.json", '\ufeff{"1": {"salt marsh": 2, "tide, high": 1}, "2": ["cafe\\u0301"]}'),
        ("a.csv", 'id,rank,phrase,score\n1,2,"tide, high",0.1\n2,1,café,1\n1,1,salt marsh,0.2\n'),
        ("a.csv", "ID;Phrase;Score\r\n1;salt marsh;0,1\r\n1;tide, high;0,2\r\n2;café;1\r\n".encode("utf-16")),
        ("a.csv", 'id,keyphrases,extracted phrases\n1,gold,"salt marsh; tide, high"\n2,gold,café\n'),
        ("a.xlsx", xlsx_bytes(["id", "keyword"], [[1, "salt marsh"], [1, "tide, high"], [2, "café"]])),
    ],
    ids=range(7),
)
def test_every_shape_of_file_gives_the_same_lists(name, content):
    method, warnings = read(content, name)
    assert (method.lists, method.source, warnings) == (LISTS, f"the file {name}", [])


def test_a_file_of_one_record_keeps_its_id():
    assert read('{"id": "3", "keyphrases": [{"phrase": "kelp"}]}', "a.jsonl")[0].lists == {"3": ["kelp"]}


def test_unknown_repeated_and_missing_ids_are_reported():
    records = [("1", ["old"]), ("x", ["lost"]), ("1", ["new"]), ("2", ["old"]), ("2", [])]
    method, warnings = read("\n".join(json.dumps({"id": i, "keyphrases": p}) for i, p in records), "a.jsonl")
    assert method.lists == {"1": ["new"], "2": []}
    assert warnings == [
        "a.jsonl: Left out 1 id that no document has (x).",
        "a.jsonl: It has several lists for 2 ids (1 and 2); the last counts.",
    ]
    assert method.missing_note(DOCUMENTS) == "Mine has no predictions for 1 of 3 documents (3)"


def test_phrases_are_cleaned_as_their_documents_were():
    assert read("id,phrase\n1,workﬂows\n1,\x1b[32mR&amp;D\x1b[0m\n")[0].lists == {"1": ["workflows", "R&D"]}


def test_scores_out_of_order_are_reported_and_do_not_reorder():
    method, [warning] = read("id,phrase,score\n1,a,2\n1,b,3\n1,c,1\n")
    assert method.lists == {"1": ["a", "b", "c"]} and "not in the order of their scores" in warning


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,phrase\nd1,kelp\n", r"None of its ids \(d1\) is a document's \(1, 2 and 3\)"),
        ("id,text\n1,kelp\n", "holds phrases"),
        ("title,phrase\nKelp,kelp\n", "holds ids"),
        ("id,phrase\n1,kelp\n,tide\n", "Line 3 has no id"),
        ("id,rank,phrase\n1,first,kelp\n", "Line 2 has no number as its rank"),
        ("id,method,phrase\n1,A,kelp\n1,B,tide\n", r"several methods \(A and B\)"),
        ('{"id": "1", "keyphrases": ["a"]}\n{"id": "2", "keyp', "broken or cut off at line 2"),
        ('[["kelp"], ["tide"]]', "Record 1 has no id"),
        ("id,phrase\n", "no predictions"),
        ("id,phrase\n1,\n", "“phrase” is empty"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(KeyxError, match=f"^mine.csv: .*{cause}"):
        read(content)


def test_a_column_or_the_gold_is_a_method():
    assert phrase_columns(DOCUMENTS) == ["keyphrases", "Index terms"]
    assert column_predictions("Index", "Index terms", DOCUMENTS).lists == {"3": ["algae", "growth, fast"]}
    authors = column_predictions("The authors’ 100%", "keyphrases", DOCUMENTS)
    assert authors.phrases("3") == ["kelp"]
    assert " " not in authors.key and label_of(authors.key) == "The authors’ 100%"


def test_present_and_absent_gold_each_have_their_own_top_k():
    lists = {"1": ["sea wall", "tides", "coastal defences", "slow", "salt marsh"], "3": ["kelp"]}
    run = outside_run(OutsideMethod.of("Mine", lists), DOCUMENTS, [0, 2], False, ENGLISH)
    [parts] = by_presence(DOCUMENTS, [run])
    assert parts["present"].counts(2).columns().tolist() == [[1, 2, 2], [1, 1, 1]]
    assert averages(parts["absent"].counts(2)) == pytest.approx([1 / 2, 1, 2 / 3])
    found = outcome(run, 0, DOCUMENTS[0], 3)
    assert [hit.note for hit in found.hits] == ["rank 2", "rank 3, not in the text"]
    assert [(miss.text, miss.note) for miss in found.misses] == [("salt marsh", "rank 5")]


def written(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def test_the_command_scores_all_methods_by_plain_stems_beside_predictions(tmp_path, capsys):
    gold = written(tmp_path / "gold.jsonl", [document.to_record() for document in DOCUMENTS])
    lists = {"1": ["tide", "tides", "salt marsh"], "2": ["PIFA"]}
    mine = written(tmp_path / "mine.jsonl", [{"id": i, "keyphrases": each} for i, each in lists.items()])
    command = ["evaluate", str(gold), "--method", "tfidf", "--top", "2"]

    def scores(*flags):
        assert main([*command, "--format", "json", *flags]) == 0
        printed = capsys.readouterr()
        return {row["method"]: row for row in json.loads(printed.out)["scores"]}, printed.err

    (alone, _), (beside, said) = scores(), scores("--predictions", f"My system={mine}")
    assert (beside["My system"]["f"], beside["My system"]["missing_documents"]) == (round(0.8 / 3, 4), 1)
    assert "My system has no predictions for 1 of 3 documents (3). It scores zero there." in said
    assert beside["tfidf"]["f"] < alone["tfidf"]["f"]
    assert main([*command, "--predictions", f"Mine={mine}"]) == 0
    assert "plain stem matching" in capsys.readouterr().out
    assert main([*command, "--predictions", f"tf-idf={mine}"]) == 1
    assert "name of one of keyx's own methods" in capsys.readouterr().err


@pytest.mark.parametrize(("dataset", "flags"), [("authors", ()), ("inspec", ()), ("inspec", ("--terms",))])
def test_the_command_agrees_with_the_independent_scorer(reference, tmp_path, capsys, dataset, flags):
    scorer, chance = runpy.run_path(str(reference / "score.py")), random.Random(0)
    gold = scorer["read"](reference / "data" / f"{dataset}.jsonl")[::25]
    predicted = []
    for record in [*chance.choices(gold, k=len(gold)), gold[0] | {"id": "unknown"}]:
        own = record["keyphrases"]
        forms = [part for phrase in own for part in phrase.rstrip(")").split("(")]
        pool = [*own, *map(str.upper, own), *forms, *record["text"].split()[:9], "not in any text", "–"]
        phrases = chance.choices(pool, k=chance.randrange(30))
        predicted.append({"id": record["id"], "keyphrases": [{"phrase": each} for each in phrases]})
    paths = written(tmp_path / "gold.jsonl", gold), written(tmp_path / "mine.jsonl", predicted)
    assert main(["evaluate", str(paths[0]), f"--predictions=mine={paths[1]}", "--format=json", *flags]) == 0
    found, expected = (
        json.loads(capsys.readouterr().out)["scores"][0],
        scorer["score"](gold, predicted, 10, None, bool(flags)),
    )
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-4)
