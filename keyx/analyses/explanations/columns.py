"""The columns of a comparison, and their names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from keyx.analyses.evaluation.outside_methods import OutsideMethod, colour_of, label_of
from keyx.analyses.evaluation.ranked_lists import Source
from keyx.engine.documents import Document
from keyx.engine.models import TrainedModel
from keyx.engine.rankers import METHODS
from keyx.engine.settings import ALPHA, MODEL, Settings


@dataclass(frozen=True)
class Column:
    source: Source
    detail: str = ""  # what sets it apart, such as "α = 0"

    @property
    def method(self) -> str:
        return self.source.method if isinstance(self.source, Settings) else self.source.key

    @property
    def label(self) -> str:
        return label_of(self.method)

    @property
    def name(self) -> str:
        return f"{self.label} ({self.detail})" if self.detail else self.label

    @property
    def title(self) -> str:
        return (
            METHODS[self.method].title if isinstance(self.source, Settings) else f"From {self.source.source}"
        )

    @property
    def colour(self) -> str:
        return colour_of(self.method)

    @cached_property
    def _model(self) -> TrainedModel | None:
        return METHODS[self.method].model_in(self.source) if isinstance(self.source, Settings) else None

    def was_trained_on(self, document: Document) -> bool:
        return self._model is not None and METHODS[self.method].has_seen(self._model, document)


def settings_in(columns: Sequence[Column]) -> list[Settings]:
    """The settings of the columns that keyx ranks."""
    return [column.source for column in columns if isinstance(column.source, Settings)]


def outside_in(columns: Sequence[Column]) -> list[OutsideMethod]:
    return [column.source for column in columns if isinstance(column.source, OutsideMethod)]


def columns_of(chosen: Sequence[Settings]) -> list[Column]:
    """The columns for these settings.

    Each is named by its α, and by the settings in which it differs from another. No two names agree.
    """
    columns: list[Column] = []
    names = Counter[str]()
    for settings in chosen:
        details = list(_details(settings, chosen))
        column = Column(settings, ", ".join(details))
        names[column.name] += 1
        if (copy := names[column.name]) > 1:
            column = Column(settings, ", ".join([*details, f"no. {copy}"]))
        columns.append(column)
    return columns


def _details(settings: Settings, chosen: Sequence[Settings]) -> Iterator[str]:
    for option, fact in METHODS[settings.method].facts(settings).items():
        rivals = [other for other in chosen if option is not MODEL or other.method == settings.method]
        differs = any(METHODS[other.method].facts(other).get(option, fact) != fact for other in rivals)
        if option is ALPHA:
            # Learned's chances are as they are at the default, so there α is not worth a mention.
            if settings.method == "sr" or settings.alpha != ALPHA.default:
                yield f"α = {settings.alpha:g}"
        elif differs and (option is MODEL or option.is_notable(settings)):
            yield fact


def alpha_ends(settings: Settings) -> list[Settings]:
    """The columns of the Salience Rank paper's Table 4."""
    return [replace(settings, method="sr", alpha=alpha, model=None) for alpha in (0.0, 1.0)]
