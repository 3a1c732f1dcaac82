"""The map of topics, a topic's words, and the sweep over the number of topics."""

import math
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import plotly.graph_objects as go

from keyx.figures.theme import DARK_HOVER, NEUTRAL, STEADY, label, styled, topic_colour
from keyx.insights.coherence import Trial
from keyx.insights.topic_map import MAP_HEIGHT, MAP_WIDTH, TopicMap, TopicWord

_FONTS = (14, 13, 12, 11, 10)
_MOST_NAMES = 3
_LINE_HEIGHT = 1.3  # of the font's size
_EMS = dict.fromkeys("fijlrt I-.'’", 0.3) | dict.fromkeys("mwMW…", 0.85)
_FILLED = 0.9  # of a circle's radius, by its text
_LONG_LINE = 18  # characters


def map_figure(layout: TopicMap, names: Sequence[str], shares: Sequence[float], chosen: int) -> go.Figure:
    """The map of topics, a circle each.

    A point's index is its topic. Circles are shapes, so that they shrink with a narrow figure.
    """
    (x, y), radii = layout.centres.T.tolist(), layout.radii.tolist()
    topics = range(len(radii))
    uses = Counter(word for name in names for word in name.split(", "))
    texts, sizes = zip(*(_inscription(t, names[t], radii[t], uses) for t in topics), strict=True)
    labels = go.Scatter(
        x=x,
        y=y,
        mode="markers+text",
        marker={"size": [2 * radius for radius in radii], "color": "rgba(0,0,0,0)", "line": {"width": 0}},
        text=texts,
        textfont={"size": sizes},
        hovertext=[f"<b>{t + 1} · {label(names[t])}</b><br>{shares[t]:.1%} of the corpus" for t in topics],
        hoverinfo="text",
        hoverlabel=DARK_HOVER,
        **STEADY,
    )
    circles = [
        {
            "type": "circle",
            "x0": x[t] - radii[t],
            "x1": x[t] + radii[t],
            "y0": y[t] - radii[t],
            "y1": y[t] + radii[t],
        }
        | {"layer": "below", "fillcolor": _faded(topic_colour(t), 0.6 if t == chosen else 0.18)}
        | {"line": {"color": topic_colour(t), "width": 3 if t == chosen else 1}}
        for t in topics
    ]
    hidden = {"visible": False, "fixedrange": True}
    return styled(go.Figure(labels), MAP_HEIGHT).update_layout(
        shapes=circles,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis=hidden | {"range": [-MAP_WIDTH / 2, MAP_WIDTH / 2]},
        yaxis=hidden | {"range": [-MAP_HEIGHT / 2, MAP_HEIGHT / 2], "scaleanchor": "x"},
        dragmode=False,
    )


def _inscription(topic: int, name: str, radius: float, uses: Counter[str]) -> tuple[str, float]:
    """A circle's text (the topic's number, and as much of its name as fits) and the size of its font."""
    number, fonts = f"<b>{topic + 1}</b>", [size for size in _FONTS if size <= max(10, radius / 3 + 3)][:3]
    for lines in _wordings(name.split(", "), uses):
        widths = [0.55 * len(str(topic + 1)), *map(_ems, lines)]
        # The corner of a line's letters that is farthest from the middle, at a font of 1.
        reach = max(
            math.hypot(width / 2, abs(row - len(lines) / 2) * _LINE_HEIGHT + 0.4)
            for row, width in enumerate(widths)
        )
        if fitting := [size for size in fonts if size * reach <= _FILLED * radius]:
            return "<br>".join([number, *map(label, lines)]), fitting[0]
    return number, fonts[0]


def _wordings(concepts: list[str], uses: Counter[str]) -> Iterator[list[str]]:
    """Ways to write a topic's name, as lines, from the fullest down. A part of a concept ends in "…"."""
    yield _lines(concepts[:3])
    # A word such as "system" is in many names, and says little.
    concepts = sorted(concepts, key=lambda concept: uses[concept] > _MOST_NAMES)
    yield _lines(concepts[:2])
    for concept in concepts:
        yield [concept]
        if 1 < len(words := concept.split()) <= 3:
            yield words
    for length in (12, 10, 8, 6, 4):
        yield [concepts[0][:length].rstrip(" -") + "…" * (len(concepts[0]) > length)]


def _lines(concepts: list[str]) -> list[str]:
    return [line for each in concepts for line in textwrap.wrap(each, _LONG_LINE, break_long_words=False)]


def _ems(text: str) -> float:
    """About how wide the text is, in the app's font."""
    return sum(
        1.0
        if unicodedata.east_asian_width(letter) == "W"
        else _EMS.get(letter, 0.62 if letter.isupper() else 0.53)
        for letter in text
    )


def _faded(colour: str, opacity: float) -> str:
    return f"rgba({', '.join(map(str, bytes.fromhex(colour[1:])))}, {opacity})"


def words_figure(words: Sequence[TopicWord], topic: int, names: Sequence[str]) -> go.Figure:
    """A topic's words as bars. A point's index is its word's place."""
    hovers = [
        "<br>".join(
            [f"<b>{label(word.word)}</b>, used {word.in_corpus:,} times"]
            + [f"{share:.0%} in {t + 1} · {label(names[t], 40)}" for t, share in word.topics]
        )
        for word in words
    ]
    places = list(range(len(words)))
    bars = {"y": places, "orientation": "h", "hovertext": hovers, "hoverinfo": "text", **STEADY}
    elsewhere = [word.in_corpus - word.in_topic for word in words]
    figure = go.Figure(
        [
            go.Bar(
                x=[w.in_topic for w in words],
                name="Uses in this topic",
                marker_color=topic_colour(topic),
                **bars,
            ),
            go.Bar(x=elsewhere, name="in others", marker_color=_faded(NEUTRAL, 0.35), **bars),
        ]
    )
    ticks = {
        "tickvals": places,
        "ticktext": [label(word.word, 22) for word in words],
        "tickfont": {"size": 14},
    }
    return styled(figure, 372).update_layout(
        barmode="stack",
        legend={"traceorder": "normal", "itemclick": False, "itemdoubleclick": False},
        xaxis={"fixedrange": True},
        yaxis=ticks | {"autorange": "reversed", "fixedrange": True},
        dragmode=False,
    )


def sweep_figure(trials: Sequence[Trial], chosen: int, current: int) -> go.Figure:
    """Coherence against the number of topics. A point's index is its trial's place."""
    sizes = [trial.topics for trial in trials]
    line = go.Scatter(
        x=sizes,
        y=[trial.coherence for trial in trials],
        mode="lines+markers",
        line={"color": topic_colour(0), "width": 2.5},
        marker={"size": [18 if size == chosen else 10 for size in sizes]},
        hovertemplate="%{x} topics: %{y:.3f}<extra></extra>",
        **STEADY,
    )
    figure = styled(go.Figure(line), 340)
    if min(sizes) <= current <= max(sizes):
        figure.add_vline(current, line={"color": NEUTRAL, "dash": "dot"})
        figure.add_annotation(
            x=math.log10(current), y=1, yref="paper", yanchor="bottom", text="now", showarrow=False
        )
    return figure.update_layout(
        xaxis={"title": "Number of topics (K)", "type": "log", "tickvals": sizes, "fixedrange": True},
        yaxis={"title": "Coherence (NPMI)", "fixedrange": True, "zeroline": False},
        dragmode=False,
    )
