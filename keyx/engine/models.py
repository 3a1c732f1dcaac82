"""What a supervised method has learned, and its file."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from keyx.engine.same_text import SIGNATURE, KnownTexts
from keyx.errors import KeyxError, check_version

# Format 2 has a signature for each training text, where format 1 had a fingerprint.
FORMAT, VERSION = "keyx-model", 2


@dataclass(frozen=True, eq=False)
class TrainedModel:
    """What a supervised method has learned.

    `parameters` and `history` (curves, scores) are JSON that only the method reads. `trained_on` holds the
    signatures of the documents that it has seen, so that no score on those is reported as if they were new.
    """

    method: str
    name: str
    parameters: Mapping[str, Any] = field(repr=False)
    trained_on: frozenset[str] = field(default=frozenset(), repr=False)
    history: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @cached_property
    def digest(self) -> str:
        """A hash that is the same for two models that rank alike, whatever they are called."""
        content = json.dumps([self.method, self.parameters], sort_keys=True)
        return hashlib.blake2b(content.encode(), digest_size=8).hexdigest()

    @cached_property
    def training_texts(self) -> KnownTexts:
        return KnownTexts(self.trained_on)

    @cached_property
    def validation_texts(self) -> KnownTexts:
        """The other texts, on which only its settings were chosen."""
        return KnownTexts(set(str(self.history.get("validated_on", "")).split()) - self.trained_on)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TrainedModel) and (self.digest, self.name) == (other.digest, other.name)

    def __hash__(self) -> int:
        return hash(self.digest)

    def to_json(self) -> str:
        record = {
            "format": FORMAT,
            "version": VERSION,
            "method": self.method,
            "name": self.name,
            "parameters": self.parameters,
            "history": self.history,
            "trained_on": " ".join(sorted(self.trained_on)),
        }
        return json.dumps(record, indent=1, allow_nan=False) + "\n"

    @classmethod
    def from_json(cls, content: str | bytes, source: str) -> "TrainedModel":
        """Read a model's file. `source` names the file in errors."""
        try:
            record = json.loads(content)
            json.dumps(record, allow_nan=False)  # A model that holds NaN could not be stored again.
            if record["format"] != FORMAT:
                raise ValueError
            check_version(record["version"], VERSION, source)
            texts = f"{record['trained_on']} {record['history'].get('validated_on', '')}".split()
            if not all(map(SIGNATURE.fullmatch, texts)):
                raise ValueError
            return cls(
                str(record["method"]),
                str(record["name"]),
                dict(record["parameters"]),
                frozenset(record["trained_on"].split()),
                dict(record["history"]),
            )
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise KeyxError(
                f"{source} is not a keyx model, or is damaged. Use a file that keyx's training wrote."
            ) from error

    @classmethod
    def load(cls, path: Path) -> "TrainedModel":
        try:
            return cls.from_json(path.read_bytes(), str(path))
        except OSError as error:
            raise KeyxError(f"Could not read the model {path}: {error.strerror}.") from error
