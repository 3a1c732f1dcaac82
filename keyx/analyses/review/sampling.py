"""Which documents go into a study. Each function orders all it is given; a sample is the start of that."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from keyx.analyses.explanations.comparison import disagreement
from keyx.analyses.review.study import shuffled
from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, Language
from keyx.engine.words.base_forms import top_phrases

# Disagreement needs every method's ranking of every document, so a large corpus is sampled first.
MOST_SEARCHED = 500

Rankings = Mapping[str, Sequence[str]]


def at_random(documents: Sequence[Document], seed: int) -> list[int]:
    return shuffled(range(len(documents)), "sample", seed)


def grouping_columns(documents: Sequence[Document]) -> list[str]:
    """The metadata columns with more than one value, those with the fewest first."""
    values = defaultdict(set)
    for document in documents:
        for column, value in document.metadata.items():
            values[column].add(value.strip())
    return sorted((column for column in values if len(values[column]) > 1), key=lambda one: len(values[one]))


def across_column(documents: Sequence[Document], column: str, seed: int) -> list[int]:
    """The documents in an order that is balanced over a column.

    The column's values take turns, so that each has an equal share while its documents last.
    """
    strata = defaultdict(list)
    for position in at_random(documents, seed):
        strata[documents[position].metadata.get(column, "").strip()].append(position)
    return [position for turn in zip_longest(*strata.values()) for position in turn if position is not None]


def by_disagreement(rankings: Mapping[int, Rankings], top: int, language: Language = ENGLISH) -> list[int]:
    """The documents by how far their rankings disagree, most first; ties keep the order given."""
    lists = {
        at: [set(top_phrases(one, top, language)) for one in each.values()] for at, each in rankings.items()
    }
    return sorted(lists, key=lambda position: -disagreement(lists[position]))
