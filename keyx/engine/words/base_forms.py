"""The key by base form, under which a user sees two spellings as one, and where a phrase stands in a text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise

import numpy as np

from keyx.engine.languages import Language
from keyx.engine.text.tokens import Tokens
from keyx.engine.words.stems import RUN
from keyx.support.arrays import Indices

Span = tuple[int, int]

# A word of so many capitals or fewer is an acronym, and has no ending to lose.
_SHORT = 4
_ACRONYM_PLURAL = re.compile(r"\w*[A-Z]\w*[A-Z\d]s")
_CONSONANTS = re.compile("[B-DF-HJ-NP-TV-XZ]+")
# What may stand between two words of any phrase: a hyphen or the like, spaces, and one end of a line.
_JOINING = re.compile(r"[-‐‑–\xad/_'’·]?[^\S\n]*\n?[^\S\n]*")
_SENTENCE_END = re.compile(r"[.!?]\S*\s|\n\s*\n")


@lru_cache(maxsize=50_000)
def word_key(word: str, language: Language) -> str:
    """The base form of one word, with any signs that end it. "AIDS" is not "aid", nor "WHO" "who"."""
    if word.isascii() and word.isalpha() and word.islower() and not language.respelt:
        return language.base_form(word)
    letters = word.rstrip("+#")
    signs = word[len(letters) :]
    letters = unicodedata.normalize("NFKC", letters).replace(" ", "")
    if _ACRONYM_PLURAL.fullmatch(letters):
        letters = letters[:-1]
    lower = language.lower(letters)
    if letters.isupper() and (len(letters) <= _SHORT or _CONSONANTS.fullmatch(letters)):
        is_name = len(letters) > 1 and lower in language.function_words
        return (letters if is_name else lower) + signs
    return language.base_form(lower) + signs


@lru_cache(maxsize=100_000)
def token_key(text: str, language: Language) -> str:
    """The keys of a token's words, joined by spaces. Empty for punctuation and for a possessive."""
    if text.isascii() and text.isalpha():
        return word_key(text, language)
    return " ".join(word_key(word[0], language) for word in words_in(text, language))


def base_key(phrase: str, language: Language) -> str:
    """Base forms joined by spaces: "Multi-agent systems" gives "multi agent system".

    A phrase without a letter or a digit is its own key.
    """
    return token_key(language.lower(phrase) if _is_shouted(phrase) else phrase, language) or phrase


def base_forms_of(tokens: Tokens) -> tuple[list[str], Indices]:
    """Some keys, and each token's place among them. In a sentence of capitals, no word is an acronym."""
    keys = [token_key(form, tokens.language) for form in tokens.forms]
    shouted, which = np.unique(tokens.form[tokens.shouting], return_inverse=True)
    place = tokens.form.copy()
    place[tokens.shouting] = len(keys) + which
    return keys + [token_key(tokens.lower[form], tokens.language) for form in shouted.tolist()], place


def top_phrases(ranked: Iterable[str], top: int | None, language: Language) -> dict[str, str]:
    """The first `top` distinct phrases, or all, by their keys."""
    distinct: dict[str, str] = {}
    for phrase in ranked:
        if len(distinct) == top:
            break
        distinct.setdefault(base_key(phrase, language), phrase)
    return distinct


def citation_form(spellings: Sequence[str], language: Language) -> str:
    """The form in which to publish a phrase, given its spellings in the texts, the best first.

    It is one of those that stands in the nominative, or else one that the language's rules are sure of.
    """
    if language.nominative:
        ruled = (language.nominative(words, language) for words in map(str.split, spellings) if words)
        made = [" ".join(words) for words in ruled if words]
        return next((each for each in made if each in spellings), made[0] if made else spellings[0])
    if language.cases == "appended":
        return min(spellings, key=lambda each: sum(map(str.isalpha, each)))
    if language.cases == "fused":
        return max(spellings, key=lambda each: sum(language.lemma(w) == w for w in each.lower().split()))
    return spellings[0]


def words_in(text: str, language: Language) -> Iterator[re.Match[str]]:
    """Each run of letters and digits, with any signs that end it, as in "C++". A possessive is no word."""
    return (found for found in _word_pattern(language).finditer(text) if found["word"])


class PhraseFinder:
    """Finds phrases in one text, in any inflection. None runs over punctuation that it does not have."""

    def __init__(self, text: str, language: Language) -> None:
        self._text, self._language = text, language

    def spans(self, phrase: str) -> list[Span]:
        """The character offsets of each place where the phrase stands."""
        keys = base_key(phrase, self._language).split()
        starts = self._places.get(keys[0], []) if keys else []
        return [
            (self._words[first].start(), self._words[first + len(keys) - 1].end())
            for first in starts
            if self._stands_at(first, keys, phrase)
        ]

    def spelt(self, phrase: str) -> str:
        """The phrase itself or, if the text has it only with other capitals or accents, the text's spelling.

        For what was typed, or put in small letters by another program: "sars" gives "SARS", "naive" "naïve".
        """
        if self.spans(phrase):
            return phrase
        wanted = [_folded(word[0]) for word in words_in(phrase, self._language)]
        for first in range(len(self._words) - len(wanted) + 1) if wanted else ():
            last = first + len(wanted) - 1
            if self._folded_words[first : last + 1] == wanted and self._is_unbroken(first, phrase):
                return " ".join(self._text[self._words[first].start() : self._words[last].end()].split())
        return phrase

    def published(self, phrase: str) -> str:
        """The `citation_form` of a phrase that the text has in this spelling. Any other stays as it is."""
        if not (self._language.cases or self._language.nominative):
            return phrase
        spellings = [" ".join(self._text[start:end].split()) for start, end in self.spans(phrase)]
        form = citation_form([phrase, *spellings], self._language) if phrase in spellings else phrase
        return form if self.spans(form) else phrase

    @property
    def word_keys(self) -> Iterable[str]:
        """The distinct keys of the text's words."""
        return self._places.keys()

    def _stands_at(self, first: int, keys: list[str], phrase: str) -> bool:
        there = self._keys[first : first + len(keys)]
        same_words = len(there) == len(keys) and all(map(tuple.__contains__, there, keys))
        return same_words and self._is_unbroken(first, phrase)

    def _is_unbroken(self, first: int, phrase: str) -> bool:
        own = _breaks(list(words_in(phrase, self._language)), self._language)
        there = _breaks(self._words[first : first + len(own) + 1], self._language)
        return all(allowed or not broken for allowed, broken in zip(own, there, strict=False))

    @cached_property
    def _words(self) -> list[re.Match[str]]:
        return list(words_in(self._text, self._language))

    @cached_property
    def _keys(self) -> list[tuple[str, ...]]:
        """Each word's key. In a sentence of capitals a word may be an acronym or not, and so may have two."""
        language, keys = self._language, list[tuple[str, ...]]()
        for sentence in self._sentences():
            shouted = all(word == word.upper() for word in sentence)
            for word in sentence:
                key = word_key(word, language)
                keys.append(tuple({key, word_key(language.lower(word), language)}) if shouted else (key,))
        return keys

    def _sentences(self) -> Iterator[list[str]]:
        sentence, end = list[str](), 0
        for word in self._words:
            if word.start() > end + 1 and _SENTENCE_END.search(self._text, end, word.start()):
                yield sentence
                sentence = []
            sentence.append(word[0])
            end = word.end()
        yield sentence

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        """The numbers of the words that have each key."""
        places = defaultdict(list)
        for place, keys in enumerate(self._keys):
            for key in keys:
                places[key].append(place)
        return dict(places)

    @cached_property
    def _folded_words(self) -> list[str]:
        return [_folded(word[0]) for word in self._words]


def _breaks(words: list[re.Match[str]], language: Language) -> list[bool]:
    """Whether punctuation or a paragraph's end stands between each word and the next."""
    breaks = []
    for word, following in pairwise(words):
        gap = re.sub(f"^{language.possessive}", "", word.string[word.end() : following.start()])
        breaks.append(not _JOINING.fullmatch(gap))
    return breaks


@cache
def _word_pattern(language: Language) -> re.Pattern[str]:
    return re.compile(rf"(?:^|(?<=\w)){language.possessive}\b|(?P<word>(?:{RUN})(?:[+#]+(?!\w))?)")


def _is_shouted(phrase: str) -> bool:
    """Whether it is ordinary words in capitals, as "HEARING AIDS" is and "HIV/AIDS" is not."""
    words = phrase.split()
    return phrase.isupper() and len(words) > 1 and any(w.isalpha() and len(w) > _SHORT for w in words)


def _folded(word: str) -> str:
    """In small letters and without accents."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
