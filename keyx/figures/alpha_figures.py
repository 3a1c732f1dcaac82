"""The live view's two charts as figures for a paper."""

import plotly.graph_objects as go

from keyx.analyses.explanations.alpha import AlphaSweep
from keyx.figures.theme import NEUTRAL, label, row_height, styled

# As in assets/web/salience/live.css.
TREND_COLOURS = {"falls": "#c9822b", "rises": "#7f66d9", "steady": "#2b83c9"}
# The room that a letter and a line take, as shares of the plot at its usual size.
_LETTER, _LINE = 0.011, 0.055


def ranks_across_alpha(sweep: AlphaSweep) -> go.Figure:
    """Each phrase's rank against α, as lines. Each line is named at the ends where it is among the top."""
    alphas, figure = [step / (sweep.steps - 1) for step in range(sweep.steps)], go.Figure()
    for phrase in sweep.phrases:
        name, colour = label(phrase.text, 36), TREND_COLOURS[phrase.trend]
        ranks = [rank + 1 for rank in phrase.ranks]
        figure.add_scatter(
            x=alphas, y=ranks, mode="lines", line_color=colour, hovertext=name, hoverinfo="text"
        )
    ends = [
        {
            "tickvals": [p.ranks[step] + 1 for p in sweep.phrases if p.ranks[step] < sweep.top],
            "ticktext": [label(p.text, 36) for p in sweep.phrases if p.ranks[step] < sweep.top],
            "range": [min(sweep.top, len(sweep.phrases)) + 0.5, 0.5],
            "showgrid": False,
            "automargin": True,
        }
        for step in (0, -1)
    ]
    figure.add_scatter(x=[1], y=[None], yaxis="y2")  # An axis without a trace is not drawn.
    special = "document" if sweep.method == "learned" else "topic"
    row = max(30, row_height(label(phrase.text, 36) for phrase in sweep.phrases))
    return styled(figure, 110 + row * sweep.top).update_layout(
        showlegend=False,
        xaxis={"title": f"α, from corpus specificity to {special} specificity", "range": [0, 1]},
        yaxis=ends[0],
        yaxis2=ends[1] | {"overlaying": "y", "side": "right"},
    )


def _label_places(sweep: AlphaSweep) -> list[str | None]:
    """For each word, the side of its dot where its label covers no other label or dot, or None."""
    xs, ys = [word.corpus for word in sweep.words], [word.topic for word in sweep.words]
    wide, high = (max(values, default=0) - min(values, default=0) or 1 for values in (xs, ys))
    dots = [(x / wide, y / high) for x, y in zip(xs, ys, strict=True)]
    # Each box's middle, half width and half height.
    taken = [(x, y, _LETTER / 2, _LINE / 4) for x, y in dots]
    places: list[str | None] = []
    for word, (x, y) in zip(sweep.words, dots, strict=True):
        half = _LETTER * len(word.text) / 2
        sides = {
            "top center": (x, y + 0.8 * _LINE),
            "bottom center": (x, y - 0.8 * _LINE),
            "middle right": (x + half + _LETTER, y),
            "middle left": (x - half - _LETTER, y),
        }
        for side, (a, b) in sides.items():
            if all(abs(a - c) > half + across or abs(b - d) > _LINE / 2 + up for c, d, across, up in taken):
                taken.append((a, b, half, _LINE / 2))
                places.append(side)
                break
        else:
            places.append(None)
    return places


def word_specificities(sweep: AlphaSweep) -> go.Figure:
    names = [label(word.text) for word in sweep.words]
    places = _label_places(sweep)
    points = go.Scatter(
        x=[word.corpus for word in sweep.words],
        y=[word.topic for word in sweep.words],
        text=[name if place else "" for name, place in zip(names, places, strict=True)],
        hovertext=names,
        hoverinfo="text+x+y",
        mode="markers+text",
        textposition=[place or "top center" for place in places],
        cliponaxis=False,
        marker={"color": NEUTRAL, "size": 9},
    )
    return styled(go.Figure(points), 440).update_layout(
        xaxis_title="Corpus specificity", yaxis_title="Topic specificity"
    )
