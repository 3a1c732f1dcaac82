"""Exporting a stored corpus with all that belongs to it, and storing an export as a new corpus."""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from keyx.engine.documents import Document
from keyx.engine.knowledge.link_index import open_index
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline.fit_file import write_fit
from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.storage.workspace.documents_file import write_documents
from keyx.storage.workspace.export_file import (
    CORRECTIONS,
    DOCUMENTS,
    FIT,
    FORMAT,
    INDEX,
    MANIFEST,
    MODEL,
    PREDICTIONS,
    REPORT,
    VERSION,
    Export,
)
from keyx.storage.workspace.handwork import Handwork
from keyx.storage.workspace.workspace import Workspace


def export_corpus(workspace: Workspace, corpus_id: str) -> bytes:
    """A corpus as one file, with the models and indexes that its settings use, and models trained on it."""
    entry = workspace.corpora.entry(corpus_id)
    documents = workspace.corpora.documents(corpus_id, as_stored=True)
    if not workspace.limits.may_download_whole(documents):
        workspace.limits.require_owner("export so large a corpus")
    preferences = workspace.corpora.preferences(corpus_id)
    mentioned = json.dumps(preferences)
    models = _models_of(workspace, documents, mentioned)
    indexes = [index for index in workspace.indexes.entries() if f'"{index.id}"' in mentioned]
    for index in indexes:
        open_index(index.path)  # It says so if the file is missing or damaged.
    outside = workspace.predictions.methods(corpus_id)
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "name": entry.name,
        "size": entry.size,
        "sample": entry.sample,
        "preferences": preferences,
        "models": list(models),
        "indexes": {index.id: index.name for index in indexes},
        "predictions": {method.name: method.source for method in outside},
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest))
        with archive.open(DOCUMENTS, "w", force_zip64=True) as file:
            write_documents(documents, file)
        if report := workspace.corpora.report(corpus_id):
            archive.writestr(REPORT, json.dumps(report.to_record()))
        if corpus := workspace.corpora.fitted(corpus_id):
            write_fit(corpus, arrays := io.BytesIO())
            archive.writestr(FIT, arrays.getvalue(), zipfile.ZIP_STORED)
        for number, model in enumerate(models.values()):
            archive.writestr(MODEL.format(number), model.to_json())
        for number, index in enumerate(indexes):
            archive.write(index.path, INDEX.format(number), zipfile.ZIP_STORED)
        for number, method in enumerate(outside):
            archive.writestr(PREDICTIONS.format(number), json.dumps(method.lists))
        if log := workspace.corrections.log(corpus_id):
            archive.writestr(CORRECTIONS, json.dumps(list(map(asdict, log))))
        unpacked = sum(member.file_size for member in archive.infolist())
    limits.check_size(unpacked, limits.UNPACKED_BYTES, "Unpacked, this export")
    return packed.getvalue()


def _models_of(
    workspace: Workspace, documents: Sequence[Document], preferences: str
) -> dict[str, TrainedModel]:
    models = {}
    for entry in workspace.models.entries():
        chosen = f'"{entry.id}"' in preferences
        try:
            model = workspace.models.load(entry.id)
        except KeyxError:
            if chosen:
                raise
            continue  # A damaged model that the corpus does not use is no reason to withhold the corpus.
        if chosen or any(document in model.training_texts for document in documents):
            models[entry.id] = model
    return models


def import_export(workspace: Workspace, export: Export) -> str:
    """Store an export as a new corpus, and return its id.

    Nothing is replaced. The corpus, its models and its indexes are all stored, or none is.
    """
    workspace.limits.require_owner("import exported corpora")
    with workspace.catalogue.change() as change:
        ids = {id_: workspace.indexes.add(*index, change) for id_, index in export.indexes.items()}
        ids |= {id_: workspace.models.add(model, change) for id_, model in export.models.items()}
        corpus_id = workspace.corpora.add(
            export.name,
            export.documents,
            export.report,
            fitted=export.fitted,
            preferences=_with_ids(export.preferences, ids),
            sample=export.sample,
            within=change,
        )
        change.writes += Handwork(export.corrections, export.predictions).writes(corpus_id)
    return corpus_id


def _with_ids(value: Any, ids: Mapping[str, str]) -> Any:
    """The JSON value with this workspace's id for each model and index."""
    if isinstance(value, dict):
        return {key: _with_ids(item, ids) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_ids(item, ids) for item in value]
    return ids.get(value, value)
