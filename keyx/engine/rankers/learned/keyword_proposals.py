"""What the other records' keywords say of a text: the keywords to propose, and their features."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.peers import STEPS, Profiles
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
from keyx.engine.rankers.learned.given_keywords import GivenKeywords, indicator_matrix
from keyx.engine.rankers.learned.places import Column
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.similarity import most_similar, stem_terms
from keyx.engine.words.phrases import Phrases
from keyx.support.arrays import Indices, Matrix, Vector, owners_of, places_in

NEIGHBOURS = 30
# A candidate that is less likely than this is looked at again only if it is another record's keyword.
FLOOR = -4.2
# A peer that is this like a text, where the text itself counts 1, is a version of it.
_NEARLY_SAME = 0.9


@dataclass(frozen=True, eq=False)
class Proposals:
    """Some of a batch's candidates, and after them the other records' keywords that are none."""

    phrase: Indices  # (candidates,) rows of the batch's phrases
    document: Indices  # (proposals,)
    keyword: Indices  # (proposals,) or -1 for a candidate that is nobody's keyword
    features: Features
    similarities: csr_array  # (documents, peers) 0 for a peer without keywords, and for a document's own
    own: csr_array  # (documents, peers) 1 for each peer with keywords that is the document, or a copy of it


@dataclass(frozen=True, eq=False)
class _Others:
    """The records with keywords, as each document of a batch sees them: without itself and its copies.

    All that is taken out for those is a whole number, so not a trace of their keywords stays.
    """

    given: GivenKeywords
    own: csr_array  # as in Proposals

    def total(self, matrix: csr_array, document: Indices, column: Indices) -> Vector:
        """Sums over them of a matrix that has a row for each peer, or 0 for the column -1."""
        totals = self.given.has_keywords.astype(float) @ matrix
        return np.append(totals, 0)[column] - cells(self.own @ matrix, document, column)

    def only(self, weights: csr_array) -> csr_array:
        """These weights, of shape (documents, peers), without those of any other peer."""
        kept = self.given.has_keywords[weights.indices]
        kept &= cells(self.own, owners_of(weights.indptr), weights.indices) == 0
        weights = csr_array((weights.data * kept, weights.indices, weights.indptr), weights.shape, copy=True)
        weights.eliminate_zeros()
        return weights

    @cached_property
    def count(self) -> Vector:
        """At least 1. Shape (documents,)."""
        return (self.given.has_keywords.sum() - self.own.sum(axis=1)).clip(1)


def proposals_for(given: GivenKeywords, profiles: Profiles, phrases: Phrases, log_odds: Vector) -> Proposals:
    """Describe a batch's likely phrases, and the keywords that might fit its texts without being in them."""
    vectors = given.peers.index.vectors_of(profiles.terms)
    similarities = vectors @ given.peers.index.vectors
    others = _Others(given, _own_peers(given, profiles, vectors, similarities))
    similarities, stem_weights = others.only(similarities), _stem_weights(given, profiles)
    neighbours = most_similar(similarities, NEIGHBOURS)
    near = neighbour_weights(*neighbours, len(given.peers)) @ given.chosen
    met = stem_weights.sign() @ given.stems[1].T

    as_keyword = places_in(given.keys, profiles.key)
    is_chosen = others.total(given.chosen, phrases.document, as_keyword) > 0
    rows = np.flatnonzero((log_odds >= FLOOR) | is_chosen)
    # A document and a keyword as one number.
    size, sizes = max(len(given.keys), 1), np.diff(given.stems[1].indptr)
    spelled_out = _pairs(met, size)[met.data == sizes[met.indices]]
    spelled_out = spelled_out[others.total(given.chosen, *np.divmod(spelled_out, size)) > 0]
    candidates = (phrases.document * size + as_keyword)[as_keyword >= 0]
    lacking = np.setdiff1d(np.concatenate([_pairs(near, size), spelled_out]), candidates)
    document = np.concatenate([phrases.document[rows], lacking // size])
    keyword = np.concatenate([as_keyword[rows], lacking % size])

    key = np.concatenate([profiles.key[rows], given.keys[lacking % size]])
    columns = dict(_in_all_records(others, document, keyword, key))
    times = columns["times"]
    columns["neighbours"] = cells(near, document, keyword)
    columns["neighbours_rank"] = rank_within(columns["neighbours"], document)
    columns |= _in_similar_records(others, similarities, neighbours, document, keyword, times)
    columns |= _with_its_phrases(others, profiles, log_odds, document, keyword)
    # A keyword that only the document itself has must look like a phrase that is nobody's.
    stems = np.where(times > 0, np.append(sizes, 0)[keyword].clip(1), np.nan)
    columns["stems"], columns["stems_in_text"] = stems, cells(met, document, keyword) / stems
    columns["stems_weight"] = cells(stem_weights @ given.stems[1].T, document, keyword) / stems

    of_text = dict(own_features(profiles, phrases, log_odds, rows)) | dict(_of_words(others, phrases, rows))
    compared = {"own": log_odds[rows], "times": np.log(times[: len(rows)] + 0.5)}
    for name, values in (of_text | leads_over_rivals(phrases, rows, compared)).items():
        columns[name] = np.concatenate([values, np.full(len(lacking), np.nan)])
    return Proposals(rows, document, keyword, table("keywords", columns), similarities, others.own)


def _in_all_records(others: _Others, document: Indices, keyword: Indices, key: Indices) -> Iterator[Column]:
    """How often it is a keyword, and how often the texts would lead one to expect that."""
    given, peers, records = others.given, others.given.peers, others.count[document]
    times, foreseen = (others.total(each, document, keyword) for each in (given.chosen, given.foreseen))
    mentions = peers.mentions_of(key) * records / len(peers)
    expected = others.total(peers.chances, document, places_in(peers.keys, key)) / STEPS
    yield "records", records
    yield "times", times
    yield "share", times / records
    yield "mentions", mentions
    yield "per_mention", (times + 0.1) / (mentions + 1)
    yield "per_expected", (foreseen + 0.5) / (expected + 0.5)
    yield "expected_elsewhere", expected
    yield "unforeseen", (times - foreseen + 0.5) / (times + 1)
    yield "unforeseen_share", (times - foreseen) / records


def _in_similar_records(
    others: _Others,
    similarities: csr_array,
    neighbours: tuple[Indices, Matrix],
    document: Indices,
    keyword: Indices,
    times: Vector,
) -> Iterator[Column]:
    chosen, size = others.given.chosen, len(others.given.peers)
    nearest, similarity = neighbours[0][:, :NEAREST], neighbours[1][:, :NEAREST]
    summed = cells(similarities @ chosen, document, keyword)
    usual = (similarities @ np.ones(size) / others.count)[document]
    yield "nearest", cells(neighbour_weights(nearest, similarity, size) @ chosen, document, keyword)
    yield "similarity", similarity.mean(axis=1)[document]
    yield "summed_similarity", summed
    yield "mean_similarity", summed / (times + 1)
    yield "similarity_lift", summed / (times + 1) / (usual + 1e-4)


def _with_its_phrases(
    others: _Others, profiles: Profiles, log_odds: Vector, document: Indices, keyword: Indices
) -> Iterator[Column]:
    """How often it is a keyword of the records that have the document's phrases, as "EEG" may bring one."""
    given, column = others.given, places_in(others.given.peers.keys, profiles.key)
    rows = (column >= 0) & (log_odds >= FLOOR)
    places, shape = (profiles.document[rows], column[rows]), (len(profiles.texts), len(given.peers.keys))
    sharing = others.only(csr_array((sigmoid(log_odds[rows]), places), shape) @ given.peers_by_phrase)
    brought = cells(sharing @ given.chosen, document, keyword) * len(given.peers) / others.count[document]
    yield "with_its_phrases", brought
    yield "with_its_phrases_rank", rank_within(brought, document)


def _of_words(others: _Others, phrases: Phrases, rows: Indices) -> Iterator[Column]:
    """How often a candidate's first and last word are in a keyword, of the records that have the word."""
    given, document, first = others.given, phrases.document[rows], phrases.first[rows]
    for name, at in (("first", phrases.start[first]), ("last", phrases.stop[first] - 1)):
        keys = phrases.words.stem_keys(at, at + 1)
        times = others.total(given.chosen_stems, document, places_in(given.stems[0], keys))
        having = given.peers.index.frequency_of(stem_terms(keys)) * others.count[document] / len(given.peers)
        yield f"{name}_word_times", times
        yield f"{name}_word_per_mention", (times + 0.3) / (having + 2)


def _own_peers(given: GivenKeywords, profiles: Profiles, vectors: csr_array, found: csr_array) -> csr_array:
    """The `own` of Proposals, given the documents' vectors and their similarities to all peers."""
    peers = given.peers
    document, itself = owners_of(found.indptr), vectors.multiply(vectors).sum(axis=1)
    own = [{peer} - {-1} for peer in peers.rows_of(profiles.texts).tolist()]
    is_version = found.data >= _NEARLY_SAME * np.maximum(itself[document], 0.5)
    for number, peer in zip(document[is_version].tolist(), found.indices[is_version].tolist(), strict=True):
        own[number].add(peer)
    for same, texts in zip(own, profiles.texts.tolist(), strict=True):
        texts += peers.texts[list(same)].ravel().tolist()
        same.update(peer for text in texts for peer in given.copies.get(text, ()))
    return indicator_matrix([[peer for peer in same if given.has_keywords[peer]] for same in own], len(peers))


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
