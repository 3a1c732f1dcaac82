"""Word graphs. All documents share one sparse matrix, each in a block of its own on the diagonal."""

import numpy as np
from scipy.sparse import csr_array

from keyx.engine.text.words import Words


def cooccurrence_graph(words: Words, window: int = 2, over_candidates: bool = False) -> csr_array:
    """How often two words stand within `window` tokens; 2 means side by side. Symmetric, (nodes, nodes).

    Punctuation takes up a place in the window, and so does the end of a title or a sentence without any.
    With `over_candidates`, only candidate words do.
    """
    at = np.flatnonzero(words.node >= 0)
    node = words.node[at]
    place = np.arange(len(at)) if over_candidates else at + np.cumsum(words.tokens.opens)[at]
    document = words.document[node]
    graph = csr_array((len(words), len(words)))
    for step in range(1, window):
        left, right = node[:-step], node[step:]
        near = (place[step:] - place[:-step] < window) & (document[step:] == document[:-step])
        near &= left != right
        graph += csr_array((np.ones(near.sum()), (left[near], right[near])), shape=graph.shape)
    return csr_array(graph + graph.T)
