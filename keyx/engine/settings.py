"""The choices that decide a result: how a corpus is fitted, and how its phrases are ranked."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import Any

from keyx.engine.languages import ENGLISH, language_named
from keyx.engine.models import TrainedModel
from keyx.errors import KeyxError

DEFAULT_TOP = 10
DEFAULT_CONCEPTS = 50
DEFAULT_ALPHA = 0.4
ENGINES = ("gibbs", "gensim")
STARTS = ("clusters", "random")
MOST_TOPICS = 1000
# What SEAFARER can do without: each of its three relations, and its node features.
SEAFARER_PARTS = ("cooccurrence", "topics", "knowledge", "nodes")


def require(holds: bool, message: str) -> None:
    if not holds:
        raise KeyxError(message)


@dataclass(frozen=True)
class StopList:
    """The user's stop words and phrases.

    Such a word is in no phrase; such a phrase is left out only where it stands whole. A whole sentence
    counts among the words, as none of its words is in a phrase where that sentence stands.
    """

    words: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        """A stop word of several words is a stop phrase, unless it is a sentence."""
        several = [word for word in self.words if len(word.split()) > 1 and not is_sentence(word)]
        object.__setattr__(self, "words", tuple(word for word in self.words if word not in several))
        object.__setattr__(self, "phrases", tuple(dict.fromkeys([*self.phrases, *several])))

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(filter(is_sentence, self.words))


def is_sentence(entry: str) -> bool:
    """Whether an entry of a stop list is a sentence: four words or more, and a full stop."""
    return len(entry.split()) >= 4 and entry.endswith(".")


@dataclass(frozen=True)
class FitSettings:
    topics: int | None = None  # K; None is 5 to 20, by the corpus
    engine: str = "gibbs"
    seed: int = 0
    spacy_model: str | None = None  # None is the tagger that keyx ships
    stop_list: StopList = field(default_factory=StopList)
    language: str = ENGLISH.code
    start: str = "clusters"  # of LDA: from clusters of the texts, or random as in the papers

    def __post_init__(self) -> None:
        require(
            self.topics is None or 2 <= self.topics <= MOST_TOPICS,
            f"The number of topics must be from 2 to {MOST_TOPICS}, not {self.topics}.",
        )
        require(self.engine in ENGINES, f"There is no LDA engine {self.engine!r}. Use gibbs or gensim.")
        require(self.start in STARTS, f"LDA has no start {self.start!r}. Use clusters or random.")
        require(0 <= self.seed < 2**32, f"The seed must be from 0 to {2**32 - 1}, not {self.seed}.")
        object.__setattr__(self, "language", language_named(self.language).code)


@dataclass(frozen=True)
class Settings:
    """A method and the values of its options. The `Option`s below say what each means."""

    method: str = "sr"
    alpha: float = DEFAULT_ALPHA
    literal_alpha: bool = False
    window: int = 2
    window_over_candidates: bool = True  # the window skips all other words
    damping: float | None = None  # None is the method's or the model's own
    exponent: float | None = None  # on word scores before they are summed; None is the model's, else 1
    as_published: bool = False  # the papers' candidates, window and plain sums
    distinct: bool = False
    without: frozenset[str] = frozenset()  # of SEAFARER_PARTS
    model: TrainedModel | None = None  # None is the method's first preset
    kb: Path | None = None  # None is the WordNet index

    def exponent_or(self, learned: float) -> float:
        """The exponent in force, given the one that a model has learned. The papers have none."""
        return self.exponent or (1.0 if self.as_published else learned)

    def damping_or(self, own: float) -> float:
        """The damping in force, given the method's or the model's own."""
        return own if self.damping is None else self.damping

    @property
    def over_candidates(self) -> bool:
        """Whether the window skips all but candidate words. In the papers it does not."""
        return self.window_over_candidates and not self.as_published

    def __post_init__(self) -> None:
        for option in (ALPHA, WINDOW, DAMPING):
            option.check(getattr(self, option.name))
        require(
            self.exponent is None or 0 < self.exponent <= 4,
            f"The exponent must be above 0 and at most 4, not {self.exponent}.",
        )
        require(
            self.without < set(SEAFARER_PARTS),
            f"SEAFARER can do without some, but not all, of: {', '.join(SEAFARER_PARTS)}.",
        )


@dataclass(frozen=True, eq=False)
class Option:
    """A setting that methods can take. Its widget, its flag, its sweep and its wording all follow from this.

    With `bounds` it is a number, whole if they are. Without, and with a default of true or false, a switch.
    """

    name: str  # of its field in Settings
    label: str
    help: str
    default: Any
    bounds: tuple[float, float] | None = None
    _: KW_ONLY
    tried: tuple[float, ...] = ()  # by a sweep; else it takes even steps between the bounds
    words: tuple[str, str] | None = None  # for a variant's name: when it is off or unset, and when it is on
    idle: Callable[[Settings], bool] = lambda settings: False  # whether other settings rob it of all effect

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def is_whole(self) -> bool:
        return self.bounds is not None and isinstance(self.bounds[1], int)

    def of(self, settings: Settings) -> Any:
        return getattr(settings, self.name)

    def check(self, value: Any) -> None:
        if self.bounds and (value is not None or self.default is not None):
            low, high = self.bounds
            require(low <= value <= high, f"{self.label} must be from {low:g} to {high:g}, not {value}.")

    def set(self, settings: Settings, value: Any) -> Settings:
        self.check(value)
        return replace(settings, **{self.name: value})

    def is_notable(self, settings: Settings) -> bool:
        """False for a switch that is off, or a value that is unset, as by default."""
        return bool(self.of(settings) or self.of(settings) != self.default)

    def in_words(self, settings: Settings) -> str:
        """Its value as a variant's name gives it, such as "window 4"."""
        value, name = self.of(settings), self.label.lower()
        if self.bounds:
            return f"own {name}" if value is None else f"{name} {value:g}"
        words = (self.words or (f"no {name}", name))[bool(value)]
        return words.format(" or ".join(sorted(value))) if isinstance(value, frozenset) else words


ALPHA = Option(
    "alpha",
    "α",
    "At 0, what is common in the corpus counts. At 1, what is special to a topic, or for Learned to a text.",
    Settings.alpha,
    (0.0, 1.0),
)
LITERAL_ALPHA = Option(
    "literal_alpha",
    "Take α literally",
    "The paper's Eq. 7 as printed adds a probability to a value between 0 and 1, so that the topic term wins "
    "at almost any α. Otherwise keyx scales both alike.",
    Settings.literal_alpha,
    words=("scaled", "literal"),
)
WINDOW = Option(
    "window",
    "Window",
    "Words this close are joined; 2 is side by side.",
    Settings.window,
    (2, 50),
    tried=(2, 3, 4, 5, 7, 10, 15, 20),
    idle=lambda settings: "cooccurrence" in settings.without,
)
OVER_CANDIDATES = Option(
    "window_over_candidates",
    "Count only candidate words",
    "The window skips verbs, stop words and punctuation. In the papers' settings it counts every token.",
    Settings.window_over_candidates,
    words=("window over all tokens", "window over candidates"),
    idle=lambda settings: settings.as_published or WINDOW.idle(settings),
)
DAMPING = Option(
    "damping",
    "Damping",
    "How much of a word's score comes from its neighbours. Unless set, it is 0.85, or a model's own.",
    Settings.damping,
    (0.0, 1.0),
    tried=(0.0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.85, 0.9, 0.95),
)
AS_PUBLISHED = Option(
    "as_published",
    "As published",
    "The papers' candidates (adjectives, then nouns), their window over all tokens, and plain sums of word "
    "scores. Otherwise keyx takes whole terms, and favours those that recur and come early.",
    Settings.as_published,
    words=("whole terms", "as published"),
)
DISTINCT = Option(
    "distinct",
    "Drop phrases that nearly repeat a better one",
    "A phrase is dropped if it shares half or more of their stems with a better one.",
    Settings.distinct,
    words=("with near repeats", "no near repeats"),
)
WITHOUT = Option(
    "without",
    "Parts in use",
    "Each relation, and the word features, can be switched off, but not all four.",
    Settings.without,
    words=("all parts", "without {}"),
)
KNOWLEDGE_BASE = Option(
    "kb",
    "Knowledge base",
    "An index from `keyx kb build`, in place of WordNet.",
    Settings.kb,
    words=("WordNet", "own knowledge base"),
    idle=lambda settings: "knowledge" in settings.without,
)
MODEL = Option("model", "Model", "A trained model, or one that comes with keyx.", Settings.model)
