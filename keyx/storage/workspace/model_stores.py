"""Stored trained models and link indexes."""

import sqlite3
from dataclasses import dataclass, replace
from pathlib import Path

from keyx.engine.models import TrainedModel
from keyx.storage.workspace import cached_files
from keyx.storage.workspace.catalogue import Catalogue, Change, digest_of, gone, names_in, tidy_name
from keyx.storage.workspace.database import make_folder
from keyx.support.files import written_atomically
from keyx.support.strings import unused_name


@dataclass(frozen=True)
class ModelEntry:
    id: str
    name: str
    method: str
    digest: str
    created: str


class ModelStore:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def entries(self, method: str | None = None) -> list[ModelEntry]:
        rows = self._catalogue.db.rows("SELECT id, name, method, digest, created FROM models ORDER BY rowid")
        return [ModelEntry(*row) for row in rows if method in (None, row[2])]

    def load(self, model_id: str) -> TrainedModel:
        for entry in self.entries():
            if entry.id == model_id:
                return cached_files.model(self._catalogue.file(self._model_path(entry.id)), entry.name)
        raise gone("model")

    def add(self, model: TrainedModel, within: Change | None = None) -> str:
        """Store a model, and return its id. The same model under the same name is stored once."""
        name = tidy_name(model.name)
        for entry in self.entries(model.method):
            if (entry.digest, entry.name) == (model.digest, name):
                return entry.id

        def insert(db: sqlite3.Connection) -> None:
            taken = db.execute("SELECT name FROM models WHERE method = ?", (model.method,))
            db.execute(
                "INSERT INTO models (id, name, method, digest) VALUES (?, ?, ?, ?)",
                (model_id, unused_name(name, names_in(taken)), model.method, model.digest),
            )

        with self._catalogue.change(within) as change:
            path = self._model_path(model_id := change.claim())
            make_folder(path.parent)
            with written_atomically(path) as file:
                file.write(replace(model, name=name).to_json().encode())
            change.writes.append(insert)
        return model_id

    def rename(self, model_id: str, name: str) -> None:
        self._catalogue.rename("models", model_id, name)

    def delete(self, model_id: str) -> None:
        self._catalogue.delete("models", model_id, self._model_path(model_id))

    def _model_path(self, model_id: str) -> Path:
        return self._catalogue.home / "models" / f"{model_id}.json"


@dataclass(frozen=True)
class IndexEntry:
    id: str
    name: str
    path: Path
    created: str


class IndexStore:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def entries(self) -> list[IndexEntry]:
        rows = self._catalogue.db.rows("SELECT id, name, created FROM indexes ORDER BY rowid")
        file = self._catalogue.file
        return [IndexEntry(id_, name, file(self._index_path(id_)), created) for id_, name, created in rows]

    def add(self, name: str, data: bytes, within: Change | None = None) -> str:
        """Store a link index, and return its id.

        The same index is stored once. A file that is none is refused.
        """
        name, digest = tidy_name(name), digest_of(data)
        if known := self._catalogue.db.rows("SELECT id FROM indexes WHERE digest = ?", digest):
            return known[0][0]
        self._catalogue.limits.require_owner("add knowledge bases")

        def insert(db: sqlite3.Connection) -> None:
            unused = unused_name(name, names_in(db.execute("SELECT name FROM indexes")))
            db.execute("INSERT INTO indexes (id, name, digest) VALUES (?, ?, ?)", (index_id, unused, digest))

        with self._catalogue.change(within) as change:
            path = self._index_path(index_id := change.claim())
            make_folder(path.parent)
            with written_atomically(path) as file:
                file.write(data)
            cached_files.check_index(path, name)
            change.writes.append(insert)
        return index_id

    def rename(self, index_id: str, name: str) -> None:
        self._catalogue.rename("indexes", index_id, name)

    def delete(self, index_id: str) -> None:
        self._catalogue.delete("indexes", index_id, self._index_path(index_id))

    def _index_path(self, index_id: str) -> Path:
        return self._catalogue.home / "indexes" / f"{index_id}.npz"
