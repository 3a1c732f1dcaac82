"""Which runs of tokens are whole terms: the candidates of the methods that add up word scores.

A term is modifiers followed by nouns. A number, a possessive or a preposition joins it only on evidence
that the run is one term: it recurs, has capitals, is given an acronym, or stands in WordNet.
"""

import re
from functools import cache

import numpy as np

from keyx.engine.text import english
from keyx.engine.text.tokens import NOUNS, Tag, Tokens
from keyx.engine.words.candidate_words import Words, recurring
from keyx.engine.words.phrases import LONGEST_PHRASE
from keyx.engine.words.span_keys import key_of, within
from keyx.support.arrays import Indices, Mask, places_in, ranges
from keyx.support.paths import ASSETS

LISTED_TERMS = ASSETS / "wordnet" / "terms.txt"
_LABEL_NUMBER = re.compile(r"\d{1,5}(?:\.\d{1,2})?[a-z]?|[IVX]{1,4}")
_RELATIONAL = english.with_plurals(english.RELATIONAL_NOUNS)
_GENERAL = english.with_plurals(english.GENERAL_NOUNS)
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")


def term_spans(words: Words, bound: Mask, ends: Mask) -> tuple[Indices, Indices]:
    """The first token of each term, and the token after its last. `bonds` gives the masks."""
    tokens = words.tokens
    noun = (words.node >= 0) & np.isin(tokens.tag, NOUNS)
    modifier = (words.node >= 0) & ~noun
    # `joined` marks the tokens that continue the term of the token before.
    joined = (noun & tokens.before(noun | modifier)) | (modifier & tokens.before(modifier))
    ends = (ends | noun) & ~tokens.among(english.PREFIXES)
    joined |= bound
    defined = words.definitions.start
    joined[defined[modifier[defined - 1] & ~bound[defined]]] = False

    inside = noun | modifier | joined | np.roll(joined, -1)
    start = np.flatnonzero(inside & ~joined)
    # A term stops at its last noun.
    last_end = np.maximum.accumulate(np.where(ends, np.arange(len(ends)), -1))
    stop = last_end[np.flatnonzero(inside & ~np.roll(joined, -1))] + 1
    says_something = (tokens.letters - tokens.ending(".") > 1) & ~tokens.among(english.ORDINALS)
    substance = np.concatenate([[0], np.cumsum((words.node >= 0) & says_something)])
    kept = (stop > start) & (stop - start <= LONGEST_PHRASE) & (substance[stop] > substance[start])
    kept &= (stop - start > 1) | ~general(tokens)[start]
    return start[kept], stop[kept]


def general(tokens: Tokens) -> Mask:
    """Whether each token is a noun such as "year" or "method", and no acronym. Shape (tokens,)."""
    return tokens.among(_GENERAL) & (tokens.shouting | ~tokens.where(str.isupper))


def bonds(words: Words) -> tuple[Mask, Mask]:
    """Whether evidence binds each token to the one before, and whether it ends a bond. Shapes (tokens,)."""
    tokens = words.tokens
    bound, ends = np.zeros(len(tokens.form), bool), np.zeros(len(tokens.form), bool)
    unusable = np.concatenate([[0], np.cumsum(words.stopped | (tokens.tag > Tag.MODIFIER))])
    for start, stop in (*_patterns(words), *_known(words)):
        usable = unusable[stop] == unusable[start]
        bound[ranges(start[usable] + 1, stop[usable])] = True
        ends[stop[usable] - 1] = True
    bound &= ~tokens.opens
    return bound, ends & ((tokens.tag != Tag.ADJ) | tokens.after(tokens.among("(")))


def _patterns(words: Words) -> list[tuple[Indices, Indices]]:
    """The pairs and triples of tokens that are bound."""
    tokens = words.tokens
    before, after, among = tokens.before, tokens.after, tokens.among
    word = words.node >= 0
    noun = word & np.isin(tokens.tag, NOUNS)
    modifier = word & ~noun
    attributive = modifier & after(noun | (modifier & after(noun)))
    capital = ~tokens.where(str.islower)
    name = word & capital & ~tokens.opens & ~tokens.title_case
    singular = noun & (~tokens.ending("s") | tokens.ending("is", "us", "ss"))

    number = tokens.where(_LABEL_NUMBER.fullmatch) & ~word & ~tokens.where(_YEAR.fullmatch)
    numbered = singular & after(number & ~after(tokens.among("%")))
    counts = after(after(word & tokens.ending("s")))
    letter = (tokens.letters == 1) & tokens.where(str.isalpha) & np.isin(tokens.tag, (*NOUNS, Tag.X))
    adverb = (tokens.tag == Tag.ADV) & tokens.ending("ly") & words.allowed
    aside = among(english.ASIDE_MODIFIERS) & ~word & after(noun | attributive)
    pairs = (
        among(english.PREFIXES) & after(words.allowed & (tokens.tag != Tag.VERB))
        | noun & after(attributive) & (name & after(name) | recurring(words, noun & after(attributive), 2))
        | numbered & (among(english.NUMBERED_NOUNS) | name & ~counts | recurring(words, numbered, 2))
        | letter & ~word & after(singular) & recurring(words, letter, 2)
        | adverb & after(attributive) & ~among(english.GRADING_ADVERBS) & after(tokens.tag == Tag.MODIFIER)
        | recurring(words, adverb & after(attributive), 2, share=0.5)
        | recurring(words, aside & ~after(among(english.RELATIONAL_NOUNS)), 2, share=0.6)
    )  # fmt: skip
    pairs |= before(pairs) & number & after(noun | attributive)

    third = after(after(noun | attributive))
    owner = noun & after(among(english.POSSESSIVES)) & third
    head = noun & third & ~among(_RELATIONAL)
    of = head & after(among({"of"}))
    triples = (
        owner & capital & after(after(among(english.EPONYMOUS_NOUNS)))
        | recurring(words, owner, 3, share=0.5)
        | of & name & after(after(name))
        | recurring(words, head & after(among(english.PREPOSITIONS)), 3, share=0.6)
        | recurring(words, noun & third & after(tokens.among("/&")), 3, share=0.5)
    )  # fmt: skip
    return [(np.flatnonzero(mask), np.flatnonzero(mask) + size) for mask, size in ((pairs, 2), (triples, 3))]


def _known(words: Words) -> list[tuple[Indices, Indices]]:
    """Each occurrence of a term of WordNet, or of a long form whose acronym its document defines."""
    tokens, keys, defined = words.tokens, words.stem_keys, words.definitions
    firsts, listed = _listed()
    long_forms = np.sort(within(keys(defined.start, defined.stop), tokens.document[defined.start]))
    opening = {words.form_stems[form] for form in tokens.form[defined.start].tolist()}
    at = np.flatnonzero(
        np.array([key in firsts or key in opening for key in words.form_stems], bool)[tokens.form]
    )
    nominal = np.isin(tokens.tag, (*NOUNS, Tag.ADJ, Tag.MODIFIER, Tag.ADV, Tag.NUM))
    head, ending = np.isin(tokens.tag, (*NOUNS, Tag.NUM)), tokens.where(lambda form: form[-1].isalnum())
    sentence, found = np.cumsum(tokens.opens), []
    for size in range(2, LONGEST_PHRASE + 1):
        at = at[at + size <= len(sentence)]
        at = at[sentence[at] == sentence[at + size - 1]]
        key = keys(at, at + size)
        is_listed = (places_in(listed, key) >= 0) & nominal[at] & head[at + size - 1]
        is_defined = places_in(long_forms, within(key, tokens.document[at])) >= 0
        known = at[(is_listed | is_defined) & ending[at + size - 1]]
        found.append((known, known + size))
        # Punctuation has no key, so a run may not go on past it.
        at = at[(ending | tokens.among("/&’'"))[at + size - 1]] if size == 2 else at[ending[at + size - 1]]
    return found


@cache
def _listed() -> tuple[frozenset[str], Indices]:
    """The first stems of WordNet's terms, and their keys in ascending order."""
    terms = LISTED_TERMS.read_text(encoding="utf-8").splitlines()
    return frozenset(term.split()[0] for term in terms), np.sort(np.fromiter(map(key_of, terms), np.uint64))


def published_spans(words: Words) -> tuple[Indices, Indices]:
    """The papers' candidates: the longest matches of (adjective)* (noun)+ within a sentence."""
    tokens: Tokens = words.tokens
    candidate = (words.node >= 0) & (tokens.tag != Tag.MODIFIER)
    noun = candidate & np.isin(tokens.tag, NOUNS)
    continues = candidate & tokens.before(candidate) & (noun | ~np.roll(noun, 1))
    start = np.flatnonzero(candidate & ~continues)
    stop = np.flatnonzero(candidate & ~np.roll(continues, -1)) + 1
    kept = noun[stop - 1] & (stop - start <= LONGEST_PHRASE)
    return start[kept], stop[kept]
