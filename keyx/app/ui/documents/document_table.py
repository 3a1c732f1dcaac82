"""The table of documents, with its search, its filters and its downloads."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from keyx.analyses.documents.records import heading_of, short_authors
from keyx.app.ui.documents.corpus_documents import CorpusDocuments
from keyx.app.ui.documents.listing import (
    Listing,
    chosen_order,
    chosen_topic,
    column_values,
    listing_of,
    sort_by,
)
from keyx.app.ui.documents.suggested_keywords import ready_suggestions, suggestion_bar
from keyx.app.ui.shared import state
from keyx.app.ui.shared.choice import GOLD
from keyx.app.ui.shared.concept_source import concepts_of, copies_in, source_picker
from keyx.app.ui.shared.document_filters import column_filters, word_search
from keyx.app.ui.shared.kept_vocabulary import vocabulary_note
from keyx.app.ui.shared.picks import follow_click, topic_link
from keyx.app.ui.shared.topic_naming import rename_popover
from keyx.app.ui.shared.widgets import component, download, mirrored, mirrored_box, plain
from keyx.engine.words.base_forms import PhraseFinder
from keyx.exports.bibliographies import ris
from keyx.exports.keyphrase_table import own_columns
from keyx.readers.copies import counted_once
from keyx.support.spreadsheets import xlsx_bytes
from keyx.support.wording import counted, listed

_ROWS_A_PAGE, _KEYPHRASES_A_ROW, _CONCEPTS_OFFERED = 20, 5, 300


def document_table(shown: CorpusDocuments) -> None:
    view = shown.view
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _search_boxes(shown)
        passing, filters = column_filters(view)
    with st.container():
        if shown.concepts is None:
            concepts_of(view, shown.source)  # It draws how far the ranking is.
        if lacking := suggestion_bar(shown):
            passing, filters = passing & np.isin(np.arange(len(passing)), lacking), [*filters, "no keywords"]
    listing = listing_of(shown, passing)
    st.session_state["documents-listed"] = (view.key, state.chosen().document_list), listing.numbers
    extent, buttons = st.columns([2, 1], vertical_alignment="center")
    extent.markdown(_extent(shown, listing, filters))
    with buttons, st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        if listing.conditions:
            st.button("Clear", icon=":material/close:", type="tertiary", on_click=state.open_documents)
        if len(listing.numbers):
            _downloads(shown, listing.numbers.tolist())
    if shown.labels and shown.labels.restricts:
        st.caption(f":material/info: {vocabulary_note(shown.labels)}")
    if len(listing.numbers):
        _pages(shown, listing)
    else:
        st.info("No document meets all of this. Put OR between words, or take a condition or filter away.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source_picker(view)
        if shown.has_topics:
            rename_popover(view)
        if copies := copies_in(view):
            st.caption(counted_once(len(copies)))
    if shown.nominations is not None:  # While the visitor looks at the table, prepare for the next click.
        word_search(view)
        shown.similar()


def _search_boxes(shown: CorpusDocuments) -> None:
    choice, counts = state.chosen(), shown.concepts
    st.text_input(
        "Words",
        placeholder="Words, an author, or a “phrase”",
        icon=":material/search:",
        **mirrored("search", choice.search or "", lambda words: state.choose(search=words.strip() or None)),
    )
    offered = list(map(counts.concepts.label, counts.best(_CONCEPTS_OFFERED).tolist())) if counts else []
    st.selectbox(
        "Concept",
        offered if choice.concept in (None, *offered) else [*offered, choice.concept],
        None,
        placeholder="Any",
        accept_new_options=True,
        filter_mode="contains",
        **mirrored("concept", choice.concept, lambda concept: state.choose(concept=concept, group=None)),
    )
    if shown.has_topics:
        topics = {0: "Any"} | {topic.number: topic.label for topic in shown.view.topics}
        place = chosen_topic(shown)
        number = 0 if place is None else place + 1
        mirrored_box("Topic", "documents-topic", topics, number, lambda new: state.choose(topic=new or None))


def _extent(shown: CorpusDocuments, listing: Listing, filters: list[str]) -> str:
    """How many documents are listed, and which, as Markdown."""
    total = counted(len(shown.view.corpus.documents) - len(copies_in(shown.view)), "document")
    if not listing.conditions and not filters:
        return f"**{total}**"
    said = [f"those {listed(listing.conditions)}"] if listing.conditions else []
    said += [f"filtered to {'; '.join(filters)}"] if filters else []
    ranked = listing.is_ranked and len(listing.numbers) > 1 and not chosen_order()
    order = " The most relevant come first." if ranked else ""
    return f"**{len(listing.numbers):,} of {total}**: {plain(', '.join(said))}.{order}"


def _pages(shown: CorpusDocuments, listing: Listing) -> None:
    numbers, place = listing.numbers.tolist(), st.container()
    pages = -(-len(numbers) // _ROWS_A_PAGE)
    just_read = st.session_state.pop("documents-read", None)
    key = f"documents-page:{hash(listing.numbers.tobytes())}"
    if just_read in numbers:
        st.session_state[key] = numbers.index(just_read) // _ROWS_A_PAGE + 1
    page = st.pagination(pages, key=key) if pages > 1 else 1
    data = {
        "columns": _columns(shown),
        "rows": list(_rows(shown, numbers[(page - 1) * _ROWS_A_PAGE :][:_ROWS_A_PAGE])),
        "returnTo": shown.view.document.id if just_read in numbers else None,
    }
    with place:
        draw = component("documents", "documents/table.js", ["documents/documents.css"])
        draw(key="documents", data=data, on_clicked_change=_clicked)


def _clicked() -> None:
    clicked = st.session_state["documents"].get("clicked") or {}
    if "sort" in clicked:
        sort_by(clicked["sort"])
    else:
        follow_click(clicked)


def _columns(shown: CorpusDocuments) -> list[dict[str, str | None]]:
    """The columns that the corpus has something for."""
    is_titled = any(document.title for document in shown.view.corpus.documents)
    labels = {
        "title": f"{'Title' if is_titled else 'Text'} and keyphrases",
        "authors": "Authors",
        "year": "Date" if any("-" in year for year in shown.years) else "Year",
        "citations": "Cited",
    } | ({"topic": "Topic"} if shown.has_topics else {})
    column, descending = chosen_order() or (None, False)
    return [
        {
            "name": name,
            "label": label,
            "order": None if name != column else "descending" if descending else "ascending",
        }
        for name, label in labels.items()
        if any(value not in ("", None) for value in column_values(shown, name))
    ]


def _rows(shown: CorpusDocuments, numbers: list[int]) -> Iterator[dict[str, Any]]:
    suggestions = ready_suggestions(shown)
    for number, keyphrases in zip(numbers, _at_alpha(shown).keyphrases(numbers), strict=True):
        document, record = shown.view.corpus.documents[number], shown.records.all[number]
        topic = int(shown.view.document_topics.main[number])
        yield {
            "id": document.id,
            "title": heading_of(document),
            "isTitled": bool(document.title),
            "authors": short_authors(record),
            "year": shown.years[number],
            "citations": "" if record.citations is None else f"{record.citations:,}",
            "topic": topic_link(shown.view.topics[topic]) if topic >= 0 else None,
            "keyphrases": keyphrases[:_KEYPHRASES_A_ROW],
            "suggested": [[each.phrase, bool(each.sources)] for each in suggestions.get(number, ())],
        }


def _at_alpha(shown: CorpusDocuments) -> CorpusDocuments:
    """The documents with their keyphrases at the visitor's α, which those behind the concepts may not be."""
    settings, alpha = shown.source.settings, shown.view.settings.alpha
    if settings is None or settings.method != "learned" or settings.alpha == alpha:
        return shown
    source = replace(shown.source, settings=replace(settings, alpha=alpha))
    return replace(shown, source=source, nominations=None)


def _downloads(shown: CorpusDocuments, numbers: list[int]) -> None:
    """The whole list, in its order."""
    documents = [shown.view.corpus.documents[number] for number in numbers]
    if not shown.view.workspace.limits.may_download_whole(documents):
        st.caption("This list is too long for a guest to save. Narrow it.", width="content")
        return
    names, main = [topic.label for topic in shown.view.topics], shown.view.document_topics.main

    def workbook() -> bytes:
        columns: dict[str, Any] = {
            "id": [document.id for document in documents],
            "title": [document.title for document in documents],
        }
        if shown.source.name != GOLD:  # The imported keywords have their own column.
            finders = (PhraseFinder(each.content, shown.view.corpus.language) for each in documents)
            lists = zip(finders, _at_alpha(shown).keyphrases(numbers), strict=True)
            columns["extracted phrases"] = [list(map(finder.published, found)) for finder, found in lists]
        if shown.has_topics:
            columns["main topic"] = [names[place] if place >= 0 else "" for place in main[numbers].tolist()]
        own = {**own_columns(documents), "text": [document.text for document in documents]}
        return xlsx_bytes([*columns, *own], zip(*columns.values(), *own.values(), strict=True))

    download("Excel", workbook, "documents.xlsx")
    download("RIS", lambda: ris(documents), "documents.ris")
