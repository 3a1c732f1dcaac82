"""Loading what the pages need before they ask for it."""

from functools import partial
from importlib import import_module

from keyx.support.spare_time import SPARE_TIME

# In the order in which a visitor is likely to need them. A click waits for the one that is being loaded.
LIBRARIES = (
    "pydantic.type_adapter",
    "scipy.special",
    "scipy.sparse.csgraph",
    "networkx",
    "pyvis.network",
    "pandas",
    "scipy.optimize",
    "scipy.stats",
)


def warm_up() -> None:
    """Load the first page's code while the browser loads its own, and the rest while the visitor reads."""
    SPARE_TIME.at_once(partial(import_module, "keyx.app.ui.shared.shell"))
    SPARE_TIME.steps += [rank_a_phrase, draw_a_figure, *(partial(import_module, name) for name in LIBRARIES)]


def rank_a_phrase() -> None:
    """Load the learned ranker's tables."""
    from keyx.engine import pipeline
    from keyx.engine.documents import Document
    from keyx.engine.pipeline.samples import sample_corpus
    from keyx.engine.settings import Settings

    analysis = pipeline.analyse([Document("", "Coral reefs")], sample_corpus().background)
    pipeline.rank(analysis, Settings("learned"))


def draw_a_figure() -> None:
    from plotly.graph_objects import Bar, Figure, Heatmap, Scatter

    Figure([Scatter(), Bar(), Heatmap()]).to_json()
