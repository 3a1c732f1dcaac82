"""Whether a stored study's models were trained on its documents.

A new study passes over such documents. Earlier releases did not, or knew a text only with its title.
"""

from collections.abc import Iterator
from contextlib import suppress

from keyx.analyses.review.study import Contender, Study
from keyx.engine.models import TrainedModel
from keyx.engine.rankers import METHODS
from keyx.errors import KeyxError
from keyx.storage.workspace.workspace import Workspace


def seen_texts(workspace: Workspace, study: Study, created: str) -> dict[str, int]:
    """By contender, how many of the documents its model was trained on. `created` is the study's time."""
    seen = {}
    for contender in study.contenders:
        with suppress(KeyxError):  # A damaged model is no reason to withhold the answers.
            if model := next(_models_of(contender, workspace, study, created), None):
                method = METHODS[contender.method]
                seen[contender.label] = sum(method.has_seen(model, item.document) for item in study.items)
    return {label: count for label, count in seen.items() if count}


def _models_of(
    contender: Contender, workspace: Workspace, study: Study, created: str
) -> Iterator[TrainedModel]:
    """The models that may have been the contender's, the surest first. One may have been renamed since."""
    if (method := METHODS.get(contender.method)) is None:
        return

    def is_named(name: str) -> bool:
        return f", model {name}, " in f", {contender.settings}, "

    own = [entry for entry in workspace.models.entries(method.name) if entry.created <= created]
    chosen = study.setup.get("preferences", {}).get(f"model:{method.name}", {}).get("model") or {}
    if sum(one.method == method.name for one in study.contenders) == 1:
        yield from (workspace.models.load(entry.id) for entry in own if entry.id == chosen.get("id"))
    yield from map(method.load_model, filter(is_named, method.presets))
    yield from (workspace.models.load(entry.id) for entry in own if is_named(entry.name))
