"""What a person sees who corrects one document: its words, and the phrases to decide on."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import accumulate, islice
from typing import Literal

from keyx.analyses.explanations.passages import unwrapped
from keyx.analyses.review.blinding import LONGEST_PHRASE
from keyx.analyses.review.corrections import Correction, Identity, in_force
from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.words.base_forms import PhraseFinder, base_key, words_in
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.support.wording import listed

# Each word is an element on the page, so that it can be selected.
MOST_WORDS = 20_000
Group = Literal["suggested", "own", "imported"]


@dataclass(frozen=True)
class SheetRow:
    phrase: str
    label: str  # what the vocabulary calls it
    group: Group
    note: str
    spans: list[tuple[int, int]]  # its first and last word, wherever it stands


@dataclass(frozen=True)
class CorrectionSheet:
    pieces: list[str]  # the words at the odd places, and what stands between them at the even ones
    title_words: int
    note: str  # says so if this is only the beginning of the text
    rows: list[SheetRow]
    log: list[Correction]  # each with the phrase of its row


def identity_under(labels: PreferredLabels, language: Language) -> Identity:
    """The key by which phrases are one: the base form of their label in the vocabulary."""
    return lambda phrase: base_key(labels.of(phrase) or phrase, language)


def correction_sheet(
    document: Document,
    ranked: Iterable[str],
    top: int,
    log: Sequence[Correction],
    labels: PreferredLabels,
    language: Language,
) -> CorrectionSheet:
    """The first `top` of the ranked phrases that the vocabulary allows, the person's own, and the gold.

    `log` is this document's. A phrase keeps its place and its group when it is decided on.
    """
    finder, key_of = PhraseFinder(document.content, language), identity_under(labels, language)

    def identity(phrase: str) -> str:
        """A phrase's key. Typed in small letters, "aids" is the text's "AIDS" unless it has "aid"."""
        return key_of(finder.spelt(phrase))

    groups: dict[str, tuple[str, Group]] = {}
    for phrase in filter(labels.of, ranked):
        if len(groups) == top:
            break
        groups.setdefault(identity(phrase), (finder.published(phrase), "suggested"))
    imported = {identity(phrase): phrase for phrase in document.keyphrases if labels.of(phrase)}
    latest = in_force(log, identity)
    for key, correction in latest.items():
        if key not in imported:
            groups.setdefault(key, (correction.phrase, "own"))
    for key, phrase in imported.items():
        groups.setdefault(key, (phrase, "imported"))
    # Once there is a choice on a phrase, later ones are on the same spelling.
    phrases = {key: latest[key].phrase if key in latest else phrase for key, (phrase, _) in groups.items()}

    content = document.content
    words = words_in(content, language)
    cuts = [0, *(cut for found in islice(words, MOST_WORDS) for cut in found.span())]
    whole = next(words, None) is None
    shown, ends = unwrapped(content), [*cuts[1:], len(content) if whole else cuts[-1]]
    pieces = [shown[a:b] for a, b in zip(cuts, ends, strict=True)]
    starts = list(accumulate(map(len, pieces)))[:-1:2]

    def row(key: str, phrase: str) -> SheetRow:
        places, label, group = finder.spans(finder.spelt(phrase)), labels.of(phrase), groups[key][1]
        notes = {
            "not in the vocabulary, so not exported": label is None,
            f"for “{phrase}”": label is not None and label.casefold() != phrase.casefold(),
            "also imported": group == "suggested" and key in imported,
            "not in the text": not places,
        }
        spans = [
            (bisect_right(starts, a) - 1, bisect_left(starts, b) - 1) for a, b in places if b <= cuts[-1]
        ]
        return SheetRow(phrase, label or phrase, group, ", ".join(filter(notes.get, notes)), spans)

    return CorrectionSheet(
        pieces,
        bisect_left(starts, len(document.title)),
        "" if whole else f"These are the first {MOST_WORDS:,} words. Type a phrase that comes later.",
        [row(key, phrase) for key, phrase in phrases.items()],
        [replace(correction, phrase=phrases[identity(correction.phrase)]) for correction in log],
    )


def refusal(phrase: str, labels: PreferredLabels) -> str:
    """Why a phrase cannot be accepted; empty if it can."""
    if len(phrase) > LONGEST_PHRASE:
        return f"A phrase has at most {LONGEST_PHRASE} characters."
    if not any(map(str.isalnum, phrase)):
        return f"“{phrase}” has no letter or digit."
    if labels.of(phrase):
        return ""
    if not labels.restricts:
        return f"The corpus's vocabulary hides “{phrase}”. You can change that on the Concepts page."
    near = [f"“{term}”" for term in get_close_matches(phrase, labels.terms)]
    remedy = f"Did you mean {listed(near, 'or')}?" if near else "You can add it on the Concepts page."
    return f"“{phrase}” is not in the corpus's controlled vocabulary. {remedy}"
