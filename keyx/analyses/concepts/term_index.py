"""The terms of a corpus, spelling by spelling: which documents mention them, and which nominate them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from keyx.analyses.concepts.mentions import Mentions, PieceText
from keyx.engine.documents import Document
from keyx.engine.pipeline import Corpus
from keyx.engine.pipeline.streaming import Extraction
from keyx.engine.settings import Settings
from keyx.errors import KeyxError
from keyx.support.arrays import Indices, Vector, ranges
from keyx.support.progress import Progress, quietly
from keyx.support.workers import BatchMapper

# How many of a document's best phrases count.
NOMINATED = 10

Nominations = list[list[str]]  # by document, the best first


def ranked_nominations(
    corpus: Corpus, settings: Settings, mapper: BatchMapper = map, progress: Progress = quietly
) -> Nominations:
    progress(0, "Ranking phrases")
    extraction, batches = (
        Extraction(corpus.background, settings, NOMINATED),
        map(corpus.batch, corpus.batched()),
    )
    results = extraction.results(batches, len(corpus.documents), mapper, progress)
    return [[each.phrase for each in keyphrases] for _, keyphrases in results]


def gold_nominations(documents: Sequence[Document]) -> Nominations:
    if not any(document.keyphrases for document in documents):
        raise KeyxError(
            "No document has gold keyphrases. Name their column (--gold-column), or use a method."
        )
    return [list(document.keyphrases) for document in documents]


# Beyond this many, a term is too rare to be any corpus's concept.
MOST_TERMS = 20_000


@dataclass(frozen=True, eq=False)
class TermIndex:
    """What does not change with the user's edits and filters. A term is all the spellings of one key."""

    text: PieceText
    mentions: Mentions  # a spelling that only a keyphrase has is listed, but has no place
    nominated: csr_array  # (spellings, documents) a keyphrase's weight, which falls with its rank
    ranked: bool  # a method chose the keyphrases; else they are taken as they are

    @property
    def spellings(self) -> list[str]:
        return self.mentions.spellings

    @property
    def keys(self) -> list[str]:
        return self.mentions.keys

    def including(self, phrases: Iterable[str]) -> "TermIndex":
        """The index with those of these phrases that the corpus mentions, keyphrases or not."""
        wanted = set(map(self.text.keys.key, phrases)) - self.terms.keys() - {""}
        if not wanted or not (new := self.text.find(wanted)).keys:
            return self
        old = self.mentions
        places = np.hstack(
            [[old.spelling, old.first, old.last], [new.spelling + len(old.keys), new.first, new.last]]
        )
        nominated = self.nominated.copy()
        nominated.resize(len(old.keys) + len(new.keys), nominated.shape[1])
        mentions = Mentions(old.spellings + new.spellings, old.keys + new.keys, *places)
        return replace(self, mentions=mentions, nominated=nominated)

    def uses(self) -> csr_array:
        """How often a document's text has the spelling. Shape (spellings, documents)."""
        places = self.mentions.spelling, self.text.document[self.mentions.first]
        return csr_array((np.ones(len(places[0]), np.float32), places), self.nominated.shape)

    @cached_property
    def mentioned(self) -> csr_array:
        """Whether a document has the spelling, in its text or keyphrases. Shape (spellings, documents)."""
        return (self.uses() + self.nominated).sign().astype(np.float32)

    @cached_property
    def terms(self) -> dict[str, int]:
        """The number of each key's term."""
        return {key: term for term, key in enumerate(dict.fromkeys(self.keys))}

    @cached_property
    def size(self) -> int:
        """How many terms there are."""
        return max(self.terms.values(), default=-1) + 1

    @cached_property
    def term(self) -> Indices:
        """The number of each spelling's term. Shape (spellings,)."""
        return np.array([self.terms[key] for key in self.keys], int)

    @cached_property
    def running_uses(self) -> Vector:
        """How often each spelling stands outside titles and the openings of sentences. Shape (spellings,)."""
        running = self.text.running[self.mentions.first]
        return np.bincount(self.mentions.spelling, running, len(self.spellings)).astype(float)

    @cached_property
    def nesting(self) -> tuple[Vector, Vector]:
        """The share of each term's mentions that lie inside its commonest host, and inside any host.

        A host is a longer term that is a keyphrase often enough to be a rival. Shapes (terms,).
        """
        size, order = self.size, np.argsort(self.mentions.first, kind="stable")
        first, last = self.mentions.first[order], self.mentions.last[order]
        term = self.term[self.mentions.spelling[order]]
        nominations = np.bincount(self.term, np.diff(self.nominated.indptr), size)
        long = np.flatnonzero((last > first) & (nominations[term] > 1))
        starts, stops = np.searchsorted(first, first[long]), np.searchsorted(first, last[long], "right")
        inner, outer = ranges(starts, stops), np.repeat(long, stops - starts)
        inside = (last[inner] <= last[outer]) & (term[inner] != term[outer])
        inner, outer = inner[inside], outer[inside]

        uses = np.maximum(np.bincount(term, minlength=size), 1)
        pairs, counts = np.unique(term[inner] * size + term[outer], return_counts=True)
        guest, host = np.divmod(pairs, size)
        rival, in_one = 3 * nominations[host] >= nominations[guest], np.zeros(size)
        np.maximum.at(in_one, guest[rival], counts[rival])
        return np.minimum(in_one / uses, 1), np.bincount(term[np.unique(inner)], minlength=size) / uses


def index_terms(text: PieceText, nominations: Nominations, *, ranked: bool = True) -> TermIndex:
    """Index the nominated phrases. Unless `ranked`, their order means nothing."""
    key_of, dissent = text.keys.key, text.keys.dissent
    usual = {phrase: key_of(phrase) for phrase in set(chain.from_iterable(nominations))}
    uses = [
        (key_of(phrase, document) if document in dissent else usual[phrase], phrase, document, rank)
        for document, phrases in enumerate(nominations)
        for rank, phrase in enumerate(phrases)
    ]
    commonest = Counter(use[0] for use in uses if use[0]).most_common(MOST_TERMS)
    wanted = {key for key, _ in commonest}
    mentions = text.find(wanted)

    listed = list(zip(mentions.keys, mentions.spellings, strict=True))
    row = {pair: number for number, pair in enumerate(listed)}
    uses = [use for use in uses if use[0] in wanted]
    for pair in (use[:2] for use in uses):
        if pair not in row:
            row[pair] = len(listed)
            listed.append(pair)
    at = np.array([(row[use[:2]], *use[2:]) for use in uses], int).reshape(-1, 3).T
    weights = (_rank_weight(at[2]) if ranked else np.ones(len(uses))).astype(np.float32)
    nominated = csr_array((weights, (at[0], at[1])), (len(listed), len(nominations)))
    mentions = replace(mentions, keys=[key for key, _ in listed], spellings=[text for _, text in listed])
    return TermIndex(text, mentions, nominated, ranked)


def _rank_weight(rank: Indices) -> Vector:
    """1 for a document's best phrase, at rank 0, and less for the others."""
    return 1 / (1 + 0.15 * rank)
