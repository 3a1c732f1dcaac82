"""Who reviews which items, how far they have come, and how long it will take."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations

from keyx.analyses.review.study import SKIPPED, Fieldwork, Reviewer, Study, shuffled
from keyx.errors import KeyxError

WORDS_A_MINUTE = 200
SECONDS_A_PHRASE = 4
SECONDS_A_LISTED_PHRASE = 1.5


@dataclass(frozen=True)
class Progress:
    answered: int
    skipped: int
    questions: int
    finished_items: frozenset[int]


def assigned(items: int, reviewers: int, per_item: int, seed: int) -> list[tuple[int, ...]]:
    """Each reviewer's items, in an order of their own. Loads differ by one at most, and partners vary."""
    if not 1 <= per_item <= reviewers:
        raise KeyxError(f"Each document is to be seen by {per_item} reviewers. Name at least that many.")
    shares: list[list[int]] = [[] for _ in range(reviewers)]
    met: Counter[tuple[int, ...]] = Counter()
    for item in range(items):
        panel: list[int] = []
        for _ in range(per_item):
            free = (one for one in range(reviewers) if one not in panel)
            panel.append(min(free, key=lambda one: (len(shares[one]), sum(met[one, each] for each in panel))))
        met.update(permutations(panel, 2))
        for one in panel:
            shares[one].append(item)
    return [tuple(shuffled(share, "order", seed, one)) for one, share in enumerate(shares)]


def share_for_newcomer(fieldwork: Fieldwork) -> tuple[int, ...]:
    """The items for a new reviewer.

    A usual share, of the items with fewest reviewers: first those that a revoked link left unfinished.
    """
    study, reviewers = fieldwork.study, fieldwork.reviewers
    cover: Counter[int] = Counter()
    for reviewer in reviewers:
        cover.update(progress(fieldwork, reviewer).finished_items if reviewer.revoked else reviewer.items)
    usual = max(len(reviewer.items) for reviewer in reviewers)
    items = shuffled(range(len(study.items)), "order", study.seed, len(reviewers))
    return tuple(sorted(items, key=cover.__getitem__)[:usual])


def progress(fieldwork: Fieldwork, reviewer: Reviewer) -> Progress:
    own = [
        answer
        for answer in fieldwork.answers
        if answer.reviewer == reviewer.id and answer.question in ("grade", "choice")
    ]
    given = Counter(answer.item for answer in own)
    asked = {item: fieldwork.study.questions(item) for item in reviewer.items}
    skipped = sum(answer.value == SKIPPED for answer in own)
    finished = frozenset(item for item in asked if given[item] == asked[item])
    return Progress(len(own) - skipped, skipped, sum(asked.values()), finished)


def minutes_needed(study: Study, items: Iterable[int]) -> float:
    """An estimate: the time to read each text once and to weigh each phrase."""
    each = SECONDS_A_PHRASE if study.kind == "graded" else 2 * study.top * SECONDS_A_LISTED_PHRASE
    return sum(
        len(study.items[item].document.content.split()) / WORDS_A_MINUTE + study.questions(item) * each / 60
        for item in items
    )
