"""A report's figures as tables of text, the same in the terminal and on the page."""

from collections.abc import Iterator

from keyx.analyses.evaluation.intervals import Estimate, p_text
from keyx.analyses.review.agreement import ReviewerAgreement
from keyx.analyses.review.significance import MethodTests
from keyx.analyses.review.study_report import Report
from keyx.analyses.review.study_verdict import p_clause, verdict

Table = list[dict[str, str]]

MEASURE_NAMES = {"ndcg": "nDCG", "precision": "Precision"}


def scores_table(report: Report) -> Table:
    """The table of the methods' scores, best first."""
    ndcg = report.measures["ndcg"].scores
    return [
        {"Method": method}
        | {
            f"{name}@{report.top} (95% interval)": interval_text(report.measures[measure].scores[method])
            for measure, name in MEASURE_NAMES.items()
        }
        for method in sorted(ndcg, key=lambda method: -ndcg[method].value)
    ]


def pairs_table(comparison: MethodTests) -> Table:
    return [
        {
            "Pair": f"{pair.first} − {pair.second}",
            "Difference (95% interval)": interval_text(pair.difference),
            "Ahead–behind": f"{pair.wins}–{pair.losses}",
            "Wilcoxon p": p_text(pair.p),
            "Holm p": p_text(pair.p_holm),
            "Significant": f"yes, for {pair.favours}" if pair.significant else "no",
        }
        for pair in comparison.pairs
    ]


def wins_table(report: Report) -> Table:
    return [
        {
            "Pair": f"{rate.first} against {rate.second}",
            "Won–tied–lost": f"{rate.wins}–{rate.ties}–{rate.losses}",
            "Win rate (95% interval)": interval_text(rate.rate),
            "Sign test p": p_text(rate.p),
            "Holm p": p_text(rate.p_holm),
            "Significant": "yes" if rate.significant else "no",
        }
        for rate in report.win_rates
    ]


def agreement_table(agreement: ReviewerAgreement) -> Table:
    alpha_basis = f"{agreement.units:,} judged at least twice"
    kappa_basis = f"{agreement.kappa_units:,} judged {agreement.kappa_raters or 2} times"
    return [
        {"Agreement": "Krippendorff's α (ordinal)", "Value": _number(agreement.alpha), "From": alpha_basis},
        {"Agreement": "Fleiss' κ", "Value": _number(agreement.kappa), "From": kappa_basis},
    ]


def titled_tables(report: Report) -> Iterator[tuple[str, Table]]:
    """Every table that the report has, each with its title."""
    if report.win_rates:
        yield "Win rates", wins_table(report)
    if report.measures:
        yield "Scores", scores_table(report)
    for measure, name in MEASURE_NAMES.items():
        if (comparison := report.measures.get(measure)) and comparison.pairs:
            yield f"{name}@{report.top}. {friedman_line(comparison)}", pairs_table(comparison)
    yield "The reviewers' agreement", agreement_table(report.agreement)


def results_sheet(report: Report) -> list[list[str]]:
    """The rows of a spreadsheet: the verdict, and then every table."""
    said = verdict(report)
    rows = [[sentence] for sentence in (said.headline, *said.reasons)]
    for title, table in titled_tables(report):
        rows += [[], [title], list(table[0]), *(list(row.values()) for row in table)]
    return rows


def friedman_line(comparison: MethodTests) -> str:
    if (test := comparison.friedman) is None:
        return "Friedman's test needs three methods."
    return f"Friedman's test: χ²({len(comparison.scores) - 1}) = {test.statistic:.2f}, {p_clause(test.p)}."


def _number(value: float | None) -> str:
    return "undefined" if value is None else f"{value:z.3f}"


def interval_text(estimate: Estimate) -> str:
    return f"{_number(estimate.value)} ({_number(estimate.low)} to {_number(estimate.high)})"
