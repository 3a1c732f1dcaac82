"""The acronyms that texts define, as in "magnetic resonance imaging (MRI)"."""

from dataclasses import dataclass

import numpy as np

from keyx.engine.languages.english import FUNCTION_WORDS
from keyx.engine.text.english import POSSESSIVES
from keyx.engine.text.tokens import Tag, Tokens
from keyx.engine.words.stems import runs
from keyx.support.arrays import Indices

_LONGEST = 8
_OXIDATION_STATES = frozenset({"II", "III", "IV", "VI"})


@dataclass(frozen=True, eq=False)
class Definitions:
    """A long form is the tokens from `start` up to, but without, `stop`. All shapes are (definitions,)."""

    start: Indices
    stop: Indices

    @property
    def short(self) -> Indices:
        """The acronym's token, which follows the bracket."""
        return self.stop + 1


def is_acronym(form: str) -> bool:
    """Whether it is short, and has two capitals or ends in one: "MRI", "IoT", "CNNs", "mHealth" is not."""
    return (
        not form.islower() and 2 <= len(form) <= 10 and sum(map(str.isupper, form)) >= 2 and form[0].isalnum()
    )


def definitions_in(tokens: Tokens) -> Definitions:
    bracketed = tokens.before(tokens.among("(")) & tokens.after(tokens.among(");,"))
    found, joining = [], tokens.language.function_words
    for at in np.flatnonzero(bracketed & tokens.where(is_acronym) & (tokens.tag <= Tag.MODIFIER)).tolist():
        words: list[str] = []
        for there in range(at - 2, max(at - 2 - _LONGEST, -1), -1):
            word = tokens.forms[tokens.form[there]]
            if tokens.opens[there + 1] or not (word[0].isalnum() or word in POSSESSIVES or word in "/&"):
                break
            words.insert(0, word)
        if length := long_form(tokens.forms[tokens.form[at]], words, joining):
            found.append((at - 1 - length, at - 1))
    return Definitions(*np.array(found, int).reshape(-1, 2).T)


def abbreviates(short: str, long: str) -> bool:
    """Whether `short` is the initials of `long`, or looks like an abbreviation and stands for its end."""
    characters, words = "".join(runs(short)), runs(long)
    if len(characters) < 2 or len(short.split()) > 2:
        return False
    if _are_initials(list(characters), words, FUNCTION_WORDS):
        return True
    if short in _OXIDATION_STATES or (sum(map(str.isupper, short)) < 2 and len(short) > 2):
        return False
    letters = "".join(filter(str.isalpha, characters)).upper()
    return bool(letters) and long_form(letters, words, frozenset()) > 0


def long_form(acronym: str, words: list[str], joining: frozenset[str] = FUNCTION_WORDS) -> int:
    """How many of the last words the acronym abbreviates, or 0.

    Initials decide if they fit. Else its letters must stand in the words in order, the first at a word's
    start (Schwartz and Hearst, 2003).
    """
    letters = [letter for letter in acronym.removesuffix("s").lower() if letter.isalnum()]
    fitting: list[int] = []
    for length in range(1, min(len(words), 2 * len(letters)) + 1):
        text = " ".join(words[-length:]).lower()
        if text[0] != letters[0] or words[-length].lower() in joining:
            continue
        if _are_initials(letters, text.replace("-", " ").split(), joining):
            fitting.insert(0, length)
            break
        rest = iter(text)
        if all(letter in rest for letter in letters) and len(text) > len(acronym) + 2:
            fitting.append(length)
    return fitting[0] if fitting and words[-1].lower() not in joining else 0


def _are_initials(letters: list[str], words: list[str], joining: frozenset[str]) -> bool:
    """Whether the letters begin the words, with or without the joining ones."""
    return letters in ([word[0] for word in words], [word[0] for word in words if word not in joining])
