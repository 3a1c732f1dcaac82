"""One document to read: its record, its marked text, its topics and the documents like it."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from keyx.analyses.concepts.term_index import NOMINATED
from keyx.analyses.documents.records import heading_of, link_to, short_authors, source_line
from keyx.analyses.documents.similar import shared_phrases
from keyx.analyses.explanations.passages import Span, passage
from keyx.app.ui.documents.corpus_documents import CorpusDocuments
from keyx.app.ui.documents.suggested_keywords import ready_suggestions
from keyx.app.ui.shared import state
from keyx.app.ui.shared.concept_source import concepts_of
from keyx.app.ui.shared.picks import follow_click, moving_phrases, topic_link
from keyx.app.ui.shared.widgets import component
from keyx.engine.documents import Keyphrase
from keyx.engine.rankers import METHODS
from keyx.engine.settings import ALPHA
from keyx.engine.words.base_forms import PhraseFinder
from keyx.figures.theme import NEUTRAL
from keyx.support.wording import counted

# In characters: a full paper is shown whole, and of a book its strongest part.
_LONGEST_SHOWN = 200_000
_SHARED_SHOWN, _AUTHORS_SHOWN, _TOPICS_SHOWN, _LEAST_SHARE = 4, 12, 3, 0.1
_ONWARD = {
    "correct": ("Correct its keyphrases", "edit_note"),
    "salience": ("See what α does", "tune"),
    "graph": ("See its graph", "hub"),
    "compare": ("Compare the methods", "view_column"),
}


def reading_view(shown: CorpusDocuments) -> None:
    view = shown.view
    st.session_state["documents-read"] = view.number
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Back to the list", icon=":material/arrow_back:", on_click=partial(state.choose, reading=None)
        )
        _steps(shown)
        st.space("stretch")
        with st.popover("Correct or explain", icon=":material/build:"):
            for page, (label, icon) in _ONWARD.items():
                st.page_link(f"pages/{page}.py", label=label, icon=f":material/{icon}:")
    draw = component("reader", "documents/reader.js", ["documents/documents.css"])
    draw(
        key="reader",
        data=_reading(shown),
        on_clicked_change=lambda: follow_click(st.session_state["reader"].get("clicked") or {}),
        on_alpha_change=lambda: state.choose(alpha=st.session_state["reader"].get("alpha")),
    )
    if shown.nominations is None:
        st.caption("Until all documents are ranked, similar ones are found by their words alone.")
        concepts_of(view, shown.source)  # It draws how far the ranking is.


def _steps(shown: CorpusDocuments) -> None:
    """Draw the way to the document's neighbours in the list that it was opened from."""
    view = shown.view
    asked, listed = st.session_state.get("documents-listed", (None, ()))
    if asked != (view.key, state.chosen().document_list) or view.number not in listed:
        return
    place = int(np.argmax(listed == view.number))

    def step(label: str, to: int) -> None:
        document = view.corpus.documents[listed[to % len(listed)]]
        st.button(
            label, key=f"step-{label}", type="tertiary", on_click=state.open_document, args=(document.id,)
        )

    step("Previous", place - 1)
    st.caption(f"{place + 1:,} of {len(listed):,}", width="content")
    step("Next", place + 1)


def _reading(shown: CorpusDocuments) -> dict[str, Any]:
    view, document = shown.view, shown.view.document
    record, (phrases, spans, lists) = shown.records.all[view.number], _keyphrases(shown)
    names, (usual,) = [author.name for author in record.authors], shown.keyphrases([view.number])
    more = f"; and {len(names) - _AUTHORS_SHOWN:,} more" if len(names) > _AUTHORS_SHOWN else ""
    cited = "" if record.citations is None else counted(record.citations, "citation")
    address = link_to(record)
    return {
        "id": document.id,
        "passage": asdict(passage(document, spans, longest=_LONGEST_SHOWN)),
        "authors": "; ".join(names[:_AUTHORS_SHOWN]) + more,
        "facts": list(filter(None, [shown.years[view.number], source_line(record), cited])),
        "link": {"address": address, "text": f"doi:{record.doi}" if record.doi else address}
        if address
        else None,
        "columns": [(name, value) for name, value in document.metadata.items() if value],
        "keywords": document.keyphrases,
        "suggested": list(map(partial(_suggestion, shown), ready_suggestions(shown).get(view.number, ()))),
        "keyphrases": phrases,
        "lists": lists,
        "alpha": view.settings.alpha,
        "colour": METHODS[shown.source.name].colour if shown.source.settings else NEUTRAL,
        "topics": _topics(shown),
        "similar": list(_similar(shown, usual)),
    }


def _keyphrases(shown: CorpusDocuments) -> tuple[list[str], list[Span], list[list[int]]]:
    """The document's keyphrases, their places in the text, and which of them are listed at each step of α.

    A source that α does not move has one list.
    """
    view, settings = shown.view, shown.source.settings
    if settings and ALPHA in METHODS[settings.method].options:
        moving = moving_phrases(view, settings, NOMINATED, shown.labels)
        lists = [[place for place, _ in listed] for listed in moving.lists()]
        is_moved = view.corpus.background.peers is not None or settings.method != "learned"
        return moving.ranking.named(moving.shown), list(moving.spans()), lists if is_moved else lists[:1]
    if settings and view.can_rank(settings.method):
        (found,) = view.ranking(settings).under(shown.labels).keyphrases(NOMINATED)
    else:
        finder = PhraseFinder(view.document.content, view.corpus.language)
        (phrases,) = shown.keyphrases([view.number])
        found = [Keyphrase(phrase, 0, tuple(finder.spans(finder.spelt(phrase)))) for phrase in phrases]
    spans = [(*span, place) for place, each in enumerate(found) for span in each.spans]
    return [each.phrase for each in found], spans, [list(range(len(found)))]


def _suggestion(shown: CorpusDocuments, keyword: Keyphrase) -> dict[str, Any]:
    """A suggested keyword, with the records that it came from if it is not in the text."""
    documents = shown.view.corpus.documents
    numbers = (state.position_of(shown.view, source) for source in keyword.sources)
    sources = [documents[number] for number in numbers if number is not None]
    return {
        "phrase": keyword.phrase,
        "sources": [{"id": each.id, "title": heading_of(each)} for each in sources],
    }


def _topics(shown: CorpusDocuments) -> list[dict[str, Any]]:
    of_all, number = shown.view.document_topics, shown.view.number
    largest, shares = of_all.largest[number].tolist(), of_all.shares[number].tolist()
    return [
        topic_link(shown.view.topics[place]) | {"share": share}
        for place, share in zip(largest[:_TOPICS_SHOWN], shares, strict=False)
        if place >= 0 and share >= min(_LEAST_SHARE, shares[0])
    ]


def _similar(shown: CorpusDocuments, own: Sequence[str]) -> Iterator[dict[str, Any]]:
    view = shown.view
    (numbers,) = shown.similar().to([view.number])
    for number, phrases in zip(numbers, shown.keyphrases(numbers), strict=True):
        other = view.corpus.documents[number]
        shared = shared_phrases((view.document, own), (other, phrases), view.corpus.language)
        yield {
            "id": other.id,
            "title": heading_of(other),
            "byline": ", ".join(
                filter(None, [short_authors(shown.records.all[number]), shown.years[number]])
            ),
            "shared": shared[:_SHARED_SHOWN],
        }
