"""How related two words are in the document, the corpus and the knowledge base (SEAFARER, Section 4.1)."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.analysis import Analysis
from keyx.engine.graphs import DAMPING, Walk, cooccurrence_graph
from keyx.engine.knowledge import open_index
from keyx.engine.rankers.knowledge_reach import knowledge_keys
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import Settings
from keyx.support.arrays import Indices, Mask, Matrix, Vector, bounds_of

RELATIONS = ("cooccurrence", "topics", "knowledge")
RELATION_LABELS = ("Co-occurrence", "Similar topics", "Knowledge base")
# A word is joined to those it co-occurs with, and to this many others: in most abstracts, to all.
NEIGHBOURS = 48
# Up to this many different words, all pairs are compared. Beyond, pairs would outgrow the text, so a block of
# words is compared with itself, with the words that it co-occurs with, and with this many most frequent ones.
ALL_PAIRS = 512
_BLOCK = 256


@dataclass(frozen=True, eq=False)
class RelationEdges:
    """Each pair of joined words once, with `source` < `target`, in the order of `source`."""

    source: Indices  # (edges,)
    target: Indices  # (edges,)
    relations: Matrix  # (edges, 3) in the order of RELATIONS; 0 for one that is switched off

    @classmethod
    def joined(cls, pieces: Sequence["RelationEdges"], first_nodes: Sequence[int]) -> "RelationEdges":
        """The pieces as one, each with its nodes numbered from its first node."""
        shifted = list(zip(pieces, first_nodes, strict=True))
        return cls(
            np.concatenate([np.zeros(0, int), *(piece.source + first for piece, first in shifted)]),
            np.concatenate([np.zeros(0, int), *(piece.target + first for piece, first in shifted)]),
            np.concatenate([np.zeros((0, len(RELATIONS))), *(piece.relations for piece in pieces)]),
        )

    def graph(self, weights: Vector, nodes: int) -> csr_array:
        """The symmetric matrix of these weights. Shape (nodes, nodes)."""
        upper = csr_array((weights, self.target, bounds_of(self.source, nodes)), shape=(nodes, nodes))
        return csr_array(upper + upper.T)


def related_words(analysis: Analysis, settings: Settings, used: Collection[str] = RELATIONS) -> RelationEdges:
    """The edges that the `used` relations give, in all documents."""
    words = analysis.words
    counts = cooccurrence_graph(words, settings.window, settings.over_candidates)
    topics = analysis.topic_given_word()
    topics /= np.linalg.norm(topics, axis=1, keepdims=True)
    index = open_index(settings.kb) if "knowledge" in used else None
    entries = words.stem
    if index and analysis.language.in_wordnet:
        entries = index.rows(words.stems)[words.stem]
    elif index:
        entries = index.rows(knowledge_keys(words.labels, settings))

    pieces = []
    for start, stop in pairwise(words.bounds.tolist()):
        found = []
        for block, others, together in _compared(counts[start:stop, start:stop], words.count[start:stop]):
            rows, columns = start + block, start + others
            relations = np.zeros((len(RELATIONS), len(rows), len(columns)))
            if "cooccurrence" in used:
                relations[0] = together
            if "topics" in used:
                relations[1] = topics[rows] @ topics[columns].T  # Eq. 5
            if index:
                relations[2] = index.relatedness(entries[rows], entries[columns])  # Eq. 6
            found.append(_strongest(relations, block, others))
        pieces.append(_each_pair_once(RelationEdges.joined(found, [0] * len(found)), stop - start))
    return RelationEdges.joined(pieces, words.bounds[:-1].tolist())


def _compared(counts: csr_array, frequency: Indices) -> Iterator[tuple[Indices, Indices, Matrix]]:
    """Blocks of a document's words, the words that each block is compared with, and their co-occurrences."""
    every = np.arange(len(frequency))
    if len(every) <= ALL_PAIRS:
        yield every, every, counts.toarray()
        return
    frequent = np.argsort(-frequency, kind="stable")[:ALL_PAIRS]
    for block in np.split(every, every[_BLOCK::_BLOCK]):
        together = counts[block]
        others = np.unique(np.concatenate([block, frequent, together.indices]))
        yield block, others, together[:, others].toarray()


def _strongest(relations: Matrix, block: Indices, others: Indices) -> RelationEdges:
    """The edges that the block's words keep. `relations` has shape (3, block, others)."""
    counts, strength, word = relations[0], relations[1] + relations[2], block[:, None]
    kept: Mask = (strength > 0) & (word != others)
    if len(others) > NEIGHBOURS + 1:
        # Among equals a word takes those that first appear near it, so that none becomes everyone's choice.
        strength = np.where(kept, strength - 1e-9 * np.abs(word - others - 0.25), -1)
        kept &= strength >= np.partition(strength, -NEIGHBOURS)[:, [-NEIGHBOURS]]
    row, column = np.nonzero(kept | (counts > 0))
    return RelationEdges(block[row], others[column], relations[:, row, column].T)


def _each_pair_once(edges: RelationEdges, nodes: int) -> RelationEdges:
    source, target = np.minimum(edges.source, edges.target), np.maximum(edges.source, edges.target)
    _, once = np.unique(source * nodes + target, return_index=True)
    return RelationEdges(source[once], target[once], edges.relations[once])


def rank_by_relation(analysis: Analysis, settings: Settings, relation: str) -> Ranking:
    """A plain walk (Eq. 2) whose edge weights are one raw relation, as in SEAFARER's Table 2."""
    words = analysis.words
    if relation == "cooccurrence":
        graph = cooccurrence_graph(words, settings.window, settings.over_candidates)
    else:
        edges = related_words(analysis, settings, [relation])
        graph = edges.graph(edges.relations[:, RELATIONS.index(relation)], len(words))
    uniform = 1 / np.diff(words.bounds)[words.document]
    damping = settings.damping_or(DAMPING)
    return Ranking.of_walk(analysis, settings, Walk.run(graph, uniform, words.document, damping))
