"""Which runs of tokens are whole terms in the plain grammar, which reads each language's entry.

A term is a noun with the adjectives and nouns beside it, or a name. A preposition or a number
joins it only on evidence: the run recurs, has capitals, or is given an acronym.
"""

import numpy as np

from keyx.engine.text.tokens import NOUNS, Tag, Tokens
from keyx.engine.words.candidate_words import Words, recurring
from keyx.engine.words.phrases import LONGEST_PHRASE
from keyx.support.arrays import Indices, Mask, ranges

# A common noun is a term by itself if its text has it twice, or three times in over so many tokens.
_SHORT_TEXT = 250


def link_tokens(tokens: Tokens) -> Mask:
    """The tokens that may stand between the nouns of a term: "de", and the article after it."""
    language = tokens.language
    link = tokens.among(f"{language.of} {language.links}".split()) & (tokens.tag <= Tag.MODIFIER)
    return link | (tokens.before(link) & tokens.among(language.articles.split()))


def breaks(tokens: Tokens) -> Mask:
    """The tokens that cannot continue a term: a sentence's first, and an indefinite word after a definite."""
    definite = tokens.matching(tokens.language.definite)
    return tokens.opens | (tokens.before(definite) & ~definite)


def plain_bonds(words: Words) -> tuple[Mask, Mask]:
    """Whether evidence binds each token to the one before, and whether it ends a bond. Shapes (tokens,)."""
    tokens, word = words.tokens, words.node >= 0
    after, link = tokens.after, link_tokens(tokens) & ~words.stopped
    name = word & (tokens.tag == Tag.PROPN)
    of = link & tokens.among(tokens.language.of.split())
    number = (tokens.tag == Tag.NUM) & tokens.where(str.isdigit) & (tokens.letters <= 4)
    runs = {
        2: recurring(words, word & after(word), 2, share=0.15) | recurring(words, name & after(number), 2),
        3: recurring(words, word & after(link & after(word)), 3, share=0.4) | name & after(of & after(name)),
        4: recurring(words, word & after(link & after(link & after(word))), 4, share=0.4),
    }
    spans = [(np.flatnonzero(opens), np.flatnonzero(opens) + size) for size, opens in runs.items()]
    bound, ends = np.zeros((2, len(word)), bool)
    for start, stop in (*spans, _long_forms(words, word | link)):
        bound[ranges(start + 1, stop)] = True
        ends[stop - 1] = True
    return bound & ~breaks(tokens), ends


def _long_forms(words: Words, usable: Mask) -> tuple[Indices, Indices]:
    """Where a text spells an acronym out."""
    start, stop = words.definitions.start, words.definitions.stop
    unusable = np.concatenate([[0], np.cumsum(~usable)])
    kept = (unusable[stop] == unusable[start]) & (words.node[start] >= 0) & (words.node[stop - 1] >= 0)
    return start[kept], stop[kept]


def plain_term_spans(words: Words, bound: Mask, ends: Mask) -> tuple[Indices, Indices]:
    """The first token of each term, and the token after its last. `plain_bonds` gives the masks."""
    tokens, language = words.tokens, words.tokens.language
    before, after, word = tokens.before, tokens.after, words.node >= 0
    noun, name = word & np.isin(tokens.tag, NOUNS), word & (tokens.tag == Tag.PROPN)
    common = noun & ~name
    # `joined` marks the tokens that continue the term of the token before. A term on evidence takes no more.
    joined = np.zeros_like(word)
    if not language.closed_compounds:
        near_bond = bound | before(bound) | after(bound)
        joined = _in_pairs(common & before(common) & ~near_bond & ~breaks(tokens), tokens)
    if language.head_first:
        adjective = word & ~noun
        joined |= adjective & before(noun | adjective & before(noun))
    else:
        joined |= word & before(word & ~noun)
    joined |= name & before(name) | bound
    # "État d'urgence": a bare noun after "de" says which kind, where one with an article says whose.
    alone = common & ~joined & ~after(joined) & (np.append(words.count, 0)[words.node] == 1)
    of = tokens.among(language.of.split()[:2]) & ~words.stopped & before(alone) & after(alone)
    of &= ~before(before(of))
    joined |= of | before(of)

    inside = word | joined
    start, stop = np.flatnonzero(inside & ~joined), np.flatnonzero(inside & ~np.roll(joined, -1)) + 1
    if not language.head_first:  # A term stops at its last noun.
        stop = np.maximum.accumulate(np.where(noun | ends & ~word, np.arange(len(noun)), -1))[stop - 1] + 1
    nouns = np.concatenate([[0], np.cumsum(noun & ((tokens.letters > 1) | (not language.spaced)))])
    kept = (stop > start) & (stop - start <= LONGEST_PHRASE) & (nouns[stop] > nouns[start])
    kept &= (stop - start > 1) | ~too_general(words)[start]
    return start[kept], stop[kept]


def too_general(words: Words) -> Mask:
    """The language's common nouns, where their text has them only in passing. Shape (tokens,).

    That is so unless one recurs or stands in the first sentence. A use after a number does not count.
    """
    tokens = words.tokens
    at = np.flatnonzero((words.node >= 0) & ~tokens.before(tokens.tag == Tag.NUM))
    sentence, document = np.cumsum(tokens.opens), tokens.document[at]
    needed = np.where(np.diff(tokens.bounds) > _SHORT_TEXT, 3, 2)
    weight = np.where(sentence[at] == sentence[tokens.bounds[document]], needed[document], 1)
    in_passing = np.bincount(words.node[at], weight, len(words)) < needed[words.document]
    common = tokens.among(tokens.language.word_list("common")) & (tokens.tag == Tag.NOUN)
    acronym = tokens.where(str.isupper) & ~tokens.shouting
    return common & ~acronym & np.append(in_passing, False)[words.node]


def _in_pairs(joined: Mask, tokens: Tokens) -> Mask:
    """`joined`, with its runs cut into pairs from the side of their head.

    A longer run of nouns that does not recur most often hides a verb.
    """
    if not tokens.language.spaced:  # Its pipeline knows the verbs, and cuts compounds into parts.
        return joined
    run = np.cumsum(~joined)
    place = np.arange(len(run)) - np.flatnonzero(~joined)[run - 1]
    return joined & ((place if tokens.language.head_first else np.bincount(run)[run] - place) % 2 == 1)
