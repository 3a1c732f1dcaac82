import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyx.readers import read_table
from keyx.support.spreadsheets import csv_bytes, guarded, unguarded, xlsx_bytes
from tests.readers.files import documents, upload

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1"]


def csv_rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", FORMULAS)
def test_a_formula_in_a_csv_cell_or_header_stays_text(text):
    assert csv_rows(csv_bytes([text], [[text]])) == [[f"'{text}"]] * 2


@pytest.mark.parametrize("text", [*FORMULAS, "#N/A", "007"])
def test_a_formula_in_a_workbook_stays_text(text):
    cells = openpyxl.load_workbook(io.BytesIO(xlsx_bytes([text], [[text]]))).active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s")] * 2


def test_numbers_stay_numbers():
    row = [-0.5, 3, None, float("nan"), ["a", "b"], "x\ry"]
    assert csv_rows(csv_bytes("abcdef", [row]))[1] == ["-0.5", "3", "", "", "a; b", "x\ry"]
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_bytes("abcde", [row[:5]]))).active
    assert [cell.value for cell in sheet[2]] == [-0.5, 3, None, None, "a; b"]


def test_a_text_too_long_for_a_cell_goes_on_in_further_columns_and_reads_back_whole():
    long = " ".join(map(str, range(14_000)))
    data = xlsx_bytes(["text", "b"], [["short", "a\0b"], [long, "c"]])
    header, short, parts = openpyxl.load_workbook(io.BytesIO(data)).active.values
    assert header == ("text", "b", "text (continued 2)", "text (continued 3)")
    assert short == ("short", "a b", None, None) and max(map(len, parts)) <= 32_767
    assert read_table(upload("a.xlsx", data))[1][1] == {"text": long, "b": "c"}


@pytest.mark.parametrize(("name", "write"), [("a.csv", csv_bytes), ("a.xlsx", xlsx_bytes)])
@pytest.mark.parametrize(
    "phrases", [("t(9;22)", "leukaemia"), ("a|b",), ("tide, high",), ("sea", "tide, high")]
)
def test_a_list_of_phrases_reads_back_as_the_same_phrases(name, write, phrases):
    assert documents(name, write(["title", "keyphrases"], [["Blood", phrases]]))[0].keyphrases == phrases


@pytest.mark.parametrize(("name", "write"), [("a.csv", csv_bytes), ("a.xlsx", xlsx_bytes)])
def test_keyx_reads_its_own_exports_as_they_were_typed(name, write):
    phrases = ["=1+1", "'=1", "'tis", "-omics"]
    rows = read_table(upload(name, write(["id", "phrase"], list(enumerate(phrases)))))
    assert [cells["phrase"] for _, cells in rows] == phrases


@given(st.text("'=+-@ \t1a"))
def test_guarding_can_be_undone(text):
    assert unguarded(guarded(text)) == text


def test_a_workbooks_columns_are_as_wide_as_their_text_within_reason():
    data = xlsx_bytes(["id", "score", "text"], [["2-s2.0-85000000001", 1 / 3, "word " * 100]])
    widths = openpyxl.load_workbook(io.BytesIO(data)).active.column_dimensions
    assert widths["B"].width < len("2-s2.0-85000000001") < widths["A"].width < widths["C"].width < 100


def test_text_that_looks_like_one_of_excels_escapes_stays_as_typed():
    data = xlsx_bytes(["text"], [["_x0041_x000D_"]])
    assert openpyxl.load_workbook(io.BytesIO(data)).active["A2"].value == "_x005F_x0041_x005F_x000D_"
    assert read_table(upload("a.xlsx", data)) == [("row 2", {"text": "_x0041_x000D_"})]
