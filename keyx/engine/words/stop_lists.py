"""Where the user's stop words and stop phrases stand. Each covers its inflections, and nothing else."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from keyx.engine.languages import ENGLISH, Language
from keyx.engine.text.tokens import NOUNS, Tokens
from keyx.engine.words.span_keys import SpanKeys, identity, key_of
from keyx.support.arrays import Indices, Mask

# The parts of a compound. Signs stay, so that "C++" is not "C".
_PART = re.compile(r"[^\W_]+[+#]*")


@lru_cache(maxsize=100_000)
def lemmas(text: str, language: Language = ENGLISH) -> tuple[str, ...]:
    """The dictionary form of each word, and of each part of a compound: "time-series" gives two.

    Outside English, stems stand in.
    """
    if language is not ENGLISH:
        return tuple(identity(text, language).split())
    from simplemma import lemmatize

    return tuple(lemmatize(part, lang="en").lower() for part in _PART.findall(text.lower()))


def stopped_tokens(tokens: Tokens, stop_words: Iterable[str]) -> Mask:
    """The tokens that are a stop word, or a compound that holds one. Shape (tokens,).

    "Building" is a form of "build" as a verb, and a word of its own as a noun.
    """
    language = tokens.language
    if not (words := set(map(language.lower, stop_words))):
        return np.zeros(len(tokens.form), bool)
    # A stop word in -ing stands for itself: "learning" does not stop "learned".
    unwanted = [f" {' '.join(_nominal(word, language))} " for word in words if lemmas(word, language)]
    as_noun = tokens.where(
        lambda form: any(each in f" {' '.join(_nominal(form, language))} " for each in unwanted)
    )
    as_verb = tokens.where(
        lambda form: any(each in f" {' '.join(lemmas(form, language))} " for each in unwanted)
    )
    return as_noun | (as_verb & ~np.isin(tokens.tag, NOUNS))


def stopped_spans(tokens: Tokens, start: Indices, stop: Indices, stop_phrases: Iterable[str]) -> Mask:
    """Whether each run of tokens is, as a whole, a stop phrase."""

    def spelt(text: str) -> str:
        return " ".join(_nominal(text, tokens.language))

    keys = SpanKeys(list(map(spelt, tokens.forms)), tokens.form)(start, stop)
    return np.isin(keys, np.array([key_of(spelt(each)) for each in stop_phrases], np.uint64))


def is_stop_phrase(phrase: str, stop_phrases: Iterable[str], language: Language = ENGLISH) -> bool:
    return _nominal(phrase, language) in (_nominal(each, language) for each in stop_phrases)


@lru_cache(maxsize=100_000)
def _nominal(text: str, language: Language) -> tuple[str, ...]:
    """The lemmas, but with words in -ing and -ed as they are."""
    if language is not ENGLISH:
        return lemmas(text, language)
    parts = (re.sub("ings$", "ing", part) for part in _PART.findall(text.lower()))
    return tuple(part if part.endswith(("ing", "ed")) else lemmas(part)[0] for part in parts)
