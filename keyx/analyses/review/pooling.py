"""Several rankings of a document become one pool, in which each phrase stands once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from keyx.analyses.review.study import Item, PooledPhrase
from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, Language
from keyx.engine.text.matching import occurrences, top_phrases


def as_written(phrases: Mapping[str, str], document: Document, language: Language) -> list[str]:
    """Phrases by key, with the text's capitals: their own could betray an outside method."""
    content = document.content
    standing = occurrences(phrases, content, language, signed=True)
    written = []
    for key, phrase in phrases.items():
        forms = [" ".join(content[start:end].split()) for start, end in standing[key]]
        # Stems also meet across punctuation, and in other words of one family.
        forms = [form for form in forms if form.casefold() == phrase.casefold()]
        written.append(max(forms, default=phrase))  # Small letters sort last.
    return written


def pooled(
    document: Document, rankings: Mapping[str, Sequence[str]], top: int, language: Language = ENGLISH
) -> Item:
    """The document, without its gold, and the pool of each contender's first `top` phrases."""
    lists = {label: top_phrases(ranking, top, language) for label, ranking in rankings.items()}
    keys = sorted({key for phrases in lists.values() for key in phrases})
    # Found afresh for all phrases alike: a method's own offsets could betray it.
    standing = occurrences(keys, document.content, language, signed=True)
    pool = [
        PooledPhrase(
            # Alphabetical, so that the spelling shown does not depend on the order of the contenders.
            text=min(phrases[key] for phrases in lists.values() if key in phrases),
            key=key,
            spans=tuple(standing[key]),
            ranks={label: list(phrases).index(key) + 1 for label, phrases in lists.items() if key in phrases},
        )
        for key in keys
    ]
    return Item(replace(document, keyphrases=()), tuple(pool))
