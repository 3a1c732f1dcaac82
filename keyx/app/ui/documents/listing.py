"""The list of documents that the visitor has asked for, in its order, and in words."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from keyx.analyses.concepts.concordance import concept_relevance
from keyx.analyses.documents.records import heading_of, relevant_first, short_authors, sorted_by
from keyx.app.ui.documents.corpus_documents import CorpusDocuments
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.column_counts import column_grouping, column_names
from keyx.app.ui.shared.concept_source import copies_in
from keyx.app.ui.shared.document_filters import relevance_to
from keyx.support.arrays import Indices, Mask, Vector
from keyx.support.wording import first_few

MOST_SIMILAR = 50
# The first click on these columns puts the largest first.
_DESCENDING_FIRST = ("year", "citations")


@dataclass(frozen=True, eq=False)
class Listing:
    numbers: Indices  # positions in the corpus
    conditions: list[str]  # each in words, such as "that mention “coral reef”"
    is_ranked: bool  # the most relevant come first, unless a column is sorted


def listing_of(shown: CorpusDocuments, passing: Mask) -> Listing:
    """The documents that pass the filters and meet the choice. Spare copies are left out."""
    view, choice = shown.view, state.chosen()
    relevances = _relevances(shown)
    relevance = np.prod(np.array([passing, *relevances.values()], float), axis=0)
    relevance[list(copies_in(view))] = 0
    conditions = list(relevances)
    if choice.group and choice.group[0] in column_names(view):
        column, *values = choice.group
        relevance *= column_grouping(view, column).having(set(values))
        conditions.append(f"where {column} is {first_few(values, conjunction='or')}")
    numbers = relevant_first(relevance)
    if order := chosen_order():
        numbers = sorted_by(numbers, column_values(shown, order[0]), order[1])
    return Listing(numbers, conditions, bool(relevances))


def _relevances(shown: CorpusDocuments) -> dict[str, Vector]:
    """Each condition in words, with each document's relevance to it: 0 for one that does not meet it."""
    view, choice, found = shown.view, state.chosen(), dict[str, Vector]()
    if choice.search:
        found[f"with the words “{choice.search}”"] = relevance_to(view, choice.search)
    if choice.concept and shown.concepts:
        found[f"that mention “{choice.concept}”"] = concept_relevance(shown.concepts, choice.concept)
    elif choice.concept:  # Until the concepts are known, only this spelling can be found.
        found[f"that have the spelling “{choice.concept}”"] = relevance_to(view, f'"{choice.concept}"')
    if (place := chosen_topic(shown)) is not None:
        topics = view.document_topics
        found[f"whose main topic is {view.topics[place].label}"] = topics.typicality * (topics.main == place)
    if (number := state.position_of(view, choice.like)) is not None:
        (nearest,) = shown.similar().to([number], MOST_SIMILAR)
        likeness = np.zeros(len(view.corpus.documents))
        likeness[nearest] = 1 / np.arange(1, len(nearest) + 1)
        found[f"that are most like “{heading_of(view.corpus.documents[number])}”"] = likeness
    return found


def chosen_topic(shown: CorpusDocuments) -> int | None:
    """The place of the topic that is asked for, if this fit has it."""
    number = state.chosen().topic
    return number - 1 if number and shown.has_topics and number <= len(shown.view.topics) else None


def column_values(shown: CorpusDocuments, column: str) -> list[str | int | None]:
    """What each document has in a column of the table, to sort by."""
    if column == "year":
        return list(shown.years)
    if column == "topic":
        return [None if place < 0 else place for place in shown.view.document_topics.main.tolist()]
    return _record_values(shown.view.key, column, shown)


@cached(6)
def _record_values(key: object, column: str, _shown: CorpusDocuments) -> list[str | int | None]:
    if column == "title":
        return list(map(heading_of, _shown.view.corpus.documents))
    return [each.citations if column == "citations" else short_authors(each) for each in _shown.records.all]


def chosen_order() -> tuple[str, bool] | None:
    """The column to sort by, and whether descending. It lapses when another list is asked for."""
    asked, order = st.session_state.get("documents-order", (None, None))
    return order if asked == state.chosen().document_list else None


def sort_by(column: str) -> None:
    """Sort by the column, then the other way, and then no more. For a callback."""
    first = column, column in _DESCENDING_FIRST
    second = column, not first[1]
    order = second if chosen_order() == first else None if chosen_order() == second else first
    st.session_state["documents-order"] = state.chosen().document_list, order
