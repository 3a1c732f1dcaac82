"""A trained model: its weights, how it learned them, and how its settings were chosen."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from keyx.analyses.training.adapting import CurvePoint, ScoredModel
from keyx.figures.theme import NEUTRAL, label, styled
from keyx.support.arrays import Matrix

_HEIGHT = 260


def weights_figure(weights: Mapping[str, float], colour: str) -> go.Figure:
    values = list(weights.values())
    low, high = min(0, *values), max(0, *values)
    room = 0.22 * (high - low or 1)  # for the numbers beside the bars
    bars = go.Bar(
        x=values,
        y=list(weights),
        orientation="h",
        marker_color=[colour if value >= 0 else NEUTRAL for value in values],
        text=[f"{value:+.2f}".replace("-", "−") for value in values],
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    figure = styled(go.Figure(bars), _HEIGHT).update_layout(bargap=0.35)
    figure.update_xaxes(title="Weight", range=[low - room if low < 0 else low, high + room], zeroline=True)
    return figure.update_yaxes(autorange="reversed")


def auc_figure(aucs: Matrix, colour: str) -> go.Figure:
    """The AUC at each step, on the training and the validation documents. `aucs` has shape (2, steps)."""
    lines = (("Training", {"color": NEUTRAL, "dash": "dot"}), ("Validation", {"color": colour}))
    figure = go.Figure(
        [
            go.Scatter(y=values, name=name, mode="lines", line=line, hovertemplate="%{y:.3f}")
            for values, (name, line) in zip(aucs.tolist(), lines, strict=True)
        ]
    )
    return styled(figure, _HEIGHT).update_layout(xaxis_title="Step", yaxis_title="AUC", hovermode="x unified")


def choice_figure(trials: Matrix, chosen: float, setting: str, measure: str, colour: str) -> go.Figure:
    """Each value that was tried and its score, with the chosen one marked. `trials` has shape (2, values)."""
    values, scores = trials.tolist()
    place = int(np.abs(trials[0] - chosen).argmin())
    hover = f"{setting} %{{x}}: %{{y:.3f}}<extra></extra>"
    figure = go.Figure(
        [
            go.Scatter(x=values, y=scores, name="Tried", line_color=NEUTRAL, hovertemplate=hover),
            go.Scatter(
                x=[values[place]],
                y=[scores[place]],
                name="Chosen",
                mode="markers",
                marker={"color": colour, "size": 14},
                hovertemplate=hover,
            ),
        ]
    )
    return styled(figure, _HEIGHT).update_layout(xaxis_title=setting, yaxis_title=measure)


def learning_figure(curve: Sequence[CurvePoint], before: ScoredModel, measure: str, colour: str) -> go.Figure:
    """The score against the number of documents learned from.

    The sizes roughly double, so they stand at equal steps.
    """
    sizes, values = [f"{point.documents:,}" for point in curve], [point.score.value for point in curve]
    band = [point.score.high for point in curve] + [point.score.low for point in reversed(curve)]
    figure = go.Figure(
        [
            go.Scatter(
                x=sizes + sizes[::-1],
                y=band,
                name="95% interval",
                mode="none",
                fill="toself",
                fillcolor=colour,
                opacity=0.15,
                hoverinfo="skip",
            ),
            go.Scatter(
                x=sizes,
                y=[before.score.value] * len(sizes),
                name=f"Before: {label(before.name, 40)}",
                mode="lines",
                line={"color": NEUTRAL, "dash": "dash"},
                hovertemplate="%{y:.3f}<extra>Before</extra>",
            ),
            go.Scatter(
                x=sizes,
                y=values,
                name="Taught",
                mode="lines+markers",
                line={"color": colour, "width": 3},
                marker={"size": 9},
                hovertemplate="%{y:.3f} after %{x} documents<extra></extra>",
            ),
        ]
    )
    return styled(figure, 320).update_layout(
        xaxis={"title": "Documents learned from", "type": "category"},
        yaxis={"title": measure, "tickformat": ".2f", "minallowed": 0, "maxallowed": 1.02},
        legend={"traceorder": "reversed"},
    )
