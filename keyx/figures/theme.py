"""What all figures share: colours, margins, and keeping users' text from being read as markup."""

import html
import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

NEUTRAL = "#8A94A6"
# A click on a point must not dim the others.
NO_DIMMING = {"selected": {"marker": {"opacity": 1}}, "unselected": {"marker": {"opacity": 1}}}
# No name or phrase takes more lines than this, but a paragraph in a metadata cell might.
_MOST_LINES = 8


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
