"""The phrases on which rankings of one document differ most, and what makes them differ.

The cause is found by trial: of all that two methods do differently, it is the one thing that costs the phrase
most places when the method that likes it borrows that from the other.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, permutations

import numpy as np

from keyx.analyses.explanations import difference_causes as causes
from keyx.analyses.explanations.comparison import Comparison
from keyx.analyses.explanations.difference_causes import DisputedPhrase, GapReason, Side
from keyx.engine.graphs import Walk
from keyx.engine.rankers.ranking import Ranking, earliness, recurrence
from keyx.support.arrays import Vector

# A difference counts this much less for each earlier one that has the same column, or the same pair.
_REPEAT = 0.65
# So many differences are looked at for each that is shown.
_LOOKED_AT = 3
# A part is named as the cause only if it accounts for this share of the places between the two ranks.
_LEAST_SHARE = 1 / 3

Cause = Callable[[DisputedPhrase], GapReason]


@dataclass(frozen=True)
class ExplainedGap:
    phrase: int  # its place in the comparison's phrases
    high: int  # the column that ranks it better
    low: int
    gist: str
    figures: str  # behind the gist; may be empty


def differences(
    comparison: Comparison, rankings: Sequence[Ranking], topic_names: Sequence[str], count: int
) -> list[ExplainedGap]:
    """The widest gaps in rank, each on another phrase, and as far as may be with another cause.

    `rankings` are those of the first columns; any others have no scores to take apart.
    """
    labels = Counter(column.label for column in comparison.columns)
    names = [column.label if labels[column.label] == 1 else column.name for column in comparison.columns]
    found, told = [], Counter[object]()
    for place, high, low in islice(_widest_gaps(comparison, len(rankings)), _LOOKED_AT * count):
        phrase = comparison.phrases[place]
        sides = [Side.of(names[at], rankings[at], phrase.ranks[at]) for at in (high, low)]
        dispute = DisputedPhrase(phrase.text, sides[0], sides[1], topic_names)
        cause, trial = _cause(dispute)
        # An exponent does the same to every phrase, whereas each column has other reasons for its preference.
        kind = cause if cause in (causes.exponent, causes.no_one_thing) else (cause, high)
        penalty = told[kind] + (2 if cause is causes.no_one_thing else 0)
        found.append((penalty, place, high, low, cause, dispute, trial))
        told[kind] += 1
    gaps = []
    for _, place, high, low, cause, dispute, trial in sorted(found, key=lambda each: each[0])[:count]:
        reason = cause(dispute)
        gaps.append(ExplainedGap(place, high, low, reason.gist, (reason.figures + trial).strip()))
    return gaps


def _widest_gaps(comparison: Comparison, columns: int) -> Iterator[tuple[int, int, int]]:
    """Each disputed phrase once, with the columns that rank it high and low, spread over the columns."""
    gaps = {
        (place, high, low): gap
        for place, phrase in enumerate(comparison.phrases)
        for high, low in permutations(range(columns), 2)
        if high in phrase.columns and (gap := _gap(phrase.ranks[high], phrase.ranks[low], comparison.top)) > 0
    }
    uses = Counter[object]()
    while gaps:
        place, high, low = max(
            gaps, key=lambda at: gaps[at] * _REPEAT ** (uses[at[1]] + uses[at[2]] + uses[at[1:]])
        )
        yield place, high, low
        uses.update([high, low, (high, low)])
        gaps = {at: gap for at, gap in gaps.items() if at[0] != place}


def _gap(high: int | None, low: int | None, top: int) -> float:
    """How much a reader would notice. Dropping out of a list counts twice, and one place not at all."""
    assert high is not None
    low = min(low or 2 * top, 3 * top)
    gap = math.log((low + 3) / (high + 3))
    if low > top:
        return 2 * gap
    return gap if low - high > 1 else 0.0


def _cause(dispute: DisputedPhrase) -> tuple[Cause, str]:
    """What matters most, and if several things differ, a sentence on the trial that showed it."""
    high, low = dispute.high, dispute.low
    if low.phrase is None:
        return causes.no_candidate, ""
    if not (_is_sum(high.ranking) and _is_sum(low.ranking)):
        return causes.whole_phrases, ""
    trials = [
        (_rank_of(high.phrase, replace(high.ranking, scores=scores)), what, cause)
        for what, cause, scores in _borrowings(high.ranking, low.ranking)
    ]
    rank, what, cause = max(trials, key=lambda trial: trial[0], default=(high.rank, "", causes.no_one_thing))
    if rank - high.rank < _LEAST_SHARE * (low.rank - high.rank):
        return causes.no_one_thing, ""
    trial = f" With {low.name}'s {what}, {high.name} would rank it {rank}."
    return cause, trial if len(trials) > 1 else ""


def _rank_of(phrase: int | None, ranking: Ranking) -> int:
    order = ranking.best(None)[0].tolist()
    return (order.index(phrase) if phrase in order else len(order)) + 1


def _is_sum(ranking: Ranking) -> bool:
    if ranking.word_scores is None:
        return False
    sums = ranking.members(np.arange(len(ranking.phrases))) @ ranking.word_scores ** (
        ranking.settings.exponent or 1
    )
    return bool(np.allclose(sums, ranking.scores))


def _borrowings(own: Ranking, other: Ranking) -> Iterator[tuple[str, Cause, Vector]]:
    """Each part that differs in `other`: its name, its sentence, and the scores of `own` with that part."""
    assert own.word_scores is not None and other.word_scores is not None
    exponent, other_exponent = own.settings.exponent or 1, other.settings.exponent or 1
    members = own.members(np.arange(len(own.phrases)))
    if exponent != other_exponent:
        yield "exponent", causes.exponent, members @ own.word_scores**other_exponent
    if own.prominence is not None and other.prominence is None:
        yield "plain sums", causes.prominence, own.scores / own.prominence
    if own.prominence is None and other.prominence is not None:
        yield "prominence", causes.prominence, own.scores * recurrence(own.phrases) * earliness(own.phrases)
    ours, theirs = own.walk, other.walk
    if ours is None or theirs is None:
        yield "word scores", causes.word_scores, members @ other.word_scores**exponent
        return

    def scores(walk: Walk) -> Vector:
        return members @ Walk.run(walk.graph, walk.preference, walk.document, walk.damping).scores ** exponent

    if not np.allclose(causes.shares(ours), causes.shares(theirs)):
        yield "preference", causes.preference, scores(replace(ours, preference=theirs.preference))
    if (ours.graph != theirs.graph).nnz:
        yield "edges", causes.edges, scores(replace(ours, graph=theirs.graph))
    if ours.damping != theirs.damping:
        yield "damping", causes.damping, scores(replace(ours, damping=theirs.damping))
