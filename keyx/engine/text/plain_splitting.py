"""Cutting text in any language but English into tokens. Compounds and addresses stay whole."""

import re
from functools import cache

import numpy as np

from keyx.engine.languages import Language
from keyx.engine.languages.language import MARKS
from keyx.support.arrays import Indices

# Full stops of Armenian, Arabic, Devanagari and Chinese are among them.
SENTENCE_ENDS = frozenset(".!?…։؟۔।॥。！？")
_LETTER = rf"[\w{MARKS}]"
_JOINT = (
    r"[-\u2010\u2011&·@+]|(?<=\d)[,:.](?=\d)|(?<=[A-Z\d])/(?=[A-Z\d])|\.(?=[a-z]{2,3}\b)"
    r"|(?:[:*]|/-?)(?=in(?:nen)?\b)"  # Kund:innen
    r"|(?<=[A-ZÅÄÖ]{2}):(?=[a-zåäö]{1,4}\b)"  # EU:s, YK:ssa
)
# A compound's first part, whose last is left to the next: "Bundes- und Landesregierung".
_OPEN_COMPOUND = r"(?<=[^\W\d]{2})-(?=,? )"
_WHOLE = (
    r"(?:[a-z]+://|www\.|mailto:|(?:doi:)?10\.\d{4,}/)\S*[^\s.,;:!?)\]}>\"'”’»]",
    r"(?:[^\W\d_]\.){2,}(?!\w)",  # z.B., т.е.
    r"[a-zа-я]\.(?: [^\W\d_]\.)+(?!\w)",  # z. B.
    r"(?P<one>[A-Z])(?P=one)\. ?(?P<two>[A-Z])(?P=two)\b\.?",  # EE. UU.
    r"(?:[A-ZА-Я]|MM|Sra?|Dra?|Prof|St|bzw|etc|ca)\.(?= \w)",
)


def split_plainly(text: str, language: Language) -> tuple[list[str], Indices]:
    """The tokens of a text whose words stand one space apart, and their offsets."""
    found = list(_token_pattern(language).finditer(text))
    return [token[0] for token in found], np.array([token.start() for token in found], int)


@cache
def _token_pattern(language: Language) -> re.Pattern[str]:
    prefix = rf"(?i:{language.prefixes or '(?!)'})(?=[\w«\"“])"
    suffix = rf"(?<=\w)(?i:{language.suffixes or '(?!)'})(?!{_LETTER})"
    word = rf"{_LETTER}+(?:(?!{suffix})(?:{_JOINT}|['’]){_LETTER}+)*(?:\+{{1,2}}|#|{_OPEN_COMPOUND})?"
    return re.compile("|".join((*_WHOLE, prefix, suffix, word, r"\.{2,}|\S")))
