"""The learning curve of a ranker that is being taught."""

from collections.abc import Sequence

import plotly.graph_objects as go

from keyx.analyses.training.adapting import CurvePoint, ScoredModel
from keyx.figures.theme import NEUTRAL, label, styled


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
