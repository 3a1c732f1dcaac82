import csv
import json
from dataclasses import asdict, replace

import pytest

import keyx
from keyx.analyses.concepts.overview import overview_of
from keyx.cli import main
from keyx.engine.pipeline.samples import sample_documents
from keyx.engine.settings import FitSettings
from keyx.engine.words.thesaurus import Thesaurus
from keyx.errors import KeyxWarning


def field_of(document_id):
    return document_id.split("-")[0]


@pytest.fixture
def two_fields():
    fields = list(dict.fromkeys(field_of(each.id) for each in sample_documents()))[:2]
    return [each for each in sample_documents() if field_of(each.id) in fields]


@pytest.mark.slow
def test_the_command_and_python_agree_whatever_the_gold(two_fields, tmp_path, capsys):
    path = tmp_path / "papers.jsonl"
    path.write_text("\n".join(json.dumps(each.to_record()) for each in two_fields), encoding="utf-8")
    assert main(["documents", str(path), "--topics", "2", "--seed", "3", "--format", "jsonl"]) == 0
    lines = list(map(json.loads, capsys.readouterr().out.splitlines()))
    found = keyx.documents([replace(each, keyphrases=()) for each in two_fields], topics=2, seed=3)
    assert lines == json.loads(json.dumps(list(map(asdict, found))))
    assert list(lines[0]) == ["id", "title", "topic", "topic_name", "keyphrases", "similar"]

    assert [each.id for each in found] == [each.id for each in two_fields]
    assert {each.topic for each in found} == {1, 2}
    assert len({(field_of(each.id), each.topic, each.topic_name) for each in found}) == 2
    assert all(len({*each.similar} - {each.id}) == 5 for each in found)
    assert sum(field_of(each.similar[0]) == field_of(each.id) for each in found) >= 0.9 * len(found)


def test_a_few_texts_have_similar_ones_but_no_topics(tmp_path):
    (tmp_path / "a.txt").write_text(
        "Coral reefs bleach.\nViolins sing.\nA coral reef grows.", encoding="utf-8"
    )
    assert main(["documents", str(tmp_path / "a.txt"), "--lines", "-o", str(tmp_path / "out.csv")]) == 0
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["similar"] for row in rows] == [rows[2]["id"], "", rows[0]["id"]]
    assert {row["topic"] for row in rows} == {""}


def test_no_texts_give_no_lines():
    assert keyx.documents([]) == []


@pytest.mark.slow
def test_concepts_and_documents_number_the_topics_alike_when_there_are_copies():
    records = sample_documents()[::3]
    given = [*(replace(each, id=f"{each.id}-again") for each in records[-15:]), *records]
    with pytest.warns(KeyxWarning, match="15 copies"):
        overview = overview_of(given, FitSettings(topics=5), None, Thesaurus(), 50)
    named = {(each.topic, each.topic_name) for each in keyx.documents(given, topics=5)}
    assert named == set(enumerate(overview.topic_names, 1))
