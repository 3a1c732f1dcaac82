"""Learning the weights (Section 4.3), and choosing the damping (Section 5.3) and the exponent."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.knowledge import open_index
from keyx.engine.models import TrainedModel
from keyx.engine.rankers.relations import RELATIONS
from keyx.engine.rankers.seafarer.objective import Objective
from keyx.engine.rankers.seafarer.supervised_walk import EDGE_WEIGHTS, NODE_WEIGHTS, Graphs, Parameters, walk
from keyx.engine.rankers.supervision import TrainingData, choose_exponent
from keyx.engine.settings import Settings
from keyx.support.arrays import Vector
from keyx.support.progress import Progress, part

DAMPINGS = (0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
PAPER_DAMPING = 0.8
# Another damping has to beat the paper's by more AUC than this, which is noise.
_NOISE = 0.001
PENALTY = 1.0  # the paper's λ
_MOST_STEPS = 40
# Learning ends when a step gains less than this in the mean AUC.
_LEAST_GAIN = 1e-4
# Each damping is tried with weights of its own, learned from this many words (some 200 abstracts).
_TRIAL_WORDS = 7000
# The exponent holds for texts up to this many times as long as the longest that it was chosen on.
_EXPONENT_REACH = 1.5


def train(
    training: Sequence[Analysis], validation: Sequence[Analysis], settings: Settings, progress: Progress
) -> TrainedModel:
    progress(0, "Finding the gold keyphrases' words")
    data = TrainingData.of(training, validation)
    progress(0.1, "Relating the words of each document")
    objective = Objective.of(Graphs.of(data.training.analyses, settings), data.training)
    unseen = Graphs.of(data.validation.analyses, settings)

    def validation_auc(parameters: Parameters) -> float:
        return data.validation.auc(walk(unseen, parameters).scores)

    trials = _try_dampings(data, settings, validation_auc, part(progress, 0.3, 0.6))
    damping = _chosen_damping(trials, settings)
    curve: list[dict[str, float]] = []

    def record(parameters: Parameters, scores: Vector) -> None:
        aucs = {"training": data.training.auc(scores), "validation": validation_auc(parameters)}
        progress(0.95 - 0.35 * 0.9 ** len(curve), f"Learning the weights, AUC {aucs['training']:.3f}")
        curve.append(aucs)

    learned = maximise(objective, _untrained(damping, settings), PENALTY, record)
    progress(0.95, "Choosing the exponent")
    exponent, exponents = choose_exponent(data.validation, walk(unseen, learned).scores, settings)
    history = {
        "auc": curve,
        "dampings": [{"damping": tried, "auc": auc} for tried, auc in trials.items()],
        "exponents": exponents,
        "window": settings.window,
        "knowledge_base": None if "knowledge" in settings.without else open_index(settings.kb).name,
        **data.history,
    }
    longest = int(_EXPONENT_REACH * np.bincount(data.validation.document).max())
    parameters = replace(learned, exponent=exponent, exponent_up_to=longest).record()
    return TrainedModel("seafarer", "SEAFARER", parameters, data.trained_on, history)


def maximise(
    objective: Objective,
    start: Parameters,
    penalty: float,
    watch: Callable[[Parameters, Vector], None] = lambda parameters, scores: None,
) -> Parameters:
    """The weights that maximise the objective.

    L-BFGS on the objective less λ/2 ‖ω − ω₀‖². `watch` sees the weights and scores whenever they improve. ω₀
    is `start`. Drawn towards 0 instead, a hundred documents end with all edges alike.
    """
    from scipy.optimize import minimize

    documents, least = objective.share.sum(), np.inf
    # A step along a feature that varies little has to be long to matter.
    features = objective.graphs.x, objective.graphs.z
    spread = np.concatenate([each.std(axis=0) if len(each) else np.ones(each.shape[1]) for each in features])
    unit = 1 / np.where(spread > 0.05, spread, 1)

    def at(away: Vector) -> Parameters:
        omega = np.concatenate([start.edge, start.node]) + away
        return replace(start, edge=omega[: len(EDGE_WEIGHTS)], node=omega[len(EDGE_WEIGHTS) :])

    def loss(steps: Vector) -> tuple[float, Vector]:
        nonlocal least
        away = steps * unit
        value, gradient, scores = objective.with_gradient(at(away))
        lost = (penalty / 2 * (away @ away) - value) / documents
        if lost < least:
            least = lost
            watch(at(away), scores)
        return lost, unit * (penalty * away - gradient) / documents

    options = {"maxiter": _MOST_STEPS, "maxfun": 2 * _MOST_STEPS, "ftol": _LEAST_GAIN}
    return at(minimize(loss, np.zeros(len(unit)), jac=True, method="L-BFGS-B", options=options).x * unit)


def _try_dampings(
    data: TrainingData, settings: Settings, validation_auc: Callable[[Parameters], float], progress: Progress
) -> dict[float, float]:
    """The paper's Figure 1: each damping's AUC. Empty where there is no choice, or nothing to choose on."""
    if settings.damping is not None or data.validation_is == "training" or settings.without >= set(RELATIONS):
        return {}
    sample = data.training.thinned(_TRIAL_WORDS)
    objective = Objective.of(Graphs.of(sample.analyses, settings), sample)
    # The penalty weighs as much against each document as it will in the end.
    penalty = PENALTY * len(sample) / len(data.training)
    aucs = {}
    for number, damping in enumerate(DAMPINGS):
        progress(number / len(DAMPINGS), f"Trying a damping of {damping:g}")
        learned = maximise(objective, _untrained(damping, settings), penalty)
        aucs[damping] = validation_auc(learned)
    return aucs


def _chosen_damping(trials: dict[float, float], settings: Settings) -> float:
    if trials:
        return max(trials, key=lambda tried: trials[tried] + (_NOISE if tried == PAPER_DAMPING else 0))
    return settings.damping_or(PAPER_DAMPING)


def _untrained(damping: float, settings: Settings) -> Parameters:
    """The weights that training starts from: nearly the plain walk over co-occurrences."""
    edge = np.zeros(len(EDGE_WEIGHTS)) if "cooccurrence" in settings.without else np.array([5.0, 0, 0, -4])
    return Parameters(edge, np.zeros(len(NODE_WEIGHTS)), damping, 1, settings.without)
