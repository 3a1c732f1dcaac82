"""CSV, TSV, XLSX and JSON, and the choice of columns."""

import datetime
import gzip
import io
import json
from pathlib import Path

import pytest

from keyx.errors import KeyxError
from keyx.readers import NO_COLUMN, ReadOptions, read_table
from keyx.readers.file_content import FileContent
from tests.readers import files
from tests.readers.files import (
    BEES,
    HEADER,
    ICE,
    RECORDS,
    ROWS,
    documents,
    read,
    records,
    refusal,
    said,
    saved,
    table,
    texts,
    upload,
    workbook,
)

CSV = table([HEADER, *ROWS])
OBJECTS = [dict(zip(HEADER, record, strict=True)) for record in RECORDS]
SAVED_AS = {
    "plain.csv": CSV,
    "mark.csv": CSV.encode("utf-8-sig"),
    "windows.csv": table([HEADER, *ROWS], delimiter=";").encode("cp1252"),
    "mac.csv": table([HEADER, *ROWS], lineterminator="\r").encode("mac-roman"),
    "unicode text.txt": table([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "declared.csv": "sep=|\n" + table([HEADER, *ROWS], delimiter="|"),
    "unquoted.tsv": "\n".join("\t".join(row) for row in [HEADER, *ROWS]),
    "titled.csv": table([["Reading list", "", "", ""], [], HEADER, ROWS[0], ["", "", "", ""], ROWS[1]]),
    "joined.csv": table([HEADER, ROWS[0]]) + "\ufeff" + table([HEADER, ROWS[1]]),
    "german.csv": table([["Nr", "Titel", "Zusammenfassung", "Schlagwörter"], *ROWS], delimiter=";"),
    "SHOUTED.CSV": table([[f" {name.upper()} " for name in HEADER], *ROWS]),
    "book.xlsx": saved(workbook(Sheet=[HEADER, *ROWS])),
    "offset.xlsx": saved(workbook(Sheet=[["Reading list"], [], *([None, *row] for row in [HEADER, *ROWS])])),
    "workbook renamed.csv": saved(workbook(Sheet=[HEADER, *ROWS])),
    "strict.xlsx": files.strict(saved(workbook(Sheet=[HEADER, *ROWS]))),
    "workbook renamed.xls": saved(workbook(Sheet=[HEADER, *ROWS])),
    "tabs.xls": table([HEADER, *ROWS], delimiter="\t"),
    "web page.xls": "<table>" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in [HEADER, *ROWS]),
    "book.ods": files.ods([HEADER, *ROWS, '<table:table-row table:number-rows-repeated="1048000"/>']),
    "a.parquet": files.parquet(OBJECTS),
    "packed.csv.gz": gzip.compress(CSV.encode()),
    "unpacked by a browser.csv.gz": CSV,
    "lines.jsonl": "\n\n".join(map(json.dumps, OBJECTS)),
    "lines.json": "\n".join(map(json.dumps, OBJECTS)),
    "list.jsonl": json.dumps(OBJECTS, indent=2),
    "powershell.json": json.dumps(OBJECTS, ensure_ascii=False).encode("utf-16"),
    "wrapped.json": json.dumps({"status": "ok", "message": {"total": 2, "items": OBJECTS}}),
    "pages.json": json.dumps([{"search-results": {"entry": [one]}} for one in OBJECTS]),
    "pages.jsonl": "\n".join(json.dumps({"total_records": 2, "articles": [one]}) for one in OBJECTS),
    "nested.json": json.dumps([{"version": 1, "data": one} for one in OBJECTS]),
    "by id.json": json.dumps({id_: {"title": t, "text": x, "keywords": k} for id_, t, x, k in RECORDS}),
    "pandas columns.json": json.dumps({name: dict(enumerate(o[name] for o in OBJECTS)) for name in HEADER}),
    "pandas split.json": json.dumps({"columns": HEADER, "index": [0, 1], "data": RECORDS}),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_table_gives_the_same_documents_however_it_was_saved(name):
    assert records(name, SAVED_AS[name]) == RECORDS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_a_file_is_read(encoding):
    assert texts("a.csv", table([["text"], *[[ICE]] * 4_000, [BEES]]).encode(encoding))[-1] == BEES


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_past_ten_megabytes_is_read(encoding):
    last = f"{BEES} “{BEES}”"
    data = (f"{ICE}\n" * (11_000_000 // len(ICE)) + last).encode(encoding)
    assert FileContent(io.BytesIO(data), ReadOptions()).text().endswith(last)


@pytest.mark.parametrize(("text", "encoding"), [(ICE, "ascii"), (BEES, "utf-8"), (BEES, "cp1252")])
def test_a_short_file_with_a_terminals_colour_codes_is_text(text, encoding):
    assert texts("a.csv", table([["text"], [f"\x1b[1;32m{text}\x1b[0m"]]).encode(encoding)) == [text]


def test_a_forms_title_is_none_and_rows_without_an_answer_are_no_documents():
    rows = [["Title", "What else?"], ["Dr", "Too cold"], ["Ms", ""], ["Ms", "Noisy"], ["Dr", "More desks"]]
    assert [one.content for one in documents("a.csv", table(rows))] == ["Too cold", "Noisy", "More desks"]


def test_a_nested_title_is_found_and_numbers_are_no_gold():
    post = {"id": 1, "title": {"rendered": "Bees shun wind"}, "content": {"rendered": BEES}, "tags": [12, 45]}
    (document,) = documents("a.json", json.dumps([post]))
    assert (document.title, document.text, document.keyphrases) == ("Bees shun wind", BEES, ())


def test_a_text_that_is_listed_again_in_pieces_is_not_said_to_be_cut():
    transcript = {"text": f"{BEES} {ICE}", "segments": [{"text": BEES}, {"text": f" {ICE}"}]}
    assert "running text" not in said(read("a.json", json.dumps(transcript)))


def test_in_a_form_the_text_is_the_open_question_and_not_the_tick_boxes():
    options = ["I walk to the library from my home", "I come by bus or by tram", "I drive, with my children"]
    answers = ["Too cold", "", "Longer hours", "More desks please", "", "Noisy", "The lift is slow"]
    ticked = [
        ", ".join(one for bit, one in enumerate(options) if number >> bit & 1) for number in range(1, 8)
    ]
    rows = [["How do you get here?", "What else?"], *zip(ticked, answers, strict=True)]
    assert texts("a.csv", table(rows)) == list(filter(None, answers))


@pytest.mark.parametrize(
    "value",
    [
        {"title": "Notes", "parts": {"first": BEES, "second": ICE, "third": BEES[::-1]}},
        [{"text": "Bees?", "replies": [{"said": BEES}, {"said": ICE}]}] * 2,
        {"items": [{"text": BEES}], "archive": {"old": [ICE, ICE, ICE]}},
    ],
)
def test_json_of_which_little_is_read_says_so(value):
    assert "% of its running text" in said(read("a.json", json.dumps(value)))


def test_json_whose_other_fields_are_long_is_read_without_remark():
    record = {"abstract": BEES, "note": ICE * 3, "references": [{"cited": ICE}] * 9}
    assert "running text" not in said(read("a.jsonl", f"{json.dumps(record)}\n" * 2))


def test_a_guessed_encoding_is_reported_and_can_be_chosen():
    assert "Read as cp1252" in said(read("a.csv", CSV.encode("cp1252")))
    assert "Read as" not in said(read("a.txt", ICE)) + said(read("a.txt", BEES))
    assert texts("a.txt", "Łódź".encode("cp1250"), encoding="cp1250") == ["Łódź"]
    assert "Line 2 is not valid" in refusal("a.csv", CSV.encode("cp1252"), encoding="utf-8")
    with pytest.raises(KeyxError, match="no encoding"):
        read("a.csv", CSV, encoding="utf-9")


@pytest.mark.parametrize(
    "rows",
    [
        [[BEES], [ICE]],
        [["1", BEES], ["2", ICE]],
        [["d1", "Why do bees stay at home? We asked."], ["d2", ICE]],
        [
            ["good", "the battery lasts for a week or more"],
            ["bad", "the charger broke after two days of use"],
        ],
    ],
)
def test_without_a_header_the_first_row_is_a_document(rows):
    found = read("a.csv", table(rows))
    assert [document.text for document in found.documents] == [row[-1] for row in rows]
    assert "no header row" in said(found)


@pytest.mark.parametrize(
    "above",
    [
        [["Respondent", "Q1"]],
        [["Wann", "Was hat Ihnen gefallen?"]],
        [["Timestamp", "Please describe in your own words what you thought of the course."]],
        [["StartDate", "Q1"], ["Start Date", "Any thoughts?"]],
        [["V1", "Q1"], ["ResponseID", "Any thoughts?"]],
        [["Q1", "Q2"], ["When?", "Any thoughts?"]],
        [["When", "Any thoughts?"], ["", "Open-Ended Response"]],
        [["StartDate", "Q1"], ["Start Date", "Comments"], ["{'ImportId': 'a'}", "{'ImportId': 'b'}"]],
        [["StartDate", "Q1"], ["Start Date", "Any thoughts?"], ['{"ImportId":"a"}', '{"ImportId":"b"}']],
    ],
)
def test_a_survey_is_read_by_its_contents(above):
    assert texts("a.csv", table([*above, ["2024/03/01 9:30", BEES], ["2024/03/02 10:15", ICE]])) == [
        BEES,
        ICE,
    ]


def test_qualtrics_workbook_in_another_language_has_two_header_rows():
    rows = [["StartDate", "EndDate", "Q1"], ["Startdatum", "Enddatum", "Text"], ["1.3.24", "1.3.24", BEES]]
    found = read("a.xlsx", saved(workbook(Sheet=rows)))
    assert [document.text for document in found.documents] == [BEES]
    assert "Left out 1 row in which the survey describes its questions" in said(found)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("column", range(3))
@pytest.mark.parametrize(
    "cell", ['Workshop on "Farms"', '"Farms" and more', 'A screen of 5"', 'A 5", wide screen']
)
def test_an_unescaped_quote_does_not_shift_the_row(cell, column, delimiter):
    rows = [
        ["title", "text", "link"],
        ["Bees", BEES, "a"],
        ["Ice", "Ice melts.", "b"],
        ["Snow", "It snows.", "c"],
    ]
    rows[2][column] = cell
    found = documents("a.csv", "\n".join(delimiter.join(f'"{one}"' for one in row) for row in rows))
    assert [[one.title, one.text, one.metadata["link"]] for one in found] == rows[1:]


def test_a_row_whose_quotes_leave_its_cells_in_doubt_is_refused_by_its_line():
    assert "line 2" in refusal("a.csv", 'title,text,link\n"Bees","They say "a","b" and "c".","d"\n')


def test_a_missing_number_does_not_make_the_first_row_a_header():
    assert texts("a.csv", table([["Doe", BEES, "n.d."], ["Roe", ICE, "2020"]])) == [BEES, ICE]


def test_one_column_keeps_its_unquoted_commas():
    assert texts("a.csv", f"text\n{BEES}\n{BEES} Again.\n") == [BEES, f"{BEES} Again."]


def test_short_capital_column_names_are_no_export():
    assert texts("a.tsv", f"ID\tQ1\tQ2\tText\n1\ta\tb\t{BEES}\n") == [BEES]


def test_other_columns_stay_as_metadata():
    (document,) = documents("a.csv", table([["Text", "Year", "Year", "Split"], [BEES, "2020", "1", "test"]]))
    assert document.metadata == {"Year": "2020", "Year (2)": "1", "split": "test"}


def test_columns_can_be_chosen_or_done_without():
    first, _ = documents("a.csv", CSV, text_column="TITLE", title_column=NO_COLUMN, gold_column=NO_COLUMN)
    assert (first.title, first.text, first.keyphrases) == ("", "Pollinators in city gardens", ())
    assert first.metadata == {"text (2)": BEES, "keywords": "wild bees; urban gardens"}


def test_a_column_that_is_not_there_is_named_with_those_that_are():
    with pytest.raises(KeyxError, match=r'no column "body".*id, title, text, keywords'):
        read("a.csv", CSV, text_column="body")


@pytest.mark.parametrize(
    ("cell", "gold"),
    [
        ("wild bees;gardens; wild bees;", ("wild bees", "gardens")),
        ("wild bees, 1,3-butadiene, alloys (Cu, Zn)", ("wild bees", "1,3-butadiene", "alloys (Cu, Zn)")),
        ("Diabetes, Type 2; diet", ("Diabetes, Type 2", "diet")),
        ("wild bees | gardens", ("wild bees", "gardens")),
        ("wild bees\ngardens", ("wild bees", "gardens")),
        ("""['wild bees', "bees' nests"]""", ("wild bees", "bees' nests")),
        ("R&amp;D; patents", ("R&D", "patents")),
        ("NA", ()),
    ],
)
def test_gold_is_split_as_it_was_joined(cell, gold):
    assert documents("a.csv", table([["text", "keywords"], [BEES, cell]]))[0].keyphrases == gold


def test_a_ragged_row_and_stray_quotes_are_kept_and_reported():
    found = read("a.csv", 'id,text\n1,Bees, wasps and flies\n2,"The "peak water" idea, revisited"\n')
    assert [d.text for d in found.documents] == ["Bees, wasps and flies", 'The "peak water" idea, revisited']
    assert [tally.cases[0].where for tally in found.report.doubts.values()] == [
        "a.csv line 2",
        "a.csv line 3",
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "id,text\n", "no rows"),
        ("a.csv", "x,y\n1,2\n3,4\n", "--text-column"),
        ("a.csv", 'id,text\n1,Bees\n2,"Cut off in the mid', "line 3"),
        ("a.csv", '"id,title,text";;\n"1,Bees,Bees fly.";;\n', "one cell"),
        ("a.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        ("a.jsonl", '{"text": "Bees"}\n{"text": "Ice"}\n{"text": "Cut', "line 3"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.xlsx", "id,text\n1,Bees", "not XLSX"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(100), "password"),
        ("a.xlsx", SAVED_AS["book.xlsx"][:2_000], "damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save it as XLSX"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_malformed_table_is_refused_whole_with_its_cause(name, data, cause):
    assert cause in refusal(name, data)


def test_cells_are_read_as_excel_shows_them():
    book = workbook(Sheet=[["id", "text", "day", "n"], [7, BEES, datetime.datetime(2024, 3, 1), 12.0]])
    book["Sheet"]["A2"].number_format = "000"
    (document,) = documents("a.xlsx", saved(book))
    assert (document.id, document.metadata) == ("007", {"day": "2024-03-01", "n": "12"})


def test_an_old_workbook_that_libreoffice_saved_is_read_as_it_is_shown():
    found = read("a.xls", Path(__file__).with_name("papers.xls").read_bytes())
    first, _ = found.documents
    assert (first.id, first.metadata) == ("007", {"day": "2024-03-01", "n": "12.5"})
    assert first.text == "Wild bees _x0041_ in São Paulo’s cafés.\nSecond line."
    assert "a.xls [Old]: The sheet is hidden" in said(found)
    assert "an error value such as #N/A, read as an empty cell: a.xls row 3" in said(found)


def test_repeated_cells_of_an_ods_file_keep_the_columns_in_place():
    row = (
        '<table:table-row><table:table-cell table:number-columns-repeated="2"/>'
        '<table:table-cell table:number-columns-repeated="2"><text:p>wild<text:s/>bees</text:p>'
        "<office:annotation><text:p>A comment</text:p></office:annotation>"
        "</table:table-cell></table:table-row>"
    )
    assert records("a.ods", files.ods([HEADER, row])) == [("row-1", "", "wild bees", ("wild bees",))]


def test_every_sheet_of_documents_is_read_and_the_others_are_reported():
    book = workbook(
        Notes=[["Collected in the spring by the whole class."]],
        First=[HEADER, ROWS[0]],
        Second=[HEADER, ROWS[1]],
        Old=[HEADER, *ROWS],
    )
    book["Old"].sheet_state = "hidden"
    found = read("a.xlsx", saved(book))
    assert [document.text for document in found.documents] == [BEES, ICE]
    assert [sheet.name for sheet in found.report.skipped] == ["a.xlsx [Notes]", "a.xlsx [Old]"]


def test_json_numbers_stay_as_typed():
    lines = '{"id": 1.10, "text": "Bees"}\n{"id": 1.1, "text": "Ice"}'
    assert [document.id for document in documents("a.jsonl", lines)] == ["1.10", "1.1"]


def test_one_json_record_is_not_mistaken_for_its_list_of_authors():
    assert texts("a.json", json.dumps({"body": BEES, "authors": [{"name": "Jo Doe"}]})) == [BEES]


def test_lists_for_training_and_test_become_the_split():
    found = documents("a.json", json.dumps({"train": OBJECTS[:1], "test": OBJECTS[1:]}))
    assert [document.metadata["split"] for document in found] == ["train", "test"]


def test_a_table_can_be_read_as_it_stands():
    rows = read_table(upload("a.csv", "document;phrase;grade\n007;wild bees;2\n"))
    assert rows == [("line 2", {"document": "007", "phrase": "wild bees", "grade": "2"})]
