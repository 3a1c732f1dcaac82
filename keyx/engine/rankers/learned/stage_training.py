"""Training a model from scratch, and adapting one by a further stage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.models import TrainedModel
from keyx.engine.rankers import trees
from keyx.engine.rankers.learned.examples import PhraseExamples
from keyx.engine.rankers.learned.features import Features
from keyx.engine.rankers.learned.stages import Stage, Stages, stages_of
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.same_text import signatures
from keyx.engine.settings import Settings, require
from keyx.support.arrays import Indices, Mask, Matrix, Vector
from keyx.support.progress import Progress, part, quietly

# About 3,000 abstracts. More add little, and would cost minutes.
MOST_TOKENS = 450_000
_FOLDS = 3
# With fewer keyphrases than this, a second stage learns only noise.
_FEWEST_FOR_RIVALS = 1500

TREES = {
    "extra_trees": True,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "lambda_l2": 10,
    "cat_smooth": 100,
    "cat_l2": 100,
    "max_cat_threshold": 8,
    "min_data_per_group": 200,
}
_ONLY = TREES | {"rounds": 200, "learning_rate": 0.05, "num_leaves": 15, "min_data_in_leaf": 10}
_FIRST = TREES | {"rounds": 150, "learning_rate": 0.1, "num_leaves": 31, "min_data_in_leaf": 20}
_SECOND = TREES | {"learning_rate": 0.03, "num_leaves": 31, "min_data_in_leaf": 20}
_CORRECTION = TREES | {"rounds": 80, "learning_rate": 0.05, "num_leaves": 10, "min_data_in_leaf": 10}
# A second stage grows one tree for so many keyphrases, up to a limit.
_KEYPHRASES_A_TREE, _MOST_TREES = 15, 500
# It passes over the candidates whose chance is under 2%.
_FLOOR = -3.9
# No text of up to so many tokens counts as long, however short the training texts were.
_SHORT_TEXT = 500
# How firmly an unjudged phrase is held to the chance that it had, where a judged one counts 1.
_UNJUDGED_WEIGHT = 0.1


def train(
    training: Sequence[Analysis], validation: Sequence[Analysis], settings: Settings, progress: Progress
) -> TrainedModel:
    """Adapts `settings.model` if there is one. The recipe is fixed, so `validation` has nothing to choose."""
    progress(0, "Describing the candidate phrases")
    examples = PhraseExamples.of(_with_gold(training))
    require_both_kinds(examples)
    if settings.model is not None:
        progress(0.3, "Adapting the model")
        return Adaptation.of(settings.model, examples).model(f"{settings.model.name}, adapted")
    stages = _from_scratch(examples, part(progress, 0.1, 1))
    history = {"training_documents": len(examples.documents)}
    return TrainedModel("learned", "learned", stages.parameters(), signatures(examples.documents), history)


def require_both_kinds(examples: PhraseExamples) -> None:
    require(
        bool(examples.right.any() and (examples.known & ~examples.right).any()),
        "There is nothing to learn from: the texts must hold both phrases that are keyphrases and phrases "
        "that are not. Check which column is read as the keyphrases, or judge more documents.",
    )


@dataclass(frozen=True, eq=False)
class Adaptation:
    """Examples as a model sees them, ready for a stage that corrects it."""

    base: TrainedModel
    examples: PhraseExamples
    before: Vector  # (candidates,) the base's log-odds
    features: Features

    @classmethod
    def of(cls, base: TrainedModel, examples: PhraseExamples) -> "Adaptation":
        stages = stages_of(base)
        before = examples.log_odds(stages)
        return cls(base, examples, before, examples.features(before, stages.usage))

    def correction(self, documents: Mask) -> Stage:
        """Learned from these documents alone. `documents` has shape (documents,)."""
        rows = documents[self.examples.document]
        before, right, known = self.before[rows], self.examples.right[rows], self.examples.known[rows]
        keep, bias = 1.0, 0.0
        # Judged phrases are a method's best, and cannot tell how far to trust the base about the rest.
        if self.examples.complete:
            keep, bias = _weights(np.column_stack([before, np.ones(len(before))]), right, [1, 0])
        labels, weights = np.where(known, right, sigmoid(before)), np.where(known, 1, _UNJUDGED_WEIGHT)
        values, start = self.features.values[rows], keep * before + bias
        return Stage(
            trees.grow(values, self.features.names, labels, start, _CORRECTION, weights), keep, 1, bias
        )

    def model(self, name: str) -> TrainedModel:
        """The base, corrected by all of the examples."""
        base, examples = stages_of(self.base), self.examples
        stage = self.correction(np.ones(len(examples.documents), bool))
        reach = max(examples.reach, 0.01) if examples.complete else base.reach
        stages = replace(base, stages=[*base.stages, stage], reach=reach)
        history = {"adapted_from": self.base.name, "training_documents": len(examples.documents)}
        seen = self.base.trained_on | signatures(examples.documents)
        return TrainedModel("learned", name, stages.parameters(), seen, history)


def _from_scratch(examples: PhraseExamples, progress: Progress) -> Stages:
    # By text, so that a document which occurs twice is not on both sides.
    fold = np.array([int(d.fingerprint, 16) % _FOLDS for d in examples.documents])[examples.document]
    features, right, reach = examples.features(), examples.right, max(examples.reach, 0.01)
    longest = max(examples.longest, _SHORT_TEXT)
    if right.sum() < _FEWEST_FOR_RIVALS:
        only, _ = calibrated_stage(features, right, fold, _FOLDS, _ONLY, progress)
        return Stages([replace(only, longest=longest)], reach)

    first, log_odds = calibrated_stage(features, right, fold, _FOLDS, _FIRST, part(progress, 0, 0.5))
    floor = min(_FLOOR, round(float(np.median(log_odds[right])), 4))
    features, rows = examples.features(log_odds), log_odds >= floor
    features = Features(features.names, features.values[rows])
    recipe = _SECOND | {"rounds": min(int(right.sum()) // _KEYPHRASES_A_TREE, _MOST_TREES)}
    second, _ = calibrated_stage(features, right[rows], fold[rows], 1, recipe, part(progress, 0.5, 1))
    return Stages([first, replace(second, floor=floor, longest=longest)], reach)


def calibrated_stage(
    features: Features,
    right: Mask,
    fold: Indices,
    trials: int,
    recipe: Mapping[str, object],
    progress: Progress = quietly,
    weights: Vector | None = None,
) -> tuple[Stage, Vector]:
    """A stage calibrated on the first `trials` folds, and their log-odds by trees that never saw them.

    The trees grow on the rows whose weight is above 0.
    """
    offset = float(np.log((right.sum() + 1) / ((~right).sum() + 1)))

    def grown(rows: Mask) -> str:
        rows = rows if weights is None else rows & (weights > 0)
        labels, start = right[rows].astype(float), np.full(rows.sum(), offset)
        weighed = None if weights is None else weights[rows]
        return trees.grow(features.values[rows], features.names, labels, start, recipe, weighed)

    unseen = np.zeros(len(right))
    for number in range(trials):
        progress(number / (trials + 1), "Growing trees")
        if (held := fold == number).any() and not held.all():
            unseen[held] = trees.predict(grown(~held), features.values[held])
    progress(trials / (trials + 1), "Growing trees")
    columns, tried = np.column_stack([unseen, np.ones(len(right))]), fold < trials
    gain, bias = _weights(columns[tried], right[tried], [1, offset])
    gain = max(gain, 0.1)
    return Stage(grown(np.ones(len(right), bool)), 0, gain, bias), gain * unseen + bias


def _weights(columns: Matrix, right: Mask, prior: Sequence[float]) -> list[float]:
    """Logistic regression (Platt scaling), drawn towards `prior` where the examples say little."""
    from scipy.optimize import minimize

    def loss(weights: Vector) -> tuple[float, Vector]:
        # einsum, as BLAS would sum in an order that depends on its threads.
        log_odds, away = np.einsum("rc,c->r", columns, weights), weights - prior
        value = (np.logaddexp(0, log_odds) - right * log_odds).sum() + (away * away).sum()
        return value, np.einsum("rc,r->c", columns, sigmoid(log_odds) - right) + 2 * away

    return minimize(loss, np.array(prior, float), jac=True, method="L-BFGS-B").x.round(4).tolist()


def _with_gold(analyses: Sequence[Analysis]) -> list[Analysis]:
    """The documents that have gold; evenly spaced ones if they hold more than MOST_TOKENS."""
    places = [(n, i) for n, a in enumerate(analyses) for i, d in enumerate(a.documents) if d.keyphrases]
    tokens = sum(int(analyses[n].tokens.bounds[i + 1] - analyses[n].tokens.bounds[i]) for n, i in places)
    share = min(MOST_TOKENS / max(tokens, 1), 1)
    chosen: dict[int, list[int]] = {}
    for place in np.flatnonzero(np.diff(np.ceil(np.arange(len(places) + 1) * share))).tolist():
        chosen.setdefault(places[place][0], []).append(places[place][1])
    return [
        replace(
            analyses[n],
            documents=[analyses[n].documents[i] for i in at],
            tokens=analyses[n].tokens.select(at),
        )
        for n, at in chosen.items()
    ]
