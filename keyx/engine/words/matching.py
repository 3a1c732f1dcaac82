"""When a returned phrase or term counts as a gold one: both reduce to the same stems.

A gold phrase that gives its abbreviation, as "planar inverted-F antenna (PIFA)" does, is met by either form.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from keyx.engine.languages import ENGLISH, Language
from keyx.engine.words.stems import form_keys, run_pattern, runs, stem_key

# These join the words of a gold phrase, and are not terms themselves.
FUNCTION_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
)
_BRACKETED = re.compile(r"([^()]+)\(([^()]+)\)(\s[^()]*)?")
_OXIDATION_STATES = frozenset({"II", "III", "IV", "VI"})


def keyed(phrases: Iterable[str], terms: bool = False, language: Language = ENGLISH) -> dict[str, str]:
    """Each distinct key with its first spelling, in order. "Multi-agent" is one phrase, and two terms."""
    if terms:
        joining = FUNCTION_WORDS if language is ENGLISH else language.stop_words
        phrases = (word for phrase in phrases for word in runs(phrase, language) if word not in joining)
    spellings: dict[str, str] = {}
    for phrase in phrases:
        if key := form_keys(language)(phrase):
            spellings.setdefault(key, phrase)
    return spellings


def phrase_keys(phrases: Iterable[str], language: Language = ENGLISH) -> list[str]:
    return list(keyed(phrases, language=language))


def term_keys(phrases: Iterable[str], language: Language = ENGLISH) -> list[str]:
    return list(keyed(phrases, terms=True, language=language))


def gold_keys(phrase: str, language: Language = ENGLISH) -> list[str]:
    """The keys by which a gold phrase is met: its own, then its long form's and its abbreviation's, if any.

    "Density functional theory (DFT) calculation" is also met by "DFT calculation".
    """
    forms = [phrase]
    if parts := _BRACKETED.fullmatch(phrase.strip()):
        before, inside, after = parts.groups("")
        long, short = sorted([before.strip(), inside.strip()], key=len, reverse=True)
        if _abbreviates(short, long):
            forms += [long + after, short + after]
    return phrase_keys(forms, language)


def gold_forms(phrases: Iterable[str], terms: bool = False, language: Language = ENGLISH) -> dict[str, str]:
    """Every key that meets one of a document's gold phrases, with the key that `keyed` gives that phrase."""
    gold = keyed(phrases, terms, language)
    others = {key: own for own, phrase in reversed(gold.items()) for key in gold_keys(phrase, language)}
    return others | {own: own for own in gold}


def gold_met(keys: Iterable[str], forms: Mapping[str, str]) -> dict[str, str]:
    """Each gold phrase that these keys meet, with the first key to meet it. `forms` is from `gold_forms`.

    So a list with both forms of one gold phrase has one hit.
    """
    met: dict[str, str] = {}
    for key in keys:
        if key in forms:
            met.setdefault(forms[key], key)
    return met


def occurring(keys: Iterable[str], text: str, language: Language = ENGLISH) -> list[str]:
    """Those keys whose stems stand side by side in the text, whatever punctuation is between them."""
    stems = f" {stem_key(text, language)} "
    return [key for key in keys if f" {key} " in stems]


def occurrences(
    keys: Iterable[str], text: str, language: Language = ENGLISH, *, signed: bool = False
) -> dict[str, list[tuple[int, int]]]:
    """The character offsets at which each key stands, in the sense of `occurring` or of `signed_key`."""
    words = _stems_in(text, language, signed)
    found: dict[str, list[tuple[int, int]]] = {key: [] for key in keys}
    stems = [stem for stem, _ in words]
    for length in {len(key.split()) for key in found}:
        for first in range(len(words) - length + 1):
            if (key := " ".join(stems[first : first + length])) in found:
                found[key].append((words[first][1][0], words[first + length - 1][1][1]))
    return found


def signed_key(phrase: str, language: Language = ENGLISH) -> str:
    """The key of a phrase in lists for people: its stems, with the signs that keep C, C++ and C# apart."""
    return " ".join(stem for stem, _ in _stems_in(phrase, language, signed=True)) or phrase


def top_phrases(ranked: Iterable[str], top: int | None, language: Language = ENGLISH) -> dict[str, str]:
    """The first `top` distinct phrases, or all, by `signed_key`."""
    distinct: dict[str, str] = {}
    for phrase in ranked:
        if len(distinct) == top:
            break
        distinct.setdefault(signed_key(phrase, language), phrase)
    return distinct


@cache
def word_pattern(language: Language) -> re.Pattern[str]:
    """Matches a run of letters and digits, and then any signs that end the word."""
    return re.compile(rf"({run_pattern(language).pattern})([+#]+(?!\w))?")


def _stems_in(text: str, language: Language, signed: bool) -> list[tuple[str, tuple[int, int]]]:
    """Each stem of the text, with the offsets of its word."""
    return [
        (stem, word.span(0 if signed else 1))
        for word in word_pattern(language).finditer(text)
        for stem in (stem_key(word[1], language) + (word[2] or "") * signed).split()
    ]


def _abbreviates(short: str, long: str) -> bool:
    """Whether `short` is the initials of `long`, or looks like an abbreviation and has its letters in order.

    The letters must start at a word, as in Schwartz and Hearst (2003).
    """
    characters, words = "".join(runs(short)), runs(long)
    if len(characters) < 2 or len(short.split()) > 2:
        return False
    content = [word for word in words if word not in FUNCTION_WORDS]
    if any(characters == "".join(word[0] for word in each) for each in (words, content)):
        return True
    if short in _OXIDATION_STATES or (sum(map(str.isupper, short)) < 2 and len(short) > 2):
        return False
    letters = [letter for letter in characters if letter.isalpha()]
    start = next((place for place, word in enumerate(words) if [word[0]] == letters[:1]), len(words))
    rest = iter("".join(words[start:]))
    return bool(letters) and all(letter in rest for letter in letters)
