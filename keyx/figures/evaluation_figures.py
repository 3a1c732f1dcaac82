"""Scores with their intervals, and F against a setting."""

from collections.abc import Mapping, Sequence

from plotly.graph_objects import Figure, Scatter

from keyx.analyses.evaluation.evaluation import Standing
from keyx.analyses.evaluation.intervals import Estimate
from keyx.analyses.evaluation.metrics import averages
from keyx.analyses.evaluation.outside_methods import colour_of
from keyx.analyses.evaluation.runs import Run
from keyx.analyses.evaluation.sweeps import Parameter
from keyx.figures.drawing import LINE_HEIGHT, Drawing, Mark, shape, text_lines, ticks
from keyx.figures.theme import NEUTRAL, label, styled, wrapped
from keyx.support.wording import text_width

_HOVER = "F %{customdata[1]:.3f} (%{customdata[2]:.3f} to %{customdata[3]:.3f})<extra></extra>"
_WIDTH, _ROW_HEIGHT, _LONG_NAME = 930, 34, 36


def standings_drawing(table: Sequence[Standing]) -> Drawing:
    """Each method's F with its interval. A click gives its method. One with a handicap is drawn hollow."""
    names = [wrapped(_name(row.run.label, row.handicap), _LONG_NAME) for row in table]
    start = 24 + 16 * max(text_width(line) for lines in names for line in lines)
    height = max(_ROW_HEIGHT, 4 + 14 * LINE_HEIGHT * max(map(len, names)))
    axis = ticks(min(row.scores.f.low for row in table), max(row.scores.f.high for row in table))
    bottom = height * len(table)

    def x(value: float) -> float:
        return start + (value - axis[0]) / (axis[-1] - axis[0]) * (_WIDTH - 24 - start)

    def mark(row: Standing, name: list[str], y: float) -> Mark:
        f, colour = row.scores.f, colour_of(row.run.method)
        whiskers = f"M{x(f.low)} {y - 5}v10m0 -5H{x(f.high)}m0 -5v10"
        fill = "none" if row.handicap else colour
        shapes = [
            shape("rect", x=0, y=y - height / 2, width=_WIDTH, height=height, fill="none"),
            *text_lines(name, start - 16, y, 14, "end"),
            shape("path", d=whiskers, fill="none", stroke=colour, stroke_width=2.5),
            shape("circle", cx=x(f.value), cy=y, r=6.5, fill=fill, stroke=colour, stroke_width=2),
        ]
        return Mark(
            row.run.method,
            [_name(row.run.label, row.handicap), f"F {f.value:.3f} ({f.low:.3f} to {f.high:.3f})"],
            shapes,
        )

    title = "F, with its 95% interval"
    backdrop = text_lines([title], (x(axis[0]) + x(axis[-1])) / 2, bottom + 40, 14)
    for value in axis:
        backdrop.append(shape("path", d=f"M{x(value)} 0V{bottom + 4}", stroke=NEUTRAL, opacity=0.25))
        backdrop += text_lines([f"{value:g}"], x(value), bottom + 16, 12)
    rows = [[mark(row, names[place], (place + 0.5) * height)] for place, row in enumerate(table)]
    return Drawing(title, _WIDTH, bottom + 54, backdrop, rows)


def depth_figure(runs: Sequence[Run], deepest: int, top: int, micro: bool) -> Figure:
    """Every method's F against k."""
    figure, tops = Figure(), list(range(1, deepest + 1))
    for run in runs:
        figure.add_scatter(
            x=tops,
            y=[averages(run.counts(k), micro)[2] for k in tops],
            name=label(_name(run.label, run.handicap(top))),
            mode="lines",
            line={"color": colour_of(run.method), "dash": "dot" if run.handicap(top) else "solid"},
            hovertemplate="%{y:.3f}",
        )
    _mark_current(figure, top)
    return styled(figure).update_layout(
        hovermode="x unified", showlegend=True, xaxis_title="k, the number returned", yaxis_title="F"
    )


def sweep_figure(
    parameter: Parameter, curve: Mapping[float, Estimate], method: str, current: float, best: float | None
) -> Figure:
    """F against one setting. A point's first custom datum is its value of the setting."""
    colour, values = colour_of(method), list(curve)
    band = Scatter(
        x=values + values[::-1],
        y=[f.high for f in curve.values()] + [f.low for f in reversed(list(curve.values()))],
        mode="none",
        fill="toself",
        fillcolor=colour,
        opacity=0.18,
        hoverinfo="skip",
    )
    line = Scatter(
        x=values,
        y=[f.value for f in curve.values()],
        customdata=[[value, f.value, f.low, f.high] for value, f in curve.items()],
        mode="lines+markers",
        line={"color": colour},
        marker={
            "size": [16 if value == best else 9 for value in values],
            "symbol": ["diamond" if value == best else "circle" for value in values],
            "opacity": 1,
        },
        hovertemplate=f"{parameter.label} = %{{x}}<br>{_HOVER}",
    )
    figure = Figure([band, line])
    _mark_current(figure, current)
    if parameter.name == "topics":
        figure.update_xaxes(type="log", tickvals=values)
    return styled(figure, 320).update_layout(
        showlegend=False,
        xaxis={"title": parameter.meaning, "fixedrange": True},
        yaxis={"title": "F", "fixedrange": True},
    )


def damping_figure(curves: Mapping[str, Mapping[float, float]]) -> Figure:
    """SEAFARER's Figure 1, with a line for each knowledge base."""
    lines = [Scatter(x=list(aucs), y=list(aucs.values()), name=label(name)) for name, aucs in curves.items()]
    return styled(Figure(lines), 420).update_layout(
        template="plotly_white",
        showlegend=True,
        xaxis_title="Damping",
        yaxis_title="AUC on the validation split",
    )


def _name(method: str, handicap: str) -> str:
    return f"{method} ({handicap})" if handicap else method


def _mark_current(figure: Figure, value: float) -> None:
    words = {
        "text": " current",
        "textposition": "start",
        "textangle": 0,
        "xanchor": "left",
        "yanchor": "bottom",
    }
    line = {"color": NEUTRAL, "dash": "dot"}
    figure.add_shape(type="line", x0=value, x1=value, y0=0, y1=1, yref="paper", line=line, label=words)
