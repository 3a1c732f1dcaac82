"""Rules that put a noun phrase into the nominative, with its adjectives in agreement.

Each takes the phrase's words, and returns them unchanged if they are in the nominative already. It returns
None wherever gender, case or number is in doubt. What follows the first noun depends on it, and stays.
"""

import re
from collections.abc import Callable

from keyx.engine.languages.language import Language

Words = list[str]
Entry = Callable[[str], str]  # a spelling's entry in the dictionary, or an empty string

_GERMAN_ENDING = re.compile(r"(?<=\w\w)e[mnrs]?$")
_GERMAN_GENDERS = {
    "e": re.compile("(?:(?<!spr)(?<!schw)ung|[hk]eit|schaft|tät|[stngl]ion|enz|tik|[glm]ie|erin)$"),
    "er": re.compile("(?:ismus|ling)$"),
    "es": re.compile("(?:ium|trum|ement)$"),
}
# The ending that an adjective has before a noun of each gender.
_GERMAN_LISTS = {"e": "feminine", "er": "masculine", "es": "neuter"}
_SHORTEST_HEAD = 4
# A shorter word in -s may be a surname, as "Peters" is.
_SHORTEST_GENITIVE = 8


def german(words: Words, language: Language) -> Words | None:
    """ "türkischen Armee" gives "türkische Armee", and "Stromverbrauchs" "Stromverbrauch"."""
    entry = language.entry
    count = next(at for at, word in enumerate(words) if at == len(words) - 1 or not _declined(word, entry))
    adjectives, noun, rest = words[:count], words[count], words[count + 1 :]
    lemma = _compound_entry(noun, entry)
    if not lemma or noun.isupper() or (rest and not rest[0].islower()):
        return None
    ending = _german_gender(lemma, language)
    is_genitive = noun == lemma + "es" or (noun == lemma + "s" and len(noun) >= _SHORTEST_GENITIVE)
    if is_genitive and ending != "e":
        # After a vowel or in a loan it may be a plural.
        noun, ending = lemma, ending if all(each.endswith("en") for each in adjectives) else None
    elif noun == lemma:
        if not ending and noun.endswith("e") and adjectives and adjectives[-1].endswith("en"):
            ending = None if _compound_entry(noun + "s", entry) else "e"
        if ending != "e" and re.search("e[lnr]$|^Ge.*e$", noun):
            ending = None  # Its plural is spelt alike.
    elif noun.endswith("ern") and len(noun) > len(lemma) + 1:
        noun, ending = noun[:-1], "e"
    elif noun.endswith(("n", "s")) and not (ending == "e" and noun.startswith(lemma)):
        return None
    elif any(each.endswith(("em", "es")) for each in adjectives):
        return None  # "gutem Rate" is a singular.
    else:
        ending = "e"  # a plural
    if adjectives and not ending:
        return None
    return [*(_GERMAN_ENDING.sub(ending or "", each) for each in adjectives), noun, *rest]


def _declined(word: str, entry: Entry) -> bool:
    """Whether it is a German adjective with an ending. One with a capital must be in the dictionary."""
    lower = word.lower()
    lemma = entry(lower)
    is_listed = lemma.islower() and lemma != lower and lower.startswith(lemma)
    return bool(_GERMAN_ENDING.search(word)) and (is_listed or (word.islower() and lemma != word))


def _compound_entry(noun: str, entry: Entry) -> str:
    """The entry of a German noun, by the longest known noun that ends it. Empty for any other word."""
    for cut in range(max(1, len(noun) - _SHORTEST_HEAD - 1)) if noun[0].isupper() else ():
        head = noun[cut:]
        if (lemma := entry(head.capitalize())) and lemma[0].isupper():
            return noun[:cut] + (lemma if head[0].isupper() else lemma.lower())
    return ""


def _german_gender(lemma: str, language: Language) -> str | None:
    """The ending of an adjective before this noun, by the noun's suffix or by the treebank's nouns."""
    word = lemma.lower()
    for ending, suffix in _GERMAN_GENDERS.items():
        if suffix.search(word):
            return ending
    for cut in (0, *range(3, len(word) - _SHORTEST_HEAD + 1)):
        for ending, name in _GERMAN_LISTS.items():
            if word[cut:] in language.word_list(name):
                return ending
    return None


_RUSSIAN_ADJECTIVE = re.compile("(.{2,}?)([ыи]й|[ое]й|ая|яя|[ое]е|ую|юю|[ое]го|[ое]му?|[ыи](?:[ехм]|ми))")
_RUSSIAN_SURNAME = re.compile("(?:[оеё]в|[иы]н|ск|цк)(?:[аеуы]|ой|ым|им|ого|ому)$")
# For each gender: how its nouns end, their other endings in the singular, and those of their adjectives.
_RUSSIAN_GENDERS = {
    "masculine": ("[^аеёиоуыэюя]", "[аяуюе]|[оеё]м", "[ыио]й|[ое]го|[ое]му?|[ыи]м"),
    "feminine": ("[ая]|ь", "[ыиеую]|[ое]й|ью", "ая|яя|ую|юю|[ое]й"),
    "neuter": ("[ое]", "[аяуюе]|ии|[ое]м", "[ое]е|[ое]го|[ое]му?|[ыи]м"),
}
# Without an adjective, these endings may be a plural's, which may mean something else: "выборы", "права".
_RUSSIAN_PLURAL = {"masculine": "ей", "feminine": "(?<!ост)[ыи]|(?<!и)ей", "neuter": "[ая]"}
_RUSSIAN_CASE_ENDING = re.compile("(?:[оеё]м|[ое]й|ью|[аяуюеыи])$")


def russian(words: Words, language: Language) -> Words | None:
    """ "ключевую ставку" gives "ключевая ставка". A plural in another case is in doubt."""
    entry = language.entry
    count = next(at for at, word in enumerate(words) if at == len(words) - 1 or not _agreeing(word, entry))
    adjectives, noun, rest = words[:count], words[count], words[count + 1 :]
    endings = [_RUSSIAN_ADJECTIVE.fullmatch(each.lower())[2] for each in adjectives]  # type: ignore[index]
    if endings and set(endings) <= {"ые", "ие"}:
        return words
    lower, lemma = noun.lower(), entry(noun).lower()
    is_noun = lemma and not re.search("(?<!с)ть$|ся$|[ыо]й$|[кнщ]ий$|[ая]я$|[оы]е$", lemma)
    genders = [
        gender
        for gender, (own, oblique, agreeing) in _RUSSIAN_GENDERS.items()
        if re.search(f"(?:{own})$", lemma)
        and (lower == lemma or re.search(f"(?:{oblique})$", lower))
        and all(re.fullmatch(agreeing, each) for each in endings)
    ]
    if not is_noun or not genders or (adjectives and len(genders) > 1):
        return None
    if lower != lemma:
        may_be_plural = not adjectives and any(
            re.search(f"(?:{_RUSSIAN_PLURAL[g]})$", lower) for g in genders
        )
        # A name after it may agree with it, or not: "президента Путина", "президента России".
        before_name = rest and not rest[0].islower()
        is_surname = noun[0].isupper() and _RUSSIAN_SURNAME.search(lower)
        if may_be_plural or before_name or is_surname or lower.endswith(("ами", "ями")):
            return None
        if not _is_only_of(lower, lemma, genders[0] if adjectives else None, entry):
            return None
    forms = [_russian_adjective(each, genders[0], entry) for each in adjectives]
    if not all(forms):
        return None
    return [*map(_cased_like, [*forms, lemma], words), *rest]


def _is_only_of(form: str, lemma: str, gender: str | None, entry: Entry) -> bool:
    """Whether a Russian form can only be this noun's. The dictionary names one, "политик" for "политика".

    Each declension has its own instrumental, so a stem that has two belongs to two nouns.
    """
    stem = _RUSSIAN_CASE_ENDING.sub("", form)
    if stem == form or not lemma.startswith(stem[:-1]) or len(lemma) > len(stem) + 1:
        return False
    # In a soft masculine or neuter, and in a feminine in "ь", the ending "ей" is the plural's.
    feminine = ("ой", "ью") if re.search("[ьежчшщ]$", lemma) else ("ой", "ью", "ей")
    endings = {None: (*feminine, "ом", "ем"), "feminine": feminine}.get(gender, ("ом", "ем"))
    declensions = sum(bool(entry(stem + each) or entry(stem + each.replace("ем", "ём"))) for each in endings)
    is_own_entry = entry(form + "ом") or (lemma == stem + "о" and entry(stem) == stem)  # "атом", "мир"
    return declensions < 2 and not is_own_entry


def _agreeing(word: str, entry: Entry) -> bool:
    """Whether it may be a Russian adjective or participle. The dictionary has "новые" as a noun's form."""
    found = _RUSSIAN_ADJECTIVE.fullmatch(word.lower())
    if not found:
        return False
    is_listed = re.search("[ыио]й$|ть$|ся$", entry(found[0]))
    return bool(is_listed or entry(found[1] + "ого") or entry(found[1] + "его"))


def _russian_adjective(word: str, gender: str, entry: Entry) -> str:
    """Its nominative singular, if the dictionary has that as a form of the same word."""
    lemma = entry(word.lower())
    endings = {"masculine": (lemma[-2:],), "feminine": ("ая", "яя"), "neuter": ("ое", "ее")}[gender]
    forms = (lemma[:-2] + ending for ending in endings if lemma[:-2] == word.lower()[: len(lemma) - 2])
    return next((form for form in forms if lemma.endswith("й") and entry(form) == lemma), "")


def _cased_like(word: str, written: str) -> str:
    """A word in small letters, with the capitals of another form of it."""
    letters = (new.upper() if old.isupper() else new for new, old in zip(word, written, strict=False))
    return "".join(letters) + word[len(written) :]
