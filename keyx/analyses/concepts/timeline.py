"""When each document was written: the column that says so, and its dates as years, months or days."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property

import numpy as np

from keyx.engine.documents import Document
from keyx.engine.languages import LANGUAGES
from keyx.errors import KeyxError
from keyx.support.arrays import Indices, Vector
from keyx.support.wording import first_few

# The words of columns' names, in lower case.
_YEAR_WORDS = frozenset("year yr pubyear py jahr année annee año ano anno jaar år vuosi rok год 年".split())
_DATE_WORDS = frozenset(
    "date pubdate dp datetime timestamp month day created published posted submitted issued datum fecha dato "
    "zeitstempel horodateur päivämäärä дата 日期 日付".split()
)
# A name with only these besides says when the text was written; "Graduation year" may not.
_NEUTRAL_WORDS = frozenset(
    "time utc at on of the de du publication pub cover creation submission recorded start sent post "
    "publicación".split()
)
# The dates of a person, and of a record's handling, which has two-letter tags in databases' exports.
_OF_A_PERSON = re.compile(
    r"birth|born|\bdob\b|\byob\b|geburt|geboorte|naissance|nacimiento|nascita|nascimento|death|\bdied"
    r"|\b(user|author|account|member|owner|profile)\b|join|regist|\bhire"
)
_OF_HANDLING = re.compile(
    r"\badded|access|modif|updat|edited|revis|retriev|export|import|download|crawl|scrap|index|urldate"
    r"|^(da|y2|lr|dcom|edat|mhda|crdt|create date)$"
)

_YEAR = re.compile(r"(?<![0-9])(?:1[5-9]|20)[0-9]{2}(?![0-9])")
_NUMBER = re.compile(r"([0-9]+)(?:[.,][0-9]+)?")
_CLOCK = re.compile(
    r"(?:T|,? +(?:at )?)[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?i: ?[ap]\.?m\.?)?"
    r"(?: ?[A-Z]{1,5}\b)?(?: ?[+-][0-9]{1,2}(?::?[0-9]{2})?)?"
)
_DAY_AND_MONTH = re.compile(r"([0-9]{1,2})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{4}|[0-9]{2})\.?")
_MONTH_NAME = (
    "(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|(?:nov|dec)(?:ember)?)"
)
_SHORT_YEAR = re.compile(rf"((?:[0-9]{{1,2}}[- ]{_MONTH_NAME}[- ])|{_MONTH_NAME}(?:-| ?'))([0-9]{{2}})")
_YEAR_AND_MONTH = re.compile(
    r"(?:1[5-9]|20)[0-9]{2}[-/.] ?(?:0?[1-9]|1[0-2])(?![0-9])|[0-9]{1,2}[-/.][0-9]{4}$"
)
_NAMED_MONTH = re.compile(rf"\b{_MONTH_NAME}\b")
_WORDED_DATE = re.compile(
    r"(?:[^\W\d]+\W+)??(?:([0-9]{1,2})(?:er|º|\.)?[- ]?(?:de |d')?)?"  # a weekday and a day, if any
    r"([^\W\d]{3,})\.?[- ](?:del? )?([0-9]{4})(?: г\.?)?"
)
_EXCEL_DAYS, _UNIX_SECONDS = range(20_000, 60_000), range(10**8, 4 * 10**9)
_LONGEST_DATE, _SAMPLED, _MOST_MONTHS = 45, 300, 36


@dataclass(frozen=True, eq=False)
class Timeline:
    """When each document is from: its year, or its month or day if the dates span few."""

    column: str
    periods: list[str]  # ascending, such as "2019", "2019-07" or "2019-07-31"
    period: Indices  # (documents,) -1 for one without a date
    doubt: str = ""  # why only the years are used, if days cannot be told from months

    @cached_property
    def times(self) -> Vector:
        """Each period in years: 2019 for "2019", and 2019.5 for "2019-07". Shape (periods,)."""
        parts = ([*map(int, period.split("-")), 1, 1] for period in self.periods)
        return np.array([year + (month - 1) / 12 + (day - 1) / 372 for year, month, day, *_ in parts])


def timeline_of(documents: Sequence[Document], column: str | None = None) -> Timeline | None:
    """The timeline of the given column, or else of the one that best says when the texts were written.

    It is None if no column is given and that one has neither two different dates nor a doubt about them.
    """
    columns = time_columns(documents)
    if column is not None:
        return read_timeline(documents, _meant_column(documents, column, columns))
    likely = [name for name in columns if holds_dates(documents, name) and not _is_named(name, _OF_A_PERSON)]
    if not likely:
        return None
    best = read_timeline(documents, likely[0])
    if len(best.periods) > 1 or best.doubt:
        return best
    # The texts are of one year. Only a column that agrees with that can tell their months.
    for name in likely[1:]:
        other = read_timeline(documents, name)
        years = [other.periods[at][:4] for at in other.period if at >= 0]
        agrees = sum(year in best.periods for year in years) > 0.8 * len(years)
        if agrees and (len(other.periods) > 1 or other.doubt) and not _is_named(name, _OF_HANDLING):
            return other
    return None


def time_columns(documents: Sequence[Document]) -> list[str]:
    """The columns that can be read as years or dates, the likeliest to date the texts first."""
    order = {}
    for name in dict.fromkeys(name for document in documents for name in document.metadata):
        filled, named, words = _filled(documents, name), is_named_as_time(name), set(_words(name))
        cells = _sample(filled)
        dates = [_rough_date(cell, numbers=True) for cell in cells if named or _is_a_date(cell, numbers=True)]
        if 2 * sum(map(bool, dates)) <= len(cells):
            continue
        is_plainly_named = named and words <= _YEAR_WORDS | _DATE_WORDS | _NEUTRAL_WORDS
        # "Year" beats "Date", but "Date of review" beats "Graduation year".
        is_second_best = not words & _YEAR_WORDS if is_plainly_named else max(map(len, dates)) == 4
        order[name] = (
            _is_named(name, _OF_A_PERSON),
            _is_named(name, _OF_HANDLING),
            2 * len(filled) < len(documents),
            not is_plainly_named,
            is_second_best,
            not named,
        )
    return sorted(order, key=order.__getitem__)


def is_named_as_time(column: str) -> bool:
    words = _words(column)
    is_compound = any(word.endswith(("datum", "jahr")) for word in words)
    return is_compound or words == ["time"] or not (_YEAR_WORDS | _DATE_WORDS).isdisjoint(words)


def holds_dates(documents: Sequence[Document], column: str) -> bool:
    """Whether a column is surely one of dates: by its name and most cells, or by nearly all with a digit."""
    cells = _sample(_filled(documents, column))
    if is_named_as_time(column):
        return 2 * sum(bool(_rough_date(cell, numbers=True)) for cell in cells) > len(cells)
    dates = sum(_is_a_date(cell, numbers=False) for cell in cells)
    return 2 * dates > len(cells) and dates >= 0.95 * sum(any(map(str.isdigit, cell)) for cell in cells)


def _meant_column(documents: Sequence[Document], name: str, columns: Sequence[str]) -> str:
    """The one of the columns of dates that has this name, in any case."""
    if alike := [column for column in columns if column.casefold() == name.casefold()]:
        return name if name in alike else alike[0]
    exists = any(name in document.metadata for document in documents)
    fault = f"The column “{name}” holds no years or dates" if exists else f"There is no column “{name}”"
    remedy = f"These have dates: {first_few(columns)}" if columns else "No column has any"
    raise KeyxError(f"{fault}. {remedy}.")


def _words(column: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column).lower())


def _is_named(column: str, kind: re.Pattern[str]) -> bool:
    return bool(kind.search(" ".join(_words(column))))


def _cells(documents: Sequence[Document], column: str) -> list[str]:
    """Each document's cell, or the first of its values."""
    return [document.metadata.get(column, "").partition(";")[0].strip() for document in documents]


def _filled(documents: Sequence[Document], column: str) -> list[str]:
    return list(filter(None, _cells(documents, column)))


def _sample(cells: list[str]) -> list[str]:
    return cells[:: len(cells) // _SAMPLED + 1]


def _is_a_date(cell: str, numbers: bool) -> bool:
    """Whether the cell is a date or a year, and does not only hold a year, as "ACL 2017" does."""
    rough = _rough_date(cell, numbers)
    return len(rough) > 4 or cell.removesuffix(".0") == rough


def _rough_date(cell: str, numbers: bool) -> str:
    """The part of a cell that is a date, for pandas to parse; a bare year; or "" if it has neither.

    If `numbers` count, Excel's serial days and Unix times are dates.
    """
    if len(cell) > _LONGEST_DATE:
        return ""
    text = re.sub("[年月]", "-", _CLOCK.sub("", cell.replace("\u202f", " "))).strip("日-/ ")
    if _DAY_AND_MONTH.fullmatch(text):
        return text
    if short := _SHORT_YEAR.fullmatch(text):
        return short[1].strip("-' ") + f" {_full_year(short[2])}"
    year = _YEAR.search(text)
    if year and (_YEAR_AND_MONTH.match(text) or _NAMED_MONTH.search(text)):
        return text
    if year and (worded := _WORDED_DATE.fullmatch(text)) and (month := _month_named(worded[2].lower())):
        return "-".join(filter(None, (worded[3], f"{month:02}", worded[1])))
    if number := _NUMBER.fullmatch(text):
        return _date_of_number(number[1], numbers)
    return year[0] if year else ""


@cache
def _month_named(word: str) -> int | None:
    """The month, from 1, whose name in some language is this word or starts with it, as "déc" does."""
    calendars = (language.calendar.lower().split()[:12] for language in LANGUAGES.values())
    months = {month for names in calendars for month, name in enumerate(names, 1) if name.startswith(word)}
    return months.pop() if len(months) == 1 else None


def _date_of_number(digits: str, serial: bool) -> str:
    value = int(digits)
    if re.fullmatch(r"(1[5-9]|20)[0-9]{2}((0[1-9]|1[0-2])([0-2][0-9]|3[01])?)?", digits):
        return "-".join(filter(None, (digits[:4], digits[4:6], digits[6:])))
    if serial and value in _EXCEL_DAYS:
        return str(np.datetime64("1899-12-30") + np.timedelta64(value, "D"))
    seconds = value // 1000 if len(digits) > 11 else value
    return str(np.datetime64(seconds, "s"))[:10] if serial and seconds in _UNIX_SECONDS else ""


def _full_year(digits: str) -> int:
    """A year of two digits is the latest that is not more than ten years ahead."""
    latest = date.today().year + 10
    return int(digits) if len(digits) == 4 else latest - (latest - int(digits)) % 100


def read_timeline(documents: Sequence[Document], column: str) -> Timeline:
    """The column's dates, however few they are."""
    cells = _cells(documents, column)
    rough = {cell: _rough_date(cell, numbers=True) for cell in set(cells)}
    written = [rough[cell] for cell in cells]
    readings = [_periods([dates[each] for each in written]) for dates in _readings(set(written))]
    labels, doubt = readings[0], ""
    if readings[-1] != labels:
        example = next(cell for cell, a, b in zip(cells, *readings, strict=True) if a != b)
        labels = [label[:4] for label in labels]
        doubt = (
            f"In the column “{column}”, keyx cannot tell whether the day or the month comes first, as in "
            f"{example}, so it uses only the years. To count by months, write the dates as 2020-12-31."
        )
    periods = sorted(set(labels) - {""})
    place = {label: number for number, label in enumerate(periods)}
    return Timeline(column, periods, np.array([place.get(label, -1) for label in labels], int), doubt)


def _readings(texts: set[str]) -> list[dict[str, str]]:
    """Each rough date in ISO form. There are two readings if it is unknown whether days come first."""
    numeric = {text: found for text in texts if (found := _DAY_AND_MONTH.fullmatch(text))}
    others = _parsed({text: text for text in texts - numeric.keys()})
    day_first, month_first = (
        _parsed({text: f"{_full_year(part[4])}-{part[month]}-{part[day]}" for text, part in numeric.items()})
        for day, month in ((1, 3), (3, 1))
    )
    # A date such as 31/12 is whole in one reading only. One slip among twenty such leaves no doubt.
    for_days = sum(len(day_first[text]) > len(month_first[text]) for text in numeric)
    for_months = sum(len(month_first[text]) > len(day_first[text]) for text in numeric)
    dotted = all(part[2] == "." for part in numeric.values())
    readings = [
        others | {text: max(one[text], other[text], key=len) for text in numeric}
        for one, other in ((day_first, month_first), (month_first, day_first))
    ]
    if for_days > 20 * for_months or (dotted and not for_months):
        return readings[:1]
    return readings[1:] if for_months > 20 * for_days else readings


def _parsed(texts: dict[str, str]) -> dict[str, str]:
    """Each text as "2019-07-31", "2019-07" or "2019", as far as it says and pandas can read it."""
    parsed = {key: found[0] if (found := _YEAR.search(text)) else "" for key, text in texts.items()}
    if dates := {key: text for key, text in texts.items() if text != parsed[key]}:
        import pandas as pd

        moments = pd.to_datetime(list(dates.values()), format="mixed", errors="coerce", utc=True)
        for (key, text), moment in zip(dates.items(), moments, strict=True):
            numbers = list(map(int, re.findall("[0-9]+", text)))
            # Where the month cannot be one, pandas swaps it with the day.
            is_as_written = _NAMED_MONTH.search(text) or moment.month == numbers[1 if numbers[0] > 31 else 0]
            if not pd.isna(moment) and is_as_written and str(moment.year) == parsed[key]:
                has_day = len(numbers) + bool(_NAMED_MONTH.search(text)) > 2
                parsed[key] = moment.strftime("%Y-%m-%d" if has_day else "%Y-%m")
    return parsed


def _periods(dates: list[str]) -> list[str]:
    """Each date's year, or its month if the dates span few, or its day if they span one month.

    Nine in ten must say their month or day for that, and the others then have no period.
    """
    known = list(filter(None, dates))
    months = sorted(int(each[:4]) * 12 + int(each[5:7]) for each in known if len(each) >= 7)
    span = months[-1] - months[0] + 1 if months else 0
    width = 4
    if span <= _MOST_MONTHS and len(months) >= 0.9 * len(known):
        width = 10 if span == 1 and sum(len(each) == 10 for each in known) >= 0.9 * len(known) else 7
    return [each[:width] if len(each) >= width else "" for each in dates]
