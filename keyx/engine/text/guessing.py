"""Parts of speech without a tagger: from a language's word lists, a word's ending, and its neighbours.

A word is a noun unless something speaks against it.
"""

import re
from functools import lru_cache

import numpy as np

from keyx.engine.languages import Language
from keyx.engine.text.tokens import NOUNS, Exclusion, Tag, Tokens
from keyx.support.arrays import Indices, Mask, group_totals

# After these a capital says as little as at a sentence's start.
_OPENING_MARKS = frozenset(':«“„"¿¡—–-•')
_TITLES = ("mme", "herr")


def guessed_tags(tokens: Tokens) -> Indices:
    """Shape (tokens,)."""
    language, before, after = tokens.language, tokens.before, tokens.after
    bar = tokens.bars[tokens.form]
    word = bar == Exclusion.NONE
    table = np.array([_looks(form, language) for form in tokens.lower], bool).reshape(-1, 6)
    verb, infinitive, either, participle, adjective, adverb = table[tokens.form].T & word

    article, of = tokens.among(language.articles.split()), tokens.among(language.of.split())
    name = _names(tokens, word, verb | adverb | adjective)
    common = word & ~name
    # What follows "the" or "of" is a noun, there and elsewhere in its text.
    nominal = before(article) | (before(of | tokens.among(language.before_nouns.split())) & ~infinitive)
    seen_as_noun = _in_text(tokens, nominal & common)
    cued = before(tokens.among(language.before_verbs.split()))
    cued |= participle & before(tokens.among(language.auxiliaries.split()))
    # "La sonde explore la planète", "SpaceX lance"
    has_object = after(article | (bar == Exclusion.NUMBER))
    governs = either & (
        before(name | tokens.matching(language.definite)) | before(common & ~verb) & has_object
    )

    # The first that holds decides.
    kinds = {
        Tag.PROPN: name,
        Tag.VERB: common & cued | (verb | governs) & ~seen_as_noun,
        Tag.ADV: adverb & ~nominal,
        Tag.ADJ: adjective | common & language.capital_nouns,
        Tag.NOUN: word,
        Tag.DET: article,
        Tag.ADP: of | tokens.among(language.links.split()),
        Tag.NUM: bar == Exclusion.NUMBER,
        Tag.PUNCT: bar == Exclusion.SYMBOL,
    }
    tags = np.select(list(kinds.values()), list(kinds), Tag.X).astype(np.uint8)
    if language.capital_nouns:
        tags[name] = Tag.NOUN
        # An adjective is inflected before its noun; elsewhere it is a predicate or an adverb.
        attributive = adjective & after(name | adjective & after(name))
        tags[(tags == Tag.ADJ) & ~attributive] = Tag.ADV
    return tags


def reconciled(tokens: Tokens, guessed: Indices) -> Indices:
    """A pipeline's tags, but the guessed ones for names, foreign words and lone words after an article."""
    tags, before = tokens.tag, tokens.before
    word = (tokens.bars == Exclusion.NONE)[tokens.form]
    names = ((tags == Tag.PROPN) | (guessed == Tag.PROPN)) & (not tokens.language.capital_nouns)
    names &= tokens.where(lambda form: form.lower() != form.upper())
    unknown = ~np.isin(tags, (*NOUNS, Tag.ADJ, Tag.VERB, Tag.AUX, Tag.ADV, Tag.NUM))
    headless = before(np.isin(guessed, (Tag.DET, Tag.ADP))) & ~tokens.after(np.isin(tags, (*NOUNS, Tag.ADJ)))
    return np.where(word & (names | unknown | headless & (guessed == Tag.NOUN)), guessed, tags)


def mended_tags(tokens: Tokens) -> Indices:
    """Guessed or a pipeline's tags, with participles beside their noun as modifiers, and names whole."""
    language, tags = tokens.language, tokens.tag.copy()
    noun, stop_word = np.isin(tags, NOUNS), (tokens.bars == Exclusion.STOP_WORD)[tokens.form]
    beside = tokens.after(noun)
    if language.head_first:
        beside = tokens.before(np.isin(tags, (Tag.NOUN, Tag.ADJ)) & ~stop_word) & ~tokens.after(
            tags == Tag.DET
        )
    tags[(tags == Tag.VERB) & tokens.matching(language.participles) & beside] = Tag.MODIFIER

    name = (tags == Tag.PROPN) & ~stop_word
    tags[stop_word & (tags == Tag.PROPN)] = Tag.NOUN
    # "Nueva York", "Le Monde", "AI"
    capital = stop_word & tokens.where(str.isalpha) & (tokens.letters > 1) & ~tokens.among(_TITLES)
    opens_name = tokens.where(str.istitle) & ~_opening(tokens) & tokens.after(name)
    tags[capital & (opens_name | tokens.where(str.isupper) & ~tokens.shouting)] = Tag.PROPN
    return tags


def _opening(tokens: Tokens) -> Mask:
    """Where any word would have a capital."""
    titled = tokens.title_case & (np.bincount(sentence := np.cumsum(tokens.opens))[sentence] > 3)
    return tokens.opens | tokens.before(tokens.among(_OPENING_MARKS)) | titled


def _names(tokens: Tokens, word: Mask, unlikely: Mask) -> Mask:
    """The words with a capital of their own. `unlikely` marks those that look like no noun."""
    language = tokens.language
    capital = word & tokens.where(lambda form: form[0].isupper())
    if language.capital_nouns:
        opening = tokens.opens | tokens.before(tokens.among(_OPENING_MARKS))
        listed = tokens.where(lambda form: _lemma(form, language)[0].isupper())
        return capital & (listed | _in_text(tokens, capital & ~opening))
    acronym = word & tokens.where(lambda form: not form[1:].islower() and form != form.lower())
    sure = capital & ~_opening(tokens) | acronym & ~tokens.shouting & (tokens.letters > 1)
    elsewhere = _in_text(tokens, sure) & ~_in_text(tokens, word & ~capital)
    unknown = tokens.where(lambda form: form[0].isupper() and not _is_common(form, language))
    # Without a dictionary, a capital before a name is part of it.
    leading = tokens.after(sure) & ~unlikely & (not language.conjugations)
    return sure | capital & (elsewhere | unknown | leading)


def _in_text(tokens: Tokens, holds: Mask) -> Mask:
    """Whether this holds of any token of the same text with the same spelling, in any case."""
    number: dict[str, int] = {}
    spelling = np.array([number.setdefault(form, len(number)) for form in tokens.lower], int)[tokens.form]
    _, group = np.unique(tokens.document * len(number) + spelling, return_inverse=True)
    return group_totals(holds.astype(float), group) > 0


@lru_cache(maxsize=200_000)
def _looks(word: str, language: Language) -> tuple[bool, ...]:
    """Whether it looks like a verb, an infinitive, a verb or noun, a participle, an adjective, an adverb."""
    patterns = (
        language.verbs,
        language.nouns_or_verbs,
        language.participles,
        language.adjectives,
        language.adverbs,
    )
    verb, either, participle, adjective, adverb = (bool(each and re.search(each, word)) for each in patterns)
    if not (language.conjugations and word.isalpha()):
        return verb, False, either, participle, adjective, adverb
    lemma = _lemma(word, language)
    conjugated = _is_infinitive(lemma, language)
    either = any(_is_infinitive(word + ending, language) for ending in ("r", "re"))
    # "Gouvernement" has a plural, and "rapidement" has none.
    adverb = adverb and not _is_known(word + "s", language)
    return verb or conjugated, conjugated and lemma == word, either, participle, adjective, adverb


def _is_infinitive(lemma: str, language: Language) -> bool:
    forms = (re.sub(pattern, ending, lemma) for pattern, ending in language.conjugations)
    return any(form != lemma and _is_known(form, language) for form in forms) and _is_known(lemma, language)


@lru_cache(maxsize=200_000)
def _is_common(form: str, language: Language) -> bool:
    """Whether the dictionary has it in lower case. Where keyx uses none, every word may be common."""
    word = form.lower()
    return not language.conjugations or (_is_known(word, language) and _lemma(word, language).islower())


def _lemma(word: str, language: Language) -> str:
    from simplemma import lemmatize

    return lemmatize(word, lang=language.code)


def _is_known(word: str, language: Language) -> bool:
    from simplemma import is_known

    return is_known(word, lang=language.code)
