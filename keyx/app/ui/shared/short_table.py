"""A short table that shows in full."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

import streamlit as st


def text_table(rows: Sequence[Mapping[str, str]]) -> None:
    """Draw these rows, each of which has its cells under the columns' names."""

    def row(tag: str, cells: Iterable[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    if rows:
        head, body = row("th", rows[0]), "".join(row("td", each.values()) for each in rows)
        table = f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
        st.html(f'<div class="keyx-short" tabindex="0">{table}</div>')
