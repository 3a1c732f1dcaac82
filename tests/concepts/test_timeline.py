import json
from datetime import date, timedelta

import pytest
from streamlit.testing.v1 import AppTest

import keyx
from keyx.analyses.concepts.timeline import time_columns, timeline_of
from keyx.app.ui.shared.choice import Choice
from keyx.app.ui.shared.concept_source import TAB_KEY
from keyx.cli import main
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.settings import FitSettings
from keyx.support.paths import APP_ROOT
from tests.owner import owners_workspace

DAYS = [date(2020, 1, 2) + timedelta(5 * n) for n in range(72)]
MONTHS = [f"{day:%Y-%m}" for day in DAYS]


def table(columns, texts=None):
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return [Document(str(n), texts[n] if texts else "", metadata=row) for n, row in enumerate(rows)]


def dated(columns):
    found = timeline_of(table(columns))
    return found and (found.column, [[*found.periods, None][at] for at in found.period])


@pytest.mark.parametrize(
    "cells",
    [
        ["3. März 2020", "Montag, 4. Mai 2020", "12. Okt. 2020", "31. Dezember 2020"],
        ["1er mars 2020", "mai 2020", "lundi 12 octobre 2020", "31 déc. 2020"],
        ["3 de marzo de 2020", "mayo de 2020", "12 de outubro de 2020", "31-dic-2020"],
        ["3 марта 2020 г.", "4 мая 2020", "12 Ekim 2020", "31 dicembre 2020"],
    ],
)
def test_months_are_read_by_their_names_in_other_languages(cells):
    assert dated({"Datum": cells}) == ("Datum", ["2020-03", "2020-05", "2020-10", "2020-12"])


@pytest.mark.parametrize("column", ["Date", "Datum", "created_at", "when"])
@pytest.mark.parametrize(
    "form",
    [
        *"%Y-%m-%d %Y/%m/%d/ %Y.%m.%d %d.%m.%Y %d.%m.%y %d/%m/%Y %m/%d/%y %d-%m-%Y %b-%y %d-%b-%y".split(),
        *"%Y%m%d %Y-%m %m/%Y %Y年%m月%d日 %Y-%m-%dT23:59:00-08:00 %Y-%m-%dT00:00:00.000Z".split(),
        "%m/%d/%Y 9:05:00 PM",
        "%Y/%m/%d 9:05:00 AM GMT+1",
        "%d. %m. %Y, 09:05",
        "%a %b %d 20:19:24 +0000 %Y",
        "%a, %d %b %Y 20:19:24 GMT",
        "%B %d, %Y",
        "%Y %b",
    ],
)
def test_dates_are_read_as_people_write_them(column, form):
    assert dated({column: [day.strftime(form) for day in DAYS]}) == (column, MONTHS)


@pytest.mark.parametrize(("first", "step"), [(43832, 5), (43832.75, 5), (1577966400, 432_000)])
def test_excels_days_and_unix_times_are_dates_only_by_name_or_by_choice(first, step):
    cells = [str(first + step * n) for n in range(72)]
    assert dated({"Created": cells}) == ("Created", MONTHS)
    assert dated({"Salary": cells}) is None
    assert timeline_of(table({"Salary": cells}), "salary").periods == sorted(set(MONTHS))


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Year": ["2020", "", "2019", "in press"]}, ("Year", ["2020", None, "2019", None])),
        ({"Date added": ["2024-01-02", "2024-03-01"], "PY": ["2001", "1999"]}, ("PY", ["2001", "1999"])),
        ({"Jahr": ["2001.0", "1999.0"], "pages": ["12", "2001"]}, ("Jahr", ["2001", "1999"])),
        ({"when": ["2019-03-04", "n.d.", "2019-01-01T10:00"]}, ("when", ["2019-03", None, "2019-01"])),
        ({"Date": ["2019-03-04", "2019-03-09"]}, ("Date", ["2019-03-04", "2019-03-09"])),
        ({"Date": ["2015-01-01", "2019-01-01"]}, ("Date", ["2015", "2019"])),
        ({"Date": ["3. März 2019", "Spring 2020", "1620-03-04"]}, ("Date", ["2019", "2020", "1620"])),
        ({"Date": ["31/12/98", "13/01/05"]}, ("Date", ["1998", "2005"])),
        ({"Year": ["2019-20", "2020/21"]}, ("Year", ["2019", "2020"])),
        ({"Year": ["2019", "2019"], "Date": ["2019-01", "2019-05"]}, ("Date", ["2019-01", "2019-05"])),
        ({"Year": ["2019", "2019"], "Cited by": ["3", "2019"]}, None),
        ({"Year": ["2019", "2019"], "Date added": ["2019-01", "2019-05"]}, None),
        ({"Year": ["2019", "2019"], "timestamp": ["2023-01", "2024-05"]}, None),
        ({"Year of birth": ["1970", "1984"]}, None),
        ({"Source": ["ACL 2017", "ACL 2018"], "Year of study": ["1", "2"]}, None),
    ],
)
def test_the_column_of_dates_is_found(columns, expected):
    assert dated(columns) == expected


@pytest.mark.parametrize("real", ["Timestamp", "created_at", "Publication date", "Date of review", "when"])
@pytest.mark.parametrize("other", ["Year of birth", "Date added", "user.created_at", "Graduation year", "DA"])
def test_the_texts_own_date_beats_a_persons_and_a_records(real, other):
    others = [str(1990 + n % 9) if "ear" in other else f"{2001 + n % 2}-01-01" for n in range(72)]
    columns = {other: others, real: list(map(str, DAYS))}
    assert dated(columns) == (real, MONTHS)
    assert time_columns(table(columns)) == [real, other]


def test_days_that_could_be_months_leave_only_the_years_and_a_message():
    timeline = timeline_of(table({"Date": ["01/01/2020", "01/02/2020", "03/04/2021"]}))
    assert timeline.periods == ["2020", "2021"] and "as in 01/02/2020" in timeline.doubt
    assert timeline_of(table({"Date": ["13/01/2020", "01/13/2020", "02/03/2020"]})).doubt
    assert not timeline_of(table({"Date": ["01/02/2010", "03/04/2021"]})).doubt


TEXTS = [f"The {'wifi outage' if n > 40 else 'canteen food'} is bad. Entry {n}." for n in range(72)]
COLUMNS = {"Year of birth": [str(2000 - n // 8) for n in range(72)], "Sent": [f"{d:%d/%m/%Y}" for d in DAYS]}


def test_python_counts_by_the_named_column_and_warns_of_a_doubt():
    def trend(documents, **options):
        return {each.concept: each.trend for each in keyx.concepts(documents, **options)}["wifi outage"]

    assert trend(table(COLUMNS, TEXTS)) == "rising"
    assert trend(table(COLUMNS, TEXTS), time_column="Year of birth") == "falling"
    with pytest.raises(keyx.KeyxError, match=r"no column “Day”\. These have dates: Sent and Year of birth"):
        trend(table(COLUMNS, TEXTS), time_column="Day")
    with pytest.warns(keyx.KeyxWarning, match="whether the day or the month comes first"):
        assert trend(table({"Date": [f"01/{1 + n // 6}/2020" for n in range(72)]}, TEXTS)) is None


def test_the_command_takes_a_column_by_the_files_name_for_it(tmp_path, capsys):
    rows = (f"{text},{2000 - n // 8},{DAYS[n]}\n" for n, text in enumerate(TEXTS))
    (path := tmp_path / "posts.csv").write_text("text,pub_year,sent\n" + "".join(rows), encoding="utf-8")
    for column, expected in (("pub_year", "falling"), ("sent", "rising")):
        assert main(["concepts", str(path), "--time-column", column, "--format", "jsonl"]) == 0
        lines = map(json.loads, capsys.readouterr().out.splitlines())
        assert {line["concept"]: line["trend"] for line in lines}["wifi outage"] == expected


@pytest.mark.slow
def test_the_page_shows_the_column_and_keeps_another_with_the_corpus():
    documents = table(COLUMNS, TEXTS)
    stored = owners_workspace().corpora.add("Posts", documents, fitted=pipeline.fit(documents, FitSettings()))

    def opened(tab):
        app = AppTest.from_file(APP_ROOT / "pages" / "concepts.py", default_timeout=90)
        app.session_state["choice"], app.query_params[TAB_KEY] = Choice(corpus=stored), tab
        return app.run()

    def box(app, label):
        return next(each for each in app.selectbox if each.label == label)

    dates = box(opened("Rising and falling"), "Dates from")
    assert dates.value == "Sent" and box(opened("Two groups"), "Column").value == "Sent"
    dates.select("Year of birth").run()
    assert "by the column “Year of birth”" in " ".join(c.value for c in opened("Rising and falling").caption)
    assert box(opened("Two groups"), "Column").value == "Year of birth"
