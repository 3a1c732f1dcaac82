"""Running methods on a corpus: a model is trained on other documents, or said to have seen these."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from keyx.analyses.evaluation.runs import Run, joined, run_of, run_over
from keyx.analyses.evaluation.splits import FOLDS, Fold, cross_validation, folds, with_gold
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import Corpus, rank
from keyx.engine.rankers import method_named
from keyx.engine.settings import Settings
from keyx.support.progress import Progress, part, quietly
from keyx.support.wording import counted, listed

# If models were trained on more of the documents than this, the rest would be another corpus.
_MOST_PASSED_OVER = 0.2


def needs_training(settings: Settings) -> bool:
    method = method_named(settings.method)
    return method.supervised and settings.model is None and not method.presets


def seen_by(settings: Settings, corpus: Corpus, numbers: Iterable[int]) -> list[int]:
    """Those of the documents that the method's model was trained on, or the preset it was adapted from."""
    method = method_named(settings.method)
    if needs_training(settings) or (model := method.model_in(settings, corpus.language)) is None:
        return []
    return [number for number in numbers if method.has_seen(model, corpus.documents[number])]


def without_few_seen(corpus: Corpus, numbers: list[int], chosen: Iterable[Settings]) -> tuple[list[int], str]:
    """The documents that none of the models was trained on, and a note; or all, if it was on many."""
    seen = {settings.method: seen_by(settings, corpus, numbers) for settings in chosen}
    known = set[int]().union(*seen.values())
    if not 0 < len(known) <= _MOST_PASSED_OVER * len(numbers):
        return numbers, ""
    labels = listed([method_named(method).label for method in seen if seen[method]], "or")
    note = f"Left out for every method: {counted(len(known), 'document')} that {labels} was trained on."
    return [number for number in numbers if number not in known], note


def tuned_on(settings: Settings, corpus: Corpus, numbers: Iterable[int]) -> list[int]:
    """Those of the documents on which the model's settings were chosen, though not its weights."""
    model = method_named(settings.method).model_in(settings, corpus.language)
    return [n for n in numbers if corpus.documents[n] in model.validation_texts] if model else []


def run_methods(
    corpus: Corpus,
    numbers: list[int],
    chosen: Sequence[Settings],
    depth: int,
    terms: bool = False,
    retrain: Collection[str] = (),
    progress: Progress = quietly,
) -> list[Run]:
    """One run for each of `chosen`. A method in `retrain`, or with no model, learns from other texts.

    It learns from nothing, unless its model is a preset that was adapted to this corpus.
    """
    learns = [needs_training(s) or s.method in retrain for s in chosen]
    ready = [settings for settings, learning in zip(chosen, learns, strict=True) if not learning]
    steps = len(chosen) - len(ready) + 1
    parts: list[list[Run]] = [[] for _ in ready]
    for batch, analysis in corpus.batches(numbers, part(progress, 0, 1 / steps)) if ready else ():
        for runs, settings in zip(parts, ready, strict=True):
            runs.append(run_of(rank(analysis, settings), batch, depth, terms))

    finished = iter(parts)
    results = []
    for place, settings in enumerate(chosen):
        if learns[place]:
            step = sum(learns[: place + 1])
            stage = part(progress, step / steps, (step + 1) / steps)
            run = _held_out(corpus, numbers, settings, depth, terms, stage)
        else:
            seen, origin = len(seen_by(settings, corpus, numbers)), _model_used(settings, corpus, numbers)
            run = replace(joined(next(finished)), seen=seen, origin=origin)
        results.append(run)
    return results


def _model_used(settings: Settings, corpus: Corpus, numbers: list[int]) -> str:
    if (model := method_named(settings.method).model_in(settings, corpus.language)) is None:
        return ""
    tuned = len(tuned_on(settings, corpus, numbers))
    return f"uses the model “{model.name}”" + (
        f", whose settings were chosen on {tuned:,} of these documents, which flatters it a little"
        if tuned
        else ""
    )


def _held_out(
    corpus: Corpus, numbers: list[int], settings: Settings, depth: int, terms: bool, progress: Progress
) -> Run:
    """A run in which no document is ranked by a model that was trained on it."""
    method = method_named(settings.method)
    preset = _adapted_preset(corpus, numbers, settings)
    if settings.model and preset:
        plan, unseen, origin = _readapting(corpus, numbers, settings, preset)
        runs = [run_over(list(corpus.analyses(unseen)), unseen, settings, depth, terms)] if unseen else []
    else:
        plan, runs = folds(corpus.documents, numbers), []
        origin = (
            f"was trained on {counted(len(plan[0].training), 'document')} of this corpus, outside the scored "
            "split"
            if len(plan) == 1
            else f"is cross-validated in {len(plan)} folds, each with a model trained afresh on the others"
        )
    start = replace(settings, model=preset)
    for place, fold in enumerate(plan):
        step = f"Training {method.label}" + (f", fold {place + 1} of {len(plan)}" if len(plan) > 1 else "")
        told = _within(part(progress, place / len(plan), (place + 1) / len(plan)), step)
        told(0, "")
        training, validation = list(corpus.analyses(fold.training)), list(corpus.analyses(fold.validation))
        trained = (
            replace(settings, model=method.train(training, validation, start, told)) if training else start
        )
        runs.append(run_over(list(corpus.analyses(fold.scored)), fold.scored, trained, depth, terms))
    return replace(joined(runs), origin=origin)


def _within(progress: Progress, step: str) -> Progress:
    """Progress that keeps to this step's name."""
    return lambda share, _: progress(share, step)


def _adapted_preset(corpus: Corpus, numbers: list[int], settings: Settings) -> TrainedModel | None:
    """The preset that the model was adapted from, unless that has seen the documents too."""
    method = method_named(settings.method)
    if not settings.model or (name := settings.model.history.get("adapted_from")) not in method.presets:
        return None
    preset = method.load_model(str(name))
    return None if seen_by(replace(settings, model=preset), corpus, numbers) else preset


def _readapting(
    corpus: Corpus, numbers: list[int], settings: Settings, preset: TrainedModel
) -> tuple[list[Fold], list[int], str]:
    """How to score an adapted model: folds for the documents it has seen, the others, and that in words.

    The folds are those in which Teach tested it.
    """
    taught, scored = seen_by(settings, corpus, with_gold(corpus.documents)), set(numbers)
    seen, unseen = sorted(scored.intersection(taught)), sorted(scored.difference(taught))
    if len({corpus.documents[number].fingerprint for number in taught}) < FOLDS:
        plan, how = [Fold([], [], seen)], f"uses the preset “{preset.name}”"
    else:
        plan = cross_validation(corpus.documents, taught)
        how = f"is cross-validated in {FOLDS} folds, each with “{preset.name}” adapted to the others' gold"
    if unseen:
        how = f"ranks {counted(len(unseen), 'document')} with its own model, and for the rest {how}"
    plan = [replace(fold, scored=[n for n in fold.scored if n in scored]) for fold in plan]
    return [fold for fold in plan if fold.scored], unseen, how
