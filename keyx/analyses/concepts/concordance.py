"""Where a concept stands in a corpus, and what stands around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from keyx.analyses.concepts.concept_list import ConceptCounts
from keyx.engine.documents import Document
from keyx.support.arrays import Indices, Vector

_CONTEXT = 90  # characters on either side
_MENTIONS_WEIGHT = 0.4  # less than the weight of a tenth keyphrase
_SPACE = re.compile(r"\s+")


@dataclass(frozen=True)
class ConcordanceLine:
    number: int  # the document's position
    before: str
    found: str
    after: str


@dataclass(frozen=True, eq=False)
class Occurrences:
    """The places where a phrase stands, in the order of the corpus."""

    document: Indices  # (occurrences,)
    start: Indices  # (occurrences,) character offsets
    end: Indices  # (occurrences,)

    def __len__(self) -> int:
        return len(self.document)

    def lines(
        self, documents: Sequence[Document], first: int = 0, stop: int | None = None
    ) -> Iterator[ConcordanceLine]:
        places = np.column_stack([self.document, self.start, self.end])[first:stop]
        content, held = "", -1
        for number, start, end in places.tolist():
            if number != held:
                content, held = documents[number].content, number
            pieces = (
                content[max(0, start - _CONTEXT) : start],
                content[start:end],
                content[end : end + _CONTEXT],
            )
            yield ConcordanceLine(
                number, *(_SPACE.sub(" ", piece.replace("\n\n", " ¶ ")) for piece in pieces)
            )


def occurrences_of(counts: ConceptCounts, phrase: str) -> Occurrences:
    """The mentions, in the chosen documents, of the concept that has this name, or else of the phrase."""
    index = counts.concepts.index
    text, mentions = index.text, index.mentions
    if (concept := counts.concepts.named(phrase)) is None:
        mentions = text.find({text.keys.key(phrase)})
        first, last = mentions.first, mentions.last
    else:
        own = counts.concepts.concept[mentions.spelling] == concept
        first, last = mentions.first[own], mentions.last[own]
    order = np.lexsort((-last, first))
    first, last = first[order], last[order]
    # Of two merged terms, one may lie inside the other.
    kept = counts.chosen[text.document[first]] & (np.diff(np.maximum.accumulate(last), prepend=-1) > 0)
    return Occurrences(text.document[first[kept]], text.start[first[kept]], text.end[last[kept]])


def concept_relevance(counts: ConceptCounts, phrase: str) -> Vector:
    """How far each document is about the concept, or else the phrase; 0 if it does not mention it.

    Its rank among the document's keyphrases counts first, and then how dense its mentions are.
    """
    concepts, lengths = counts.concepts, counts.concepts.index.text.lengths
    uses = np.bincount(occurrences_of(counts, phrase).document, minlength=len(lengths))
    relevance = _MENTIONS_WEIGHT * uses / (uses + (1 + lengths) / (1 + lengths.mean()))
    if (concept := concepts.named(phrase)) is not None:
        relevance += concepts.nominated[[concept]].toarray()[0]
    return np.asarray(relevance * counts.chosen)
