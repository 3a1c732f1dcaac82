"""Counts as figures: by a column, and in two groups."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from keyx.analyses.concepts.contrasts import Contrast
from keyx.analyses.concepts.trends import Trend, Trends
from keyx.analyses.themes.topics import topic_colour
from keyx.figures.concept_scene import fewest_for_a_share, percent
from keyx.figures.theme import NEUTRAL, NO_DIMMING, label, row_height, styled
from keyx.support.arrays import Vector

MOST_BARS = 12
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
_PATTERNS = ("", "/", ".", "x", "|")


class Axis(NamedTuple):
    column: str
    values: Sequence[str]
    ordered: bool


def counts_figure(
    groups: Axis, series: Mapping[str, Vector], unit: str, shares: bool, colours: Sequence[str] = ()
) -> go.Figure:
    """Counts by a metadata column.

    Lines over ordered values; else bars, for the MOST_BARS values that the series have most of.
    """
    totals = np.sum(list(series.values()), axis=0)
    shown = np.arange(len(totals)) if groups.ordered else np.argsort(-totals, kind="stable")[:MOST_BARS]
    values = [groups.values[i] for i in shown.tolist()]
    # Years without documents keep their place; anything else is evenly spaced.
    years = groups.ordered and all(value.isascii() and value.isdigit() for value in values)
    places = list(map(int, values)) if years else list(range(len(values)))
    figure = go.Figure()
    for i, (name, amounts) in enumerate(series.items()):
        colour, heights = colours[i] if colours else topic_colour(i), amounts[shown].tolist()
        figures = (f"{height:.1%}" if shares else f"{height:,.0f}" for height in heights)
        hovers = [
            f"{label(name)}<br>{label(value, 80)}: {text}"
            for value, text in zip(values, figures, strict=True)
        ]
        common = {"name": label(name, 40), "hovertext": hovers, "hoverinfo": "text"}
        if groups.ordered:
            line = {"color": colour, "dash": _DASHES[i % len(_DASHES)], "width": 2.5}
            figure.add_scatter(x=places, y=heights, mode="lines+markers", line=line, **common)
        else:
            marker = {
                "color": colour,
                "pattern": {"shape": _PATTERNS[i % len(_PATTERNS)], "fillmode": "overlay"},
            }
            figure.add_bar(y=places, x=heights, orientation="h", marker=marker, **common)

    step = -(-len(values) // MOST_BARS) or 1
    ticks = [label(value, 32) for value in values[::step]]
    value_axis = {"tickvals": places[::step], "ticktext": ticks}
    largest = max(amounts.max(initial=0) for amounts in series.values())
    amount_axis = {"title": unit, "rangemode": "tozero", "tickformat": ".1~%" if shares else ",d"}
    amount_axis |= {"dtick": "1"} if not shares and largest < 8 else {}
    if groups.ordered:
        styled(figure, 320).update_layout(
            xaxis=value_axis | {"title": label(groups.column)}, yaxis=amount_axis
        )
    else:
        styled(figure, 110 + len(values) * max(14 + 11 * len(series), row_height(ticks)))
        figure.update_layout(xaxis=amount_axis, yaxis=value_axis | {"autorange": "reversed"})
    return figure.update_layout(showlegend=True, dragmode=False)


def time_figure(
    trends: Trends, column: str, lines: Mapping[str, Trend], unit: str, shares: bool, colours: Sequence[str]
) -> go.Figure:
    """A line over time for each name, with what its test found in the legend.

    Shares are left out for periods of few documents.
    """
    kept = np.flatnonzero(trends.sizes >= (fewest_for_a_share(trends) if shares else 0))
    series = {
        f"{name}: {trends.verdict(trend)}": (trend.shares if shares else trend.mentioning)[kept].astype(float)
        for name, trend in lines.items()
    }
    figure = counts_figure(
        Axis(column, [trends.periods[at] for at in kept], True), series, unit, shares, colours
    )
    legend = {"orientation": "v", "x": 1.02, "y": 1, "yanchor": "top", "itemwidth": 50}
    return figure.update_layout(height=max(380, 60 + 42 * len(lines)), legend=legend)


_COLOURS = ("#2B83C9", "#E69F00")


def contrast_figure(found: Sequence[Contrast], names: Sequence[str], groups: Sequence[str]) -> go.Figure:
    """One bar an item, from the top down. A point's y is its item's place.

    Each of `groups` says what holds of its documents, such as "Year is 2019".
    """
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
            name=f"More where {label(group, 70)}",
            marker_color=colour,
            error_x=whiskers | {"color": NEUTRAL, "thickness": 1.5, "width": 3},
            hovertext=[
                f"<b>{label(names[place])}</b><br>{each.mentioning[0]:,} and {each.mentioning[1]:,} documents"
                f"<br>odds ratio {each.odds_ratio:.3g}, q = {each.q:.2g}"
                for place, each in own.items()
            ],
            hoverinfo="text",
            **NO_DIMMING,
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
