"""The key by stem: for scoring as the literature does, for the papers' walks, and in trained models."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from keyx.engine.languages import ENGLISH, Language
from keyx.engine.languages.language import MARKS
from keyx.engine.text.tokens import Tokens

# Each of these is a run of its own, so that a key does not depend on where a tokenizer cuts.
_UNSPACED = "\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff"
RUN = rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[{MARKS}])+"


@cache
def run_pattern(language: Language) -> re.Pattern[str]:
    """Matches a run of letters and digits."""
    return re.compile(language.letters or RUN)


def runs(text: str, language: Language = ENGLISH) -> list[str]:
    """The lower-cased runs of letters and digits."""
    return run_pattern(language).findall(language.lower(text))


def stem_key(text: str, language: Language = ENGLISH) -> str:
    """Stems joined by spaces: "Multi-agent systems" gives "multi agent system".

    English has Porter's stems, and other languages Snowball's.
    """
    stem = _stemmer(language)
    if text.isascii() and text.isalnum() and not language.respelt:  # most words, and quicker
        return stem(text.lower())
    return " ".join(map(stem, runs(text, language)))


@cache
def form_keys(language: Language) -> Callable[[str], str]:
    """`stem_key` for tokens and short phrases, which recur."""
    return lru_cache(maxsize=100_000)(lambda form: stem_key(form, language))


def form_stems(tokens: Tokens) -> list[str]:
    """The stem key of each of the tokens' forms."""
    return list(map(form_keys(tokens.language), tokens.forms))


@cache
def _stemmer(language: Language) -> Callable[[str], str]:
    return lru_cache(maxsize=30_000)(language.stem)
