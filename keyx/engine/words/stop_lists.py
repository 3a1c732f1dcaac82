"""Where the user's stop words and stop phrases stand. Each covers its inflections, and nothing else."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np

from keyx.engine.languages import Language
from keyx.engine.settings import StopList, is_sentence
from keyx.engine.text.tokens import Tag, Tokens
from keyx.engine.words.base_forms import base_forms_of, base_key, words_in
from keyx.engine.words.span_keys import key_of
from keyx.support.arrays import Indices, Mask

# Each word of an entry may have two readings, so only so many are tried as acronyms.
_MOST_RESPELT = 8


def stop_keys(entries: Iterable[str], language: Language) -> set[str]:
    """The keys of all that these stop words or phrases cover.

    An entry in small letters also covers the acronym that it spells: "aids" covers AIDS, and "aid" does not.
    """
    keys = set()
    for entry in entries:
        readings: list[list[str]] = [[]]
        for place, word in enumerate(words_in(entry, language)):
            ways = {base_key(word[0], language)}
            if word[0].islower() and place < _MOST_RESPELT:
                ways.add(base_key(word[0].upper(), language))
            readings = [[*before, way] for before in readings for way in ways]
        keys |= {base_key(entry, language), *map(" ".join, readings)}
    return keys - {""}


def stopped_tokens(tokens: Tokens, stop_words: Iterable[str]) -> Mask:
    """The tokens that are or hold a stop word, or stand in a stop sentence. Shape (tokens,)."""
    entries = list(stop_words)
    words = [entry for entry in entries if not is_sentence(entry)]
    return _stop_words(tokens, words) | _in_sentences(tokens, list(filter(is_sentence, entries)))


def letters_of(sentence: str) -> str:
    """The key of a sentence. It is the same whatever the capitals, numbers and punctuation."""
    return "".join(filter(str.isalpha, sentence.casefold()))


def sentence_keys(tokens: Tokens) -> list[str]:
    """The `letters_of` each sentence, in the order of `tokens.opens`."""
    letters = np.array(list(map(letters_of, tokens.forms)), object)[tokens.form].tolist()
    bounds = [*np.flatnonzero(tokens.opens).tolist(), len(letters)]
    return ["".join(letters[start:stop]) for start, stop in pairwise(bounds)]


def _in_sentences(tokens: Tokens, sentences: Sequence[str]) -> Mask:
    if not sentences:
        return np.zeros(len(tokens.form), bool)
    unwanted = set(map(letters_of, sentences))
    return np.array([key in unwanted for key in sentence_keys(tokens)], bool)[np.cumsum(tokens.opens) - 1]


def _stop_words(tokens: Tokens, stop_words: Sequence[str]) -> Mask:
    """The tokens that are one of these in any inflection, or a compound that holds one.

    "Building" is a form of "build" as a verb, and a word of its own as a noun.
    """
    language = tokens.language
    if not (unwanted := stop_keys(stop_words, language)):
        return np.zeros(len(tokens.form), bool)
    holds_one = _holding(unwanted)
    keys, place = base_forms_of(tokens)
    stopped = np.array(list(map(holds_one, keys)), bool)[place]

    def is_conjugated(form: str) -> bool:
        parts = (language.lower(word[0]) for word in words_in(form, language))
        return holds_one(" ".join(language.base_form(language.lemma(part) or part) for part in parts))

    verbal = np.isin(tokens.tag, (Tag.VERB, Tag.MODIFIER, Tag.ADJ)) & ~tokens.where(str.isupper)
    return stopped | (verbal & tokens.where(is_conjugated))


def stopped_spans(keys: Indices, stop_phrases: Iterable[str], language: Language) -> Mask:
    """Whether each of these span keys is, as a whole, a stop phrase."""
    return np.isin(keys, np.array(list(map(key_of, stop_keys(stop_phrases, language))), np.uint64))


def is_stopped(phrase: str, stop_list: StopList, language: Language) -> bool:
    """Whether a phrase from outside the text is a stop phrase, or holds a stop word."""
    key, unwanted = base_key(phrase, language), stop_keys(stop_list.words, language)
    return key in stop_keys(stop_list.phrases, language) or _holding(unwanted)(key)


def _holding(unwanted: set[str]) -> Callable[[str], bool]:
    """A test of whether a key has one of these among its words."""
    single = {key for key in unwanted if " " not in key}
    several = [f" {key} " for key in unwanted - single]
    return lambda key: not single.isdisjoint(key.split()) or any(each in f" {key} " for each in several)
