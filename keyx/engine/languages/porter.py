"""Porter's stemmer (1980) with NLTK's amendments, which the field's scores are computed with.

It stands here because importing NLTK takes seconds, and because stored corpora and indexes are keyed by
these stems, which therefore must never change. A test holds it equal to NLTK's.
"""

_IRREGULAR = {
    **{word: word for word in ("sky", "news", "howe", "proceed", "exceed", "succeed")},
    **{form: word for word in ("inning", "outing", "canning") for form in (word, word + "s")},
    "skies": "sky",
    "dying": "die",
    "lying": "lie",
    "tying": "tie",
}


def _rules(table: str) -> dict[str, str]:
    return {suffix: ending for suffix, _, ending in (rule.partition(">") for rule in table.split())}


_STEP_2 = _rules(
    "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous "
    "ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive "
    "biliti>ble fulli>ful"
)
_STEP_3 = _rules("icate>ic ative alize>al iciti>ic ical>ic ful ness")
_STEP_4 = _rules("al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize")
_LAST_LETTERS = {suffix[-2:] for suffix in (*_STEP_2, *_STEP_3, *_STEP_4, "ion")}
_SHAPES = bytes(ord("v" if letter in b"aeiou" else "c") for letter in range(256))


def _shape(word: str) -> str:
    """A c for each consonant and a v for each vowel; y is a vowel after a consonant."""
    if word.isascii() and "y" not in word:  # most words, and quicker
        return word.encode().translate(_SHAPES).decode()
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape[-1:] == "c") else "c"
    return shape


def _measure(stem: str) -> int:
    return _shape(stem).count("vc")


def _is_short(stem: str) -> bool:
    shape = _shape(stem)
    return shape == "vc" or (shape.endswith("cvc") and shape.count("vc") == 1 and stem[-1] not in "wxy")


def _without_plural(word: str) -> str:
    if word.endswith(("sses", "ies")) and (len(word) != 4 or word == "sses"):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _without_tense(word: str) -> str:
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    stem = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if stem == word or "v" not in _shape(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if stem[-1] == stem[-2:-1] and _shape(stem)[-1] == "c":
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if _is_short(stem) else stem


def _replaced(word: str, rules: dict[str, str], measure: int) -> str:
    """Apply the rule of the longest suffix that fits, if what stays has at least this measure."""
    if word[-2:] not in _LAST_LETTERS:
        return word
    for length in range(min(7, len(word)), 1, -1):
        if (ending := rules.get(word[-length:])) is not None:
            return word[:-length] + ending if _measure(word[:-length]) >= measure else word
    return word


def stem(word: str) -> str:
    """The stem of a lower-case word."""
    if word in _IRREGULAR or len(word) <= 2:
        return _IRREGULAR.get(word, word)
    word = _without_tense(_without_plural(word))
    if word.endswith("y") and len(word) > 2 and _shape(word)[-2] == "c":
        word = word[:-1] + "i"
    if word.endswith("alli") and _measure(word[:-4]):
        word = word[:-2]
    word = word[:-1] if word.endswith("logi") and _measure(word[:-3]) else _replaced(word, _STEP_2, 1)
    word = _replaced(word, _STEP_3, 1)
    word = _replaced(word, {"ion": ""} if word.endswith(("sion", "tion")) else _STEP_4, 2)
    if word.endswith("e") and _measure(word[:-1]) and not _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word[:-1]) > 1 else word
