"""The concepts that tell two groups apart, as bars to either side."""

from collections.abc import Sequence

import plotly.graph_objects as go

from keyx.analyses.concepts.contrasts import ConceptContrast
from keyx.figures.concept_scene import percent
from keyx.figures.theme import NEUTRAL, STEADY, label, styled

_COLOURS = ("#2B83C9", "#E69F00")


def contrast_figure(
    found: Sequence[ConceptContrast], names: Sequence[str], groups: Sequence[str]
) -> go.Figure:
    """One bar a concept, from the top down. A point's y is its concept's place."""
    figure = go.Figure()
    for side, (group, colour) in enumerate(zip(groups, _COLOURS, strict=True)):
        own = {place: each for place, each in enumerate(found) if (each.difference < 0) == side}
        whiskers = {
            "array": [100 * (each.interval[1] - each.difference) for each in own.values()],
            "arrayminus": [100 * (each.difference - each.interval[0]) for each in own.values()],
        }
        figure.add_bar(
            x=[100 * each.difference for each in own.values()],
            y=list(own),
            orientation="h",
            name=f"More in {label(group, 60)}",
            marker_color=colour,
            error_x=whiskers | {"color": NEUTRAL, "thickness": 1.5, "width": 3},
            hovertext=[
                f"<b>{label(names[place])}</b><br>{each.mentioning[0]:,} and {each.mentioning[1]:,} documents"
                f"<br>odds ratio {each.odds_ratio:.3g}, q = {each.q:.2g}"
                for place, each in own.items()
            ],
            hoverinfo="text",
            **STEADY,
        )
    # Each bar's shares stand on the empty side of the zero line.
    notes = [
        {"x": 0, "y": place, "text": " vs ".join(map(percent, each.shares)), "showarrow": False}
        | {"xanchor": "right" if each.difference > 0 else "left", "borderpad": 5, "font": {"size": 12}}
        for place, each in enumerate(found)
    ]
    reach = 105 * max(abs(end) for each in found for end in each.interval)
    ticks = {"tickvals": list(range(len(found))), "ticktext": [label(name) for name in names]}
    return styled(figure, 120 + 25 * len(found)).update_layout(
        barmode="overlay",
        annotations=notes,
        showlegend=True,
        legend={"itemclick": False, "itemdoubleclick": False},
        xaxis={"title": "Difference, in percentage points", "range": [-reach, reach], "fixedrange": True},
        yaxis=ticks | {"range": [len(found) - 0.4, -0.6], "fixedrange": True, "tickfont": {"size": 14}},
        dragmode=False,
    )
