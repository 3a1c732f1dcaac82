"""One document's comparison as a table for a paper or a note."""

import re
from collections.abc import Callable
from itertools import zip_longest

from keyx.analyses.evaluation.text_tables import latex_text
from keyx.analyses.explanations.comparison import Comparison, Listed

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|$&~]")


def comparison_latex(comparison: Comparison, unique_only: bool = False) -> str:
    """The comparison as a LaTeX table. Needs the booktabs package."""

    def cell(phrase: Listed) -> str:
        text = latex_text(phrase.text)
        bold, star = phrase.unique and not unique_only, r"$^\ast$" if phrase.gold else ""
        return (rf"\textbf{{{text}}}" if bold else text) + star

    def line(cells: list[str]) -> str:
        return f"    {' & '.join(cells)} \\\\"

    header, *rows = _cells(comparison, unique_only, latex_text, cell)
    ranks, count = "" if unique_only else "r", len(comparison.columns)
    width = f"p{{\\dimexpr(\\linewidth-3em)/{count}-2\\tabcolsep\\relax}}"
    lines = [
        r"% Needs \usepackage[T1]{fontenc} and \usepackage{array,booktabs}",
        r"\begin{table*}",
        r"  \centering\small",
        rf"  \begin{{tabular}}{{{ranks}*{{{count}}}{{>{{\raggedright\arraybackslash}}{width}}}}}",
        r"    \toprule",
        line(header),
        r"    \midrule",
        *map(line, rows),
        r"    \bottomrule",
        r"  \end{tabular}",
        rf"  \caption{{{latex_text(_caption(comparison, unique_only, 'An asterisk'))}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def comparison_markdown(comparison: Comparison, unique_only: bool = False) -> str:
    def cell(phrase: Listed) -> str:
        text = _markdown(phrase.text)
        return (f"**{text}**" if phrase.unique and not unique_only else text) + (" ✓" if phrase.gold else "")

    header, *rows = _cells(comparison, unique_only, _markdown, cell)
    rule = ["---"] * len(comparison.columns)
    if not unique_only:
        rule.insert(0, "--:")
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in (header, rule, *rows))
    return f"{table}\n{_markdown(_caption(comparison, unique_only, 'A tick'))}\n"


def _cells(
    comparison: Comparison, unique_only: bool, escaped: Callable[[str], str], cell: Callable[[Listed], str]
) -> list[list[str]]:
    """The header, then the rows. With unique phrases only a row is no rank, so each cell has its own."""
    names = [escaped(column.name) for column in comparison.columns]
    lists = [
        [
            f"{phrase.ranks[i]}. {cell(phrase)}" if unique_only else cell(phrase)
            for phrase in comparison.listed(i, unique_only)
        ]
        for i in range(len(names))
    ]
    rows = list(map(list, zip_longest(*lists, fillvalue="")))
    if unique_only:
        return [names, *rows]
    return [["", *names], *([str(rank), *row] for rank, row in enumerate(rows, 1))]


def _caption(comparison: Comparison, unique_only: bool, gold_sign: str) -> str:
    best = f"the top {comparison.top} keyphrases of document {comparison.document.id}"
    caption = (
        f"Of {best}, those that only one column has, with their ranks." if unique_only else f"T{best[1:]}."
    )
    if not unique_only and any(phrase.unique for phrase in comparison.phrases):
        caption += " Phrases in bold are in one column only."
    if comparison.gold:
        caption += f" {gold_sign} marks a match with one of the text's keywords."
    return f"{caption} {comparison.warning}".rstrip()


def _markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
