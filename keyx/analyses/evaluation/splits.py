"""Which documents are scored, which are learned from, and which choose settings."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from keyx.engine.documents import Document
from keyx.engine.settings import require
from keyx.engine.words.matching import phrase_keys
from keyx.errors import KeyxError
from keyx.readers import find_copies, text_names

ALL, TRAIN, VALIDATION, TEST = "all", "train", "validation", "test"
FOLDS = 5
_SPELLINGS = {"training": TRAIN, "testing": TEST} | dict.fromkeys(
    ("val", "valid", "dev", "development"), VALIDATION
)
NO_GOLD = (
    "These documents have no gold keyphrases, so there is nothing to score against. Add a column "
    '"keyphrases" with the right phrases of each document, separated by semicolons, or name yours with '
    "--gold-column."
)


@dataclass(frozen=True)
class Fold:
    """One fold of a cross-validation, as positions in the corpus.

    No text that is `scored` is in the other two, even as a copy.
    """

    training: list[int]
    validation: list[int]
    scored: list[int]


def split_name(spelling: str) -> str:
    name = spelling.strip().lower()
    return _SPELLINGS.get(name, name)


def split_of(document: Document) -> str:
    """A document's value in the column "split", or "" without one."""
    return next((split_name(value) for key, value in document.metadata.items() if key.lower() == "split"), "")


def has_gold(document: Document) -> bool:
    return any(phrase_keys([phrase]) for phrase in document.keyphrases)


def with_gold(documents: Sequence[Document]) -> dict[int, str]:
    """The position and the split of each document that can be scored. Of its copies, that is one."""
    numbers = [number for number, document in enumerate(documents) if has_gold(document)]
    spare = find_copies([documents[number] for number in numbers])
    return {number: split_of(documents[number]) for place, number in enumerate(numbers) if place not in spare}


def without_gold(documents: Sequence[Document], gold: dict[int, str]) -> int:
    """How many documents have no gold. The others that `with_gold` has left out of `gold` are copies."""
    return sum(not has_gold(document) for number, document in enumerate(documents) if number not in gold)


def in_split(gold: dict[int, str], split: str) -> list[int]:
    require(bool(gold), NO_GOLD)
    numbers = [number for number, own in gold.items() if split in (ALL, own)]
    if not numbers:
        names = [name for name in Counter(gold.values()) if name]
        remedy = f"Choose from: {', '.join([*names[:10], ALL])}." if names else 'They have no column "split".'
        raise KeyxError(f"No document with gold keyphrases is in the split {split!r}. {remedy}")
    return numbers


def sampled(numbers: list[int], most: int) -> list[int]:
    """At most `most` of the positions. The same sample every time, in the corpus's order."""
    return numbers if len(numbers) <= most else sorted(random.Random(0).sample(numbers, most))


def folds(documents: Sequence[Document], scored: list[int]) -> list[Fold]:
    """The folds in which to score these documents.

    One fold if the split column leaves other documents to learn from, else cross-validation.
    """
    gold = {number: split_of(document) for number, document in enumerate(documents) if has_gold(document)}
    texts = _names(documents, list(gold))
    held_out, scored_splits = {texts[number] for number in scored}, {gold[number] for number in scored}
    others = [
        n for n, split in gold.items() if split not in {*scored_splits, TEST} and texts[n] not in held_out
    ]
    training = [number for number in others if gold[number] != VALIDATION]
    if training and TRAIN not in scored_splits:
        return [Fold(training, [number for number in others if gold[number] == VALIDATION], scored)]
    return cross_validation(documents, scored)


def cross_validation(documents: Sequence[Document], scored: list[int]) -> list[Fold]:
    """The folds in which each of these documents is scored once, and learned from in all others."""
    texts = _names(documents, scored)
    held_out = set(texts.values())
    require(
        len(held_out) >= FOLDS,
        f"Cross-validation needs at least {FOLDS} different documents with gold keyphrases, and there are "
        f"{len(held_out)}. Add some, or give a trained model.",
    )
    fold_of = {text: place % FOLDS for place, text in enumerate(sorted(held_out))}
    return [
        Fold(
            [number for number in scored if fold_of[texts[number]] != fold],
            [],
            [number for number in scored if fold_of[texts[number]] == fold],
        )
        for fold in range(FOLDS)
    ]


def _names(documents: Sequence[Document], numbers: list[int]) -> dict[int, str]:
    return dict(zip(numbers, text_names([documents[number] for number in numbers]), strict=True))
