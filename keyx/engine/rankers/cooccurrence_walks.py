"""The walk that the unsupervised methods share; they differ in their preference alone."""

from keyx.engine.analysis import Analysis
from keyx.engine.graphs.cooccurrence_graph import cooccurrence_graph
from keyx.engine.graphs.walks import DAMPING, Walk
from keyx.engine.settings import Settings
from keyx.support.arrays import Vector


def cooccurrence_walks(analysis: Analysis, settings: Settings, *preferences: Vector) -> list[Walk]:
    """One walk for each preference, of shape (nodes,), over the co-occurrence graph."""
    graph = cooccurrence_graph(analysis.words, settings.window, settings.over_candidates)
    damping = DAMPING if settings.damping is None else settings.damping
    return [Walk.run(graph, preference, analysis.words.document, damping) for preference in preferences]
