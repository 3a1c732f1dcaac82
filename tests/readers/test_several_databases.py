"""Exports of several databases in one import: their columns line up, and what they share is found."""

import json

import pytest

from keyx.engine.documents import Document
from keyx.readers import ImportReport, ReadOptions, column_labels, read_sources, with_column_labels
from tests.readers.files import BEES, ICE, documents, said, table, upload

EXPORTS = {
    "savedrecs.txt": "PT J\nAU Doe J\n   Roe K\nTI Bees\nSO FIELD NOTES\nPY 2021\nDI 10.1000/A\nER\n",
    "a.ris": "TY  - JOUR\nT1  - Bees\nA1  - Doe J\nA1  - Roe K\nY1  - 2021//\nJF  - Field Notes\n"
    "DP  - A Host\nDO  - https://doi.org/10.1000/a\nER  - \n",
    "a.nbib": "PMID- 1\nDP  - 2021 Mar\nTI  - Bees\nLID - e12 [pii]\nAU  - Doe J\nAU  - Roe K\n"
    "JT  - Field Notes\nAID - 10.1000/a [doi]\nSO  - Field Notes. 2021 Mar;3:12.\n",
    "a.bib": "@article{a, title={Bees}, author={Doe J and Roe K}, journaltitle={Field Notes}, date={2021-03},"
    " doi={10.1000/a}}",
    "scopus.csv": "Authors,Title,Year,Source title,DOI,Source,EID\n"
    '"Doe J, Roe K",Bees,2021,Field Notes,10.1000/a,Scopus,2-s2',
    "zotero.json": '[{"id": 1, "title": "Bees", "author": [{"literal": "Doe J"}, {"literal": "Roe K"}], '
    '"DOI": "10.1000/a", "issued": {"date-parts": [["2021", 3]]}, "container-title": "Field Notes"}]',
    "openalex.csv": "id,display_name,authorships.author.display_name,publication_year,doi,"
    "primary_location.source.display_name\nW1,Bees,Doe J|Roe K,2021,https://doi.org/10.1000/a,Field Notes",
}


@pytest.fixture
def everything():
    return read_sources([upload(name, data) for name, data in EXPORTS.items()])


def test_year_journal_and_authors_line_up_whichever_database_they_are_from(everything):
    labelled = with_column_labels(everything.documents)
    rows = [
        [one.metadata[label].replace("/A", "/a") for label in ("Year", "Journal", "Authors", "DOI")]
        for one in labelled
    ]
    assert rows == [["2021", "Field Notes", "Doe J; Roe K", "10.1000/a"]] * len(EXPORTS)
    assert labelled[2].metadata["Date"] == "2021 Mar"
    assert with_column_labels(labelled) == labelled


def test_documents_keep_the_files_own_names():
    (document,) = documents("savedrecs.txt", EXPORTS["savedrecs.txt"])
    assert {"PY", "SO", "AU"} <= document.to_record().keys()
    assert column_labels(document.metadata) == {"PY": "Year", "SO": "Journal", "AU": "Authors", "DI": "DOI"}


def test_columns_of_other_tables_are_left_alone():
    document = Document("a", BEES, metadata={"AU": "12", "NZ": "3", "date": "2021-03-01", "source": "radio"})
    assert with_column_labels([document]) == [document]


def test_authors_that_were_stored_as_json_are_shown_by_name():
    stored = "; ".join(json.dumps({"author": {"display_name": name}}) for name in ("Jo Doe", "Al Roe"))
    (document,) = with_column_labels([Document("a", BEES, metadata={"authorships": stored})])
    assert document.metadata == {"Authors": "Jo Doe; Al Roe"}


def test_a_doi_is_recognised_however_it_is_written(everything):
    cases = everything.report.shared.cases
    assert (len(cases), len({case.before for case in cases})) == (6, 1)


def two_exports(**options):
    header = ["id", "title", "abstract", "year", "doi"]
    first = [
        ["a1", "Wild bees", "", "2021", "10.1000/a"],
        ["a2", "Peak water", ICE, "2020", ""],
        ["a3", "Editorial", "We begin.", "2020", ""],
        ["a4", "Red clover", "One part.", "2020", "10.1000/c"],
        ["a5", "Red clover", "Another part.", "2020", "10.1000/c"],
    ]
    second = [
        ["b1", "Wild bees in cities", BEES, "2022", "doi:10.1000/A"],
        ["a2", "PEAK WATER.", ICE, "2020", "10.1000/b"],
        ["b3", "Editorial", "We end.", "2020", ""],
        ["b4", "Red clover", "Another paper.", "2020", "10.1000/d"],
        ["b5", "Peak water", "A later one.", "2021", ""],
    ]
    files = [upload("a.csv", table([header, *first])), upload("b.csv", table([header, *second]))]
    return read_sources(files, ReadOptions(**options))


def test_records_that_recur_are_reported_and_kept():
    found = two_exports()
    assert len(found.documents) == 10
    assert 'Kept 3 duplicate texts: "a1" repeats "b1", "a2" repeats "a2-2" and "a4" repeats "a5".' in said(
        found
    )


def test_dropping_them_keeps_the_fullest_copy():
    found = two_exports(drop_shared=True)
    assert [document.id for document in found.documents] == ["a3", "a5", "b1", "a2", "b3", "b4", "b5"]
    report = ImportReport.from_record(found.report.to_record())
    assert [file.documents for file in report.files] == [2, 5]
    assert (report.shared.count, report.renamed.count, report.duplicates.count) == (3, 0, 0)
