"""What a job is, and how it and its result pass between processes as JSON."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Generic, Self, TypeVar, get_type_hints

import numpy as np
from pydantic import PlainSerializer, PlainValidator

from keyx.engine.pipeline import Corpus
from keyx.engine.settings import Settings
from keyx.errors import KeyxError
from keyx.storage.jobs.job_ledger import Status
from keyx.storage.workspace import Workspace
from keyx.storage.workspace.stored_settings import settings_from, settings_record
from keyx.support.progress import Progress

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Result = TypeVar("Result")


class Job(ABC, Generic[Result]):
    """Work to be done: a frozen dataclass of its inputs. Their types and that of `run` decide the JSON.

    Only the code that wrote a result reads it, so inputs and results may change freely.
    """

    @abstractmethod
    def run(self, workspace: Workspace, progress: Progress) -> Result: ...

    def to_json(self, workspace: Workspace) -> str:
        return _json(type(self), self, workspace)

    @classmethod
    def from_json(cls, text: str, workspace: Workspace) -> Self:
        return _adapter(cls).validate_python(json.loads(text), context=workspace)

    @classmethod
    def result_json(cls, result: Result) -> str:
        return _json(cls._result_type(), result)

    @classmethod
    def result_of(cls, status: Status) -> Result:
        """What `run` returned, for a job of this kind that is done."""
        return _adapter(cls._result_type()).validate_python(json.loads(status.result_json))

    @classmethod
    def _result_type(cls) -> Any:
        return get_type_hints(cls.run, include_extras=True)["return"]


def _json(kind: Any, value: object, workspace: Workspace | None = None) -> str:
    try:
        # The standard library writes it, since pydantic would turn NaN into null.
        return json.dumps(_adapter(kind).dump_python(value, context=workspace))
    except ValueError as error:
        if isinstance(error.__cause__, KeyxError):  # such as a model that could not be stored
            raise error.__cause__ from None
        raise


@cache
def _adapter(kind: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


# Settings as a job's input. Their model and their index reach the job's process through the workspace.
JobSettings = Annotated[
    Settings,
    PlainValidator(lambda record, info: settings_from(record, info.context)),
    PlainSerializer(lambda settings, info: settings_record(settings, info.context)),
]


@dataclass(frozen=True)
class CorpusJob(Job[Result]):
    """A job that stores nothing, and whose result holds for one revision of a corpus."""

    corpus: str
    revision: str

    @property
    def slot(self) -> str:
        """The name under which jobs replace each other, since a result can be megabytes."""
        return f"{type(self).__name__}:{self.corpus}"


def fitted_corpus(workspace: Workspace, corpus_id: str) -> Corpus:
    if (corpus := workspace.corpora.fitted(corpus_id)) is None:
        raise KeyxError("This corpus has no topics yet. Fit it on the Topics page first.")
    return corpus


# The work on a token, against a plain walk's. Counts, not a clock: a sample must not vary by machine.
_EFFORT = {"seafarer": 12, "wrw": 8, "learned": 40}
_EFFORT_OF_CANDIDATES = 3
# Salience Rank on 2,000 abstracts fits in.
_MOST_FOR_ALL = 1_200_000
# Half of that, since a sample is only a first look.
_MOST_FOR_A_SAMPLE = 600_000


def is_short(corpus: Corpus, rankings: Sequence[Settings], numbers: Sequence[int] | None = None) -> bool:
    """Whether a page can rank these documents, or else all, in the second that a job takes to start."""
    lengths = np.diff(corpus.tokens.bounds)
    tokens = lengths.sum() if numbers is None else lengths[list(numbers)].sum()
    return bool(tokens * _effort(rankings) <= _MOST_FOR_ALL)


def _effort(rankings: Sequence[Settings]) -> int:
    return _EFFORT_OF_CANDIDATES + sum(_EFFORT.get(settings.method, 1) for settings in rankings)


def within_a_click(corpus: Corpus, rankings: Sequence[Settings]) -> list[int]:
    """The positions of all documents, or of a seeded random sample if all would take too long."""
    if is_short(corpus, rankings):
        return list(range(len(corpus.documents)))
    order = np.random.default_rng(0).permutation(len(corpus.documents))
    work = np.cumsum(np.diff(corpus.tokens.bounds)[order]) * _effort(rankings)
    return sorted(order[: max(1, int(np.count_nonzero(work <= _MOST_FOR_A_SAMPLE)))].tolist())
