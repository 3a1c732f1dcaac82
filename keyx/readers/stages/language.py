"""Which language a text is in."""

import re
from collections.abc import Iterable

import pycld2

from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, LANGUAGES, Language
from keyx.readers.import_report import Tally

PASSAGE_CHARACTERS = 500
_BY_CODE = LANGUAGES | {code: each for each in LANGUAGES.values() for code in each.also_detected_as.split()}
_WORD = re.compile(r"[^\W\d_]+'?")
# Beyond the Latin letters.
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u2e80-\ud7ff]")


def language_of(text: str) -> tuple[str, str] | None:
    """The language's code and name, as ("fr", "French"), or None if the text is too short or mixed to tell.

    It is judged on a passage a third of the way in, past any front matter.
    """
    start = len(text) // 3 if len(text) > 6 * PASSAGE_CHARACTERS else 0
    passage = " ".join(text[start : start + PASSAGE_CHARACTERS].split())
    # CLD2 refuses control characters.
    printable = passage if passage.isprintable() else "".join(filter(str.isprintable, passage))
    is_reliable, _, ((name, code, _, _), *_) = pycld2.detect(printable, isPlainText=True)
    if not is_reliable:
        return None
    if (language := _BY_CODE.get(code)) is None:
        return code, name.replace("_", " ").title()
    return (language.code, language.name) if language is ENGLISH or _is_prose(printable, language) else None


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
