"""Cutting English text into tokens and sentences. Compounds, names with signs and addresses stay whole."""

import re

import numpy as np

from keyx.engine.languages.english import FUNCTION_WORDS
from keyx.engine.text.english import ABBREVIATIONS
from keyx.support.arrays import Indices, Mask

_LETTER = r"[\w\u0300-\u036f]"
_OPENERS = "|".join(sorted(word.capitalize() for word in FUNCTION_WORDS if word.isalpha()))
_JOINTS = (
    r"[-\u2010\u2011&·@]",  # state-of-the-art, R&D
    r"(?<!\d)–|–(?!\d)",  # Bose–Einstein, but not a range
    r"(?<=\d)[,:](?=\d)",  # 1,000
    r"(?<![a-z])/(?![a-z])",  # TCP/IP, but not and/or
    r"(?<![a-z]{2})\.|\.(?![A-Z][a-z]|(?:A|We|It)\b)",  # Node.js, but not a sentence's end without its space
    r"['’](?!(?i:s|d|m|ll|re|ve|t)\b)",  # O'Brien
    r"\+",  # DAML+OIL
)
_TOKENS = (
    r"[A-Za-z][a-z]*+(?= |[,)] |(?<=[a-z]{5})\. )",  # Most words end here.
    r"(?:[a-z]+://|www\.|mailto:|(?:doi:)?10\.\d{4,}/|[\w.-]{1,60}\.(?:com|org|net|edu|gov|io)/)"
    r"\S*[^\s.,;:!?)\]}>\"'”’]",
    rf"(?:{'|'.join(ABBREVIATIONS)})\.(?!\w)",
    r"(?:[A-Za-z]\.){2,}(?!\w|-\w)",  # U.S., e.g.
    r"[A-Z]\.(?= [a-z]{2})",  # E. coli
    rf"(?<=[a-z.] )[A-Z]\.(?= (?!(?:{_OPENERS})\b)[A-Z])",  # An initial, or a letter at a sentence's end.
    r"\d+(?:[.,]\d+)*(?=(?:[kcmnµμ]m|[kmµμ]g|ml|ms|[kMG]?Hz|[kKMGT]B|mph)\b)",
    r"[A-Za-z]+(?=(?i:n['’]t)\b)",
    r"(?i:n['’]t|(?<=[\w.])['’](?:s|d|m|ll|re|ve))\b",
    # .NET, C#, C++, Ca2+
    rf"(?:(?<![^\s(])\.(?=[A-Z]{{2}}))?{_LETTER}+(?:(?:{'|'.join(_JOINTS)}){_LETTER}+)*(?:\+{{1,2}}|#)?",
    r"\.{2,}|-{2,}|``|''|\S",
)
_TOKEN = re.compile(f"(?! )({'|'.join(_TOKENS)})")
_INITIAL = re.compile(r"[A-Z]\.")
_ENDS = frozenset(".!?。")


def split(text: str) -> tuple[list[str], Indices]:
    """The tokens of a text whose words stand one space apart, and their offsets."""
    parts = _TOKEN.split(text)
    words = parts[1::2]
    starts = np.fromiter(map(len, parts), int, len(parts)).cumsum()[:-1:2]
    # "John F. Kennedy" has an initial, and "hepatitis B. Patients" the end of a sentence.
    for found in reversed([*re.finditer(r"\. (?<=\b[A-Z]\. )(?=[A-Z])", text)]):
        at = int(np.searchsorted(starts, found.start() - 1))
        if 0 < at < len(words) and _INITIAL.fullmatch(words[at]) and _names_a_kind(words[at - 1]):
            words[at : at + 1] = words[at]
            starts = np.insert(starts, at + 1, starts[at] + 1)
    return words, starts


def _names_a_kind(word: str) -> bool:
    return word.islower() and word not in FUNCTION_WORDS


def sentence_starts(forms: list[str], form: Indices, first: Mask, marks: frozenset[str] = _ENDS) -> Mask:
    """Whether each token opens a sentence. `first` marks those that open a paragraph. Shape (tokens,)."""
    ends = np.array([each in marks for each in forms], bool)[form]
    closes = np.array([each in marks or each in (")", "]", "”", "’", "''") for each in forms], bool)[form]
    ended = np.cumsum(ends) - ends
    at = np.flatnonzero(~closes)
    opens = first.copy()
    opens[at[1:][np.diff(ended[at]) > 0]] = True
    return opens
