"""One document's word graph as a method sees it, and the part of it that is drawn."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import coo_array, csr_array, triu

from keyx.engine.analysis import Analysis
from keyx.engine.graphs import cooccurrence_graph
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.salience import end_walks
from keyx.engine.rankers.word_features import tfidf
from keyx.engine.settings import DEFAULT_TOP, Settings
from keyx.support.arrays import Indices, Mask, Matrix, Vector, normalised

# A text with more different words than DRAWN_WHOLE is drawn as its MOST_DRAWN strongest.
DRAWN_WHOLE, MOST_DRAWN = 80, 60
# Edges a word: more than the first cannot be untangled, and more than the second hide the words.
_SHAPING, _AT_REST = 1.35, 4
# Of a word's edges, so many show when it is selected.
_EDGES_A_WORD = 6


@dataclass(frozen=True, eq=False)
class WordEdges:
    """Each pair of joined words once. A word is its place in the list of those chosen."""

    pairs: Indices  # (edges, 2) the earlier word first
    weight: Vector  # (edges,)
    relations: Matrix | None = None  # (edges, 3) SEAFARER's, as RELATION_LABELS names them

    def __getitem__(self, kept: Mask) -> "WordEdges":
        relations = None if self.relations is None else self.relations[kept]
        return WordEdges(self.pairs[kept], self.weight[kept], relations)

    def among_first(self, words: int) -> "WordEdges":
        return self[self.pairs.max(axis=1, initial=0) < words]

    def among_strongest(self, count: int) -> Mask:
        """Whether each edge is one of the `count` heaviest of either of its words."""
        word, edge = self.pairs.ravel(), np.repeat(np.arange(len(self.pairs)), 2)
        order = np.lexsort((-self.weight[edge], word))
        place = np.arange(len(order)) - np.searchsorted(word[order], word[order])
        return np.isin(np.arange(len(self.pairs)), edge[order][place < count])


@dataclass(frozen=True, eq=False)
class WordMap:
    """The drawn words and the edges that shape their layout. They depend on neither α nor the method."""

    nodes: Indices  # (drawn,) of the analysis's words, in reading order
    words: int  # in the whole document
    skeleton: WordEdges  # the co-occurrences that shape the layout
    reading: Indices  # (skeleton,) 1 if the pair stands side by side in its order, -1 if turned round, else 0

    @property
    def is_whole(self) -> bool:
        return len(self.nodes) == self.words


@dataclass(frozen=True, eq=False)
class WordGraph:
    """Some words of a document, and every edge between them."""

    nodes: Indices  # (chosen,) of the analysis's words
    labels: list[str]
    scores: Vector  # (chosen,)
    ranks: Indices  # (chosen,) from 1, among all of the document's words
    counts: Indices  # (chosen,)
    topics: Indices  # (chosen,)
    edges: WordEdges


def graph_settings(settings: Settings) -> Settings:
    """The settings that the co-occurrence graph and its walks depend on, as a key for caches."""
    return Settings(
        window=settings.window,
        window_over_candidates=settings.over_candidates,
        damping=settings.damping,
    )


def strongest_words(analysis: Analysis, settings: Settings, count: int) -> Indices:
    """The words of the top phrases at either end of α, then those that score highest there or by TF-IDF.

    They come in reading order.
    """
    words = analysis.words
    if len(words) <= count:
        return np.arange(len(words))
    # Methods differ in their damping, and must not differ in their words.
    settings = replace(graph_settings(settings), damping=None)
    walks = end_walks(analysis, settings)
    strength = np.max([*(walk.scores for walk in walks), normalised(tfidf(analysis), words.document)], axis=0)
    for walk in walks:
        ranking = Ranking.of_walk(analysis, settings, walk)
        strength[ranking.members(ranking.best(DEFAULT_TOP)[0]).indices] += 1
    return np.sort(np.argsort(-strength, kind="stable")[:count])


def word_map(analysis: Analysis, settings: Settings) -> WordMap:
    """The words to draw, and as their skeleton the closest co-occurrences that keep joined words together."""
    from scipy.sparse.csgraph import minimum_spanning_tree

    words = analysis.words
    nodes = strongest_words(analysis, settings, len(words) if len(words) <= DRAWN_WHOLE else MOST_DRAWN)
    edges = _edges_in(_cooccurrences(analysis, settings), nodes)
    first, second = edges.pairs.T
    adjacent = _cooccurrences(analysis, replace(settings, window=2))[nodes][:, nodes]
    next_in_line = adjacent.toarray()[first, second]
    forward, backward = (
        _side_by_side(analysis, pairs) for pairs in (nodes[edges.pairs], nodes[edges.pairs[:, ::-1]])
    )
    # A wider window only breaks ties, so that it moves no word that it need not.
    closeness = (
        2 * (forward + backward) + next_in_line + (next_in_line == 0) * edges.weight / (1 + edges.weight)
    )
    order = np.argsort(-closeness, kind="stable")
    cost = csr_array((np.argsort(order) + 1.0, (first, second)), shape=(len(nodes), len(nodes)))
    kept = minimum_spanning_tree(cost.toarray()).toarray()[first, second] > 0
    spare = order[~kept[order] & (next_in_line[order] > 0)]
    kept[spare[: int(_SHAPING * len(nodes)) - kept.sum()]] = True
    reading = np.where(forward >= backward, 1, -1) * (forward + backward > 0)
    return WordMap(nodes, len(words), edges[kept], reading[kept])


def word_graph(ranking: Ranking, nodes: Indices) -> WordGraph:
    """The graph of these words, as the ranking's method sees it. One with no walk gets the co-occurrences."""
    analysis = ranking.analysis
    if ranking.settings.method == "seafarer":
        edges = _learned_edges(ranking, nodes)
    else:
        walk = ranking.walk
        edges = _edges_in(walk.graph if walk else _cooccurrences(analysis, ranking.settings), nodes)
    return WordGraph(
        nodes,
        [analysis.words.labels[node] for node in nodes.tolist()],
        _word_scores(ranking)[nodes],
        word_ranks(ranking)[nodes],
        analysis.words.count[nodes],
        word_topics(analysis)[nodes],
        edges,
    )


def word_ranks(ranking: Ranking) -> Indices:
    """Each word's rank, from 1. Shape (nodes,)."""
    return np.argsort(np.argsort(-_word_scores(ranking).round(12), kind="stable")) + 1


def _word_scores(ranking: Ranking) -> Vector:
    """The method's word scores, or if it has none, that of each word's best phrase. Shape (nodes,)."""
    if ranking.word_scores is not None:
        return ranking.word_scores
    members, scores = coo_array(ranking.phrases.members), np.zeros(len(ranking.analysis.words))
    np.maximum.at(scores, members.col, ranking.scores[members.row])
    return scores


def word_topics(analysis: Analysis) -> Indices:
    """The topic that most likely wrote each word in this document: the largest p(w | t) p(t | d)."""
    likelihood = analysis.topic_given_word() / analysis.background.topics.topic_prior
    return (likelihood * analysis.topic_given_document[0]).argmax(axis=1)


def drawn_edges(edges: WordEdges, drawn: WordMap) -> tuple[WordEdges, Mask]:
    """The edges worth drawing, and which of them show at rest. The others show when a word is selected."""
    size = len(drawn.nodes)
    at_rest = np.isin(edges.pairs @ [size, 1], drawn.skeleton.pairs @ [size, 1])
    counted = edges.relations is None and (edges.weight >= 1).all()
    heaviest = size * (_AT_REST if counted and drawn.is_whole else 1)
    at_rest[np.argsort(-edges.weight, kind="stable")[:heaviest]] = True
    if edges.relations is not None:
        # Co-occurrences outweigh all else, and alone would not show what SEAFARER adds.
        never_meet = np.flatnonzero(edges.relations[:, 0] == 0)
        at_rest[never_meet[np.argsort(-edges.weight[never_meet], kind="stable")[: size // 4]]] = True
    kept = at_rest | edges.among_strongest(_EDGES_A_WORD)
    return edges[kept], at_rest[kept]


def _side_by_side(analysis: Analysis, pairs: Indices) -> Indices:
    """How often the text has each pair's first node straight before its second."""
    node, size = analysis.words.node, len(analysis.words) + 1
    seen, wanted = np.sort((node[:-1] * size + node[1:])[~analysis.tokens.opens[1:]]), pairs @ [size, 1]
    return np.searchsorted(seen, wanted, "right") - np.searchsorted(seen, wanted)


def _cooccurrences(analysis: Analysis, settings: Settings) -> csr_array:
    return cooccurrence_graph(analysis.words, settings.window, settings.over_candidates)


def _edges_in(graph: csr_array, nodes: Indices) -> WordEdges:
    upper = coo_array(triu(graph[nodes][:, nodes], 1, format="csr"))
    return WordEdges(np.column_stack([upper.row, upper.col]).astype(int), upper.data)


def _learned_edges(ranking: Ranking, nodes: Indices) -> WordEdges:
    from keyx.engine.rankers.seafarer.inspection import edge_details

    details = edge_details(ranking)
    place = np.full(len(ranking.analysis.words), -1)
    place[nodes] = np.arange(len(nodes))
    pairs = np.column_stack([place[details.source], place[details.target]])
    return WordEdges(pairs, details.weight, details.relations)[pairs.min(axis=1) >= 0]
