"""The map of topics, a topic's words, and the sweep over the number of topics."""

import math
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

import plotly.graph_objects as go

from keyx.analyses.concepts.discoveries import FALSE_DISCOVERY_RATE, FEWEST_MENTIONING
from keyx.analyses.concepts.trends import q_in_words
from keyx.analyses.themes.coherence import Trial
from keyx.analyses.themes.topic_counts import TopicsByValue
from keyx.analyses.themes.topic_map import MAP_HEIGHT, MAP_WIDTH, TopicMap, TopicWord
from keyx.analyses.themes.topics import Topic, topic_colour
from keyx.figures.drawing import LINE_HEIGHT, Drawing, Mark, shape, text_lines
from keyx.figures.theme import NEUTRAL, NO_DIMMING, styled
from keyx.support.wording import counted, text_width

_FONT_SIZES = (14, 13, 12, 11, 10)
_MOST_NAMES = 3
_FILLED = 0.94  # the share of a circle's radius that its label may take
_LONG_LINE = 18  # characters
_WORDS_WIDTH, _WORD_ROW, _LONGEST_WORD = 400, 21, 24
_TABLE_WIDTH, _NARROWEST_CELL, _CELL_HEIGHT, _LONGEST_VALUE = 900, 54, 28, 36
_TABLE_READING = (
    "Each topic's share of a row's documents. ▲ Commoner and ▼ rarer than in the other documents, "
    f"at a false discovery rate of {FALSE_DISCOVERY_RATE:.0%}."
)


def map_drawing(layout: TopicMap, names: Sequence[str], shares: Sequence[float], chosen: int) -> Drawing:
    """The map of topics, a circle each. A click gives its topic."""
    uses = Counter(word for name in names for word in name.split(", "))

    def mark(topic: int, x: float, y: float, radius: float) -> Mark:
        lines, size = _circle_label(topic, names[topic], radius, uses)
        colour, current = topic_colour(topic), topic == chosen
        style = {"fill_opacity": 0.6 if current else 0.18, "stroke_width": 3 if current else 1}
        circle = shape("circle", "", cx=x, cy=y, r=radius, fill=colour, stroke=colour, **style)
        hint = [Topic(topic, names[topic]).label, f"{shares[topic]:.1%} of all words"]
        return Mark(topic, hint, [circle, *text_lines(lines, x, y, size, bold=1)], current)

    circles = enumerate(zip(layout.centres.tolist(), layout.radii.tolist(), strict=True))
    rows = [[mark(t, MAP_WIDTH / 2 + x, MAP_HEIGHT / 2 - y, radius)] for t, ((x, y), radius) in circles]
    return Drawing("Map of the topics", MAP_WIDTH, MAP_HEIGHT, [], rows)


def _circle_label(topic: int, name: str, radius: float, uses: Counter[str]) -> tuple[list[str], float]:
    """A circle's lines (the topic's number, and as much of its name as fits) and the size of its font."""
    number, fonts = str(topic + 1), [size for size in _FONT_SIZES if size <= max(10, radius / 3 + 3)][:3]
    for lines in _label_candidates(name.split(", "), uses):
        widths = map(text_width, [number, *lines])
        # From the label's centre to its farthest corner, in ems.
        reach = max(
            math.hypot(width / 2, abs(row - len(lines) / 2) * LINE_HEIGHT + 0.4)
            for row, width in enumerate(widths)
        )
        if fitting := [size for size in fonts if size * reach <= _FILLED * radius]:
            return [number, *lines], fitting[0]
    return [number], fonts[0]


def _label_candidates(concepts: list[str], uses: Counter[str]) -> Iterator[list[str]]:
    """Labels for a topic, each as lines, from the longest to the shortest."""
    yield _lines(concepts[:3])
    # A word such as "system" is in many names, and says little.
    concepts = sorted(concepts, key=lambda concept: uses[concept] > _MOST_NAMES)
    yield _lines(concepts[:2])
    for concept in concepts:
        yield [concept]
        if 1 < len(words := concept.split()) <= 3:
            yield words
    for length in (12, 10, 8, 6, 4):
        yield [_shortened(concepts[0], length)]


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rstrip(" -") + "…"


def _lines(concepts: list[str]) -> list[str]:
    """Each concept on lines of its own. Commas tell its end from a line's."""
    parts = [*(f"{each}," for each in concepts[:-1]), concepts[-1]]
    return [line for each in parts for line in textwrap.wrap(each, _LONG_LINE + 1, break_long_words=False)]


def words_drawing(words: Sequence[TopicWord], topic: int, names: Sequence[str]) -> Drawing:
    """A topic's words as bars, each with its uses in the topic and in all. A click gives its word."""
    labels = [_shortened(each.word, _LONGEST_WORD) for each in words]
    start = max(70, 16 * max(map(text_width, labels), default=0) + 10)
    width = max(_WORDS_WIDTH, start + 240)
    scale = (width - start - 48) / max([1, *(each.in_corpus for each in words)])
    own, others = {"fill": topic_colour(topic)}, {"fill": NEUTRAL, "fill_opacity": "0.35"}

    def mark(word: TopicWord, name: str, y: float) -> Mark:
        middle, inside, total = y + _WORD_ROW / 2, word.in_topic * scale, word.in_corpus * scale
        shapes = [
            shape("rect", x=0, y=y, width=width, height=_WORD_ROW, fill="none"),
            *text_lines([name], start - 8, middle, 14, "end"),
            shape("rect", x=start, y=y + 2, width=inside, height=_WORD_ROW - 4, **own),
            shape(
                "rect",
                x=start + inside,
                y=y + 2,
                width=max(0, total - inside),
                height=_WORD_ROW - 4,
                **others,
            ),
            *text_lines([f"{word.in_corpus:,}"], start + total + 5, middle, 11.5, "start"),
        ]
        hint = [f"{share:.0%} in {Topic(t, names[t]).label}" for t, share in word.topics]
        return Mark(word.word, [f"{word.word}, used {counted(word.in_corpus, 'time')}", *hint], shapes)

    legend = [
        each
        for x, name, style in ((start, "Uses in this topic", own), (start + 145, "in others", others))
        for each in (
            shape("rect", x=x, y=8, width=12, height=12, **style),
            *text_lines([name], x + 18, 14, 13, "start"),
        )
    ]
    rows = [[mark(word, labels[row], 32 + row * _WORD_ROW)] for row, word in enumerate(words)]
    return Drawing(f"Words of topic {topic + 1}", width, 38 + len(words) * _WORD_ROW, legend, rows)


def topics_by_value_drawing(table: TopicsByValue, topics: Sequence[Topic]) -> Drawing:
    """A row for each value and a column for each topic, with their key. A click gives a cell's two places."""
    labels = [
        f"{_shortened(v, _LONGEST_VALUE)} ({n:,})" for v, n in zip(table.values, table.sizes, strict=True)
    ]
    left = 14 * max(map(text_width, [table.column[:_LONGEST_VALUE], *labels])) + 24
    width = max(_TABLE_WIDTH, left + _NARROWEST_CELL * len(topics))
    step, shares = (width - left) / len(topics), table.counts / table.sizes[:, None]

    def cell(row: int, topic: Topic) -> Mark:
        at, x, y = (row, topic.place), left + topic.place * step, (row + 1) * _CELL_HEIGHT
        sign, arrow = int(table.sign[at]), {0: "", 1: " ▲", -1: " ▼"}[table.sign[at]]
        tint = {"fill": topic.colour, "fill_opacity": 0.04 + 0.6 * shares[at] / shares.max()}
        shapes = [
            shape("rect", x=x + 1, y=y + 1, width=step - 2, height=_CELL_HEIGHT - 2, rx=3, **tint),
            *text_lines([f"{shares[at]:.0%}{arrow}"], x + step / 2, y + _CELL_HEIGHT / 2, 13, bold=abs(sign)),
        ]
        found = f"{'Commoner' if sign > 0 else 'Rarer'} than elsewhere ({q_in_words(table.q[at])})"
        count = f"{table.counts[at]:,} of {counted(table.sizes[row], 'document')} with {table.values[row]}"
        chance = "No significant difference" if table.sizes[row] >= FEWEST_MENTIONING else "Too few to test"
        return Mark(at, [topic.label, count, found if sign else chance], shapes)

    backdrop = text_lines(
        [_shortened(table.column, _LONGEST_VALUE)], left - 10, _CELL_HEIGHT / 2, 14, "end", 1
    )
    for row, name in enumerate(labels):
        backdrop += text_lines([name], left - 10, (row + 1.5) * _CELL_HEIGHT, 14, "end")
    top, key_rows = (len(labels) + 1.8) * _CELL_HEIGHT, -(-len(topics) // 2)
    for topic in topics:
        x, y = 4 + width / 2 * (topic.place // key_rows), top + _WORD_ROW * (topic.place % key_rows)
        backdrop += text_lines(
            [str(topic.number)], left + (topic.place + 0.5) * step, _CELL_HEIGHT / 2, 14, bold=1
        )
        backdrop.append(shape("circle", cx=x + 6, cy=y, r=6, fill=topic.colour))
        backdrop += text_lines([topic.label], x + 18, y, 13, "start")
    bottom = top + _WORD_ROW * key_rows + 6
    backdrop += text_lines([_TABLE_READING], 4, bottom, 12.5, "start")
    rows = [[cell(row, topic) for topic in topics] for row in range(len(labels))]
    return Drawing(f"Topics by {table.column}", width, bottom + 14, backdrop, rows)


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
        **NO_DIMMING,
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
