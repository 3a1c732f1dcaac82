"""A document in which every word can be clicked, whether the graph has it or not."""

from dataclasses import dataclass, replace

import numpy as np

from keyx.analyses.explanations.passages import Passage, Piece, passage
from keyx.analyses.explanations.phrase_verdicts import ASIDE_NAMES, EXCLUSION_NAMES, TAG_NAMES
from keyx.engine.analysis import Analysis
from keyx.engine.text.tokens import NOUNS, Exclusion, Tag
from keyx.support.arrays import Indices

_CONTEXT = 90  # characters on each side of a word


@dataclass(frozen=True, eq=False)
class ClickableText:
    """A passage cut at every word.

    A piece's id is its place in `nodes`, or else -1 for the first of `outsiders`, -2 for the next.
    """

    passage: Passage
    nodes: Indices  # the drawn words, then the passage's other nodes
    outsiders: list[tuple[str, str]]  # a word that is no node, and why
    elsewhere: dict[int, list[str]]  # for each drawn word that the passage lacks, a place where it stands


def clickable_text(analysis: Analysis, drawn: Indices) -> ClickableText:
    """The text, or of a long one the part with most of the drawn words."""
    tokens, node, document = analysis.tokens, analysis.words.node, analysis.documents[0]
    is_drawn, is_word = np.isin(node, drawn), tokens.where(lambda form: any(map(str.isalnum, form)))
    spans = np.column_stack([tokens.start, tokens.end, np.arange(len(node))])
    others = (is_word | (node >= 0)) & ~is_drawn
    shown = passage(document, map(tuple, spans[is_drawn].tolist()), map(tuple, spans[others].tolist()))
    places = {each: place for place, each in enumerate(drawn.tolist())}
    outsiders: dict[tuple[str, str], int] = {}

    def named(text: str, at: int | None) -> Piece:
        if at is None:
            return text, None
        if node[at] >= 0:
            return text, places.setdefault(int(node[at]), len(places))
        return text, outsiders.setdefault((text, _why_no_node(analysis, at)), -1 - len(outsiders))

    title, body = ([named(*piece) for piece in part] for part in (shown.title, shown.body))
    first = spans[analysis.words.first[drawn]].tolist()
    lacking = set(range(len(drawn))) - {place for _, place in title + body}
    elsewhere = {place: in_context(document.content, *first[place][:2]) for place in lacking}
    return ClickableText(replace(shown, title=title, body=body), np.array([*places]), [*outsiders], elsewhere)


def in_context(content: str, start: int, end: int) -> list[str]:
    """The text before a span, the span, and the text after it."""
    return [content[max(0, start - _CONTEXT) : start], content[start:end], content[end : end + _CONTEXT]]


def _why_no_node(analysis: Analysis, at: int) -> str:
    tag = Tag(int(analysis.tokens.tag[at]))
    if analysis.words.stopped[at]:
        return "It is, or holds, one of your stop words."
    if tag in ASIDE_NAMES:
        return f"It stands in {ASIDE_NAMES[tag]}, which keyx passes over."
    if exclusion := Exclusion(int(analysis.tokens.bars[analysis.tokens.form[at]])):
        return f"It is {EXCLUSION_NAMES[exclusion]}."
    if tag in (*NOUNS, Tag.ADJ, Tag.MODIFIER):
        return f"It is tagged as {TAG_NAMES[tag]}, but is too general, a date or the like."
    return f"It is tagged as {TAG_NAMES[tag]} here, and the graph takes only nouns and adjectives."
