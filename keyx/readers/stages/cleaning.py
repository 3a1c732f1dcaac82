"""The clean-up steps, which remove markup, notices and faults of encoding from a text."""

import html
import html.entities
import re
import unicodedata
from collections.abc import Callable

from keyx.readers.raw_tables import Tags
from keyx.readers.stages.gold_keyphrases import without_heading_marks
from keyx.readers.stages.latex import without_latex
from keyx.readers.stages.markup import without_html, without_tags
from keyx.readers.stages.notices import without_copyright, without_placeholder
from keyx.readers.stages.transcripts import without_speakers
from keyx.readers.stages.typesetting import with_words_rejoined, without_page_furniture

CONTEXT_CHARACTERS = 30
EXAMPLE_CHARACTERS = 160
_ENTITY = re.compile(r"&(?:amp;)*(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff](?:(?<=\u00ad)\n)?")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f]")
_MISDECODED = re.compile("[ÃÂ][\x80-\xbf‰œŸ–]|â€|ï¬")


def _without_entities(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        entity = re.sub("^&(?:amp;)+(?=.)", "&", found[0])
        if entity[1] == "#" or entity[1:] in html.entities.html5:
            return html.unescape(entity)
        return entity

    return _ENTITY.sub(character, text) if "&" in text else text


def _without_ligatures(text: str) -> str:
    return (
        text if text.isascii() else _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    )


def _without_invisibles(text: str) -> str:
    return text if text.isascii() else _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text))


def _without_misdecoding(text: str) -> str:
    if text.isascii() or not _MISDECODED.search(text):
        return text
    import ftfy

    return ftfy.fix_encoding(text)


Steps = dict[str, Callable[[str], str]]

CHARACTERS: Steps = {
    "garbled accents": _without_misdecoding,
    "HTML entities": _without_entities,
    "ligatures": _without_ligatures,
    "soft hyphens and invisible characters": _without_invisibles,
}
MARKUP: dict[Tags, Steps] = {
    "markup": {"publishers' formatting tags": without_tags, "LaTeX": without_latex},
    "unknown": {"HTML tags": without_html, "LaTeX": without_latex},
    "text": {"LaTeX": without_latex},
}
HEADINGS: Steps = {"subject headings’ stars and qualifiers": without_heading_marks}
PLACEHOLDERS: Steps = {"“no abstract” placeholders": without_placeholder}
LAYOUT: Steps = {
    "page headers and numbers": without_page_furniture,
    "words broken across lines": with_words_rejoined,
    "speakers, times and sounds": without_speakers,
    "copyright notices": without_copyright,
    **PLACEHOLDERS,
}


def may_hold_codes(text: str) -> bool:
    """Whether any step of CHARACTERS or MARKUP could apply."""
    return not text.isascii() or any(sign in text for sign in "&<$\\")


def cleaned(text: str, steps: Steps, changes: dict[str, tuple[str, str]]) -> str:
    """The text after each step. `changes` gains the text before and after each step that applied."""
    for kind, step in steps.items():
        after = step(text)
        if after is not text and after != text:
            changes.setdefault(kind, (text, after))
            text = after
    return text.strip()


def excerpts(before: str, after: str) -> tuple[str, str]:
    """Both texts around their first difference."""
    differs = next(
        (index for index, (old, new) in enumerate(zip(before, after, strict=False)) if old != new),
        min(len(before), len(after)),
    )
    start = max(0, differs - CONTEXT_CHARACTERS)

    def excerpt(text: str) -> str:
        end = start + EXAMPLE_CHARACTERS
        return ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")

    return excerpt(before), excerpt(after)
