"""How ranks move between columns, and how far the columns overlap."""

import math
from collections.abc import Callable, Iterator, Sequence

import plotly.graph_objects as go

from keyx.analyses.explanations.columns import Column
from keyx.analyses.explanations.comparison import Comparison
from keyx.figures.drawing import LINE_HEIGHT, Drawing, Mark, Shape, shape, text_lines
from keyx.figures.theme import NEUTRAL, label, styled, wrapped

_WIDTH, _MARGIN, _ROW_HEIGHT, _FONT = 930, 44, 34, 13
# Ranks below the top share this many rows, on a logarithmic scale.
_ROWS_BELOW = 3
# From a column's middle to its edge, in columns; the lines cross in the gaps between.
_HALF_WIDTH = 0.36
# The characters that fit in one line across all columns.
_CHARACTERS = 88


def rank_moves(comparison: Comparison) -> Drawing:
    """Each phrase's rank from column to column, as lines. A click gives a phrase and its column."""
    columns, phrases = comparison.columns, comparison.phrases
    top = max(map(len, comparison.lists))
    deepest = max(rank for phrase in phrases for rank in phrase.ranks if rank)
    below = _ROWS_BELOW if deepest > top else 0
    names = [wrapped(phrase.text, _CHARACTERS // len(columns)) for phrase in phrases]
    headings = [_column_heading(column) for column in columns]
    heading_height = 12 + 14 * LINE_HEIGHT * max(map(len, headings))
    row_height = max(_ROW_HEIGHT, 4 + _FONT * LINE_HEIGHT * max(map(len, names)))
    step = (_WIDTH - _MARGIN) / len(columns)

    def x(column: float) -> float:
        return _MARGIN + (column + 0.5) * step

    def y(rank: int) -> float:
        row = rank if rank <= top else top + 1 + (below - 1) * math.log(rank - top, max(deepest - top, 2))
        return heading_height + (row - 0.5) * row_height

    def mark(column: int, place: int, rank: int) -> Mark:
        phrase, lines, middle = phrases[place], names[place], y(rank)
        left, width = x(column - _HALF_WIDTH), 2 * _HALF_WIDTH * step
        box = shape("rect", x=left, y=middle - row_height / 2, width=width, height=row_height, fill="none")
        text = text_lines(lines, x(column), middle, _FONT, bold=len(lines) if phrase.unique else 0)
        hint = [f"{each.name}: {n or 'not ranked'}" for each, n in zip(columns, phrase.ranks, strict=True)]
        return Mark(
            {"phrase": phrase.text, "column": column}, [phrase.text, *hint], [box, *text], lights=place
        )

    edge, band = heading_height + top * row_height, below * row_height
    backdrop = [
        shape("rect", x=_MARGIN, y=edge, width=_WIDTH - _MARGIN, height=band, fill=NEUTRAL, opacity=0.12),
        *text_lines(["Rank"], _MARGIN - 8, heading_height / 2, 13, "end"),
    ]
    for rank in {*range(1, top + 1), *((top + 1, deepest) if below else ())}:
        backdrop += text_lines([str(rank)], _MARGIN - 8, y(rank), 12, "end")
    for column, lines in enumerate(headings):
        backdrop += text_lines(
            lines, x(column), heading_height / 2, 14, bold=len(wrapped(columns[column].label, 20))
        )
    for place in range(len(phrases)):
        backdrop += _rank_line(comparison, place, x, y)
    rows: list[list[Mark]] = [[] for _ in range(top)]
    for column, listed in enumerate(comparison.lists):
        for row, place in enumerate(listed):
            rows[row].append(mark(column, place, phrases[place].ranks[column] or 0))
    return Drawing("How the ranks move", _WIDTH, edge + band + 4, backdrop, rows)


def _rank_line(
    comparison: Comparison, place: int, x: Callable[[float], float], y: Callable[[int], float]
) -> Iterator[Shape]:
    """One phrase's line, and its ends.

    It breaks off where the phrase's name stands, and runs on through the columns that do not list it.
    """
    phrase = comparison.phrases[place]
    colour = comparison.columns[phrase.columns[0]].colour if phrase.unique else NEUTRAL
    path, pen = "", "M"
    for column, rank in enumerate(phrase.ranks):
        if rank:
            left, right, height = x(column - _HALF_WIDTH), x(column + _HALF_WIDTH), y(rank)
            listed = column in phrase.columns
            path += f"{pen}{left:.1f} {height:.1f}{'M' if listed else 'L'}{right:.1f} {height:.1f}"
            for end in (left, right) if listed else ():
                if phrase.unique:
                    yield shape("path", d=f"M{end - 6:.1f} {height:.1f}l6 -6 6 6 -6 6z", fill=colour)
                else:
                    yield shape("circle", cx=end, cy=height, r=3.5, fill=colour)
        pen = "L" if rank else "M"
    width = 2.25 if phrase.unique else 1.25
    yield shape("path", d=path, fill="none", stroke=colour, stroke_width=width, data_light=place)


def overlap_matrix(columns: Sequence[Column], overlap: Sequence[Sequence[float]]) -> go.Figure:
    """A heat map of how far the columns overlap. The lower triangle: each pair once."""
    size = len(columns)
    pairs = [[overlap[i][j] if j < i else None for j in range(size - 1)] for i in range(1, size)]
    heat = go.Heatmap(
        z=pairs,
        x=list(range(size - 1)),
        y=list(range(1, size)),
        zmin=0,
        zmax=1,
        colorscale=[[0, "#F2F7FC"], [0.5, "#B5D3EE"], [1, "#2B83C9"]],
        showscale=False,
        xgap=3,
        ygap=3,
        text=[["" if share is None else f"{share:.0%}" for share in shares] for shares in pairs],
        texttemplate="%{text}",
        textfont={"size": 17, "color": "#10161F"},
        hoverinfo="skip",
    )
    return styled(go.Figure(heat), min(80 + 85 * (size - 1), 400)).update_layout(
        xaxis=_column_axis(columns) | {"range": [-0.5, size - 1.5]},
        yaxis=_column_axis(columns) | {"range": [size - 0.5, 0.5]},
    )


def _column_heading(column: Column) -> list[str]:
    return [line for part in (column.label, *column.detail.split(", ")) for line in wrapped(part, 20)]


def _column_axis(columns: Sequence[Column]) -> dict[str, object]:
    names = ["<br>".join(map(label, _column_heading(column))) for column in columns]
    ticks = {"tickvals": list(range(len(columns))), "ticktext": names, "tickangle": 0}
    return ticks | {"showgrid": False, "zeroline": False, "fixedrange": True}
