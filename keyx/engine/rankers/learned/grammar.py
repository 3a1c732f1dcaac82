"""What the ranker knows of a token: classes from English at large, and never the word itself.

Trained models hold the classes' numbers, so a change here needs a new `features.VERSION`.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from keyx.engine.knowledge import open_index
from keyx.engine.languages import ENGLISH
from keyx.engine.text.tokens import NOUNS, Tag, Tokens
from keyx.engine.words.stems import form_keys, form_stems, stem_key
from keyx.support.arrays import Indices, Mask, Vector, table_of

# Function words and punctuation, each group with a role of its own.
_FUNCTION_WORDS = (
    "the", "a an", "of", "in", "for", "and", "or", "with without", "to", "by via through", "on", "as", "from",
    "at", "between among", "is are was were be been", "has have had", "can may could will would should must",
    "this these those such", "that which who where", "its their our his her", "we it they he she i you",
    "some several many various other each all any both more most", "using use uses", "based",
    "called named termed so-called", "said says say told", "mr mr. mrs mrs. ms ms. dr dr.", "'s ’s", ",",
    ". ! ?", "( [", ") ]", ":", ";", "\" ' “ ” ‘ ’", "/", "- -- – —",
)  # fmt: skip
_ENDINGS = (
    "tion sion", "ment", "ity ness", "ance ence ancy ency", "ism ogy phy try my", "ics", "ure", "er or",
    "ist ian", "ing", "based", "ed", "ical", "al", "ic", "ive", "able ible", "ous ful less", "ant ent",
    "ar ary ory", "ly", "ate ize ise", "is um us on a", "y", "e",
)  # fmt: skip
# The vocabulary with which any field talks about its subject, as opposed to the subject itself.
_GENERAL_WORDS = (
    "new novel proposed present recent current existing previous conventional traditional original",
    "different various certain particular specific given corresponding related associated resulting "
    "respective similar additional following underlying possible available individual overall entire",
    "good better best important significant main major key useful suitable appropriate effective efficient "
    "powerful successful excellent interesting promising great considerable essential easy accurate",
    "simple general basic common typical standard special practical actual usual classical complete",
    "large small high low wide long short big higher lower larger smaller increased reduced improved",
    "experimental numerical theoretical empirical analytical computational mathematical statistical",
    "paper article study work author research literature review survey overview discussion report",
    "result finding conclusion example experiment evidence observation comparison investigation",
    "approach method technique scheme procedure strategy methodology framework tool solution",
    "algorithm model system theory analysis process design structure function",
    "problem issue question challenge task aim goal purpose objective need difficulty requirement",
    "number set class type kind form variety range series amount level degree part case family group",
    "effect impact influence role advantage benefit importance effectiveness improvement increase change",
    "property feature aspect characteristic factor condition parameter value concept idea notion term",
    "way use application development implementation basis context order fact point area field means",
    "year month week day time today yesterday monday tuesday wednesday thursday friday saturday sunday",
    "present propose describe discuss show introduce develop consider examine investigate demonstrate "
    "provide obtain derive apply include",
)
_VERB_ENDINGS = ("ing", "ed", "s")

_FUNCTION = {word: n for n, group in enumerate(_FUNCTION_WORDS) for word in group.split()}
_GENERAL = {
    stem_key(word): n for n, group in reversed(list(enumerate(_GENERAL_WORDS, 1))) for word in group.split()
}
_ENDING = {ending: n for n, group in enumerate(_ENDINGS, 1) for ending in group.split()}
_LONGEST_ENDING = re.compile("|".join(sorted((each[::-1] for each in _ENDING), reverse=True)))  # backwards

# A token's role is its tag, unless it is one of these.
_PLURAL = Tag.VERB + 1
_VERB = _PLURAL + 1
_FUNCTION_WORD = _VERB + len(_VERB_ENDINGS)
EDGE = _FUNCTION_WORD + len(_FUNCTION_WORDS)  # stands for what lies beyond a sentence


@dataclass(frozen=True, eq=False)
class Grammar:
    """All shapes are (tokens,)."""

    role: Indices  # its part of speech, with inflections and function words told apart
    ending: Indices  # the group of its suffix, or 0
    general: Indices  # its group of general vocabulary, or 0
    breadth: Vector  # the logarithm of how many of WordNet's entries it is linked to
    letters: Indices
    capital: Mask  # begins with one
    acronym: Mask
    hyphens: Indices
    digit: Mask


def grammar_of(tokens: Tokens) -> Grammar:
    table = table_of(map(_spelling, tokens.forms), 8).T.take(tokens.form, axis=1)
    function, inflection, ending, general, capital, acronym, hyphens, digit = table
    tag = np.select([tokens.tag == Tag.MODIFIER, tokens.tag > Tag.MODIFIER], [Tag.VERB, Tag.X], tokens.tag)
    role = tag.astype(int)
    role[np.isin(tokens.tag, NOUNS[:1]) & (inflection == _VERB_ENDINGS.index("s"))] = _PLURAL
    role = np.where((tag == Tag.VERB) & (inflection >= 0), _VERB + inflection, role)
    if not tokens.language.has_own_models:  # Only its punctuation is English's.
        role, function = (
            tag.astype(int),
            np.where(tokens.where(lambda form: form[-1].isalpha()), -1, function),
        )
    role = np.where((function >= 0) & (acronym == 0), _FUNCTION_WORD + function, role)

    index = open_index()
    rows = index.rows(form_stems(tokens))
    breadth = np.log1p(np.where(rows >= 0, index.bounds[rows + 1] - index.bounds[rows], 0))
    return Grammar(
        role,
        ending,
        general,
        breadth[tokens.form],
        tokens.letters,
        capital > 0,
        acronym > 0,
        hyphens,
        digit > 0,
    )


@lru_cache(maxsize=30_000)
def _spelling(form: str) -> tuple[int, ...]:
    word = form.lower()
    plural = word.endswith("s") and not word.endswith(("ss", "us", "is", "ics"))
    singular = (word[:-3] + "y" if word.endswith("ies") else word[:-1]) if plural else word
    inflections = (word.endswith("ing"), word.endswith("ed"), plural)
    ending = _LONGEST_ENDING.match(singular[::-1])
    return (
        _FUNCTION.get(word, -1),
        inflections.index(True) if True in inflections else -1,
        _ENDING[ending[0][::-1]] if ending else 0,
        _GENERAL.get(form_keys(ENGLISH)(form), 0),
        form[:1].isupper(),
        not form.islower() and sum(map(str.isupper, form)) > 1 + form.count("-"),
        form.count("-"),
        not form.isalpha() and any(map(str.isdigit, form)),
    )
