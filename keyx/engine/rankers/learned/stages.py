"""A model is a row of stages. Each looks again at the log-odds of the one before."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.models import TrainedModel
from keyx.engine.rankers import trees
from keyx.engine.rankers.learned.corpus_stages import in_corpus
from keyx.engine.rankers.learned.features import VERSION, Features
from keyx.engine.rankers.learned.rivals import with_rivals
from keyx.engine.rankers.learned.usage import NO_USAGE, Usage
from keyx.engine.rankers.parameters import numbers, reading
from keyx.engine.words.phrases import Phrases
from keyx.errors import KeyxError, check_version
from keyx.support.arrays import Mask, Matrix, Vector

NO_FLOOR = -1000.0
_WEIGHTS = ("keep", "gain", "bias", "floor")


@dataclass(frozen=True)
class Stage:
    """Its log-odds are `keep` × those before + `gain` × its trees' + `bias`.

    Those that were under `floor` stay as they are, which spares the trees the many hopeless candidates.
    """

    trees: str
    keep: float = 1.0
    gain: float = 1.0
    bias: float = 0.0
    floor: float = NO_FLOOR
    longest: int = 0  # tokens; in a longer text its chances are diluted. 0 is no limit.

    def log_odds(self, values: Matrix, before: Vector) -> Vector:
        after, rows = before.copy(), before >= self.floor
        if rows.any():
            grown = trees.predict(self.trees, values if rows.all() else values.T.compress(rows, axis=1).T)
            after[rows] = self.keep * before[rows] + self.gain * grown + self.bias
        return after

    def diluted(self, phrases: Phrases, log_odds: Vector) -> Vector:
        """Each chance, times the chance that the phrase occurs in a passage as long as the trees have seen.

        Trees cannot count beyond their training, and would rank a book's passing terms with its subject.
        """
        tokens = np.diff(phrases.words.tokens.bounds)[phrases.document]
        rows, after = (tokens > self.longest) & (self.longest > 0), log_odds.copy()
        occurs = 1 - (1 - self.longest / tokens[rows]) ** phrases.count[rows]
        after[rows] = np.log(occurs) - np.log(1 - occurs + np.exp(-log_odds[rows].clip(-200, 200)))
        return after


@dataclass(frozen=True)
class Stages:
    """All that a model holds."""

    stages: Sequence[Stage]
    reach: float  # the share of gold phrases that were among the candidates in training
    usage: Usage = NO_USAGE
    says_once: bool = False  # its lists leave out variants of better phrases
    corpus_after: int = 0  # the corpus stage follows so many of them; with 0 it has none

    @property
    def names(self) -> list[str]:
        """The features that any stage looks at."""
        return list(dict.fromkeys(name for stage in self.stages for name in trees.names(stage.trees)))

    def log_odds(self, analysis: Analysis, phrases: Phrases, features: Features) -> Vector:
        """Shape (phrases,)."""
        log_odds: Vector = np.zeros(len(phrases))
        for number, stage in enumerate(self.stages):
            rows = log_odds >= stage.floor
            seen = self.seen_by(number, phrases, features, log_odds, rows)
            log_odds[rows] = stage.log_odds(seen, log_odds[rows])
            log_odds = stage.diluted(phrases, log_odds)
            if number + 1 == self.corpus_after:
                log_odds = in_corpus(analysis, phrases, log_odds, self.usage)
        return log_odds

    def seen_by(
        self, number: int, phrases: Phrases, features: Features, before: Vector, rows: Mask | None = None
    ) -> Matrix:
        """What the stage of this number looks at. Shape (phrases or those in `rows`, its features)."""
        seen = with_rivals(features, phrases, before, rows) if number else features.of_rows(rows)
        try:
            return seen.columns(trees.names(self.stages[number].trees))
        except ValueError as error:
            raise KeyxError(
                "This model was trained on other features than keyx has. Train it again."
            ) from error

    def parameters(self) -> dict[str, Any]:
        stages = [asdict(stage) | {"checksum": _checksum(stage.trees)} for stage in self.stages]
        return {"features": VERSION, "reach": round(self.reach, 4), "stages": stages} | {
            "usage": self.usage.to_text() if len(self.usage.hashes) else None,
            "says_once": self.says_once,
            "corpus_after": self.corpus_after,
        }


@lru_cache(maxsize=8)
def stages_of(model: TrainedModel) -> Stages:
    """Raises KeyxError for a damaged model. LightGBM trusts its text, so the checksum comes first."""
    with reading(model):
        check_version(model.parameters["features"], VERSION, f"The model {model.name!r}")
        stages = []
        for record in model.parameters["stages"]:
            if not isinstance(record["trees"], str) or _checksum(record["trees"]) != record["checksum"]:
                raise ValueError("the trees have changed since they were saved")
            trees.names(record["trees"])
            weights = numbers([record[name] for name in _WEIGHTS], (len(_WEIGHTS),))
            keep, gain, bias, floor = weights.tolist()
            longest = int(numbers(record["longest"], (), 0, 1e9))
            stages.append(Stage(record["trees"], keep, gain, bias, floor, longest))
        if not stages:
            raise ValueError("there are no stages")
        reach, usage = float(numbers(model.parameters["reach"], (), 1e-4, 1)), model.parameters.get("usage")
        return Stages(
            stages,
            reach,
            Usage.from_text(usage) if usage else NO_USAGE,
            bool(model.parameters.get("says_once")),
            int(numbers(model.parameters.get("corpus_after", 0), (), 0, len(stages))),
        )


def _checksum(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
