"""Stored trained models."""

import sqlite3
from dataclasses import replace
from pathlib import Path

from keyx.engine.models import TrainedModel
from keyx.storage.workspace import cached_files
from keyx.storage.workspace.catalogue import Catalogue, Change, gone, names_in, tidy_name
from keyx.storage.workspace.database import make_folder
from keyx.storage.workspace.entries import ModelEntry
from keyx.support.files import written_atomically
from keyx.support.strings import unused_name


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
