"""The keywords that a corpus's records came with, and what those of the other records say of a text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.peers import STEPS, Peers, Profiles, text_hashes
from keyx.engine.rankers.learned.corpus_features import (
    NEAREST,
    cells,
    leads_over_rivals,
    neighbour_weights,
    own_features,
    rank_within,
    table,
)
from keyx.engine.rankers.learned.features import Features
from keyx.engine.similarity import most_similar, stem_terms
from keyx.engine.words.base_forms import base_key
from keyx.engine.words.matching import gold_keys
from keyx.engine.words.phrases import Phrases
from keyx.engine.words.span_keys import key_of
from keyx.engine.words.stems import stem_key
from keyx.support.arrays import Indices, Mask, Vector, owners_of, places_in

NEIGHBOURS = 30
# A candidate that is less likely than this is looked at again only if it is another record's keyword.
FLOOR = -4.2
# A peer that is this like a text, where the text itself counts 1, is a version of it.
_NEARLY_SAME = 0.9
_ABBREVIATION = re.compile(r"\s*\([^()]*\)")


@dataclass(frozen=True, eq=False)
class GivenKeywords:
    """The keywords of each peer. What is asked of them leaves out those of the text that asks."""

    peers: Peers
    language: Language
    keys: Indices  # (keywords,) their span keys, ascending
    base_forms: list[str]  # (keywords,)
    spellings: list[dict[int, str]]  # (peers,) each of its keywords as it wrote it
    ids: list[str]  # (peers,) of those that have keywords
    copies: Mapping[int, list[int]]  # the peers that are one record, by the hash of any of its texts

    @classmethod
    def of(
        cls, peers: Peers, documents: Iterable[Document], copies: Mapping[int, int], language: Language
    ) -> "GivenKeywords":
        """Reads the documents once. `copies` has the position of each spare copy and that of its fullest."""
        written: list[dict[str, str]] = [{} for _ in range(len(peers))]
        ids, fullest = [""] * len(peers), set(copies.values())
        peers_of: dict[int, list[int]] = defaultdict(list)
        same_record: dict[int, list[int]] = {}
        for position, document in enumerate(documents):
            texts = text_hashes([document])
            peer = int(peers.rows_of(texts)[0])
            if position in copies or position in fullest:
                record = peers_of[copies.get(position, position)]
                record += [peer] if peer >= 0 else []
                same_record |= dict.fromkeys(texts[0].tolist(), record)
            if peer >= 0 and document.keyphrases:
                ids[peer] = ids[peer] or document.id
                for keyword in document.keyphrases:
                    written[peer].setdefault(_base_form(keyword, language), keyword)
        forms = sorted({form for own in written for form in own}, key=key_of)
        number = {form: place for place, form in enumerate(forms)}
        spellings = [{number[form]: keyword for form, keyword in own.items()} for own in written]
        keys = np.array(list(map(key_of, forms)), np.uint64)
        return cls(peers, language, keys, forms, spellings, ids, same_record)

    @cached_property
    def chosen(self) -> csr_array:
        """1 where a peer has a keyword. Shape (peers, keywords)."""
        return _marks(self.spellings, len(self.keys))

    def records_with(self, keyword: int) -> Indices:
        """The peers that have a keyword, in order."""
        return self._by_keyword.indices[slice(*self._by_keyword.indptr[keyword : keyword + 2])]

    @cached_property
    def _by_keyword(self) -> csr_array:
        return self.chosen.T.tocsr()

    @cached_property
    def has_keywords(self) -> Mask:
        """Shape (peers,)."""
        return np.diff(self.chosen.indptr) > 0

    @cached_property
    def foreseen(self) -> csr_array:
        """The keywords that were likely by their records' texts alone. Shape (peers, keywords)."""
        peer, phrase = owners_of(self.chosen.indptr), places_in(self.peers.keys, self.keys)
        likely = cells(self.peers.chances, peer, phrase[self.chosen.indices]) > 0
        return csr_array((likely.astype(float), self.chosen.indices, self.chosen.indptr), self.chosen.shape)

    @cached_property
    def stems(self) -> tuple[Indices, csr_array]:
        """The keys of the keywords' stems, and which each keyword has. Shapes (stems,), (keywords, stems)."""
        plain = (
            (w for w in form.split() if w not in self.language.function_words) for form in self.base_forms
        )
        found = [{key_of(stem_key(word, self.language)) for word in words} for words in plain]
        keys = sorted({key for own in found for key in own})
        number = {key: place for place, key in enumerate(keys)}
        return np.array(keys, np.uint64), _marks([[number[key] for key in own] for own in found], len(keys))


@dataclass(frozen=True, eq=False)
class Proposals:
    """Some of a batch's candidates, and after them the other records' keywords that are none."""

    phrase: Indices  # (candidates,) rows of the batch's phrases
    document: Indices  # (proposals,)
    keyword: Indices  # (proposals,) or -1 for a candidate that is nobody's keyword
    features: Features
    similarities: csr_array  # (documents, peers) 0 for a peer without keywords, and for a document's own
    own: csr_array  # (documents, peers) 1 for each peer with keywords that is the document, or a copy of it


def proposals_for(given: GivenKeywords, profiles: Profiles, phrases: Phrases, log_odds: Vector) -> Proposals:
    """Describe a batch's likely phrases, and the keywords that could fit its documents though they lack them.

    All that is taken out for a document's own keywords is a whole number, so not a trace of them stays.
    """
    peers, chosen = given.peers, given.chosen
    own, similarities = _own_and_others(given, profiles)
    neighbours, similarity = most_similar(similarities, NEIGHBOURS)
    near = neighbour_weights(neighbours, similarity, len(peers)) @ chosen
    stem_weights = _stem_weights(given, profiles)

    def elsewhere(matrix: csr_array, document: Indices, column: Indices) -> Vector:
        total = given.has_keywords.astype(float) @ matrix
        return np.append(total, 0)[column] - cells(own @ matrix, document, column)

    as_keyword = places_in(given.keys, profiles.key)
    rows = np.flatnonzero((log_odds >= FLOOR) | (elsewhere(chosen, phrases.document, as_keyword) > 0))
    size, sizes = max(len(given.keys), 1), np.diff(given.stems[1].indptr)
    met = stem_weights.sign() @ given.stems[1].T
    spelled_out = _pairs(met, size)[met.data == sizes[met.indices]]
    spelled_out = spelled_out[elsewhere(chosen, *np.divmod(spelled_out, size)) > 0]
    candidates = (phrases.document * size + as_keyword)[as_keyword >= 0]
    lacking = np.setdiff1d(np.concatenate([_pairs(near, size), spelled_out]), candidates)
    document = np.concatenate([phrases.document[rows], lacking // size])
    keyword = np.concatenate([as_keyword[rows], lacking % size])

    times = elsewhere(chosen, document, keyword)
    records = (given.has_keywords.sum() - own.sum(axis=1))[document].clip(1)
    column = places_in(peers.keys, np.concatenate([profiles.key[rows], given.keys[lacking % size]]))
    mentions = np.append(peers.tallies[:, 0], 0)[column] * records / len(peers)
    foreseen = elsewhere(given.foreseen, document, keyword)
    expected = elsewhere(peers.chances, document, column) / STEPS
    closest = neighbour_weights(neighbours[:, :NEAREST], similarity[:, :NEAREST], len(peers)) @ chosen
    summed = cells(similarities @ chosen, document, keyword)
    usual = (similarities @ np.ones(len(peers)))[document] / records
    # A keyword that only the document itself has must look like a phrase that is nobody's.
    stems = np.where(times > 0, np.append(sizes, 0)[keyword].clip(1), np.nan)
    columns = {
        "records": records,
        "times": times,
        "share": times / records,
        "mentions": mentions,
        "per_mention": (times + 0.1) / (mentions + 1),
        "per_expected": (foreseen + 0.5) / (expected + 0.5),
        "expected_elsewhere": expected,
        "unforeseen": (times - foreseen + 0.5) / (times + 1),
        "unforeseen_share": (times - foreseen) / records,
        "neighbours": (among_neighbours := cells(near, document, keyword)),
        "neighbours_rank": rank_within(among_neighbours, document),
        "nearest": cells(closest, document, keyword),
        "similarity": similarity[:, :NEAREST].mean(axis=1)[document],
        "summed_similarity": summed,
        "mean_similarity": summed / (times + 1),
        "similarity_lift": summed / (times + 1) / (usual + 1e-4),
        "stems": stems,
        "stems_in_text": cells(met, document, keyword) / stems,
        "stems_weight": cells(stem_weights @ given.stems[1].T, document, keyword) / stems,
    }
    of_text = dict(own_features(profiles, phrases, log_odds, rows))
    compared = {"own": log_odds[rows], "times": np.log(times[: len(rows)] + 0.5)}
    for name, values in (of_text | leads_over_rivals(phrases, rows, compared)).items():
        columns[name] = np.concatenate([values, np.full(len(lacking), np.nan)])
    return Proposals(rows, document, keyword, table("keywords", columns), similarities, own)


def _own_and_others(given: GivenKeywords, profiles: Profiles) -> tuple[csr_array, csr_array]:
    """The `own` and the `similarities` of Proposals."""
    peers = given.peers
    vectors = peers.index.vectors_of(profiles.terms)
    found = vectors @ peers.index.vectors
    document, itself = owners_of(found.indptr), vectors.multiply(vectors).sum(axis=1)
    own = [{peer} - {-1} for peer in peers.rows_of(profiles.texts).tolist()]
    is_version = found.data >= _NEARLY_SAME * np.maximum(itself[document], 0.5)
    for number, peer in zip(document[is_version].tolist(), found.indices[is_version].tolist(), strict=True):
        own[number].add(peer)
    for same, texts in zip(own, profiles.texts.tolist(), strict=True):
        texts += peers.texts[list(same)].ravel().tolist()
        same.update(peer for text in texts for peer in given.copies.get(text, ()))
    marks = _marks([[peer for peer in same if given.has_keywords[peer]] for same in own], len(peers))
    found.data[~given.has_keywords[found.indices] | (cells(marks, document, found.indices) > 0)] = 0
    found.eliminate_zeros()
    return marks, found


def _stem_weights(given: GivenKeywords, profiles: Profiles) -> csr_array:
    """How much each document uses each stem of a keyword, in hundredths. Shape (documents, stems)."""
    terms, keys = profiles.terms, stem_terms(given.stems[0])
    stem = places_in(keys, terms.term)
    known = stem >= 0
    weights = np.rint(100 * terms.weight[known]).astype(float)
    return csr_array((weights, (terms.document[known], stem[known])), (terms.documents, len(keys)))


def _pairs(matrix: csr_array, size: int) -> Indices:
    """Each stored cell as one number: its row times `size`, plus its column."""
    return owners_of(matrix.indptr) * size + matrix.indices


def _marks(rows: list, width: int) -> csr_array:
    """1 in the columns that each row lists."""
    columns = np.array([column for row in rows for column in sorted(row)], int)
    return csr_array((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])), (len(rows), width))


def _base_form(keyword: str, language: Language) -> str:
    """Without an abbreviation in brackets, so that "machine learning (ML)" is "machine learning"."""
    has_abbreviation = "(" in keyword and len(gold_keys(keyword, language)) > 1
    return base_key(_ABBREVIATION.sub("", keyword) if has_abbreviation else keyword, language)
