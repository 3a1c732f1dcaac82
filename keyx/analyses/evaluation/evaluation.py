"""What runs on the same documents say: scores, ceilings, and which differences are more than noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from keyx.analyses.evaluation.fair_runs import needs_training, seen_by
from keyx.analyses.evaluation.metrics import Difference, Scores, averages, compare_all, scores
from keyx.analyses.evaluation.outside_methods import label_of
from keyx.analyses.evaluation.runs import Run
from keyx.analyses.evaluation.splits import ALL, FOLDS, TEST
from keyx.engine.documents import Document
from keyx.engine.pipeline import Corpus
from keyx.engine.rankers import DEFAULT_METHOD, MAIN_METHODS, method_named
from keyx.engine.settings import Settings
from keyx.engine.words.matching import gold_met, occurring
from keyx.support.wording import listed

# The baselines stand beside the main methods, since they often do as well.
DEFAULT_METHODS = (DEFAULT_METHOD, *MAIN_METHODS, "tfidf", "brw")
FEW_DOCUMENTS = 30


@dataclass(frozen=True)
class Standing:
    run: Run
    scores: Scores
    behind: Difference | None  # its F less the leader's; None for the leader, and if it is not compared
    handicap: str


def default_split(corpus: Corpus, gold: dict[int, str], chosen: Sequence[Settings], retrain: bool) -> str:
    """The split to score.

    All documents, unless a method learns from some of them and there is a test split to keep apart.
    """
    if TEST not in gold.values():
        return ALL
    supervised = [settings for settings in chosen if method_named(settings.method).supervised]
    return TEST if any(retrain or needs_training(s) or seen_by(s, corpus, gold) for s in supervised) else ALL


def must_cross_validate(
    corpus: Corpus, gold: dict[int, str], settings: Settings, scored: Sequence[int] | None = None
) -> bool:
    """Whether a method needs cross-validation.

    Its model was trained on some of the `scored` documents, by default all, and no test split was kept.
    """
    return (
        TEST not in gold.values()
        and bool(seen_by(settings, corpus, gold if scored is None else scored))
        and len({corpus.documents[number].fingerprint for number in gold}) >= FOLDS
    )


def cross_validated(method: str) -> str:
    """What to say of a method for which `must_cross_validate` holds."""
    label = method_named(method).label
    return f"{label}'s model was trained on documents of this corpus, so {label} is cross-validated instead."


def standings(runs: Sequence[Run], top: int, micro: bool = False) -> list[Standing]:
    """The methods with their scores, best first.

    One with a handicap comes last, and is compared with nothing. The best is only known afterwards, so the
    tests allow for every pair, as in `pairs`.
    """
    ordered = sorted(runs, key=lambda run: (bool(run.handicap(top)), -averages(run.counts(top), micro)[2]))
    behind = {first: gap for first, second, gap in pairs(ordered[::-1], top, micro) if second is ordered[0]}
    return [
        Standing(run, scores(run.counts(top), micro), behind.get(run), run.handicap(top)) for run in ordered
    ]


def verdict(table: Sequence[Standing]) -> str:
    """The standings in plain words; empty where there is nothing to compare."""
    if len(table) > 1 and table[0].run.suggested_by:
        return "No winner can be named on this gold. For that, run a blind study on the Review page."
    compared = [(row.run.label, row.behind) for row in table if row.behind is not None]
    if not compared:
        return ""
    leader = table[0].run.label
    level = [label for label, behind in compared if behind.within_noise]
    beaten = [label for label, behind in compared if not behind.within_noise]
    best = table[0].scores.f.value
    tied = [row.run.label for row in table if row.behind and row.scores.f.value == best]
    if tied:
        words = f"No clear winner. {listed([leader, *tied])} share the highest F."
        words += f" {leader} beats {listed(beaten)} by more than noise." if beaten else ""
    elif not level:
        among = "of those compared" if any(row.handicap for row in table) else "here"
        words = f"{leader} is best {among}: it beats {listed(beaten)} by more than noise."
    elif not beaten:
        words = (
            f"No clear winner. {leader} has the highest F, but its lead over {listed(level)} is within noise."
        )
    else:
        words = (
            f"{leader} has the highest F, but its lead over {listed(level)} is within noise. "
            f"It beats {listed(beaten)} by more than noise."
        )
    # Every handicap but training lowers a score.
    if ahead := [row.run.label for row in table if row.scores.f.value > best and not row.run.seen]:
        words = f"{listed(ahead)} could not be compared, but scored higher even so. Of the others: {words}"
    if len(table[0].run.numbers) < FEW_DOCUMENTS:
        words += " With so few documents, only a large difference can show."
    return words


def noise(difference: Difference) -> str:
    return "within noise" if difference.within_noise else "more than noise"


def pairs(runs: Sequence[Run], top: int, micro: bool = False) -> list[tuple[Run, Run, Difference]]:
    """Every pair of methods without a handicap, with the first's F less the second's.

    There is none on gold that a method suggested, since that favours the methods which resemble it too.
    """
    fair = [run for run in runs if not (run.handicap(top) or run.suggested_by)]
    found = compare_all(
        [run.counts(top) for run in fair], micro, lambda a, b: prod((fair[a].tries | fair[b].tries).values())
    )
    return [(fair[first], fair[second], difference) for (first, second), difference in found.items()]


def seen_warnings(runs: Sequence[Run]) -> list[str]:
    return [
        f"{run.label}'s model was trained on {_among(run.seen, run)}, so its scores are too good, and it is "
        "left out of the comparison."
        for run in runs
        if run.seen
    ]


def gold_warnings(runs: Sequence[Run], top: int) -> list[str]:
    """Which methods this gold cannot compare, because of how it was made."""
    warnings = []
    if labels := [label_of(name) for name in runs[0].suggested_by]:
        warnings.append(
            f"This gold was corrected from the suggestions of {listed(labels)}, so it favours "
            f"{'that method' if len(labels) == 1 else 'those methods'} and similar ones: people accept a "
            "phrase that they are shown more readily than they add one. No methods are compared on it."
        )
    if labels := [run.label for run in runs if run.unjudged(top)]:
        lists, its, it_is = ("lists", "its", "it is") if len(labels) == 1 else ("list", "their", "they are")
        warnings.append(
            f"At k = {top}, {listed(labels)} {lists} {runs[0].unit} that this gold does not record as judged "
            f"in its study. Those count as wrong, so {its} scores may be too low, and {it_is} left out of "
            "the comparison."
        )
    return warnings


def missing_warnings(runs: Sequence[Run]) -> list[str]:
    return [
        f"{run.label} has no predictions for {_among(run.missing, run)}, and scores zero there."
        + (" So it is left out of the comparison." if run.is_incomplete else "")
        for run in runs
        if run.missing
    ]


def origins(runs: Sequence[Run]) -> list[str]:
    return [f"{run.label} {run.origin}." for run in runs if run.origin]


def ceilings(in_text: float, runs: Sequence[Run]) -> str:
    """A sentence on the highest recall that the methods could reach. `in_text` is from `share_in_text`."""
    by_share: dict[str, list[str]] = {}
    for run in runs:
        by_share.setdefault(f"{share_reachable(run):.0%}", []).append(run.label)
    named = [f"{share} ({listed(labels)})" for share, labels in by_share.items()]
    return (
        f"{in_text:.0%} of the gold {runs[0].unit} occur in their text, and the candidates reach "
        f"{listed(named if len(named) > 1 else list(by_share))}. Micro recall cannot be higher."
    )


def share_in_text(documents: Sequence[Document], run: Run) -> float:
    """The share of the gold phrases or terms that stand in their texts: the ceiling on micro recall."""
    found = 0
    for place, number in enumerate(run.numbers):
        forms = run.forms(place)
        found += len(gold_met(occurring(forms, documents[number].content, run.language), forms))
    return found / _wanted(run)


def share_reachable(run: Run) -> float:
    return sum(len(run.reached(place)) for place in range(len(run.numbers))) / _wanted(run)


def _wanted(run: Run) -> int:
    return max(1, sum(map(len, run.gold)))


def _among(count: int, run: Run) -> str:
    return "this document" if len(run.numbers) == 1 else f"{count:,} of these {len(run.numbers):,} documents"
