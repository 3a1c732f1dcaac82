"""A study's verdict in plain words. It always rests on nDCG, so that nobody picks the kinder measure."""

from collections.abc import Collection
from dataclasses import dataclass

from keyx.analyses.review.agreement import ReviewerAgreement
from keyx.analyses.review.significance import FEWEST_DOCUMENTS, MethodTests, WinRate
from keyx.analyses.review.study_report import Report
from keyx.support.wording import listed

# Krippendorff, Content Analysis (2004), p. 241.
RELIABLE, TENTATIVE = 0.8, 0.667
_AMPLE_DOCUMENTS = 30
_FEWEST_SHARED = 20


@dataclass(frozen=True)
class StudyVerdict:
    headline: str
    reasons: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.headline, *self.reasons))


def verdict(report: Report) -> StudyVerdict:
    if not report.judgements:
        return StudyVerdict("There are no judgements yet.")
    found = _finding(report)
    return StudyVerdict(found.headline, (*found.reasons, *_left_out(report), _on_agreement(report.agreement)))


def p_clause(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _finding(report: Report) -> StudyVerdict:
    count = report.compared_documents
    if not report.top and not report.win_rates:
        return StudyVerdict("The judgements come without ranks, so no methods are compared.")
    if report.seen:
        reasons = (
            f"{label}’s model was trained on {seen:,} of the study’s documents, so its scores are too good."
            for label, seen in report.seen.items()
        )
        return StudyVerdict(
            "This study cannot name a winner.", (*reasons, "A new study passes over such texts.")
        )
    if count < FEWEST_DOCUMENTS:
        needed = f"A verdict needs {FEWEST_DOCUMENTS}, and a small difference many more."
        return StudyVerdict(
            "Too few documents to say which method is better.", (f"{_are(count)} fully judged. {needed}",)
        )
    found = _on_wins(report.win_rates) if report.win_rates else _on_scores(report.measures["ndcg"], report)
    caveat = (
        "That is too few documents to find any but a large difference: judge more."
        if count < _AMPLE_DOCUMENTS
        else "That does not make the methods equal: the intervals show how large a difference may remain."
    )
    return found or StudyVerdict(
        "No method is shown to be better than another.",
        (f"On {count} documents, chance could explain the differences. {caveat}",),
    )


def _on_scores(comparison: MethodTests, report: Report) -> StudyVerdict | None:
    means = {method: score.value for method, score in comparison.scores.items()}
    measure = f"nDCG@{report.top}"
    if len(means) == 1:
        ((method, mean),) = means.items()
        return StudyVerdict(
            f"{method} reaches {measure} {mean:.2f}; there is no other method to compare it with."
        )
    wins, against_means = {}, []
    for pair in comparison.pairs:
        if not pair.significant:
            continue
        better, worse, ahead, behind = pair.first, pair.second, pair.wins, pair.losses
        lead = pair.difference.value
        if pair.favours == pair.second:
            better, worse, ahead, behind, lead = worse, better, behind, ahead, -lead
        tally = f"ahead on {ahead} of {report.compared_documents} documents and behind on {behind}"
        test = f"Wilcoxon's test, corrected {p_clause(pair.p_holm)}"
        scores = f"{measure} {means[better]:.2f} against {means[worse]:.2f}"
        if lead > 0:
            wins[better, worse] = f"{better} beats {worse}: {scores}, {tally} ({test})."
        else:
            against_means.append((better, worse))
            wins[better, worse] = (
                f"{better} is {tally} against {worse} ({test}). But {worse} wins by more where it wins, so "
                f"the means do not favour {better}: {scores}."
            )
    return _ranking(wins, sorted(means, key=means.__getitem__, reverse=True), against_means)


def _on_wins(rates: tuple[WinRate, ...]) -> StudyVerdict | None:
    wins = {}
    for rate in rates:
        if rate.significant:
            better, worse = (
                (rate.first, rate.second) if rate.wins > rate.losses else (rate.second, rate.first)
            )
            wins[better, worse] = (
                f"{better} was preferred to {worse} on {max(rate.wins, rate.losses)} of {rate.documents} "
                f"documents, and lost on {min(rate.wins, rate.losses)} (corrected {p_clause(rate.p_holm)})."
            )
    return _ranking(wins, sorted({method for rate in rates for method in (rate.first, rate.second)}))


def _ranking(
    wins: dict[tuple[str, str], str], methods: list[str], against_means: Collection[tuple[str, str]] = ()
) -> StudyVerdict | None:
    """The verdict that the significant differences allow, or None without any.

    `wins` has a sentence for each significant (better, worse). The means do not bear out `against_means`.
    """
    if not wins:
        return None
    beaten = {method: [worse for better, worse in wins if better == method] for method in methods}
    leader = max(methods, key=lambda method: len(beaten[method]))
    rivals = [method for method in methods if method != leader and method not in beaten[leader]]
    losers = [
        f"{worse} (by ranks, though not on average)" if (leader, worse) in against_means else worse
        for worse in beaten[leader]
    ]
    headline = f"{leader} is better than {listed(losers)}"
    headline += f", but not shown to be better than {listed(rivals, 'or')}." if rivals else "."
    return StudyVerdict(
        headline, tuple(wins[pair] for pair in sorted(wins, key=lambda pair: pair[0] != leader))
    )


def _left_out(report: Report) -> list[str]:
    count = report.documents - report.compared_documents
    return [f"{_are(count)} left out until every phrase has a grade."] if report.measures and count else []


def _on_agreement(agreement: ReviewerAgreement) -> str:
    if not agreement.units:
        return "Nothing was judged by two reviewers, so their agreement is unknown."
    if agreement.alpha is None:
        return "Every shared answer is the same, so agreement beyond chance cannot be measured."
    alpha = f"(Krippendorff's α = {agreement.alpha:.2f})"
    if agreement.units < _FEWEST_SHARED:
        return f"The reviewers share too few answers to trust their agreement {alpha}."
    if agreement.alpha >= RELIABLE:
        return f"The reviewers agree well {alpha}."
    if agreement.alpha >= TENTATIVE:
        return f"The reviewers agree enough for tentative conclusions {alpha}."
    return f"The reviewers often disagree {alpha}, so other reviewers might decide otherwise."


def _are(documents: int) -> str:
    return "1 document is" if documents == 1 else f"{documents} documents are"
