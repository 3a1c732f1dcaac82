import json

import pytest

from keyx.analyses.concepts.thesaurus import PreferredLabels, Thesaurus, VocabularyEntry
from keyx.analyses.concepts.thesaurus_files import read_vocabulary, vocabulary_csv, vosviewer_thesaurus
from keyx.errors import KeyxError
from keyx.readers import Upload
from keyx.support.spreadsheets import xlsx_bytes
from tests.concepts.examples import indexed, listed

ROWS = (
    "The Internet of Things (IoT) warns of heart attacks. | Internet of Things; heart attacks",
    "An IoT sensor sees a heart attack. | IoT; heart attack",
    "Two IoTs see a myocardial infarction, and a stroke. | myocardial infarction",
)
PLAIN = {
    "Internet of Things": (3, {"IoT", "IoTs"}),
    "heart attack": (2, {"heart attacks"}),
    "myocardial infarction": (1, set()),
}
NONE = Thesaurus()


def test_a_merge_takes_the_variants_along_and_a_later_name_holds_for_all():
    merged = NONE.merged(["heart attack"], "myocardial infarction").renamed("myocardial infarction", "MI")
    assert listed(ROWS, merged)["MI"] == (3, {"heart attack", "heart attacks", "myocardial infarction"})
    assert listed(ROWS, merged.undone(merged.edits[0])).keys() == {"Internet of Things", "heart attack", "MI"}


def test_a_split_parts_an_acronym_from_its_long_form():
    found = listed(ROWS, NONE.split("Internet of Things", ["IoT"], []))
    assert (found["Internet of Things"], found["IoT"]) == ((1, set()), (2, {"IoTs"}))


@pytest.mark.parametrize(
    "edited",
    [
        NONE.hidden("IoT"),
        NONE.renamed("heart attack", "=cardiac, “event”"),
        NONE.merged(["heart attack", "IoT"], "myocardial infarction"),
        NONE.split("heart attack", ["heart attacks"], []),
    ],
)
def test_an_edit_changes_the_list_survives_every_format_and_is_undone(edited):
    expected = listed(ROWS, edited)
    assert expected != PLAIN == listed(ROWS, edited.undone(edited.edits[0]))
    assert Thesaurus.from_record(json.loads(json.dumps(edited.to_record()))) == edited
    for name, write in (("v.csv", vocabulary_csv), ("v.txt", vosviewer_thesaurus)):
        assert listed(ROWS, NONE.edited("", read_vocabulary(Upload(name, write(edited.entries))))) == expected


def test_renaming_back_and_forth_and_a_circle_in_a_file_end_somewhere():
    assert NONE.renamed("a", "b").renamed("b", "a").terms == {"a": ""}
    circle = NONE.edited(
        "", [VocabularyEntry("b", "a"), VocabularyEntry("a", "b"), VocabularyEntry("c", "b")]
    )
    assert len(circle.terms) == 1


def test_a_controlled_vocabulary_counts_its_terms_alone_keyphrases_or_not():
    entries = [
        VocabularyEntry("Heart attacks", "Myocardial Infarction", "D9"),
        VocabularyEntry("stroke", "Stroke"),
    ]
    controlled = Thesaurus(controlled=True).edited("", entries)
    assert {label: n for label, (n, _) in listed(ROWS, controlled).items()} == {
        "Myocardial Infarction": 3,
        "Stroke": 1,
    }
    labels = PreferredLabels(controlled, indexed(*ROWS).text.keys)
    assert labels.applied(["IoT", "strokes", "heart attack", "myocardial infarctions"]) == [
        "Stroke",
        "Myocardial Infarction",
    ]


CLEAN = [VocabularyEntry("café, bar", "pub", "7"), VocabularyEntry("study", "")]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", 'label,preferred label,id\n"café, bar",pub,7\nstudy,,\n'.encode("utf-8-sig")),
        ("a.csv", "Label;Preferred Label;ID\r\ncafé, bar; pub ;7\r\n\r\nstudy\r\n".encode("cp1252")),
        ("a.csv", 'sep=,\nid,preferred_label,label,note\n7,pub,"café, bar",x\n,,study,y'.encode()),
        ("a.txt", "café, bar\tpub\t7\nstudy\t\t\n".encode("utf-16")),
        ("a.csv", "My terms\n# 2024\nword;preferred label;id\ncafe\u0301, bar;pub;7\nstudy;;".encode()),
        ("a.xlsx", xlsx_bytes(["label", "preferred label", "id"], CLEAN)),
    ],
    ids=range(6),
)
def test_a_file_is_read_as_people_save_it(name, data):
    assert read_vocabulary(Upload(name, data)) == CLEAN


@pytest.mark.parametrize(
    "rows",
    [
        [["cars", "car"], ["autos", "car"], ["automobile", "car"]],
        [["solar cell"], ["wind power"], ["review"]],
        [["label", "replace by"], ["wind power", ""], ["abstract", ""], ["text", "texts"], ["fuel", "oil"]],
        [["label", "replace by"], ['"smart', "clever"], ["ML", "machine learning"]],
    ],
)
def test_every_row_is_an_entry_in_a_workbook_as_in_text(rows):
    expected = [(row[0], row[-1], "") for row in rows if row[0] != "label"]
    assert read_vocabulary(Upload("a.xlsx", xlsx_bytes(rows[0], rows[1:]))) == expected
    assert read_vocabulary(Upload("a.txt", "\n".join(map("\t".join, rows)).encode())) == expected


def test_a_lists_terms_may_have_commas():
    terms = ["Neoplasms, Breast", "Asthma", "Diabetes Mellitus, Type 2"]
    assert read_vocabulary(Upload("a.txt", "\n".join(terms).encode())) == [(each, each, "") for each in terms]
    assert read_vocabulary(Upload("a.txt", b"cars, car\nautos, car\n"))[1] == ("autos", "car", "")


def test_a_list_of_terms_hides_nothing():
    assert read_vocabulary(Upload("a.txt", b"kelp\nsea otter\n")) == [
        ("kelp", "kelp", ""),
        ("sea otter",) * 2 + ("",),
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no labels"),
        (b"label,preferred label\n", "no labels"),
        (b"a,b,c,d\n1,2,3,4", "none is called label"),
        (b"label,preferred label\na,b\nA,c", "line 3 gives .* a second"),
        (b"label,preferred label\na,b,c", "line 2 has more cells"),
        (bytes(range(256)), "not text"),
        (b'label,preferred label\n"big data,data\nML,machine learning\n', "line 2 is not closed"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_cause(data, cause):
    with pytest.raises(KeyxError, match=f"^terms.csv: .*{cause}"):
        read_vocabulary(Upload("terms.csv", data))


def test_the_first_stored_format_opens_and_a_newer_or_damaged_one_says_so():
    stored = {"version": 1, "controlled": False, "edits": [{"said": "Hid", "entries": [["IoT", "", ""]]}]}
    assert listed(ROWS, Thesaurus.from_record(stored)).keys() == PLAIN.keys() - {"Internet of Things"}
    for record, cause in ((stored | {"version": 2}, "newer keyx"), (stored | {"edits": [[1]]}, "damaged")):
        with pytest.raises(KeyxError, match=cause):
            Thesaurus.from_record(record)
