"""Which language a text is in."""

import re
from collections.abc import Iterable

from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, LANGUAGES, Language, detected
from keyx.readers.import_report import Tally

PASSAGE_CHARACTERS = 500
# A passage with "the" and this share of English stop words needs no detector, which is slow.
_SURELY_ENGLISH = 0.25
# The chance from which it is believed: for a language of keyx's, whose stop words must agree, and for others.
_LIKELY, _LIKELY_UNCHECKED = 0.3, 0.6
_BY_CODE = LANGUAGES | {code: each for each in LANGUAGES.values() for code in each.also_detected_as.split()}
_WORD = re.compile(r"[^\W\d_]+'?")
# Beyond the Latin letters.
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u2e80-\ud7ff]")


def language_of(text: str) -> tuple[str, str] | None:
    """The language's code and name, as ("fr", "French"), or None if the text is too short or mixed to tell.

    It is judged on a passage a third of the way in, past any front matter.
    """
    start = len(text) // 3 if len(text) > 6 * PASSAGE_CHARACTERS else 0
    words = text[start : start + PASSAGE_CHARACTERS].split()
    if "the" in words and sum(map(ENGLISH.stop_words.__contains__, words)) >= _SURELY_ENGLISH * len(words):
        return ENGLISH.code, ENGLISH.name
    if not _WORD.search(passage := " ".join(words)):
        return None
    code, chance = detected(passage)
    if (language := _BY_CODE.get(code)) is None:
        return (code, _name_of(code)) if chance >= _LIKELY_UNCHECKED else None
    is_believed = chance >= _LIKELY and (language.is_default or _is_prose(passage, language))
    return (language.code, language.name) if is_believed else None


def _name_of(code: str) -> str:
    from iso639 import Lang, is_language

    return Lang(code).name.partition(" (")[0] if is_language(code) else code


def _is_prose(passage: str, language: Language) -> bool:
    """Whether more than names and borrowed terms speaks for the language: its script, or its stop words."""
    if 2 * len(_OTHER_SCRIPT.findall(passage)) > sum(map(str.isalpha, passage)):
        return True
    words = [word for word in _WORD.findall(passage.replace("’", "'")) if word.islower()]
    english = sum(word in ENGLISH.stop_words and word not in language.stop_words for word in words)
    own = {
        word
        for word in words
        if word not in ENGLISH.stop_words and (word in language.stop_words or not word.isascii())
    }
    return len(own) >= 2 + english


def count_language(document: Document, languages: dict[str, Tally]) -> None:
    """Add the document to the tally of its language, if that can be told."""
    if found := language_of(document.text or document.title):
        code, name = found
        languages.setdefault(code, Tally()).add(document.id, name)


def languages_in(documents: Iterable[Document]) -> dict[str, Tally]:
    languages: dict[str, Tally] = {}
    for document in documents:
        count_language(document, languages)
    return languages
