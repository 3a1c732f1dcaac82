"""The form in which a word's plural and its British and American spellings are one.

This is all that the package knows of a language. Other languages have their stems, which in English would
merge too much: "organ" and "organisation".
"""

import re
from collections import Counter

import numpy as np

from keyx.analyses.concepts.generic_words import GENERIC_PHRASES, GENERIC_WORDS, PADDING
from keyx.engine.languages import ENGLISH
from keyx.engine.text.english import FUNCTION_WORDS, PREFIXES
from keyx.engine.text.stems import stem_key
from keyx.engine.text.tokens import NOUNS, Tokens

_IRREGULAR = dict(
    pair.split(":")
    for pair in """
    children:child women:woman men:man mice:mouse feet:foot teeth:tooth geese:goose criteria:criterion
    phenomena:phenomenon bacteria:bacterium curricula:curriculum corpora:corpus spectra:spectrum taxa:taxon
    genera:genus fungi:fungus nuclei:nucleus stimuli:stimulus loci:locus automata:automaton larvae:larva
    mitochondria:mitochondrion algae:alga supernovae:supernova formulae:formula antennae:antenna
    """.split()
)
_NO_PLURALS = frozenset("news series species means lens diabetes".split())
_ENDINGS = (
    ("s", ""), ("ies", "y"), ("es", ""), ("es", "is"), ("ices", "ex"), ("ices", "ix"), ("ves", "f"),
)  # fmt: skip
# Both spellings go through these, so the result need not be a word.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\w{3}[iy])s(?=(?:e|ed|er|ing|ation|ational|able)$)", "z"),
        (r"(?<=\w\w)our(?=$|al|ed|ing|hood|able|ite|is[mt]|ful|less|igen)", "or"),
        (r"(?<=\w\w[tb])re(?=$|d$)", "er"),
        (r"(?<=center)d$", "ed"),
        (r"(?<=\w{3}[aeo])ll(?=(?:ing|ed|er|or|ment)$)", "l"),
        (r"(?:ae|oe)(?=\w{3})", "e"),
        (r"(?<=\w{3})ogue$", "og"),
        (r"(?<=^def|^lic|^off)ence$", "ense"),
        (r"gramme$", "gram"),
        (r"(?<=ag)eing$", "ing"),
        (r"(?<=dg)ement$", "ment"),
        (r"sulph", "sulf"),
    )
]
_MAY_VARY = re.compile("[iy]s[eia]|our|[tb]re|ll|[ao]e|ogue|ence|mme|eing|dge|sulph")  # A quick first look.
_DOING = re.compile(r"(?<=\w{3}([bdgmnprt]))\1ing$|(?<=\w{4})(?:ing|e)$|(?<=\w{4}t)ion$")
_AMERICAN = dict(
    pair.split(":")
    for pair in """
    grey:gray aluminium:aluminum tyre:tire mould:mold moulding:molding artefact:artifact plough:plow
    scepticism:skepticism manoeuvre:maneuver aeroplane:airplane jewellery:jewelry moult:molt cheque:check
    """.split()
)


class WordForms:
    """The plain form of each word, by the evidence of one corpus."""

    def __init__(self, tokens: Tokens) -> None:
        size = len(tokens.forms)
        uses = np.bincount(tokens.form, minlength=size).tolist()
        as_noun = np.bincount(tokens.form[np.isin(tokens.tag, NOUNS)], minlength=size).tolist()
        lead = Counter[str]()
        for word, total, nominal in zip(tokens.lower, uses, as_noun, strict=True):
            lead[word.rpartition("-")[2]] += 2 * nominal - total
        self._nouns = {word for word, margin in lead.items() if margin >= 0}
        self.uses = dict(zip(tokens.forms, uses, strict=True))
        self.language, self._english = tokens.language, tokens.language is ENGLISH
        self.function_words = FUNCTION_WORDS if self._english else self.language.stop_words
        self.prefixes = PREFIXES if self._english else frozenset()
        self.generic = GENERIC_WORDS | GENERIC_PHRASES if self._english else frozenset()
        self.padding = GENERIC_WORDS | PADDING if self._english else frozenset()

    def is_modifier(self, word: str) -> bool:
        """Whether the corpus uses the word, but mostly not as a noun. A gerund can always be a noun."""
        return (
            word in self.uses
            and word.lower().rpartition("-")[2] not in self._nouns
            and not word.endswith("ing")
        )

    def plain(self, word: str) -> str:
        """The word in lower case, in the singular and in one spelling."""
        if not self._english:
            sign = word[len(word.rstrip("+#")) :]
            return stem_key(word, self.language).replace(" ", "") + sign
        word = self._singular(word.casefold())
        word = _AMERICAN.get(word, word)
        for pattern, replacement in _RESPELLINGS if _MAY_VARY.search(word) else ():
            word = pattern.sub(replacement, word)
        return word

    def stem(self, word: str) -> str:
        return stem_key(word, self.language)

    def root(self, plain: str) -> str:
        """What a thing and the doing of it share: "trap" and "trapping", "estimate" and "estimation"."""
        return _DOING.sub("", plain) if self._english else plain

    def _singular(self, word: str) -> str:
        if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "ous")) or word in _NO_PLURALS:
            return _IRREGULAR.get(word, word)
        for ending, replacement in _ENDINGS:
            if word.endswith(ending) and (singular := word[: -len(ending)] + replacement) in self._nouns:
                return singular
        # "Economics" is no plural, since "economic" is no noun.
        if word.endswith(("us", "is", "ics")):
            return word
        return re.sub(r"(?<=ss|sh|ch)es$|(?<=x)es$|s$", "", re.sub("ies$", "y", word))
