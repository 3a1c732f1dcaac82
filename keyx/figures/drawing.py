"""Figures as SVG shapes, for what a page opens on: Plotly takes half a second to show each figure."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

LINE_HEIGHT = 1.3  # of the font's size


@dataclass(frozen=True)
class Shape:
    tag: str
    attributes: dict[str, str | float]
    text: str = ""


@dataclass(frozen=True)
class Mark:
    """Shapes to click on."""

    pick: object  # what a click hands to Python
    hint: list[str]  # a heading and further lines, shown on hover
    shapes: list[Shape]
    current: bool = False
    lights: int | None = None  # on hover, the shapes with this `data-light` are highlighted


@dataclass(frozen=True)
class Drawing:
    """What assets/web/drawing draws, scaled to its place on the page."""

    title: str
    width: float
    height: float
    backdrop: list[Shape]
    rows: list[list[Mark]]  # the arrow keys move between rows, and within one


def shape(tag: str, text: str = "", /, **attributes: str | float) -> Shape:
    """An SVG element. An underscore in an attribute's name stands for a hyphen."""
    return Shape(tag, {name.replace("_", "-"): value for name, value in attributes.items()}, text)


def text_lines(
    lines: Sequence[str], x: float, y: float, size: float, anchor: str = "middle", bold: int = 0
) -> list[Shape]:
    """SVG text elements for these lines, centred on the height `y`. The first `bold` of them are bold."""
    first = y + size * (0.35 - LINE_HEIGHT * (len(lines) - 1) / 2)
    return [
        shape(
            "text",
            line,
            x=x,
            y=first + row * size * LINE_HEIGHT,
            fill="currentColor",
            font_size=size,
            font_weight=600 if row < bold else 400,
            text_anchor=anchor,
        )
        for row, line in enumerate(lines)
    ]


def ticks(low: float, high: float) -> list[float]:
    """Round numbers for an axis, at most eleven, from at or below `low` to at or above `high`."""
    span = max(high - low, 0.01)
    power = 10.0 ** math.floor(math.log10(span / 8))
    step = next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= 8)
    first = math.floor(low / step)
    return [round(n * step, 10) for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
