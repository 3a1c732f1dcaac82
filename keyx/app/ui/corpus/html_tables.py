"""A corpus's heading, and the preview of the documents that were read."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from keyx.app.ui.shared.widgets import html_table
from keyx.engine.documents import Document

_PAGE = 10
_OPENING_CHARACTERS = 180
_SHOWN_CHARACTERS = 5_000
_GOLD_SHOWN = 5


def heading(name: str, line: str) -> None:
    st.html(f'<h2 class="keyx-name">{escape(name)}</h2><p>{escape(line)}</p>')


def document_table(documents: Sequence[Document], key: str) -> None:
    """Draw a page of documents at a time. Each opens to show its whole text and its other columns."""
    place, pages = st.container(), -(-len(documents) // _PAGE)
    page = st.pagination(pages, key=f"page:{key}:{pages}") if pages > 1 else 1
    shown = documents[(page - 1) * _PAGE : page * _PAGE]
    with place:
        if any(document.keyphrases for document in shown):
            rows = [(escape(one.id), _text(one), _gold(one)) for one in shown]
            html_table(rows, "long", {"Id": 13, "Title and text": 57, "Keywords": 30})
        else:
            html_table(
                [(escape(one.id), _text(one)) for one in shown], "long", {"Id": 18, "Title and text": 82}
            )


def _text(document: Document) -> str:
    title = f"<b>{_cut(document.title, 2 * _OPENING_CHARACTERS)}</b><br>" if document.title else ""
    if len(document.text) <= _OPENING_CHARACTERS and not document.metadata:
        return title + escape(document.text)
    others = "\n".join(f"{name}: {value}" for name, value in document.metadata.items() if value)
    whole = f"<p>{_cut(document.text)}</p><p><small>{_cut(others)}</small></p>"
    return title + _folded(_cut(document.text, _OPENING_CHARACTERS) or "<small>No text.</small>", whole)


def _gold(document: Document) -> str:
    whole = "; ".join(document.keyphrases)
    opening = _cut("; ".join(document.keyphrases[:_GOLD_SHOWN]), _OPENING_CHARACTERS)
    return opening if opening == escape(whole) else _folded(opening, f"<p>{_cut(whole)}</p>")


def _folded(opening: str, whole: str) -> str:
    return f"<details><summary><span>{opening}</span></summary>{whole}</details>"


def _cut(text: str, longest: int = _SHOWN_CHARACTERS) -> str:
    return escape(text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0] + " …")
