"""What keeps a spelling from being a candidate word, whatever its tag."""

import re
import unicodedata
from functools import cache, lru_cache

from keyx.engine.languages import Language
from keyx.engine.languages.english import FUNCTION_WORDS
from keyx.engine.text.english import NUMBER_WORDS
from keyx.engine.text.tokens import Exclusion

# The longest chemical names in print have about this many letters.
LONGEST_WORD = 64
_WORDLIKE = re.compile(
    r"\.?[^\W_](?:(?:[^\W_]|[.,:'’&+#/·–\u2010\u2011\u0300-\u036f-])*[\w.+#\u0300-\u036f])?"
)
_ADDRESS = re.compile(
    r"(?i)[a-z]+://|www\.|mailto:|(?:doi:)?10\.\d{4,}/|.+@.+\.|.+\.(?:com|org|edu|gov)\b|.+\..+/"
)
# An ordinal, a decade, a range of ages or a registration's number.
_NUMERIC = re.compile(r"\d+(?:st|nd|rd|th|s|x|[-–]?fold|-year-old)$|.*\d{6}")
_ORDINAL = re.compile(r"\d+(?:[.-]?(?:[eèé]r?e?s?|[èe]mes?|[ºª]|[а-я]{1,3})|h\d*)")
# What the tokenizer has cut off a word, as "l'" or "-il", and the open compound "Bundes-".
_AFFIX = re.compile(r"[-'’][^\W\d][\w-]*|\w[\w-]*[-'’]")
_ABBREVIATION = re.compile(r"[a-zа-я]\.(?: ?[^\W\d_]\.)+")  # "z. B.", "т.е."


@lru_cache(maxsize=30_000)
def exclusion_of(form: str, stop_words: frozenset[str] = FUNCTION_WORDS, latin: bool = True) -> Exclusion:
    """Why a spelling is kept out of phrases, if it is. The defaults are those of English."""
    word = form.lower()
    if word in stop_words:
        return Exclusion.STOP_WORD
    if word in NUMBER_WORDS:
        return Exclusion.NUMBER
    if len(form) > LONGEST_WORD:
        return Exclusion.SYMBOL
    if form.isascii() and form.isalpha():
        return Exclusion.NONE
    if _ADDRESS.match(form):
        return Exclusion.ADDRESS
    if not any(map(str.isalpha, form)):
        return Exclusion.NUMBER if any(map(str.isdigit, form)) else Exclusion.SYMBOL
    if _NUMERIC.match(word):
        return Exclusion.NUMBER
    if not latin:
        return Exclusion.NONE
    # Greek letters pass beside Latin ones, as in "β-blocker".
    if not form.isascii() and scripts(form) - {"GREEK", "MICRO", "MODIFIER"} != {"LATIN"}:
        return Exclusion.FOREIGN_SCRIPT
    return Exclusion.NONE if _WORDLIKE.fullmatch(form) else Exclusion.SYMBOL


@lru_cache(maxsize=30_000)
def exclusion_in(form: str, language: Language) -> Exclusion:
    """The same for the tokens of `split_plainly`."""
    if language.lower(form) in language.stop_words or _AFFIX.fullmatch(form) or _ABBREVIATION.fullmatch(form):
        return Exclusion.STOP_WORD
    if form.lower() in NUMBER_WORDS:
        return Exclusion.NONE
    # "1er", "2º", "20h30"
    if _ORDINAL.fullmatch(form):
        return Exclusion.NUMBER
    joined = re.sub(r"[ *]", "", form) or form  # "EE. UU.", "Kund*innen"
    return exclusion_of(joined, frozenset(), is_latin(language.stop_words))


@cache
def is_latin(stop_words: frozenset[str]) -> bool:
    """Whether a language with these stop words is written in Latin letters."""
    return sum(scripts(word) == {"LATIN"} for word in stop_words) > len(stop_words) / 2


def scripts(word: str) -> set[str]:
    """Unicode's names for the scripts of its letters."""
    return {unicodedata.name(letter, "?").split()[0] for letter in word if letter.isalpha()}
