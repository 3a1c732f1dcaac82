"""The key under which the spellings of a term are one: its base forms, joined, with acronyms spelt out.

"Wi-Fi" and "WiFi" both give "wifi", and "BLE beacons" gives "bluetoothlowenergybeacon".
"""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from functools import cache

import numpy as np

from keyx.engine.text.tokens import Tokens
from keyx.engine.words.acronyms import Definitions, definitions_in, is_acronym, long_form
from keyx.engine.words.base_forms import word_key

_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0dff])+"  # with the marks that combine with them
_PIECE = re.compile(rf"['’][sS]\b|{_LETTERS}(?:(?<=\d)[.]\d+)*[+#]*|\S")
_HYPHENS = frozenset("-‐‑–")
_JOINERS = _HYPHENS | {"/", "'", "’", "'s", "’s", "'S", "’S"}
_BRACKETED = re.compile(r"\s*\(([^()\s]+)\)")
# No term holds this key, which punctuation has.
BREAK = "\n"
# One meaning must have this share of an acronym's definitions, or the acronym is left alone.
_AGREEMENT = 0.9
_ALIKE = 0.85

Piece = tuple[int, str, str]  # its offset in the word, its spelling and its key


class TermKeys:
    """Gives any phrase its key, by the acronyms that one corpus defines."""

    def __init__(self, tokens: Tokens) -> None:
        self.language = tokens.language
        uses = np.bincount(tokens.form, minlength=len(tokens.forms)).tolist()
        self.uses = dict(zip(tokens.forms, uses, strict=True))
        self.definitions = definitions_in(tokens)
        self._names = _names(tokens, self.uses)
        self._defined_small = _defined_in_small_letters(tokens, self.definitions)
        self._meanings: dict[str, str] = {}
        self._same: dict[str, str] = {}
        self.dissent: dict[int, set[str]] = {}  # by document, the acronyms that it defines otherwise
        self.ambiguous: set[str] = set()  # the acronyms that have several meanings
        self.pieces = cache(self._pieces)
        # Twice, as a long form may hold an acronym: "industrial IoT (IIoT)".
        for _ in range(2):
            self._learn(tokens)
            self.pieces.cache_clear()

    def key(self, phrase: str, document: int = -1) -> str:
        """The phrase's key, as it is meant in a document. Empty if it has no letters or digits."""
        if "(" in phrase:
            phrase = _BRACKETED.sub(lambda found: "" if is_acronym(found[1]) else found[0], phrase)
        own, words = self.dissent.get(document, ()), phrase.split()
        if phrase.isupper() and len(words) > 1:
            words = self._as_usually_written(words)
        keys = [
            self.literal(piece) if own and acronym_of(piece) in own else key
            for word in words
            for _, piece, key in self.pieces(word)
        ]
        return self.merged("".join(keys).replace(BREAK, ""))

    def words_of(self, phrase: str) -> list[str]:
        """The keys of the phrase's words. An acronym is one word."""
        return [key for word in phrase.split() for _, _, key in self.pieces(word) if key.strip()]

    def literal(self, phrase: str) -> str:
        """The key that the phrase would have if no acronym were spelt out."""
        return "".join(map(self._word_key, _PIECE.findall(phrase))).replace(BREAK, "")

    def merged(self, key: str) -> str:
        """The key itself or, for a rarer long form of an acronym, that of the usual one."""
        return self._same.get(key, key)

    def with_rarer_forms(self, keys: set[str]) -> set[str]:
        return keys | {rarer for rarer, usual in self._same.items() if usual in keys}

    def _as_usually_written(self, words: list[str]) -> list[str]:
        """The words of a phrase in capitals, in small letters where the corpus mostly has them so.

        "DATA SCIENCE" holds no name, but "FAIR DATA" may, and so does "WHO ADVICE": no term opens with "who".
        """
        written: list[str] = []
        for word in words:
            lower = self.language.lower(word)
            opens_as_name = not written and lower in self.language.function_words
            is_ordinary = self.uses.get(lower, 0) > self.uses.get(word, 0) and not opens_as_name
            written.append(lower if is_ordinary else word)
        return written

    def _pieces(self, word: str) -> list[Piece]:
        """A word cut at its hyphens and other signs, which are pieces too."""
        if word.isalpha():
            return [(0, word, self._meaning(word) or self._word_key(word))]
        spans, pieces, at = [found.span() for found in _PIECE.finditer(word)], [], 0
        while at < len(spans):
            last = at
            while last + 2 < len(spans) and word[slice(*spans[last + 1])] in _HYPHENS:
                last += 2
            # "SARS-CoV-2" is one piece if it is an acronym.
            while last > at and not self._is_whole(word[spans[at][0] : spans[last][1]]):
                last -= 2
            piece = word[spans[at][0] : spans[last][1]]
            joined = piece if last == at else _unhyphenated(piece)
            pieces.append((spans[at][0], piece, self._meaning(joined) or self._word_key(joined)))
            at = last + 1
        return pieces

    def _is_whole(self, compound: str) -> bool:
        joined = _unhyphenated(compound)
        # "On-line" is "online", though "on line" is not.
        opens_with_link = _PIECE.findall(compound)[0].lower() in self.language.function_words
        return bool(self._meaning(joined)) or (opens_with_link and joined.lower() in self.uses)

    def _meaning(self, word: str) -> str | None:
        short = acronym_of(word)
        if short in self._meanings and (is_acronym(word) or not self._is_ordinary(word, short)):
            return self._meanings[short]
        return None

    def _is_ordinary(self, word: str, short: str) -> bool:
        """Whether a word in small letters is a word of its own, as "who" is and "iot" is not."""
        lower = word.lower()
        is_common = self.uses.get(lower, 0) > 1 and short not in self._defined_small
        return len(short) < 3 or lower in self.language.function_words or is_common

    def _word_key(self, word: str) -> str:
        if word in _JOINERS:
            return ""
        if word == "&":
            return " and "
        if not word[0].isalnum():
            return BREAK
        if is_acronym(word) and (name := word.removesuffix("s")) in self._names:
            return f" {name} "
        if (lower := word.lower()) in self.language.function_words:
            return f" {lower} "  # The spaces keep "in patients" from being "inpatient".
        return word_key(word, self.language)

    def _learn(self, tokens: Tokens) -> None:
        defined: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self._same = {}
        for start, stop in zip(self.definitions.start.tolist(), self.definitions.stop.tolist(), strict=True):
            *words, _, short = (tokens.forms[form] for form in tokens.form[start : stop + 2].tolist())
            # A long form that holds its own acronym would grow without end.
            if acronym_of(short) not in map(acronym_of, _PIECE.findall(" ".join(words))):
                defined[acronym_of(short)].append((self.key(" ".join(words)), int(tokens.document[start])))
        self._meanings, self.dissent = {}, {}
        for short, uses in defined.items():
            counts = Counter(long for long, _ in uses)
            usual = max(counts, key=lambda long: (counts[long], long))
            alike = {long for long in counts if _one_meaning(usual, long)}
            if usual and sum(counts[long] for long in alike) >= _AGREEMENT * len(uses):
                self._meanings[short] = usual
                self._same |= dict.fromkeys(alike - {usual}, usual)
                for long, document in uses:
                    if long not in alike:
                        self.dissent.setdefault(document, set()).add(short)
        self.ambiguous = defined.keys() - self._meanings.keys()


def acronym_of(word: str) -> str:
    """An acronym in capitals, without its hyphens and its plural."""
    return _unhyphenated(word.removesuffix("s")).upper()


def _unhyphenated(word: str) -> str:
    return word if word.isalnum() else "".join(letter for letter in word if letter not in _HYPHENS)


def _one_meaning(usual: str, other: str) -> bool:
    """Whether two long forms differ only by an ending or a slip: "information model" and "… modelling"."""
    if usual == other:
        return True
    matcher = SequenceMatcher(None, usual, other)
    changes = [max(b - a, d - c) for kind, a, b, c, d in matcher.get_opcodes() if kind != "equal"]
    replaced = any(kind == "replace" and b < len(usual) for kind, _, b, _, _ in matcher.get_opcodes())
    return matcher.ratio() >= _ALIKE and max(changes) <= 5 and not replaced


def _defined_in_small_letters(tokens: Tokens, definitions: Definitions) -> set[str]:
    """The acronyms that are also defined in small letters, at least half as often: "… materials (hazmat)"."""
    in_capitals = Counter(acronym_of(tokens.forms[form]) for form in tokens.form[definitions.short].tolist())
    bracketed = tokens.before(tokens.among("(")) & tokens.after(tokens.among(")"))
    in_small = Counter[str]()
    for at in np.flatnonzero(bracketed & tokens.where(str.islower)).tolist():
        word, before = tokens.forms[tokens.form[at]], tokens.form[max(at - 9, 0) : at - 1].tolist()
        if acronym_of(word) in in_capitals and long_form(word, [tokens.forms[form] for form in before]):
            in_small[acronym_of(word)] += 1
    return {short for short, count in in_small.items() if 2 * count >= in_capitals[short]}


def _names(tokens: Tokens, uses: dict[str, int]) -> set[str]:
    """The words in capitals that mean something else in small letters: "US", "FAIR"."""
    spoken = (tokens.forms[form] for form in np.unique(tokens.form[~tokens.shouting]).tolist())
    return {
        form
        for form in spoken
        if form.isupper()
        and 2 <= len(form) <= 5
        and (form.lower() in tokens.language.function_words or uses.get(form.lower(), 0) > 1)
    }
