"""The languages that keyx reads. Each is one entry, and a corpus has one of them."""

from keyx.engine.languages import english, other_families, romance
from keyx.engine.languages.language import Language
from keyx.errors import KeyxError

__all__ = ["ENGLISH", "LANGUAGES", "Language", "language_named"]

ENGLISH = english.ENTRY
LANGUAGES = {
    language.code: language
    for language in sorted((ENGLISH, *romance.ENTRIES, *other_families.ENTRIES), key=lambda each: each.name)
}


def language_named(name: str) -> Language:
    """The language with this code or English name."""
    wanted = str(name).strip().lower()
    for language in LANGUAGES.values():
        if wanted in (language.code, language.name.lower()):
            return language
    known = ", ".join(f"{each.code} ({each.name})" for each in LANGUAGES.values())
    raise KeyxError(f"keyx has no language {name!r}. Use one of: {known}.")
