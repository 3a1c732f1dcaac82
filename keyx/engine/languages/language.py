"""All that keyx knows of one language."""

import re
import runpy
import unicodedata
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path


@dataclass(frozen=True, eq=False)
class Language:
    """How a language's texts are cut into words, which spellings count as one, and how its terms are built.

    A code, a name and a stemmer are enough; the rest improves the phrases. Lists of words are strings, in
    lower case. A pattern for words is searched for in each.
    """

    code: str  # spaCy's, which names its stop words
    name: str
    stemmer: str | None = None  # Snowball's name for it. Without one, words match only as they are spelt.
    _: KW_ONLY
    pipeline: str | None = None  # spaCy's smallest that tags it
    also_detected_as: str = ""  # CLD2's other codes for it, and those of neighbours that it is taken for

    # Writing
    spaced: bool = True  # Else only a pipeline can find its words.
    respelt: tuple[tuple[str, str], ...] = ()  # patterns and their replacements, before lower-casing
    prefixes: str = ""  # a pattern for function words that are written onto the next word, as French "l'"
    suffixes: str = ""  # and for those that are written onto the word before

    # Words that are no candidates
    more_stop_words: str = ""
    no_stop_words: str = ""  # nouns and adjectives that spaCy lists
    calendar: str = ""  # months and weekdays, in the case that they have within a sentence
    bibliography: str = ""  # a pattern for the heading of a reference list

    # Terms
    head_first: bool = False  # adjectives follow their noun
    of: str = ""  # the prepositions that most often join the nouns of a term
    links: str = ""  # and the other words that may
    definite: str = ""  # a pattern for words that hold their article, after which only their like go on

    # Telling nouns from other words without a tagger
    capital_nouns: bool = False  # every noun has a capital
    articles: str = ""
    before_nouns: str = ""  # other words that no finite verb follows
    before_verbs: str = ""  # words that no noun follows
    auxiliaries: str = ""
    # Patterns and replacements that turn a verb's dictionary form into a form that only a verb has.
    conjugations: tuple[tuple[str, str], ...] = ()
    verbs: str = ""  # a pattern, like the next four
    nouns_or_verbs: str = ""
    participles: str = ""
    adjectives: str = ""
    adverbs: str = ""

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """Another process gets its own entry, so that entries compare by identity."""
        from keyx.engine.languages import language_named

        return language_named, (self.code,)

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def lower(self, text: str) -> str:
        """The text in lower case, with one spelling for the letters that have several."""
        text = unicodedata.normalize("NFC", text).replace("’", "'")
        for pattern, replacement in self.respelt:
            text = re.sub(pattern, replacement, text)
        return text.lower()

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """spaCy's list, mended. Its file is read alone, as importing spaCy's French takes seconds."""
        spacy = find_spec("spacy")
        assert spacy is not None and spacy.origin is not None
        listed = runpy.run_path(str(Path(spacy.origin).with_name("lang") / self.code / "stop_words.py"))
        own = (self.more_stop_words, self.of, self.links, self.articles, self.before_nouns, self.before_verbs)
        words = [*listed["STOP_WORDS"], *" ".join(own).split()]
        return frozenset(map(self.lower, words)) - set(self.lower(self.no_stop_words).split())
