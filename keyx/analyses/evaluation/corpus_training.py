"""Training a method on a corpus's own gold keyphrases."""

from dataclasses import dataclass

from keyx.analyses.evaluation.splits import ALL, TRAIN, VALIDATION, in_split, sampled, split_name
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import method_named
from keyx.engine.settings import Settings, require
from keyx.support.progress import Progress, quietly

# No method learns more from further documents than these, which would only cost memory.
_MOST_DOCUMENTS = 5000


@dataclass(frozen=True)
class TrainingSplit:
    """The positions in the corpus of the documents to train on, and of those to validate on."""

    split: str
    training: list[int]
    validation: list[int]

    @classmethod
    def of(cls, gold: dict[int, str], split: str | None = None) -> "TrainingSplit":
        """Divide the documents that have gold.

        `gold` is from `splits.with_gold`. Without a `split`: the training split, or else all documents.
        """
        require(
            bool(gold),
            "These documents have no gold keyphrases, so there is nothing to learn from. Add a column "
            '"keyphrases" with the right phrases of each document, separated by semicolons, or name yours '
            "with --gold-column.",
        )
        split = split_name(split) if split else TRAIN if TRAIN in gold.values() else ALL
        validation = [n for n, own in gold.items() if own == VALIDATION and split not in (ALL, VALIDATION)]
        return cls(
            split, sampled(in_split(gold, split), _MOST_DOCUMENTS), sampled(validation, _MOST_DOCUMENTS)
        )


def train(
    corpus: Corpus, division: TrainingSplit, settings: Settings, progress: Progress = quietly
) -> TrainedModel:
    training, validation = (
        list(corpus.analyses(division.training)),
        list(corpus.analyses(division.validation)),
    )
    return method_named(settings.method).train(training, validation, settings, progress)
