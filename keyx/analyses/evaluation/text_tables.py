"""Tables of formatted cells, written as Markdown or LaTeX."""

from collections.abc import Sequence
from dataclasses import dataclass

from keyx.analyses.evaluation.intervals import Estimate


@dataclass(frozen=True)
class TextTable:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()

    def markdown(self) -> str:
        """The table as Markdown. Its columns line up, so that it also reads well in a terminal."""
        cells = [
            [" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in (self.header, *self.rows)
        ]
        widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
        cells.insert(1, ["-" * width for width in widths])
        lines = (f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
        return (
            "\n\n".join(filter(None, [f"### {self.title}", "\n".join(lines), "\n".join(self.notes)])) + "\n"
        )

    def latex(self) -> str:
        """The table as LaTeX, for the package booktabs."""
        # After \\, a bracket or a star would be read as its argument; {} stops that.
        header, *rows = (
            ("{}" if row[0].startswith(("[", "*")) else "") + " & ".join(map(latex_text, row)) + r" \\"
            for row in (self.header, *self.rows)
        )
        lines = [
            r"\begin{table}",
            r"\centering",
            rf"\begin{{tabular}}{{l{'r' * (len(self.header) - 1)}}}",
            *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
            r"\end{tabular}",
            rf"\caption{{{latex_text(' '.join([f'{self.title}.', *self.notes]))}}}",
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"


def latex_text(text: str) -> str:
    """Users' text, as LaTeX prints it and does not run it."""
    from pylatexenc.latexencode import unicode_to_latex

    return unicode_to_latex(" ".join(text.split()), unknown_char_warning=False)


def decimal(value: float, signed: bool = False) -> str:
    """A score as the papers print it: .396."""
    return f"{value:{'+' if signed else ''}z.3f}".replace("0.", ".", 1)


def with_interval(estimate: Estimate, signed: bool = False) -> str:
    value, low, high = (decimal(number, signed) for number in (estimate.value, estimate.low, estimate.high))
    return f"{value} ({low} to {high})"
