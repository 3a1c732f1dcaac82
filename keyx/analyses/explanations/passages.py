"""A document cut into pieces for highlighting, so that no front end has to count characters."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from keyx.engine.documents import Document
from keyx.support.wording import how_far_in

# In characters: about a thousand words.
LONGEST_SHOWN = 6000
_WRAPPED_LINE = re.compile(r"(?<=\S)[ \t]*\r?\n(?=[ \t]*(\w))")

Piece = tuple[str, int | None]
Span = tuple[int, int, int]  # start, end, and the id of what stands there


@dataclass(frozen=True)
class Passage:
    title: list[Piece]
    body: list[Piece]
    note: str  # says so if this is only a part of the text


def unwrapped(text: str) -> str:
    """The text with spaces for the line breaks within a sentence, such as a PDF has. No offset moves."""
    return _WRAPPED_LINE.sub(lambda found: " " * len(found[0]) if found[1].islower() else found[0], text)


def passage(
    document: Document, spans: Iterable[Span], others: Iterable[Span] = (), longest: int = LONGEST_SHOWN
) -> Passage:
    """A document's text cut into pieces at these spans.

    Of two spans that overlap, the one given first is kept. A text of over `longest` characters shows the
    part with most spans. It is cut at `others` too, which overlap nothing and have no say in
    the part that is shown.
    """
    content = unwrapped(document.content)
    taken, kept = np.zeros(len(content), bool), []
    for start, end, number in spans:
        if not taken[start:end].any():
            taken[start:end] = True
            kept.append((start, end, number))
    kept.sort()
    cuts = sorted([*kept, *others])
    title = _pieces(content, cuts, 0, len(document.title))
    start, stop = len(content) - len(document.text), len(content)
    if stop - start <= longest:
        return Passage(title, _pieces(content, cuts, start, stop), "")
    first, last = _densest_window(content, kept, start)
    note = (
        f"This text is long ({len(document.text.split()):,} words). Shown is its strongest part, the one "
        f"with the most highlights, {how_far_in((first - start) / (stop - start))}."
    )
    before: list[Piece] = [("… ", None)] if first > start else []
    after: list[Piece] = [(" …", None)] if last < stop else []
    return Passage(title, before + _pieces(content, cuts, first, last) + after, note)


def _densest_window(content: str, spans: list[Span], start: int) -> tuple[int, int]:
    places = np.array([place for place, _, _ in spans if place >= start] or [start])
    following = np.searchsorted(places, places + LONGEST_SHOWN) - np.arange(len(places))
    first = min(int(places[following.argmax()]), len(content) - LONGEST_SHOWN)
    if (sentence := content.rfind(". ", max(start, first - 300), first)) >= 0:
        first = sentence + 2
    space = content.find(" ", first + LONGEST_SHOWN, first + LONGEST_SHOWN + 300)
    return first, space if space >= 0 else min(first + LONGEST_SHOWN + 300, len(content))


def _pieces(content: str, spans: list[Span], start: int, stop: int) -> list[Piece]:
    pieces: list[Piece] = []
    for left, right, number in spans:
        if start <= left and right <= stop:
            pieces += [(content[start:left], None), (content[left:right], number)]
            start = right
    pieces.append((content[start:stop], None))
    return [(text, number) for text, number in pieces if text]
