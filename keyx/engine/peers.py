"""What a corpus's documents are like, and what they take for keyphrases. It keeps hashes, and no words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, vstack

from keyx.engine.documents import Document
from keyx.engine.same_text import text_keys
from keyx.engine.settings import StopList
from keyx.engine.similarity import SimilarityIndex, Terms
from keyx.engine.words.phrases import Phrases
from keyx.support.arrays import Indices, Mask, Vector, owners_of, places_in

# What is counted of a phrase in each document: that it is a candidate, is in the title, stands as a whole
# term, recurs, and is an acronym that the text defines or its long form.
TALLIES = ("mentions", "titles", "terms", "recurs", "defined")
# Chances are kept in so many steps, as whole numbers, so that a document's own can be taken out exactly.
STEPS = 255
_LIKELY = 5  # steps
# A phrase counts for the similarity of documents from this chance on.
_TELLING = 13  # steps
_SPARSE = ("data", "indices", "indptr")


@dataclass(frozen=True, eq=False)
class Profiles:
    """All that a batch of documents brings to its peers, or is compared with them by."""

    texts: Indices  # (documents, 2) hashes; documents that share one are the same text
    terms: Terms
    document: Indices  # (phrases,)
    key: Indices  # (phrases,) its span key
    chance: Indices  # (phrases,) of being a keyphrase, by its text alone, in STEPS
    tallies: Mask  # (phrases, TALLIES)

    @classmethod
    def of(
        cls, documents: Sequence[Document], phrases: Phrases, chances: Vector, whole_terms: Phrases
    ) -> "Profiles":
        """`chances` has shape (phrases,)."""
        words, tokens, document = phrases.words, phrases.words.tokens, phrases.document.astype(np.int32)
        start, stop = phrases.start[phrases.first], phrases.stop[phrases.first]
        key, steps = words.span_keys(start, stop), np.rint(STEPS * chances).astype(np.uint8)
        in_title = tokens.start[start] < np.array([len(each.title) for each in documents], int)[document]
        term_stop = np.zeros(len(tokens.form), int)
        term_stop[whole_terms.start] = whole_terms.stop
        is_term = np.bincount(phrases.phrase, term_stop[phrases.start] == phrases.stop, len(phrases)) > 0
        is_defined = np.isin(np.arange(len(phrases)), phrases.acronyms)
        tallies = np.column_stack([phrases.count > 0, in_title, is_term, phrases.count > 1, is_defined])
        telling = steps >= _TELLING
        terms = Terms.of_stems(documents, tokens, words.stopped)
        terms = terms.with_phrases(document[telling], key[telling], steps[telling] / STEPS)
        return cls(text_hashes(documents), terms, document, key, steps, tallies)


@dataclass(frozen=True, eq=False)
class FirstPass:
    """What Learned made of a batch's texts alone, kept so that it need not be done again."""

    model: str  # its digest
    stop_list: StopList
    candidates: tuple[Indices, ...]  # the arrays of Phrases
    log_odds: Vector  # (phrases,)
    profiles: Profiles


@dataclass(frozen=True, eq=False)
class Peers:
    """The distinct texts of a corpus, or of a sample of it."""

    texts: Indices  # (peers, 2) as in Profiles
    index: SimilarityIndex
    keys: Indices  # (phrases,) ascending: the phrases that two peers have, or that are likely in one
    tallies: Indices  # (phrases, TALLIES) over all peers
    chances: csr_array  # (peers, phrases) those of each peer's likely phrases, in STEPS

    def __len__(self) -> int:
        return len(self.texts)

    @classmethod
    def of(cls, batches: Sequence[Profiles]) -> "Peers":
        """There must be at least one batch. Of the copies of a text, the first counts."""
        texts = np.vstack([batch.texts for batch in batches])
        _, first, number = np.unique(texts.ravel(), return_index=True, return_inverse=True)
        is_peer = (first[number].reshape(-1, 2) // 2).min(axis=1) == np.arange(len(texts))
        own = np.split(is_peer, np.cumsum([len(batch.texts) for batch in batches])[:-1])
        parts = list(zip(batches, own, strict=True))
        index = SimilarityIndex.of([batch.terms.of_documents(chosen) for batch, chosen in parts])
        return cls(texts[is_peer], index, *_phrases_of(parts))

    def arrays(self) -> dict[str, np.ndarray]:
        """All that they hold, to be stored."""
        arrays = {"texts": self.texts, "keys": self.keys, "tallies": self.tallies}
        arrays |= {"terms": self.index.terms, "frequency": self.index.frequency}
        for name, matrix in (("vectors", self.index.vectors), ("chances", self.chances)):
            arrays |= {f"{name}_{part}": getattr(matrix, part) for part in _SPARSE}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Peers":
        """Raises KeyError or ValueError if they do not fit together."""
        texts, keys, terms = arrays["texts"], arrays["keys"], arrays["terms"]

        def matrix(name: str, *shape: int) -> csr_array:
            found = csr_array(tuple(arrays[f"{name}_{part}"] for part in _SPARSE), shape)
            found.check_format()  # scipy's products would read beyond the arrays.
            return found

        vectors, frequency = (
            matrix("vectors", len(terms), len(texts)),
            arrays["frequency"].reshape(len(terms)),
        )
        tallies, chances = (
            arrays["tallies"].reshape(len(keys), len(TALLIES)),
            matrix("chances", len(texts), len(keys)),
        )
        return cls(
            texts.reshape(len(texts), 2), SimilarityIndex(terms, frequency, vectors), keys, tallies, chances
        )

    def rows_of(self, texts: Indices) -> Indices:
        """The peer that each of these texts is, or -1. From shape (documents, 2) to (documents,)."""
        hashes, peer = self._by_hash
        return np.append(peer, -1)[places_in(hashes, texts.ravel())].reshape(-1, 2).max(axis=1)

    def similarities(self, profiles: Profiles) -> csr_array:
        """Each document's similarity to each peer but itself. Shape (documents, peers)."""
        found = self.index.vectors_of(profiles.terms) @ self.index.vectors
        found.data[found.indices == self.rows_of(profiles.texts)[owners_of(found.indptr)]] = 0
        return found

    def tallies_elsewhere(self, profiles: Profiles, rows: Indices) -> Indices:
        """The tallies of these phrases in the peers but their own documents. Shape (rows, TALLIES)."""
        column, is_peer = places_in(self.keys, profiles.key[rows]), self.rows_of(profiles.texts) >= 0
        known, tallies = column >= 0, np.zeros((len(rows), len(TALLIES)), int)
        tallies[known] = self.tallies[column[known]]
        return np.maximum(tallies - (profiles.tallies[rows] & is_peer[profiles.document[rows], None]), 0)

    def mentions_elsewhere(self, documents: Sequence[Document], phrases: Phrases) -> tuple[Indices, Indices]:
        """How many peers but its own document have each phrase, and of how many. Shapes (phrases,)."""
        is_peer = (self.rows_of(text_hashes(documents)) >= 0)[phrases.document]
        keys = phrases.words.span_keys(phrases.start[phrases.first], phrases.stop[phrases.first])
        return np.maximum(self.mentions_of(keys) - is_peer, 0), len(self) - is_peer

    def mentions_of(self, keys: Indices) -> Indices:
        """How many peers have the phrase of each span key; 0 for an unlikely phrase of only one."""
        return np.append(self.tallies[:, 0], [0])[places_in(self.keys, keys)]

    @cached_property
    def total_chances(self) -> Vector:
        """Each phrase's chances, summed over the peers, in STEPS. Shape (phrases,)."""
        return np.bincount(self.chances.indices, self.chances.data, len(self.keys)).astype(float)

    @cached_property
    def _by_hash(self) -> tuple[Indices, Indices]:
        hashes, first = np.unique(self.texts.ravel(), return_index=True)
        return hashes, first // 2


def _phrases_of(parts: Sequence[tuple[Profiles, Mask]]) -> tuple[Indices, Indices, csr_array]:
    """The `keys`, `tallies` and `chances` of Peers. A mask says which documents are peers."""
    key = np.concatenate([batch.key[is_peer[batch.document]] for batch, is_peer in parts])
    key.sort()
    likely = [batch.key[is_peer[batch.document] & (batch.chance >= _LIKELY)] for batch, is_peer in parts]
    keys = np.union1d(key[1:][key[1:] == key[:-1]], np.concatenate(likely))
    tallies, chances = np.zeros((len(keys), len(TALLIES)), np.int32), []
    for batch, is_peer in parts:
        column = places_in(keys, batch.key).astype(np.int32)
        counted = is_peer[batch.document] & (column >= 0)
        np.add.at(tallies, column[counted], batch.tallies[counted].astype(np.int32))
        counted &= batch.chance >= _LIKELY
        places, shape = (batch.document[counted], column[counted]), (len(is_peer), len(keys))
        chances.append(csr_array((batch.chance[counted], places), shape)[is_peer])
    return keys, tallies, vstack(chances, "csr")


def text_hashes(documents: Sequence[Document]) -> Indices:
    """Two for each document: of its text with its title, and without. Shape (documents, 2)."""
    keys = (sorted(text_keys(document) or {document.fingerprint}) for document in documents)
    return np.array([(int(own[0], 16), int(own[-1], 16)) for own in keys], np.int64).reshape(-1, 2)
