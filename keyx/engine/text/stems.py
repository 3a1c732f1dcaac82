"""The key under which spellings of a word or phrase count as one."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from keyx.engine.languages import ENGLISH, Language
from keyx.engine.text import porter

# Accents, vowel signs and joiners: parts of words that `\w` does not match.
MARKS = (
    "\u0300-\u036f\u0483-\u0489\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u0900-\u0963\u0966-\u0dff\u200c"
)
# Each of these is a run of its own, so that a key does not depend on where a tokenizer cuts.
_UNSPACED = "\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff"
_ENGLISH_RUN = r"[^\W_]+"
_RUN = rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[{MARKS}])+"
_porter_stem = lru_cache(maxsize=200_000)(porter.stem)


@cache
def run_pattern(language: Language) -> re.Pattern[str]:
    """Matches a run of letters and digits."""
    return re.compile(_ENGLISH_RUN if language is ENGLISH else _RUN)


def runs(text: str, language: Language = ENGLISH) -> list[str]:
    """The lower-cased runs of letters and digits."""
    return run_pattern(language).findall(text.lower() if language is ENGLISH else language.lower(text))


def stem_key(text: str, language: Language = ENGLISH) -> str:
    """Stems joined by spaces: "Multi-agent systems" gives "multi agent system".

    English has Porter's stems, and other languages Snowball's.
    """
    if language is not ENGLISH:
        return " ".join(map(_stemmer(language), runs(text, language)))
    if (word := text.lower()).isalnum():
        return _porter_stem(word)
    return " ".join(map(_porter_stem, runs(text)))


@cache
def form_keys(language: Language) -> Callable[[str], str]:
    """`stem_key` for tokens and short phrases, which recur."""
    return lru_cache(maxsize=200_000)(lambda form: stem_key(form, language))


@cache
def _stemmer(language: Language) -> Callable[[str], str]:
    if language.stemmer is None:
        return str
    from Stemmer import Stemmer

    stem = Stemmer(language.stemmer, maxCacheSize=0).stemWord
    return lru_cache(maxsize=200_000)(lambda word: stem(word) or word)
