"""All that keyx knows of one language."""

import json
import re
import runpy
import unicodedata
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from keyx.support.paths import ASSETS

WORD_LISTS = ASSETS / "languages" / "words"
# Accents, vowel signs and joiners: parts of words that `\w` does not match.
MARKS = (
    "\u0300-\u036f\u0483-\u0489\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u0900-\u0963\u0966-\u0dff\u200c"
)
# The letters of a known word that may end an unknown one.
_SHORTEST_HEAD = 5
_LONGEST_HEAD = 24
_MOST_STEPS = 8  # from a word to its base form


@dataclass(frozen=True)
class Negations:
    """The words that turn a meaning. One of two words has "_" between them."""

    denial: str = ""  # "not" and "never", before an adjective
    absence: str = ""  # "no" and "without", before a noun
    either_way: str = ""  # "with and": after it, "without" denies nothing
    absence_after: str = ""  # "without" and "there is no", where they follow their noun


@dataclass(frozen=True, eq=False)
class Language:
    """How a language's texts are cut into words, which spellings count as one, and how its terms are built.

    A code, a name, a stemmer and a tagger's weights are enough; the rest improves the phrases. Lists of words
    are strings, in lower case. A pattern for words is searched for in each.
    """

    code: str  # spaCy's, which names its stop words
    name: str
    stemmer: str | None = None  # its name, in Snowball. Without one, gold matches only as it is spelt.
    _: KW_ONLY
    # The network of assets/tagger, or the linear model of assets/languages. With none it needs a pipeline.
    tagger: Literal["network", "linear"] | None = "linear"
    # The log-odds by which the linear model's noun must lead any other reading. A verb's needs twice that.
    caution: float = 1.5
    edition: int = 4  # the first edition of `text.tagging` that gave it the tokens and tags that it gets now
    pipeline: str | None = None  # spaCy's smallest that tags it, if it has no tagger
    # The rules for its asides and terms: those written for English, or the plain ones that read this entry.
    grammar: Literal["english", "plain"] = "plain"
    in_wordnet: bool = False
    has_own_models: bool = False  # The sample, Learned's word vectors and its main presets are in it.
    is_default: bool = False  # A text is taken to be in it on less evidence than in any other.
    also_detected_as: str = ""  # the detector's other codes for it, and those of close neighbours

    # Writing
    spaced: bool = True  # Else only a pipeline can find its words.
    letters: str = ""  # a pattern for a run of letters and digits, if marks do not belong to one
    normalised: bool = True  # `lower` composes accents and straightens apostrophes.
    respelt: tuple[tuple[str, str], ...] = ()  # patterns and their replacements, before lower-casing
    prefixes: str = ""  # a pattern for function words that are written onto the next word, as French "l'"
    suffixes: str = ""  # and for those that are written onto the word before
    possessive: str = "['’][sS]"  # a pattern for an ending that follows an apostrophe

    # Base forms. Without a dictionary, endings or rules, stems stand in.
    dictionary: str = ""  # simplemma's code for it
    inflections: tuple[tuple[str, str], ...] = ()  # endings and their replacements, the likeliest first
    inflects_by_head: bool = True  # An unknown word is inflected like a known one that ends it.
    infinitive: str = ""  # a pattern for the entries of verbs, if `inflections` can do without them
    base_form_rules: Callable[[str], str] | None = None  # if they serve better than the dictionary
    stem_rules: Callable[[str], str] | None = None  # in place of Snowball's
    # How nouns show their case, if they do: by an ending that is added, or by one in place of another.
    cases: Literal["appended", "fused"] | None = None
    nominative: Callable[[list[str], "Language"], list[str] | None] | None = None  # see `nominatives`
    capital_nouns: bool = False  # Every noun has a capital.
    variation: str = "inflection"  # how words of one base form differ, as a methods paragraph says it

    # Words that are no candidates
    closed_class: frozenset[str] = frozenset()  # its function words, if they are not its stop words
    gold_links: frozenset[str] = frozenset()  # no terms of a gold phrase, if they are not its stop words
    more_stop_words: str = ""
    no_stop_words: str = ""  # nouns and adjectives that spaCy lists
    calendar: str = ""  # months and weekdays, in the case that they have within a sentence
    negations: Negations = Negations()
    bibliography: str = ""  # a pattern for the heading of a reference list

    # Terms
    head_first: bool = False  # adjectives follow their noun
    of: str = ""  # the prepositions that most often join the nouns of a term
    links: str = ""  # and the other words that may
    definite: str = ""  # a pattern for words that hold their article, after which only their like go on
    articles: str = ""  # which may follow a link
    closed_compounds: bool = False  # Its compounds are one word, so two nouns in a row are seldom a term.

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """Another process gets its own entry, so that entries compare by identity."""
        from keyx.engine.languages import language_named

        return language_named, (self.code,)

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def lower(self, text: str) -> str:
        """The text in lower case, with one spelling for the letters that have several."""
        if self.normalised:
            text = unicodedata.normalize("NFC", text).replace("’", "'")
        for pattern, replacement in self.respelt:
            text = re.sub(pattern, replacement, text)
        return text.lower()

    def base_form(self, word: str) -> str:
        """What all inflections of a word in lower case share. A noun's reading goes before a verb's."""
        if self.base_form_rules:
            return self.base_form_rules(word)
        if not (self.dictionary or self.inflections):
            return self.stem(word)
        # The dictionary may lead on, from a plural to a feminine to a masculine, or go round in a circle.
        path = [word]
        while (following := self._uninflected(path[-1])) not in path:
            path.append(following)
            if len(path) > _MOST_STEPS:
                return following
        return min(path[path.index(following) :])

    def _uninflected(self, word: str) -> str:
        """One step towards the base form."""
        lemma = self.lemma(word)
        if lemma == word:
            return word
        if lemma and self.infinitive and re.search(self.infinitive, lemma):
            lemma = None  # Else all nouns that are spelt like a form of one verb would be one.
        guesses = [re.sub(*rule, word) for rule in self.inflections if re.search(rule[0], word)]
        listed = next((guess for guess in guesses if self.lemma(guess) == guess), None)
        return listed or lemma or self._like_its_head(word) or next(iter(guesses), word)

    def _like_its_head(self, word: str) -> str | None:
        """An unknown word, with the longest known word that ends it in its dictionary form."""
        cuts = range(max(1, len(word) - _LONGEST_HEAD), len(word) - _SHORTEST_HEAD + 1)
        for cut in cuts if self.inflects_by_head else ():
            if head := self.lemma(word[cut:]):
                return word[:cut] + head
        return None

    def lemma(self, word: str) -> str | None:
        """The dictionary's entry for a word in lower case, or None if it has none."""
        if not (word and self.dictionary):
            return None
        found = self._look_up(word, self.dictionary)
        is_declined_adjective = found and found != word and word.startswith(found)
        if self.capital_nouns and not is_declined_adjective:
            found = self._look_up(word.capitalize(), self.dictionary)
        return self.lower(found) if found and found.isalpha() else None

    def entry(self, word: str) -> str:
        """The dictionary's entry for a word as it is written, with its capitals. Empty if there is none."""
        return (word and self._look_up(word, self.dictionary or self.code)) or ""

    @cached_property
    def _look_up(self) -> Callable[[str, str], str | None]:
        from simplemma.strategies import DictionaryLookupStrategy

        return DictionaryLookupStrategy().get_lemma

    def stem(self, word: str) -> str:
        """The stem of a word in lower case, or the word if there is no stemmer."""
        return (self.stem_rules or self._snowball)(word) or word

    @cached_property
    def _snowball(self) -> Callable[[str], str]:
        from Stemmer import Stemmer

        return Stemmer(self.stemmer, maxCacheSize=0).stemWord if self.stemmer else str

    def word_list(self, name: str) -> frozenset[str]:
        """One of the lists that assets/languages describes, in lower case. Empty if the language lacks it."""
        return self._word_lists.get(name, frozenset())

    @cached_property
    def _word_lists(self) -> dict[str, frozenset[str]]:
        path = WORD_LISTS / f"{self.code}.json"
        lists = json.loads(path.read_bytes()) if path.exists() else {}
        return {name: frozenset(words.split()) for name, words in lists.items()}

    @property
    def function_words(self) -> frozenset[str]:
        return self.closed_class or self.stop_words

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """spaCy's list, mended. Its file is read alone, as importing spaCy's French takes seconds."""
        spacy = find_spec("spacy")
        assert spacy is not None and spacy.origin is not None
        listed = runpy.run_path(str(Path(spacy.origin).with_name("lang") / self.code / "stop_words.py"))
        own = (self.more_stop_words, self.of, self.links, self.articles)
        words = [*listed["STOP_WORDS"], *" ".join(own).split()]
        return frozenset(map(self.lower, words)) - set(self.lower(self.no_stop_words).split())
