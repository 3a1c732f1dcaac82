"""A model's weights and training history, for display. Parts that a file lacks or garbles are left out."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from keyx.engine.models import TrainedModel
from keyx.engine.rankers.parameters import numbers
from keyx.engine.rankers.relations import RELATION_LABELS, RELATIONS
from keyx.engine.rankers.word_features import FEATURE_LABELS, FEATURES
from keyx.support.arrays import Matrix
from keyx.support.wording import counted

_UNREADABLE = (KeyError, IndexError, TypeError, ValueError, OverflowError)
_CHOSEN_ON = {
    "given": "on {:,.0f} validation documents",
    "held out": "on {:,.0f} other documents, held out for validation",
    "training": "on the same documents, as they are too few to hold any out",
}


def edge_weights(model: TrainedModel) -> dict[str, float]:
    """A model's edge weights by label, without the bias. Empty for a method that has none."""
    return _weights(model, "edge_weights", dict(zip(RELATIONS, RELATION_LABELS, strict=True)))


def node_weights(model: TrainedModel) -> dict[str, float]:
    return _weights(model, "node_weights", dict(zip(FEATURES, FEATURE_LABELS, strict=True)))


def _weights(model: TrainedModel, group: str, labels: Mapping[str, str]) -> dict[str, float]:
    with suppress(*_UNREADABLE):
        weights = numbers([model.parameters[group][name] for name in labels], (len(labels),))
        off = model.parameters.get("without", ())
        if group != "node_weights" or "nodes" not in off:
            pairs = zip(labels.items(), weights.tolist(), strict=True)
            return {label: weight for (name, label), weight in pairs if name not in off}
    return {}


def curve(model: TrainedModel, name: str, columns: Sequence[str]) -> Matrix | None:
    """One of the history's tables, if it has at least two rows. Shape (columns, rows)."""
    with suppress(*_UNREADABLE):
        rows = model.history[name]
        if len(rows) > 1:
            return numbers([[row[column] for row in rows] for column in columns], (len(columns), len(rows)))
    return None


def figures_of(model: TrainedModel) -> dict[str, float]:
    """Those of "auc" (on validation data), "damping" and "exponent" that the model has."""
    found = {}
    with suppress(*_UNREADABLE):
        found["auc"] = float(numbers(model.history["auc"][-1]["validation"], (), 0, 1))
    for name in ("damping", "exponent"):
        with suppress(*_UNREADABLE):
            found[name] = float(numbers(model.parameters[name], ()))
    return found


def provenance(model: TrainedModel) -> str:
    """What a model learned from, in a sentence or two."""
    history = model.history
    count, sentences = len(model.trained_on), []
    with suppress(*_UNREADABLE):
        count = int(history["training_documents"])
    sentences.append(f"It learned from {counted(count, 'document')}.")
    with suppress(*_UNREADABLE):
        where = _CHOSEN_ON[history["validation_is"]].format(history["validation_documents"])
        sentences.append(f"Its settings were chosen, and its AUC measured, {where}.")
    return " ".join(sentences)
