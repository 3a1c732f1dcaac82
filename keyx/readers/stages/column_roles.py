"""Which column is the id, the title, the text and the gold: proposed from names, then from contents."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from keyx.readers.raw_tables import Cell
from keyx.readers.read_options import ROLES
from keyx.readers.stages.column_names import AUTHORS_KEYWORDS, CERTAIN, LIKELY, NEVER_TEXT, plain
from keyx.readers.stages.nested_values import ObjectNames, is_nested, prose_in

PROSE_WORDS = 8
MOST_CHOICES = 40
_WORD = re.compile(r"[\u3040-\u9fff]|(?<!\S)[^\w\s]?[^\W\d_]{2}")
_CODE = re.compile(r"[^\s\d]*\d\S*")
_NESTED_TITLE = re.compile(r"\.title$|^title\.|[a-z](?<!container)Title$")
_ENDS_IN_ID = re.compile(r"(?:[\W_][Ii][Dd]|[a-z]I[Dd])$|^[Ii][Dd][\W_]")

Values = Mapping[str, Sequence[str]]


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else "; ".join(cell)


def as_prose(cell: Cell) -> str:
    """A cell as a title or a text. Of nested JSON, only the running text that it holds is left."""
    if isinstance(cell, str):
        return prose_in(cell) if is_nested(cell) else cell
    return " ".join(map(as_prose, cell))


def find_column(name: str, columns: Iterable[str]) -> str | None:
    """The column of that name, in whatever case and spacing."""
    alike = [column for column in columns if column == name or (plain(name) and plain(column) == plain(name))]
    return name if name in alike else next(iter(alike), None)


def named_columns(names: Sequence[str], columns: Iterable[str]) -> list[str]:
    """The columns that have one of these plain names, in the order of the names."""
    return sorted((c for c in columns if plain(c) in names), key=lambda column: names.index(plain(column)))


def proposed_roles(sample: Sequence[Mapping[str, Cell]], fixed: Mapping[str, str]) -> dict[str, str]:
    """A column for each role, or "" for none. The roles in `fixed` stay as they are."""
    columns = dict.fromkeys(column for cells in sample for column in cells)
    free = {
        column: [as_prose(cells.get(column, "")).strip() for cells in sample]
        for column in columns
        if column not in fixed.values()
    }
    roles = dict(fixed)
    for role in ROLES:
        if role not in roles and (named := named_columns(CERTAIN[role], free)):
            filled = [column for column in named if any(free[column])] if role == "text" else []
            roles[role] = (filled or named)[0]
            del free[roles[role]]
    if "text" not in roles:
        if "title" not in fixed and _are_salutations(
            [as_text(row.get(roles.get("title", ""), "")) for row in sample]
        ):
            roles["title"] = ""
        names = {
            column for cells in sample for column, cell in cells.items() if isinstance(cell, ObjectNames)
        }
        texts = {column: values for column, values in free.items() if column not in names}
        roles["text"] = _text_column(texts, has_title=bool(roles.get("title")))
        free.pop(roles["text"], None)
    id_column = partial(_id_column, headless=all(column.startswith("column ") for column in columns))
    for role, propose in (("id", id_column), ("gold", _gold_column), ("title", _title_column)):
        if role not in roles:
            roles[role] = propose(free)
            free.pop(roles[role], None)
    return {role: roles[role] for role in ROLES}


def _mean_words(values: Sequence[str]) -> float:
    filled = [value for value in values if value]
    return sum(len(_WORD.findall(value, 0, 5_000)) for value in filled) / max(1, len(filled))


def _text_column(free: Values, *, has_title: bool) -> str:
    def weight(column: str) -> float:
        words, name = _mean_words(free[column]), plain(column)
        if name in LIKELY["text"] or "abstract" in name or name.endswith("text"):
            words *= 3
        elif NEVER_TEXT.search(name) and (has_title or len(column.split()) < 4):
            words = 0 if has_title else words / 10
        if has_title and words < PROSE_WORDS:
            return 0
        if name not in LIKELY["text"] and _holds_choices(free[column]):
            words /= 100
        return words * sum(map(bool, free[column]))

    weights = {column: weight(column) for column in free}
    return max((column for column in free if weights[column]), key=weights.__getitem__, default="")


def _are_salutations(titles: Sequence[str]) -> bool:
    """Whether a form's "Title" holds the likes of Dr and Ms."""
    return any(titles) and _mean_words(titles) <= 1 and _holds_choices(titles)


def _holds_choices(values: Sequence[str]) -> bool:
    """Whether the cells are mostly a few recurring options, as a form's tick boxes give them."""
    counts = Counter(part.strip() for value in values for part in set(re.split("[,;|\n]", value)))
    recurring = [count * len(part) for part, count in counts.items() if part and count > 1]
    everything = sum(count * len(part) for part, count in counts.items())
    return len(recurring) <= MOST_CHOICES and sum(recurring) > 0.6 * everything


def _id_column(free: Values, *, headless: bool) -> str:
    leading = [name for name in list(free)[:2] if _ENDS_IN_ID.search(name) and "author" not in plain(name)]
    candidates = [*leading, *named_columns(LIKELY["id"], free)]
    if headless and "column 1" in free and all(map(_CODE.fullmatch, free["column 1"])):
        candidates.append("column 1")
    return next((column for column in candidates if _identifies(free[column])), "")


def _identifies(values: Sequence[str]) -> bool:
    return len(set(values)) == len(values) and all(0 < len(value) <= 100 for value in values)


def _gold_column(free: Values) -> str:
    candidates = [column for column in free if AUTHORS_KEYWORDS.search(plain(column))]
    candidates += named_columns(LIKELY["gold"], free)
    return next((column for column in candidates if _mean_words(free[column])), "")


def _title_column(free: Values) -> str:
    nested = [name for name in free if _NESTED_TITLE.search(name) and not NEVER_TEXT.search(plain(name))]
    for column in named_columns(LIKELY["title"], free) + nested:
        if _mean_words(free[column]) >= 3 and len(set(free[column])) > len(free[column]) / 2:
            return column
    return ""
