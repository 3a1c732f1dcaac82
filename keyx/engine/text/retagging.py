"""Mending tags by what the tagger cannot see: capitals that mean something, and whole clauses."""

import numpy as np

from keyx.engine.text.tokens import NOUNS, Tag, Tokens
from keyx.support.arrays import Indices, Mask, Vector, group_totals

# A noun becomes its clause's missing verb only if the tagger's log-odds for that are above this.
_POSSIBLE = -3.9


def retagged(tokens: Tokens, verbal: Vector) -> Indices:
    """The tags, mended. `verbal` holds the log-odds that each token is a verb and not a noun."""
    tags = tokens.tag.copy()
    capitals = tokens.where(str.isupper)
    acronym = capitals & (tokens.letters > 1) & ~tokens.shouting
    tags[acronym & np.isin(tags, (Tag.PRON, Tag.X, Tag.INTJ, Tag.SYM))] = Tag.PROPN  # "IT", "WHO"
    letter = capitals & (tokens.letters == 1) & ~tokens.among("i") & ~tokens.title_case
    tags[letter & tokens.before(np.isin(tags, NOUNS))] = Tag.NOUN  # "vitamin A"
    tags[capitals & tokens.ending("+", "#")] = Tag.PROPN  # "C#"
    tags[_in_subjects(tokens, tags)] = Tag.MODIFIER
    tags[_missing_verbs(tokens, tags, verbal)] = Tag.VERB
    return tags


def _in_subjects(tokens: Tokens, tags: Indices) -> Mask:
    """The participles that open the subject of "is" or the like: "and randomised trials are"."""
    after, noun = tokens.after, np.isin(tags, NOUNS)
    subject = noun & after(tags == Tag.AUX)
    for _ in range(2):
        subject |= (noun | np.isin(tags, (Tag.ADJ, Tag.MODIFIER))) & after(subject)
    first = tokens.opens | tokens.before(np.isin(tags, (Tag.CCONJ, Tag.PUNCT)))
    return first & (tags == Tag.VERB) & tokens.ending("ed") & after(subject)


def _missing_verbs(tokens: Tokens, tags: Indices, verbal: Vector) -> Indices:
    """For each sentence whose first clause has no verb, the noun after a subject likeliest to be it."""
    sentence = np.cumsum(tokens.opens, dtype=int)
    clause = np.cumsum(tokens.opens | (tags == Tag.SCONJ), dtype=int)

    def holding(owner: Indices, values: Mask) -> Mask:
        return group_totals(values.astype(float), owner) > 0

    lacking = holding(clause, tokens.opens) & ~holding(clause, np.isin(tags, (Tag.VERB, Tag.AUX)))
    lacking &= holding(sentence, tokens.among("."))
    subject = np.isin(tags, NOUNS)
    subject |= tokens.before(subject) & ((tags == Tag.ADV) | tokens.among({"both", "all", "each"}))
    at = np.flatnonzero(lacking & (tags == Tag.NOUN) & tokens.before(subject) & (verbal > _POSSIBLE))
    at = at[np.lexsort((-verbal[at], clause[at]))]
    return at[np.diff(clause[at], prepend=-1) > 0]
