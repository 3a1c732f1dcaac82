"""What a visitor has chosen to look at, as a value, and as the query of an address."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from keyx.analyses.evaluation.outside_methods import is_method
from keyx.engine.rankers import METHODS
from keyx.engine.settings import MOST_TOPICS
from keyx.storage.workspace import SAMPLE

MOST_PHRASES = 50
LESSON_STEPS = 7
GOLD = "gold"
COLUMN_SETS = ("four", "learned", "ends", "own")
# The fields that say which documents the Documents page lists.
LIST_FIELDS = ("search", "concept", "topic", "like", "group")


@dataclass(frozen=True)
class Choice:
    """Each field is a parameter of the address. None leaves it to the corpus or the page."""

    corpus: str = SAMPLE
    document: str | None = None
    alpha: float | None = None
    top: int | None = None
    method: str | None = None  # of Graph
    phrases: str | None = None  # the source of the concepts: a method, or GOLD
    columns: str | None = None  # of Compare, one of COLUMN_SETS
    unique: bool | None = None  # Compare shows unique phrases only
    step: int | None = None  # of Learn, from 1
    fitting: str | None = None  # the run of the sample's fit, whose copy is to be opened
    search: str | None = None  # words
    concept: str | None = None
    topic: int | None = None  # from 1
    like: str | None = None  # a document's id
    group: tuple[str, ...] | None = None  # a column, and some of its values
    reading: bool | None = None  # Documents shows the document, and not the list

    @property
    def document_list(self) -> tuple[object, ...]:
        """All that says which documents the Documents page lists."""
        return self.corpus, *(getattr(self, name) for name in LIST_FIELDS)

    def to_query(self) -> dict[str, str]:
        values = asdict(self) | {
            "alpha": None if self.alpha is None else f"{self.alpha:.2f}",
            "unique": None if self.unique is None else int(self.unique),
            "group": None if self.group is None else json.dumps(self.group, ensure_ascii=False),
            "reading": None if self.reading is None else int(self.reading),
        }
        return {name: str(value) for name, value in values.items() if value is not None}

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> tuple["Choice", list[str]]:
        """The choice that an address names, and the names of its parameters that make no sense."""
        values, refused = {}, []
        for name, parse in _PARSERS.items():
            if query.get(name):
                try:
                    values[name] = parse(query[name])
                except ValueError:
                    refused.append(name)
        return cls(**values), refused


def _among(allowed: Collection[Any], value: Any) -> Any:
    if value not in allowed:
        raise ValueError(value)
    return value


def _alpha(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ValueError(text)
    return round(float(text), 2)


def _switch(text: str) -> bool:
    return bool(_among(("0", "1"), text) == "1")


def _group(text: str) -> tuple[str, ...]:
    parts = json.loads(text) if text.startswith('["') else []
    if len(parts) < 2 or not all(isinstance(part, str) for part in parts):
        raise ValueError(text)
    return tuple(parts)


_PARSERS: dict[str, Callable[[str], Any]] = {
    "corpus": str,
    "document": str,
    "alpha": _alpha,
    "top": lambda text: _among(range(1, MOST_PHRASES + 1), int(text)),
    "method": lambda text: _among(METHODS, text),
    "phrases": lambda text: text if is_method(text) else _among([GOLD], text),
    "columns": lambda text: _among(COLUMN_SETS, text),
    "unique": _switch,
    "step": lambda text: _among(range(1, LESSON_STEPS + 1), int(text)),
    "fitting": str,
    "search": str,
    "concept": str,
    "topic": lambda text: _among(range(1, MOST_TOPICS + 1), int(text)),
    "like": str,
    "group": _group,
    "reading": _switch,
}
PARAMETERS = tuple(_PARSERS)
