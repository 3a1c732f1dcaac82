"""A study's results as figures."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from keyx.analyses.evaluation.intervals import Estimate
from keyx.analyses.evaluation.outside_methods import colour_of, is_method
from keyx.analyses.review.significance import PairDifference, WinRate
from keyx.analyses.review.study import Contender
from keyx.analyses.review.study_tables import interval_text
from keyx.analyses.themes.topics import topic_colour
from keyx.figures.theme import NEUTRAL, label, row_height, styled

_LINE_WIDTH = 32
_TIED = "#C5CBD5"
# Two settings of one method share its colour, so bars need an edge.
_BAR_OUTLINE = {"color": "white", "width": 1.5}


def score_figure(scores: Mapping[str, Estimate], contenders: Sequence[Contender], measure: str) -> go.Figure:
    """A dot and its interval for each contender, from the top down."""
    figure = go.Figure(
        [_dot(row, scores[one.label], _colour(one), "circle") for row, one in enumerate(contenders)]
    )
    figure.update_xaxes(title=f"{measure}, with its 95% interval", range=[-0.04, 1.06], showgrid=True)
    return _with_row_labels(figure, [label(one.label, _LINE_WIDTH) for one in contenders])


def difference_figure(pairs: Sequence[PairDifference], measure: str) -> go.Figure:
    """The differences between contenders, with their intervals.

    Each pair has first the method that its test favours, or else the higher scorer. Largest at the top.
    """
    figure, names = go.Figure(), []
    for row, pair in enumerate(sorted(pairs, key=lambda pair: -abs(pair.difference.value))):
        lead, (ahead, behind) = pair.difference, (pair.first, pair.second)
        second_leads = pair.favours == behind if pair.significant else lead.value < 0
        if second_leads:
            lead, ahead, behind = Estimate(-lead.value, -lead.high, -lead.low), behind, ahead
        look = (topic_colour(0), "circle") if pair.significant else (NEUTRAL, "circle-open")
        figure.add_trace(_dot(row, lead, *look))
        names.append(label(f"{ahead} over {behind}", _LINE_WIDTH))
    figure.add_vline(0, line={"color": NEUTRAL, "dash": "dot", "width": 1})
    figure.update_xaxes(title=f"Mean lead in {measure}", showgrid=True, rangemode="tozero")
    return _with_row_labels(figure, names)


def win_figure(rates: Sequence[WinRate], contenders: Sequence[Contender]) -> go.Figure:
    """A bar for each pair: the documents that the first won, the ties, and those that the second won."""
    colours = {one.label: _colour(one) for one in contenders}
    figure = go.Figure(layout={"barmode": "stack", "bargap": 0.3})
    for row, rate in enumerate(rates):
        parts = [
            (rate.first, rate.wins, colours[rate.first]),
            ("Tied", rate.ties, _TIED),
            (rate.second, rate.losses, colours[rate.second]),
        ]
        for name, count, colour in parts:
            figure.add_bar(
                x=[count],
                y=[row],
                orientation="h",
                marker={"color": colour, "line": _BAR_OUTLINE},
                textfont={"color": "black"},
                text=[f"{label(name, _LINE_WIDTH)}: {count}" if count else ""],
                textposition="inside",
                insidetextanchor="middle",
                textangle=0,
                hovertemplate="%{text}<extra></extra>",
            )
    figure.update_xaxes(title="Documents won", dtick=1 if rates[0].documents < 10 else None)
    return _with_row_labels(figure, [label(f"{r.first} or {r.second}", _LINE_WIDTH) for r in rates])


def _dot(row: int, estimate: Estimate, colour: str, symbol: str) -> go.Scatter:
    mean, low, high = estimate.value, estimate.low, estimate.high
    line = {"color": colour, "thickness": 2.5, "width": 0}
    return go.Scatter(
        x=[mean],
        y=[row],
        mode="markers+text",
        text=[f"{mean:.2f}"],
        textposition="top center",
        marker={"color": colour, "size": 13, "symbol": symbol, "line": {"color": colour, "width": 2}},
        hovertemplate=f"{interval_text(estimate)}<extra></extra>",
        error_x={"array": [high - mean], "arrayminus": [mean - low], **line},
    )


def _with_row_labels(figure: go.Figure, names: Sequence[str]) -> go.Figure:
    """The figure with these names on its y axis, from the top down."""
    rows = list(range(len(names)))
    figure.update_yaxes(
        tickvals=rows, ticktext=list(names), range=[len(names) - 0.5, -0.7], showgrid=False, zeroline=False
    )
    return styled(figure, 100 + max(42, row_height(names)) * len(names)).update_layout(
        showlegend=False, margin_t=8, dragmode=False
    )


def _colour(contender: Contender) -> str:
    return colour_of(contender.method) if is_method(contender.method) else NEUTRAL
