"""The choices that hold across pages. Each page shows those that it uses."""

from collections.abc import Callable

import streamlit as st

from keyx.analyses.documents.records import document_name, relevant_first
from keyx.app.ui.shared import state
from keyx.app.ui.shared.document_filters import relevance_to
from keyx.app.ui.shared.keyphrase_downloads import REOPEN
from keyx.app.ui.shared.method_settings import method_settings
from keyx.app.ui.shared.open_studies import is_new_study
from keyx.app.ui.shared.pasted_text import pasted_text
from keyx.app.ui.shared.takeaway import take_away
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.why_dialog import reopen_why
from keyx.app.ui.shared.widgets import mirrored, mirrored_box, top_slider
from keyx.app.visitor import visitors_workspace
from keyx.engine.rankers import OPTIONS
from keyx.engine.settings import ALPHA

# A list of more documents than this would slow every click.
_ALL_LISTED = 5000
_NEIGHBOURS_LISTED = 300
_PAGES_WITHOUT_DOCUMENT = ("Corpus", "Documents", "Topics", "Concepts")
SUGGESTING_METHOD = "correct:method"
_TAKE_ALPHA = [method.name for method in OPTIONS[ALPHA]]


def sidebar(page: str) -> None:
    """Draw the choices that the page of this title uses."""
    entry = state.current_entry()
    names = {each.id: each.name for each in visitors_workspace().corpora.entries()}
    mirrored_box("Corpus", "corpus", names, entry.id, lambda chosen: state.choose(corpus=chosen))
    if (view := state.view_of(entry)) is None:
        return
    reopen_why(view)
    if page == "Review":
        # A study has its own number of phrases and its own downloads, and no setting changes it once made.
        if is_new_study():
            _settings(page, view)
        return
    if page not in _PAGES_WITHOUT_DOCUMENT:
        document_picker(view)
        top_slider(view.top, "top")
    if page != "Corpus":
        _settings(page, view)
    if st.button("Take it away", icon=":material/download:", width="stretch") or st.session_state.pop(
        REOPEN, False
    ):
        take_away(view, pasted_text(view) if page == "Start" else None)


def _settings(page: str, view: View) -> None:
    if _needs_alpha(page, view):
        st.slider(
            "α, for Salience Rank and Learned",
            0.0,
            1.0,
            step=0.01,
            help=ALPHA.help,
            **mirrored("alpha", view.settings.alpha, lambda alpha: state.choose(alpha=alpha)),
        )
    if st.button("Method settings", icon=":material/tune:", width="stretch"):
        method_settings()


def _needs_alpha(page: str, view: View) -> bool:
    """Whether what the page shows follows α just now, and it has no slider of its own."""
    method = state.chosen().phrases or view.best_method
    if page == "Documents":
        return method in _TAKE_ALPHA and not state.chosen().reading
    if page in ("Topics", "Concepts"):
        return method == "sr"
    if page == "Correct":
        return st.session_state.get(SUGGESTING_METHOD, view.best_method) in _TAKE_ALPHA
    return page in ("Compare", "Learn", "Evaluate", "Review")


def document_picker(view: View) -> None:
    documents = view.corpus.documents

    def open_document(number: int) -> None:
        state.choose(document=documents[number].id)

    def open_first_match() -> None:
        if found := _matches(view, st.session_state[search_key]):
            open_document(found[0])

    search_key = f"search:{view.entry.id}"
    query = st.session_state.get(search_key, "").strip()
    found = _matches(view, query)
    order = found or range(len(documents))
    place = order.index(view.number) if view.number in order else -1
    whole = len(order) <= _ALL_LISTED
    listed = order if whole else order[max(0, place - _NEIGHBOURS_LISTED // 2) :][:_NEIGHBOURS_LISTED]
    with st.container(gap="xsmall"):
        mirrored_box(
            "Document",
            f"document:{view.entry.id}",
            {
                each: document_name(documents[each])
                for each in (listed if place >= 0 else (view.number, *listed))
            },
            view.number,
            open_document,
            # Typing would search only the part that is listed.
            filter_mode="fuzzy" if whole else None,
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall"):
            _step_button("Previous", open_document, order[(max(place, 0) - 1) % len(order)])
            st.caption(f"{place + 1:,} of {len(order):,}" if place >= 0 else "", text_alignment="center")
            _step_button("Next", open_document, order[(place + 1) % len(order)])
        st.text_input(
            "Find a document",
            key=search_key,
            on_change=open_first_match,
            placeholder="Find by title, word or id",
            icon=":material/search:",
            label_visibility="collapsed",
        )
        if query:
            st.caption(
                f"Found in {len(found):,} of {len(documents):,}." if found else "No document has that."
            )
        if not whole:
            st.caption(f"The list has the {len(listed)} nearest documents; the search covers all.")


def _step_button(label: str, open_document: Callable[[int], None], number: int) -> None:
    st.button(label, key=f"step-{label}", type="tertiary", on_click=open_document, args=(number,))


def _matches(view: View, query: str) -> list[int]:
    return relevant_first(relevance_to(view, query.strip())).tolist() if query.strip() else []
