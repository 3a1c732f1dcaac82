"""The lines of the workspace's lists. Listing reads no document, model or index."""

from dataclasses import dataclass
from pathlib import Path

SAMPLE = "sample"


@dataclass(frozen=True)
class CorpusEntry:
    id: str
    name: str
    size: int  # documents
    fitted: bool
    text_revision: str  # changes with the fit or the stop list
    revision: str  # also differs for a guest who gets fewer columns, so that no cache hands them the owner's
    created: str = ""  # in UTC
    sample: str = ""  # the name of the shipped sample that its texts are, if they are one


@dataclass(frozen=True)
class ModelEntry:
    id: str
    name: str
    method: str
    digest: str
    created: str


@dataclass(frozen=True)
class IndexEntry:
    id: str
    name: str
    path: Path
    created: str
