import gzip

import pytest

from keyx.analyses.concepts import thesaurus_tables
from keyx.analyses.concepts.thesaurus_files import read_vocabulary, vocabulary_csv
from keyx.engine.languages import ENGLISH, LANGUAGES
from keyx.engine.words.thesaurus import VocabularyEntry
from keyx.errors import KeyxError
from keyx.readers import Upload
from keyx.support.spreadsheets import xlsx_bytes


def entries_of(upload, language=ENGLISH):
    return read_vocabulary(upload, language).entries


def meanings(name, text, language=ENGLISH):
    return {label: (to, id_) for label, to, id_ in entries_of(Upload(name, text.encode()), language)}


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
    assert entries_of(Upload(name, data)) == CLEAN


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
    assert entries_of(Upload("a.xlsx", xlsx_bytes(rows[0], rows[1:]))) == expected
    assert entries_of(Upload("a.txt", "\n".join(map("\t".join, rows)).encode())) == expected


def test_a_saved_label_with_a_semicolon_comes_back_whole():
    entries = [VocabularyEntry("R;D", "Research", "7"), VocabularyEntry("Research", "Research", "7")]
    assert entries_of(Upload("a.csv", vocabulary_csv(entries))) == entries


def test_a_lists_terms_may_have_commas():
    terms = ["Neoplasms, Breast", "Asthma", "Diabetes Mellitus, Type 2"]
    assert entries_of(Upload("a.txt", "\n".join(terms).encode())) == [(each, each, "") for each in terms]
    assert entries_of(Upload("a.txt", b"cars, car\nautos, car\n"))[1] == ("autos", "car", "")


def test_a_list_of_terms_hides_nothing():
    assert entries_of(Upload("a.txt", b"kelp\nsea otter\n")) == [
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
        (b"format-version: 1.2\n\n[Term]\nname: kelp", "neither a table nor SKOS"),
        (bytes(range(256)), "not text"),
        (b'label,preferred label\n"big data,data\nML,machine learning\n', "line 2 is not closed"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_cause(data, cause):
    with pytest.raises(KeyxError, match=f"^terms.csv: .*{cause}"):
        entries_of(Upload("terms.csv", data))


@pytest.mark.parametrize(
    "text",
    [
        "myocardial infarction;heart attack;cardiac infarction\naspirin",
        "aspirin\nmyocardial infarction,heart attack,cardiac infarction",
        "myocardial infarction | heart attack | cardiac infarction\naspirin",
        "myocardial infarction\theart attack; cardiac infarction\naspirin\t",
        'myocardial infarction,"heart attack; cardiac infarction"\naspirin,',
        "term,synonyms\nmyocardial infarction,heart attack; cardiac infarction\naspirin,",
        'Synonyms,Term\n"heart attack, cardiac infarction",myocardial infarction\n,aspirin',
        "label,preferred label\nmyocardial infarction; heart attack; cardiac infarction,myocardial infarction"
        "\naspirin,aspirin",
        "myocardial infarction;heart attack;cardiac infarction,\naspirin,",
        "prefLabel;altLabel\nmyocardial infarction;heart attack|cardiac infarction\naspirin;",
        "# synonyms\nmyocardial infarction, heart attack, cardiac infarction\naspirin, aspirin",
        "Begriff;Synonyme\nmyocardial infarction;heart attack, cardiac infarction\naspirin;",
        "Term,Use For,Broader\nmyocardial infarction,heart attack; cardiac infarction,disease\naspirin,,drug",
        "term,synonym 1,synonym 2\nmyocardial infarction,heart attack,cardiac infarction\naspirin,,",
        "term,synonym\nmyocardial infarction,heart attack\nmyocardial infarction,cardiac infarction\naspirin",
    ],
)
def test_a_row_or_a_cell_of_synonyms_is_one_term(text):
    synonyms = dict.fromkeys(
        ["myocardial infarction", "heart attack", "cardiac infarction"], ("myocardial infarction", "")
    )
    assert meanings("a.csv", text) == synonyms | {"aspirin": ("aspirin", "")}
    assert "2 terms, 2 other labels, such as “heart attack” for “myocardial infarction”." in (
        read_vocabulary(Upload("a.csv", text.encode()), ENGLISH).reading
    )


@pytest.mark.parametrize(
    "text",
    [
        "<http://x.org/1>\tTax, local\n<http://x.org/2>\tWages\n",
        "<http://x.org/1>\tTax, local\tB.01 a\n<http://x.org/2>\tWages\t\n",
        "# Exported today\nAddress\tWording\n<http://x.org/1>\tTax&#44; local\n<http://x.org/2>\tWages\n",
        'uri,notation,label_de,label_en\nhttp://x.org/1,B1,Steuer,"Tax, local"\nhttp://x.org/2,,Lohn,Wages\nhttp://x.org/3,,Amt,',
    ],
)
def test_annifs_files_give_terms_with_their_addresses(text):
    assert meanings("a.tsv", text) == {
        "Tax, local": ("Tax, local", "http://x.org/1"),
        "Wages": ("Wages", "http://x.org/2"),
    }


TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
<http://x.org/s> a skos:ConceptScheme ; skos:prefLabel "Thesaurus"@en ; owl:imports <more.ttl> .
<http://x.org/1> skos:prefLabel "Wages"@en-GB, "Löhne"@de ; skos:altLabel "Pay"@en, "Levy"@en, "Tax"@en .
<http://x.org/2> xl:prefLabel [ xl:literalForm "Tax"@en ] ; skos:altLabel "Levy"@en ; skos:hiddenLabel "VAT" .
<http://x.org/3> skos:prefLabel "Salary"@en ; owl:deprecated true .
"""


@pytest.mark.parametrize(
    ("name", "syntax"),
    [("a.ttl", None), ("a.ttl.gz", None), ("a.txt", "nt"), ("a.rdf.gz", "xml"), ("a.xml", "pretty-xml")],
)
def test_skos_gives_the_labels_of_one_language_and_leaves_out_what_is_ambiguous(name, syntax):
    from rdflib import Graph

    data = (Graph().parse(data=TURTLE).serialize(format=syntax) if syntax else TURTLE).encode()
    upload = Upload(name, gzip.compress(data) if name.endswith(".gz") else data)
    read = read_vocabulary(upload, ENGLISH)
    assert set(read.entries) == {
        ("Wages", "Wages", "http://x.org/1"),
        ("Pay", "Wages", "http://x.org/1"),
        ("Tax", "Tax", "http://x.org/2"),
        ("VAT", "Tax", "http://x.org/2"),
    }
    assert read.reading.startswith("as SKOS in English: 2 terms") and read.reading.endswith("terms: “Levy”.")
    assert entries_of(upload, LANGUAGES["de"]) == [("Löhne", "Löhne", "http://x.org/1")]
    with pytest.raises(KeyxError, match=r"no labels in French.*only in de.* en"):
        entries_of(upload, LANGUAGES["fr"])


def test_rdf_xml_takes_nothing_from_other_files(tmp_path):
    (other := tmp_path / "other.txt").write_text("elsewhere", encoding="utf-8")
    text = f"""<?xml version="1.0"?><!DOCTYPE rdf:RDF [<!ENTITY more SYSTEM "{other.as_uri()}">]>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2004/02/skos/core#">
    <Concept rdf:about="c1"><prefLabel>Wages &more;</prefLabel></Concept></rdf:RDF>"""
    assert meanings("a.rdf", text) == {"Wages": ("Wages", "c1")}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TURTLE[:-30], "not valid Turtle"),
        ("@prefix a: <http://x.org/> . a:b a:c a:d .", "no SKOS concept"),
        ('{"@context": "context.json"}', "neither a table nor SKOS"),
        ("uri,label_fi\nhttp://x.org/1,vero", "no labels in English"),
    ],
)
def test_a_thesaurus_that_cannot_serve_says_why(text, cause):
    with pytest.raises(KeyxError, match=cause):
        meanings("a.txt", text)


@pytest.mark.parametrize("text", ["Cardiac infarct\n  USE Heart attack\nAspirin", "ASA, aspirine => aspirin"])
def test_relations_are_not_taken_for_labels(text):
    with pytest.raises(KeyxError, match="has a relation"):
        meanings("a.txt", text)


def test_too_many_rows_are_refused_before_the_rest_is_read(monkeypatch):
    monkeypatch.setattr(thesaurus_tables, "MOST_LABELS", 20)
    with pytest.raises(KeyxError, match="over 20 rows"):
        meanings("a.csv", "".join(f"a{n} b,c\n" for n in range(40)) + '"never closed,c')
