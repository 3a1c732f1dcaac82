"""What all figures share: colours, margins, and keeping users' text from being read as markup."""

import html
import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# Okabe and Ito's and Paul Tol's colours, for colour-blind readers; each shows on light and on dark.
TOPIC_COLOURS = (
    "#2B83C9", "#E69F00", "#009E73", "#CC79A7", "#D55E00",
    "#56B4E9", "#7A68C7", "#999933", "#AA4499", "#44AA99",
)  # fmt: skip
# For further topics: each is the colour of medium lightness farthest from all before it, in Oklab.
_FURTHER_COLOURS = (
    "#785808", "#78D870", "#A82838", "#C8B0F0", "#287008", "#107070", "#F0A8A0", "#B880F0",
    "#28D8D0", "#B8C088", "#986070", "#585888", "#F87070", "#C08870", "#F890E8", "#3058C0",
    "#7890F8", "#C0C008", "#688048", "#C84870", "#7840A0", "#509818", "#A87008", "#08C078",
    "#A04808", "#884070", "#408898", "#F88848", "#A080C0", "#086898", "#A860C8", "#F888B0",
    "#80B838", "#78C898", "#98A0E0", "#6878A8", "#B86050", "#80C8D8", "#08A0F8", "#D08008",
)  # fmt: skip
NEUTRAL = "#8A94A6"
# A click on a point must not dim the others.
NO_DIMMING = {"selected": {"marker": {"opacity": 1}}, "unselected": {"marker": {"opacity": 1}}}
# No name or phrase takes more lines than this, but a paragraph in a metadata cell might.
_MOST_LINES = 8


def topic_colour(place: int) -> str:
    """A topic's colour on every page, by its place from 0. The colours repeat after fifty."""
    colours = TOPIC_COLOURS + _FURTHER_COLOURS
    return colours[place % len(colours)]


def numbered_topic(place: int, name: str) -> str:
    """A topic as every page writes it, by its place from 0: "3 · dark matter, galaxies"."""
    return f"{place + 1} · {name}"


def wrapped(text: str, width: int) -> list[str]:
    """Users' text, whole, in lines of about `width` characters."""
    return textwrap.wrap(text, width, break_long_words=False, max_lines=_MOST_LINES, placeholder=" …")


def label(text: str, width: int | None = None) -> str:
    """Users' text for a tick, a legend or a hover, whole, in lines of about `width` characters."""
    lines = [text] if width is None else wrapped(text, width)
    escaped = (html.escape(line, quote=False) for line in lines)
    return "<br>".join(escaped).replace("$", "&#36;").replace("%{", "&#37;{")


def row_height(labels: Iterable[str]) -> int:
    """The height in pixels of a row that fits each of these labels."""
    return 19 * max((each.count("<br>") + 1 for each in labels), default=1) + 5


def styled(figure: "Figure", height: int = 360) -> "Figure":
    """The figure with keyx's margins and this height.

    Backgrounds and text colours are left to the app's theme.
    """
    return figure.update_layout(
        height=height,
        margin={"l": 8, "r": 8, "t": 28, "b": 8},
        font={"size": 14},
        legend={"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "title": None},
        hoverlabel={"font": {"size": 14}},
        xaxis={"automargin": True},
        yaxis={"automargin": True},
    )
