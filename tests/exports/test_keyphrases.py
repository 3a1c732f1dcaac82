import io

from openpyxl import load_workbook

from keyx.engine import pipeline
from keyx.engine.documents import Document, Keyphrase
from keyx.engine.settings import FitSettings, Settings
from keyx.exports.keyphrase_table import document_header, document_rows, keyphrase_rows, suggestion_rows
from keyx.support.spreadsheets import csv_bytes, xlsx_bytes


def test_a_documents_row_has_its_phrases_beside_the_columns_that_it_came_with():
    documents = [
        Document("a", "They saw coral reefs.", title="Coral reefs", metadata={"Year": "2020"}),
        Document("b", "Eat them.", metadata={"Source": "Nature"}),
    ]
    found = pipeline.fit(documents, FitSettings()).keyphrases(Settings(), 1)
    table = csv_bytes(document_header(documents), document_rows(documents, found))
    assert table.decode("utf-8-sig").splitlines() == [
        "id,title,extracted phrases,Year,Source",
        "a,Coral reefs,coral reefs,2020,",
        "b,,,,Nature",
    ]


def test_a_documents_row_has_the_users_keywords_and_numbers_as_numbers():
    columns = {"Year": ("2020", ""), "Impact": ("3.5", "0"), "Zip": ("01234", "5"), "Pages": ("1.10", "7")}
    documents = [
        Document(
            str(n), "Text.", keyphrases=gold, metadata={name: cells[n] for name, cells in columns.items()}
        )
        for n, gold in enumerate([("reefs", "heat"), ()])
    ]
    workbook = xlsx_bytes(document_header(documents), document_rows(documents, [[], []]))
    assert [(row[0], *row[3:]) for row in load_workbook(io.BytesIO(workbook)).active.values] == [
        ("id", "keyphrases", "Year", "Impact", "Zip", "Pages"),
        ("0", "reefs; heat", 2020, 3.5, "01234", "1.10"),
        ("1", None, None, 0, "5", "7"),
    ]


def test_both_tables_of_phrases_have_the_base_form():
    results = [("a", [Keyphrase("ключевую ставку", 0.5, base_form="ключевая ставка")])]
    assert [next(rows(results))[2] for rows in (keyphrase_rows, suggestion_rows)] == ["ключевая ставка"] * 2
