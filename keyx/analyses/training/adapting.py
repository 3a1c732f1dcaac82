"""Adapting the learned ranker to a user's labels, and finding out by cross-validation whether that helps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from keyx.analyses.evaluation.intervals import Estimate
from keyx.analyses.evaluation.metrics import Counts, Difference, averages, compare, scores
from keyx.analyses.evaluation.splits import FOLDS, sampled
from keyx.analyses.training.labelled_texts import LabelledTexts, presets
from keyx.engine.analysis import Background
from keyx.engine.documents import Document
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import Corpus, analyse, rank
from keyx.engine.pipeline.batches import batched
from keyx.engine.rankers.learned.examples import PhraseExamples
from keyx.engine.rankers.learned.stage_training import Adaptation, require_both_kinds
from keyx.engine.rankers.learned.stages import stages_of
from keyx.engine.rankers.ranking import best_first
from keyx.engine.settings import Settings, require
from keyx.engine.words.matching import gold_forms, gold_met
from keyx.readers import text_names
from keyx.support.arrays import Indices, Vector, bounds_of
from keyx.support.progress import Progress, part, quietly

_CURVE_SIZES = (5, 10, 25, 50, 100, 250)
_SUGGESTIONS = 10
# The suggestions come from a sample of at most this many documents, and of at most this many batches.
_LOOKED_AT, _BATCHES_LOOKED_AT = 1000, 5


@dataclass(frozen=True)
class CurvePoint:
    """The score after learning from this many documents."""

    documents: int
    score: Estimate


@dataclass(frozen=True)
class ScoredModel:
    """A model's name and score.

    `lead` is over the model that it would replace, and None for that model itself.
    """

    name: str
    score: Estimate
    lead: Difference | None

    @property
    def better(self) -> bool:
        return self.lead is not None and self.lead.value > 0 and not self.lead.within_noise


@dataclass(frozen=True)
class TeachingOutcome:
    """How the taught model compares with the one in use and with the best preset.

    With `top`, scores are F at that many phrases; without, R-precision among the judged phrases.
    """

    documents: int
    top: int | None
    before: ScoredModel  # the model in use, unless that has seen these texts
    preset: ScoredModel  # the preset that suits them best, which was adapted
    after: ScoredModel
    over_preset: Difference  # the adapted model's lead
    curve: list[CurvePoint]
    notes: list[str]

    @property
    def advice(self) -> ScoredModel:
        """The simplest model that nothing beats by more than noise."""
        if self.preset.better:
            return self.after if replace(self.after, lead=self.over_preset).better else self.preset
        return self.after if self.after.better else self.before


def teach(
    texts: LabelledTexts,
    background: Background,
    in_use: TrainedModel,
    top: int,
    name: str,
    progress: Progress = quietly,
) -> tuple[TrainedModel, TeachingOutcome]:
    """Adapt the best preset to the labels, and score the result.

    The model has learned from all of the texts; its scores come from models that each missed a fold.
    """
    progress(0, "Describing the candidate phrases")
    batches = batched(texts.documents, lambda document: len(document.text))
    examples = PhraseExamples.of((analyse(batch, background) for batch in batches), texts.labels)
    require_both_kinds(examples)
    depth = top if examples.complete else None

    def counts_of(model: TrainedModel) -> Counts:
        stages = stages_of(model)
        return counts(examples, examples.log_odds(stages), depth, stages.says_once)

    progress(0.15, "Trying the presets")
    ready = {model: counts_of(model) for model in presets(background.language)}
    base, notes = _best_preset(ready, in_use), list(texts.notes)
    if in_use not in ready and any(document in in_use.training_texts for document in texts.documents):
        notes.append(
            f"“{in_use.name}”, the model in use, has learned from these texts, so it is not compared."
        )
        in_use = base
    before = ready[in_use] if in_use in ready else counts_of(in_use)

    adaptation = Adaptation.of(base, examples)
    curve = {0: ready[base]} | learning_curve(adaptation, depth, part(progress, 0.25, 0.9))
    after = curve[max(curve)]
    progress(0.9, "Learning from all of the documents")
    rivals = max(1, len(ready) - (in_use in ready))
    return adaptation.model(name), TeachingOutcome(
        len(texts.documents),
        depth,
        ScoredModel(in_use.name, scores(before).f, None),
        ScoredModel(
            base.name,
            scores(ready[base]).f,
            None if base == in_use else compare(ready[base], before, tries=rivals),
        ),
        ScoredModel(name, scores(after).f, compare(after, before)),
        compare(after, ready[base]),
        [CurvePoint(size, scores(tally).f) for size, tally in curve.items()],
        notes,
    )


def _best_preset(ready: dict[TrainedModel, Counts], in_use: TrainedModel) -> TrainedModel:
    """The preset that scores best on these texts.

    The presets differ far more than a study's pool can show, so noise is no reason to change.
    """
    usual = in_use if in_use in ready else next(iter(ready))
    best = max(ready, key=lambda model: averages(ready[model])[2])
    return usual if compare(ready[best], ready[usual], tries=max(1, len(ready) - 1)).within_noise else best


def learning_curve(
    adaptation: Adaptation, top: int | None, progress: Progress = quietly
) -> dict[int, Counts]:
    """The cross-validated hits, by the number of documents learned from.

    Each document is scored by a model of the other folds.
    """
    examples = adaptation.examples
    total = len(examples.documents)
    fold, most = np.arange(total) % FOLDS, total - -(-total // FOLDS)
    sizes = [*(size for size in _CURVE_SIZES if 1.25 * size < most), most]
    curve, done = {}, 0
    for size in sizes:
        log_odds = adaptation.before.copy()
        for number in range(FOLDS):
            progress(
                done / FOLDS / sum(sizes), f"Learning from {size:,} documents, fold {number + 1} of {FOLDS}"
            )
            # Each fold starts elsewhere, so that a point of the curve does not hang on one draw.
            others = np.roll(np.flatnonzero(fold != number), -number * most // FOLDS)
            chosen, rows = (
                np.isin(np.arange(total), others if size == most else others[:size]),
                fold[examples.document] == number,
            )
            if chosen[examples.document].any():
                stage = adaptation.correction(chosen)
                log_odds[rows] = stage.log_odds(adaptation.features.values[rows], adaptation.before[rows])
            done += size
        curve[size] = counts(examples, log_odds, top, stages_of(adaptation.base).says_once)
    return curve


def counts(examples: PhraseExamples, log_odds: Vector, top: int | None, says_once: bool = False) -> Counts:
    """Count each document's hits under these log-odds.

    Against gold, the hits among the first `top`. Against judgements, unjudged phrases are passed over. A pool
    may be no longer than `top`, so there each document gets as many phrases as were accepted in it.
    """
    if top is not None:
        rows = []
        for best, text in zip(examples.best_keys(log_odds, top, says_once), examples.documents, strict=True):
            forms = gold_forms(text.keyphrases, language=examples.language)
            rows.append((len(gold_met(best, forms)), len(best), len(set(forms.values()))))
    else:
        document, right = examples.document[examples.known], examples.right[examples.known]
        orders = best_first(log_odds[examples.known], document, bounds_of(document, len(examples.documents)))
        accepted = ((order, int(right[order].sum())) for order in orders)
        rows = [(right[order[:n]].sum(), n, n) for order, n in accepted if 0 < n < len(order)]
        require(
            bool(rows),
            "No document has both an accepted and a rejected phrase, so no ranking is better than another. "
            "Judge more documents.",
        )
    return Counts(*np.array(rows, int).T)


def to_judge_next(corpus: Corpus, model: TrainedModel, labelled: Sequence[Document], top: int) -> list[int]:
    """The documents, but for the labelled ones, whose best phrases are nearest to an even chance."""
    numbers = sampled(list(range(len(corpus.documents))), _LOOKED_AT + len(labelled))
    names = text_names([*labelled, *(corpus.documents[number] for number in numbers)])
    first_with = dict(zip(reversed(names[len(labelled) :]), reversed(numbers), strict=True))
    shuffled = [first_with[text] for text in sorted(first_with.keys() - names[: len(labelled)])]
    doubts: list[float] = []
    for _, analysis in zip(range(_BATCHES_LOOKED_AT), corpus.analyses(shuffled), strict=False):
        ranking = rank(analysis, Settings("learned", model=model))
        doubts += _doubts(ranking.scores, ranking.best(top))
    order = np.argsort(-np.array(doubts), kind="stable")[:_SUGGESTIONS]
    return [shuffled[place] for place in order.tolist() if doubts[place] > 0]


def _doubts(chances: Vector, best: Sequence[Indices]) -> list[float]:
    return [float((chances[rows] * (1 - chances[rows])).sum()) for rows in best]
