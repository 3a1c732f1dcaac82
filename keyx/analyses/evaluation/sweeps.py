"""F against one setting, on documents that are not kept for testing."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from keyx.analyses.evaluation.evaluation import noise
from keyx.analyses.evaluation.fair_runs import seen_by
from keyx.analyses.evaluation.metrics import Counts, Difference, Estimate, averages, compare, scores
from keyx.analyses.evaluation.pooled_gold import SUGGESTED_BY, pooled_methods
from keyx.analyses.evaluation.runs import Run, run_over
from keyx.analyses.evaluation.splits import TEST, sampled
from keyx.analyses.evaluation.text_tables import with_interval
from keyx.engine.pipeline import Corpus, refit
from keyx.engine.rankers import METHODS, OPTIONS, method_named
from keyx.engine.settings import Option, Settings
from keyx.support.progress import Progress, part, quietly
from keyx.support.wording import counted, listed

MOST_DOCUMENTS = 1000
# With fewer, one or two documents decide which value does best.
FEWEST_DOCUMENTS = 10


@dataclass(frozen=True)
class Parameter:
    name: str
    label: str
    meaning: str
    values: tuple[float, ...]
    option: Option | None = None  # k and K are none

    @classmethod
    def of(cls, option: Option, low: float, high: float) -> "Parameter":
        steps = (round(low + (high - low) * n / 10, None if option.is_whole else 6) for n in range(11))
        return cls(option.name, option.label, option.label, option.tried or tuple(steps), option)

    def applies_to(self, method: str) -> bool:
        if self.option:
            return self.option in METHODS[method].options
        return self.name == "top" or METHODS[method].uses == "topics"


PARAMETERS = {
    parameter.name: parameter
    for parameter in (
        *(Parameter.of(option, *option.bounds) for option in OPTIONS if option.bounds),
        Parameter("top", "k", "k, the number returned", (*range(1, 16), 20, 25, 30, 40, 50)),
        Parameter("topics", "K", "K, the number of topics", (2, 5, 10, 20, 50, 100)),
    )
}


@dataclass(frozen=True)
class Tuning:
    """The documents that a setting is chosen on."""

    numbers: list[int]
    available: int
    description: str  # which documents they are, as a sentence
    obstacle: str  # why no setting can be chosen on them, as a sentence; empty if one can


@dataclass(frozen=True, eq=False)
class Sweep:
    parameter: Parameter
    current: float
    top: int
    runs: dict[float, Run]

    def top_at(self, value: float) -> int:
        return int(value) if self.parameter.name == "top" else self.top

    def counts(self, value: float) -> Counts:
        return self.runs[value].counts(self.top_at(value))

    def curve(self, micro: bool = False) -> dict[float, Estimate]:
        return {value: scores(self.counts(value), micro).f for value in self.runs}

    def best(self, micro: bool = False) -> tuple[float, Difference]:
        """The value with the highest F, the current one if they tie, and its gain over the current one.

        The best is only known afterwards, so the test allows for every value that was tried.
        """
        f = {value: averages(self.counts(value), micro)[2].round(9) for value in self.runs}
        best = max(f, key=lambda value: (f[value], -abs(value - self.current)))
        return best, compare(self.counts(best), self.counts(self.current), micro, max(1, len(f) - 1))

    def verdict(self, micro: bool = False) -> str:
        best, gain = self.best(micro)
        name = self.parameter.label
        if best == self.current:
            others = [value for value in self.runs if value != best]
            level = [v for v in others if compare(self.counts(best), self.counts(v), micro).within_noise]
            lead = "all others" if len(level) in (0, len(others)) else listed([f"{v:g}" for v in level])
            return (
                f"{name} = {best:g}, the current setting, is the best of those tried. "
                f"Its lead over {lead} is {'within' if level else 'more than'} noise."
            )
        return (
            f"{name} = {best:g} does best. Against the current {self.current:g}, F gains "
            f"{with_interval(gain, signed=True)}, which is {noise(gain)} "
            f"for the best of {len(self.runs)} tries."
        )


def tuning(corpus: Corpus, gold: dict[int, str], settings: Settings) -> Tuning:
    """The documents to choose a setting on.

    All but the test split; of those, the ones that the model has not seen, if they are enough.
    """
    free = [number for number, split in gold.items() if split != TEST]
    pool = free or list(gold)
    seen = set(seen_by(settings, corpus, pool))
    if passes_over := bool(seen) and len(pool) - len(seen) >= FEWEST_DOCUMENTS:
        pool = [number for number in pool if number not in seen]
    numbers = sampled(pool, MOST_DOCUMENTS)
    documents, size = [corpus.documents[n] for n in numbers], counted(len(numbers), "document")

    description = f"Tried on {size}"
    if 0 < len(free) < len(gold):
        description += " outside the test split, which stays untouched for the Scores tab"
    if passes_over:
        description += f", passing over {len(seen):,} that the model was trained on"
    obstacle = ""
    if not free:
        obstacle = "Only the test split has gold, and nothing should be chosen on that."
    elif trained := len(seen.intersection(numbers)):
        obstacle = (
            f"{method_named(settings.method).label}'s model was trained on {trained:,} of these {size}, so "
            "these scores are too good."
        )
    elif pooled_methods(documents) or pooled_methods(documents, SUGGESTED_BY):
        obstacle = "This gold was picked from methods' own phrases, so it favours the settings that they had."
    elif len(numbers) < FEWEST_DOCUMENTS:
        obstacle = f"That takes at least {FEWEST_DOCUMENTS} documents with gold."
    elif len(free) == len(gold):
        description += ". With no test split, the Scores tab allows for a setting that was chosen here"
    return Tuning(numbers, len(pool), f"{description}.", obstacle)


def allowing_for_tuning(
    runs: Sequence[Run], adopted: Mapping[str, float], corpus: Corpus, settings: Settings, top: int
) -> tuple[list[Run], list[str]]:
    """Runs on the documents that values were `adopted` on, so that their tests allow for that; and a note."""
    kept = [
        parameter
        for name, parameter in PARAMETERS.items()
        if name in adopted and adopted[name] == current_value(parameter, corpus, settings, top)
    ]

    def tries(method: str) -> dict[str, int]:
        return {
            each.label: len(each.values) for each in kept if method in METHODS and each.applies_to(method)
        }

    allowing = [replace(run, tries=tries(run.method)) if tries(run.method) else run for run in runs]
    if not (labels := list(dict.fromkeys(label for run in allowing for label in run.tries))):
        return allowing, []
    return allowing, [
        f"{listed(labels)} {'was' if len(labels) == 1 else 'were'} chosen on some of these documents, so the "
        "tests allow for every value that was tried."
    ]


def current_value(parameter: Parameter, corpus: Corpus, settings: Settings, top: int) -> float:
    if parameter.option is None:
        return top if parameter.name == "top" else corpus.background.topics.size
    if parameter.name == "damping":
        walk = method_named(settings.method).rank(corpus.analysis([0]), settings).walk
        assert walk is not None
        return walk.damping
    return parameter.option.of(settings)


def values_tried(parameter: Parameter, corpus: Corpus, current: float) -> list[float]:
    most = len(corpus.documents) if parameter.name == "topics" else math.inf
    return sorted({current, *(value for value in parameter.values if value <= most)})


def changed(settings: Settings, parameter: Parameter, value: float) -> Settings:
    """The settings with one parameter at this value.

    k and K are no part of Settings, and leave them as they are.
    """
    return parameter.option.set(settings, value) if parameter.option else settings


def sweep(
    corpus: Corpus,
    numbers: Sequence[int],
    settings: Settings,
    parameter: Parameter,
    top: int,
    terms: bool = False,
    progress: Progress = quietly,
) -> Sweep:
    """Score a method at each value of one parameter.

    A model keeps its weights throughout; only K fits the topics again.
    """
    current = current_value(parameter, corpus, settings, top)
    values, analyses = values_tried(parameter, corpus, current), list(corpus.analyses(numbers))
    if parameter.name == "top":
        deepest = run_over(analyses, numbers, settings, int(values[-1]), terms)
        return Sweep(parameter, current, top, dict.fromkeys(values, deepest))
    runs = {}
    for place, value in enumerate(values):
        stage = part(progress, place / len(values), (place + 1) / len(values))
        stage(0, f"Trying {parameter.label} = {value:g}")
        if parameter.name == "topics":
            analyses = list(with_topics(corpus, int(value), stage).analyses(numbers))
        runs[value] = run_over(analyses, numbers, changed(settings, parameter, value), top, terms)
    return Sweep(parameter, current, top, runs)


def with_topics(corpus: Corpus, topics: int, progress: Progress = quietly) -> Corpus:
    if topics == corpus.background.topics.size:
        return corpus
    settings = replace(corpus.background.settings, topics=topics)
    return refit(
        corpus.documents,
        corpus.tokens,
        settings,
        lambda share, _: progress(share, f"Fitting {topics} topics"),
    )
