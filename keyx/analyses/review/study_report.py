"""Judgements -> every figure that a study reports."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from math import log2
from statistics import fmean

import numpy as np

from keyx.analyses.review.agreement import ReviewerAgreement, agreement
from keyx.analyses.review.judgements import JudgedPhrase, Judgements, fully_graded
from keyx.analyses.review.significance import MethodTests, WinRate, compared, win_rates

# A choice as an ordinal rating; half of it is the first method's share of the vote.
_RATINGS = {"second": 0, "tie": 1, "first": 2}


@dataclass(frozen=True)
class Report:
    """Every figure that a study reports.

    `documents` have an answer. Of those, `compared_documents` have all they need to enter the tests.
    """

    reviewers: int
    judgements: int
    documents: int
    compared_documents: int
    top: int
    agreement: ReviewerAgreement
    measures: Mapping[str, MethodTests] = field(default_factory=dict)
    win_rates: tuple[WinRate, ...] = ()
    seen: Mapping[str, int] = field(default_factory=dict)  # as in `Judgements`

    def to_record(self) -> dict[str, object]:
        """The report as `keyx report --format json` prints it."""
        return {
            "reviewers": self.reviewers,
            "judgements": self.judgements,
            "documents": self.documents,
            "compared_documents": self.compared_documents,
            "top": self.top or None,
            "krippendorff_alpha": self.agreement.alpha,
            "fleiss_kappa": self.agreement.kappa,
            **dict.fromkeys(MEASURES),
            **{name: asdict(tests, dict_factory=_printed) for name, tests in self.measures.items()},
            "win_rates": [asdict(rate, dict_factory=_printed) for rate in self.win_rates],
        }


def _printed(fields: list[tuple[str, object]]) -> dict[str, object]:
    """A result's fields under their printed names: an estimate's value is its "mean"."""
    return {"mean" if name == "value" else name: value for name, value in fields}


def precision(phrases: Sequence[JudgedPhrase], method: str, top: int) -> float:
    """The share of the `top` places that hold an accepted phrase, averaged over reviewers."""
    return sum(phrase.acceptance for phrase in phrases if phrase.ranks.get(method, top + 1) <= top) / top


def ndcg(phrases: Sequence[JudgedPhrase], method: str, top: int) -> float:
    """A method's normalised discounted cumulative gain at `top`.

    The mean grade is the gain and log2(rank + 1) the discount; the ideal is the pool's best order.
    """
    ranked = [phrase for phrase in phrases if phrase.ranks.get(method, top + 1) <= top]
    best = sorted((phrase.gain for phrase in phrases if phrase.votes and not phrase.added_by), reverse=True)
    ideal = sum(gain / log2(rank + 1) for rank, gain in enumerate(best[:top], start=1))
    return sum(phrase.gain / log2(phrase.ranks[method] + 1) for phrase in ranked) / ideal if ideal else 0.0


MEASURES: dict[str, Callable[[Sequence[JudgedPhrase], str, int], float]] = {
    "precision": precision,
    "ndcg": ndcg,
}


def report(judgements: Judgements) -> Report:
    found = _paired(judgements) if judgements.preferences else _graded(judgements)
    return replace(found, seen=judgements.seen)


def _graded(judgements: Judgements) -> Report:
    """The report of a graded study.

    Agreement is that of the reviewers as they answered, whatever the lead has settled since.
    """
    phrases, methods, top = judgements.phrases, judgements.methods, judgements.top
    complete = [
        pool
        for pool in judgements.by_document().values()
        if fully_graded(pool) and any(phrase.ranks for phrase in pool)
    ]
    measures = {
        name: compared({m: np.array([measure(pool, m, top) for pool in complete]) for m in methods}, top)
        for name, measure in MEASURES.items()
        if complete
    }
    return Report(
        reviewers=len({reviewer for phrase in phrases for reviewer in phrase.grades}),
        judgements=sum(len(phrase.grades) for phrase in phrases),
        documents=len({phrase.document for phrase in phrases if phrase.votes}),
        compared_documents=len(complete),
        top=top,
        agreement=agreement([list(phrase.grades.values()) for phrase in phrases]),
        measures=measures,
    )


def _paired(judgements: Judgements) -> Report:
    given = [preference for preference in judgements.preferences if preference.choice in _RATINGS]
    units = defaultdict(list)
    for preference in given:
        units[preference.first, preference.second, preference.document].append(_RATINGS[preference.choice])
    shares = defaultdict(list)
    for (first, second, _), ratings in sorted(units.items()):
        shares[first, second].append(fmean(ratings) / 2)
    return Report(
        reviewers=len({preference.reviewer for preference in given}),
        judgements=len(given),
        documents=len({preference.document for preference in given}),
        compared_documents=max(map(len, shares.values()), default=0),
        top=judgements.top,
        agreement=agreement(list(units.values())),
        win_rates=win_rates(shares),
    )
