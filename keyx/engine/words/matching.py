"""When a returned phrase or term counts as a gold one: both reduce to the same stems.

A gold phrase that gives its abbreviation, as "planar inverted-F antenna (PIFA)" does, is met by either form.
"""

import re
from collections.abc import Iterable, Mapping

from keyx.engine.languages import ENGLISH, Language
from keyx.engine.words.acronyms import abbreviates
from keyx.engine.words.stems import form_keys, run_pattern, runs, stem_key

_BRACKETED = re.compile(r"([^()]+)\(([^()]+)\)(\s[^()]*)?")


def keyed(phrases: Iterable[str], terms: bool = False, language: Language = ENGLISH) -> dict[str, str]:
    """Each distinct key with its first spelling, in order. "Multi-agent" is one phrase, and two terms."""
    if terms:
        joining = language.gold_links or language.stop_words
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
        if abbreviates(short, long):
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
    keys: Iterable[str], text: str, language: Language = ENGLISH
) -> dict[str, list[tuple[int, int]]]:
    """The character offsets at which each key stands, in the sense of `occurring`."""
    words = [
        (stem, word.span())
        for word in run_pattern(language).finditer(text)
        for stem in stem_key(word[0], language).split()
    ]
    found: dict[str, list[tuple[int, int]]] = {key: [] for key in keys}
    stems = [stem for stem, _ in words]
    for length in {len(key.split()) for key in found}:
        for first in range(len(words) - length + 1):
            if (key := " ".join(stems[first : first + length])) in found:
                found[key].append((words[first][1][0], words[first + length - 1][1][1]))
    return found
