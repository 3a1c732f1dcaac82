"""A method's entry in the registry, and what its module provides.

Every module has `rank`, as `Ranker` says; its docstring's first line is the method in one plain sentence.
It may have `explain`, for parts of a score that are particular to it. A supervised method has `train`,
and `check(model)`, which raises KeyxError for parameters that it cannot use.
"""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol, cast

from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, Language
from keyx.engine.models import TrainedModel
from keyx.engine.rankers.citations import Citation
from keyx.engine.settings import MODEL, Option, Settings
from keyx.errors import KeyxError
from keyx.support.paths import ASSETS
from keyx.support.progress import Progress, quietly

if TYPE_CHECKING:
    from keyx.engine.analysis import Analysis
    from keyx.engine.rankers.explanations import Breakdown
    from keyx.engine.rankers.ranking import Ranking


class Ranker(Protocol):
    def rank(self, analysis: Analysis, settings: Settings) -> Ranking:
        """Score every candidate phrase. A supervised method finds its model in `settings.model`."""


class Learner(Ranker, Protocol):
    def train(
        self,
        training: Sequence[Analysis],
        validation: Sequence[Analysis],
        settings: Settings,
        progress: Progress,
    ) -> TrainedModel:
        """Learn from the documents' gold. `validation`, for choosing settings, may be empty."""

    def check(self, model: TrainedModel) -> None: ...


@dataclass(frozen=True)
class Method:
    """All that the app, the commands and the methods paragraph know of a method."""

    name: str
    label: str
    title: str
    colour: str
    module: str  # imported on first use, so that listing the methods costs nothing
    options: tuple[Option, ...]  # the settings that it takes; it ignores all others
    _: KW_ONLY
    uses: Literal["topics", "word counts", "peers", "text"] = "topics"  # the most it needs of the corpus
    sums_words: bool = True  # else it scores whole phrases only
    presets: tuple[str, ...] = ()  # models in assets/models; the first is the default
    any_language: str | None = None  # the one of them for all languages but English
    citation: Citation | None = None
    described: str = ""  # in a methods paragraph, if not by its title, label and citation
    departures: tuple[str, ...] = ()  # from its paper whatever the settings, a sentence each

    @property
    def supervised(self) -> bool:
        return MODEL in self.options

    @property
    def uses_corpus(self) -> bool:
        return self.uses != "text"

    @property
    def uses_counts(self) -> bool:
        """Whether it needs the word counts or the topics, without which it cannot rank."""
        return self.uses in ("topics", "word counts")

    def narrowed(self, settings: Settings) -> Settings:
        """The settings for this method, with the default for every option that it does not take."""
        narrowed = Settings(self.name, exponent=settings.exponent)
        for option in self.options:
            narrowed = option.set(narrowed, option.of(settings))
        return narrowed

    def in_force(self, settings: Settings) -> list[Option]:
        """Its options, without those that have no effect under these settings."""
        narrowed = self.narrowed(settings)
        return [option for option in self.options if not option.idle(narrowed)]

    def facts(self, settings: Settings) -> dict[Option, str]:
        """Each option in force in a few words, such as "window 4"."""
        facts = {option: option.in_words(settings) for option in self.in_force(settings)}
        if self.supervised:
            default = self.presets[0] if self.presets else "none"
            facts[MODEL] = f"model {settings.model.name if settings.model else default}"
        return facts

    def flags(self, settings: Settings, model: object, kb: object) -> list[str]:
        """The flags that give these settings, but for defaults. `model` and `kb` name their files."""
        flags = [f"--method {self.name}"]
        for option in self.in_force(settings):
            if (value := option.of(settings)) == option.default:
                continue
            if option.is_switch:
                flags.append(option.flag if value else f"--no-{option.flag[2:]}")
            else:
                value = {"model": model, "kb": kb}.get(option.name, value)
                values = sorted(value) if isinstance(value, frozenset) else [value]
                flags += [f"{option.flag} {each}" for each in values]
        return flags

    @property
    def ranker(self) -> Ranker:
        return cast(Ranker, importlib.import_module(f"keyx.engine.rankers.{self.module}"))

    @property
    def summary(self) -> str:
        return (self.ranker.__doc__ or self.title).splitlines()[0]

    def rank(self, analysis: Analysis, settings: Settings) -> Ranking:
        model = self.model_in(settings, analysis.language)
        return self.ranker.rank(analysis, replace(settings, model=model))

    def explain(self, ranking: Ranking, phrase: int) -> list[Breakdown]:
        """The phrase's score taken apart, in every way that the method allows."""
        from keyx.engine.rankers.explanations import by_words

        particular = getattr(self.ranker, "explain", None)
        return by_words(ranking, phrase) + (particular(ranking, phrase) if particular else [])

    def train(
        self,
        training: Sequence[Analysis],
        validation: Sequence[Analysis],
        settings: Settings,
        progress: Progress = quietly,
    ) -> TrainedModel:
        if not self.supervised:
            raise KeyxError(f"{self.name} does not learn from gold keyphrases, so there is nothing to train.")
        return cast(Learner, self.ranker).train(training, validation, settings, progress)

    def presets_for(self, language: Language) -> tuple[str, ...]:
        """The presets that suit a language, the default first."""
        if self.any_language and not language.has_own_models:
            return (self.any_language,)
        return tuple(name for name in self.presets if name != self.any_language)

    def model_in(self, settings: Settings, language: Language = ENGLISH) -> TrainedModel | None:
        """The model that these settings rank a corpus in this language with."""
        if not self.supervised:
            return None
        if settings.model is not None:
            return _checked(self, settings.model)
        if not self.presets:
            raise KeyxError(
                f"{self.name} needs a trained model. Train one on the Evaluate page, or with "
                f"`keyx train INPUT --method {self.name} -o FILE`, and pass it with --model FILE."
            )
        return _preset(self.name, self.presets_for(language)[0])

    def has_seen(self, model: TrainedModel, document: Document) -> bool:
        """Whether the model was trained on the text, or the preset that it was adapted from was."""
        preset = model.history.get("adapted_from")
        return document in model.training_texts or (
            preset in self.presets and document in _preset(self.name, preset).training_texts
        )

    def load_model(self, source: str | Path) -> TrainedModel:
        """A preset by its name, or a model file."""
        if not self.supervised:
            raise KeyxError(f"{self.name} takes no model. Name the model's method too.")
        if source in self.presets:
            return _preset(self.name, str(source))
        if self.presets and not Path(source).exists():
            raise KeyxError(f"{source} is neither a file nor a preset ({', '.join(self.presets)}).")
        return _checked(self, TrainedModel.load(Path(source)))


@cache
def _preset(method: str, name: str) -> TrainedModel:
    return TrainedModel.load(ASSETS / "models" / method / f"{name}.json")


def _checked(method: Method, model: TrainedModel) -> TrainedModel:
    if model.method != method.name:
        raise KeyxError(f"The model {model.name!r} is for {model.method}, not for {method.name}.")
    cast(Learner, method.ranker).check(model)
    return model
