"""A study: texts and rankings, frozen when it is created, and the answers given to it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Literal, TypeVar

from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, Language, language_named

# A link is this path and the reviewer's token. Links that were sent out must keep working.
LINK_PREFIX = "/r/"

# The server adds this header to the owner's requests: where reviewers can reach it, if they can.
LINK_ORIGIN_HEADER = "x-keyx-link-origin"

T = TypeVar("T")
Kind = Literal["graded", "paired"]
Sampling = Literal["random", "column", "disagreement", "chosen"]
Question = Literal["grade", "choice", "addition", "comment"]

GRADES = ("Not a keyphrase", "Acceptable", "Essential")
SKIPPED = "skipped"


@dataclass(frozen=True)
class Contender:
    """One method with one set of settings. `label` is unique in its study; `method` is the registry's."""

    label: str
    method: str
    settings: str = ""


@dataclass(frozen=True)
class PooledPhrase:
    """A phrase that at least one contender ranked. `ranks` is by label and starts at 1."""

    text: str
    key: str
    spans: tuple[tuple[int, int], ...]
    ranks: Mapping[str, int]


@dataclass(frozen=True)
class Item:
    """A document and its pool, in alphabetical order, so that a phrase's position gives nothing away."""

    document: Document
    pool: tuple[PooledPhrase, ...]


@dataclass(frozen=True)
class Study:
    name: str
    kind: Kind
    contenders: tuple[Contender, ...]
    top: int
    items: tuple[Item, ...]
    instructions: str = ""
    corpus: str = ""
    sampling: Sampling = "random"
    seed: int = 0
    column: str = ""  # across which the documents were sampled
    passed_over: int = 0  # documents that were drawn, but that a contender's model had been trained on
    setup: Mapping[str, Any] = field(default_factory=dict)  # JSON: the corpus, its fit and its settings
    # By contender, the ids of the documents on which its model's settings were chosen.
    tuned_on: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # By contender, how many of the documents its model was trained on. Found anew, and never stored.
    seen: Mapping[str, int] = field(default_factory=dict)

    @property
    def language(self) -> Language:
        """The language of its corpus, in which the phrases were pooled."""
        return language_named(self.setup.get("fit", {}).get("language", ENGLISH.code))

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(contender.label for contender in self.contenders)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(combinations(self.labels, 2))

    def questions(self, item: int) -> int:
        """How many answers a reviewer gives on one item."""
        return len(self.items[item].pool) if self.kind == "graded" else len(self.pairs)


@dataclass(frozen=True)
class Reviewer:
    """A reviewer and their assignment.

    `items` are positions in the study, in the order in which this reviewer sees them.
    """

    id: int
    name: str
    items: tuple[int, ...]
    token: str
    revoked: bool = False


@dataclass(frozen=True)
class Answer:
    """A reviewer's word on one subject of one item. A value of None takes an earlier answer back.

    question   subject                        value
    grade      position in the pool           "0", "1", "2" or SKIPPED
    choice     position in the study's pairs  "first", "second", "tie" or SKIPPED
    addition   the missing phrase             "added"
    comment    ""                             the comment
    """

    reviewer: int
    item: int
    question: Question
    subject: str
    value: str | None


@dataclass(frozen=True)
class Fieldwork:
    """A study as it stands. `answers` are those in force, oldest first.

    `settled` has the lead's grade by item and phrase key; `settled_comments` has (item, reviewer, comment).
    """

    id: str
    study: Study
    reviewers: tuple[Reviewer, ...]
    answers: tuple[Answer, ...]
    settled: Mapping[tuple[int, str], int]
    settled_comments: frozenset[tuple[int, int, str]] = frozenset()
    closed: bool = False


def shuffled(values: Iterable[T], *seed: object) -> list[T]:
    """An order that depends on the seed alone. A library's random numbers change between its releases."""
    return sorted(values, key=lambda value: hashlib.blake2b(repr((*seed, value)).encode()).digest())
