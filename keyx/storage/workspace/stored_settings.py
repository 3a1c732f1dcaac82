"""Settings as JSON, for stored preferences and a job's arguments."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from keyx.engine.models import TrainedModel
from keyx.engine.rankers import OPTIONS, method_named
from keyx.engine.settings import Settings
from keyx.errors import KeyxError
from keyx.storage.workspace.workspace import Workspace

# A record holds each option under its name, so an option is never renamed.
_PLAIN = [option for option in OPTIONS if option.is_switch or option.bounds]


def settings_record(settings: Settings, workspace: Workspace) -> dict[str, Any]:
    """The settings as JSON. A model or an index that the workspace does not have yet is added to it."""
    return {option.name: option.of(settings) for option in _PLAIN} | {
        "method": settings.method,
        "exponent": settings.exponent,
        "without": sorted(settings.without),
        "model": _model_record(settings.model, workspace) if settings.model else None,
        "kb": _index_id(settings.kb, workspace) if settings.kb else None,
    }


def settings_from(record: Mapping[str, Any], workspace: Workspace) -> Settings:
    """The settings that a stored record stands for.

    What the record lacks is the default, and so is a model or an index that has been deleted.
    """
    try:
        return replace(
            plain_settings(record),
            model=_model_from(record.get("model") or {}, workspace),
            kb=next(
                (index.path for index in workspace.indexes.entries() if index.id == record.get("kb")), None
            ),
        )
    except (TypeError, KeyError, AttributeError) as error:
        raise KeyxError("The stored settings are damaged. Choose them again.") from error


def plain_settings(record: Mapping[str, Any]) -> Settings:
    """A record's settings: all but the model and the index."""
    given = {name: record[name] for name in ("method", "exponent") if name in record}
    settings = Settings(**given, without=frozenset(record.get("without", ())))
    for option in _PLAIN:
        settings = option.set(settings, record.get(option.name, option.default))
    return settings


def _model_record(model: TrainedModel, workspace: Workspace) -> dict[str, str]:
    method = method_named(model.method)
    alike = [entry for entry in workspace.models.entries(model.method) if entry.digest == model.digest]
    for entry in alike:
        if entry.name == model.name:
            return {"id": entry.id}
    for preset in method.presets:
        if method.load_model(preset).digest == model.digest:
            return {"method": method.name, "preset": preset}
    return {"id": alike[0].id if alike else workspace.models.add(model)}


def _model_from(record: Mapping[str, str], workspace: Workspace) -> TrainedModel | None:
    if "preset" in record:
        method = method_named(record["method"])
        return method.load_model(record["preset"]) if record["preset"] in method.presets else None
    stored = any(entry.id == record.get("id") for entry in workspace.models.entries())
    return workspace.models.load(record["id"]) if stored else None


def _index_id(path: Path, workspace: Workspace) -> str:
    for index in workspace.indexes.entries():
        if index.path == path:
            return index.id
    try:
        return workspace.indexes.add(path.stem, path.read_bytes())
    except OSError as error:
        raise KeyxError(f"Could not read the link index {path}: {error.strerror}.") from error
