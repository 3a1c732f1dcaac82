"""Texts with their keyphrases highlighted, as HTML that needs no script and suits any notebook's theme."""

from collections.abc import Sequence
from html import escape

from keyx.analyses.explanations.passages import Piece, passage
from keyx.engine.documents import Document, Keyphrase
from keyx.support.wording import counted

MOST_SHOWN = 5
_MARK = "color:inherit;background:#2B83C938;box-shadow:0 2px 0 #2B83C9;border-radius:3px 3px 0 0;padding:0"
_TEXT = "max-width:48em;line-height:1.7;margin:0.3em 0;white-space:pre-wrap"
_ASIDE = "max-width:56em;font-size:0.85em;opacity:0.75;margin:0.3em 0"
# With these, MathJax does not take "$5 and $10" for a formula.
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"


def notebook_html(results: Sequence[tuple[Document, Sequence[Keyphrase]]]) -> str:
    parts = [_highlighted(document, found) for document, found in results[:MOST_SHOWN]]
    if len(results) > MOST_SHOWN:
        parts.append(_aside(f"… and {counted(len(results) - MOST_SHOWN, 'more text')}."))
    return f'<div class="{_NO_FORMULAS}">{"".join(parts) or _aside("No texts.")}</div>'


def _highlighted(document: Document, found: Sequence[Keyphrase]) -> str:
    spans = [(*span, place) for place, each in enumerate(found) for span in each.spans]
    shown = passage(document, sorted(spans, key=lambda span: span[0] - span[1]))  # The longer of two shows.

    def marked(pieces: Sequence[Piece]) -> str:
        return "".join(
            escape(text)
            if place is None
            else f'<mark style="{_MARK}" title="Rank {place + 1}, score {found[place].score:.3g}">'
            f"{escape(text)}</mark>"
            for text, place in pieces
        )

    title = f'<p dir="auto" style="{_TEXT}"><b>{marked(shown.title)}</b></p>' if shown.title else ""
    text = f'<p dir="auto" style="{_TEXT}">{marked(shown.body)}</p>'
    ranked = " · ".join(f"{rank}\u00a0{each.marked}" for rank, each in enumerate(found, 1))
    notes = [_aside(note) for note in (shown.note, ranked or "No keyphrases.") if note]
    return f'<div style="margin-bottom:1.2em">{title}{text}{"".join(notes)}</div>'


def _aside(text: str) -> str:
    return f'<p dir="auto" style="{_ASIDE}">{escape(text)}</p>'
