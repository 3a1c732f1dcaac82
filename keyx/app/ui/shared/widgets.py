"""Small widgets that many pages use."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import TYPE_CHECKING, Any, Literal, TypeVar
from urllib.parse import urlsplit

import streamlit as st
from streamlit.components.v2 import component as register_component

from keyx.analyses.review.study import LINK_ORIGIN_HEADER
from keyx.app.ui.shared.choice import MOST_PHRASES
from keyx.app.ui.shared.state import choose, errors_as_notices
from keyx.app.visitor import is_guest, visitors_home, visitors_workspace
from keyx.engine.rankers import MAIN_METHODS, METHODS
from keyx.errors import KeyxError
from keyx.readers import Upload
from keyx.storage.workspace import guest_limits
from keyx.storage.workspace.guest_limits import allowance_of
from keyx.support.spreadsheets import csv_bytes, xlsx_bytes
from keyx.support.web import web_module, web_source

if TYPE_CHECKING:
    from plotly.graph_objects import Figure
    from streamlit.typing import UploadedFile

T = TypeVar("T")
Rows = Iterable[Sequence[object]]

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds emoji, icons, arrows and links after Markdown's escapes are gone; a word joiner stops it.
_AFTER_ESCAPES = re.compile(r"(?<=:)(?=[\w/+-]+:|//)|(?<=[-<>~])(?=[-=>])|(?<=www)(?=\.)|(?<=\w)(?=@)")
_MORE = "more methods"
_REOPEN_MENU = """<script>setTimeout(() => {
  const box = [...document.querySelectorAll("[role=combobox]")].findLast(({ ariaLabel }) => ariaLabel === %s);
  box?.focus();
  box?.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true }));
}, 150);</script>"""


def plain(text: str) -> str:
    """Users' text, escaped for anything that reads Markdown: labels, captions, headings, messages."""
    lines = (_AFTER_ESCAPES.sub("\u2060", line.strip()) for line in text.splitlines())
    return "  \n".join(_PUNCTUATION.sub(r"\\\g<0>", line) for line in lines)


def page_header(title: str, lead: str) -> None:
    with st.container(gap=None):
        st.title(title, anchor=False)
        st.caption(lead)


def component(name: str, module: str, styles: Sequence[str] = ()) -> Callable[..., Any]:
    """The Streamlit component that a module of assets/web exports, with these style sheets."""
    css = web_source("shared/base.css", *styles)
    # The data travel in a list. In a dict, Streamlit would look for data frames, and import pandas for it.
    draw = register_component(f"keyx_{name}", js=web_module(module, "{ ...run, data: run.data[0] }"), css=css)
    return lambda data, **options: draw(data=[data], **options)


def chart(figure: "Figure", name: str, **options: Any) -> Any:
    """Draw a Plotly figure, and buttons that save it as SVG and PNG.

    `name` is its key and its file's name.
    """
    with st.container(key=f"figure-{name}", gap=None):
        config = {"displayModeBar": False, "responsive": True}
        selection = st.plotly_chart(figure, key=name, config=config, **options)
        component("figure", "figure/component.js", ["figure/buttons.css"])(key=f"save-{name}", data=name)
    return selection


def download(label: str, make: Callable[[], bytes | str], name: str, key: str | None = None) -> None:
    """Draw a download button.

    `make` runs on the click, outside the page's thread: it may not touch Streamlit or the session.
    """
    icon, turn = ":material/download:", visitors_workspace().limits.turn()

    def made() -> bytes | str:
        with turn:
            return make()

    st.download_button(label, made, name, key=key or name, icon=icon, on_click="ignore")


def file_name(name: str, suffix: str) -> str:
    """A file's name for something that a user has named."""
    return (re.sub(r"\W+", "-", name).strip("-") or "export") + suffix


def table_downloads(name: str, header: Sequence[str], rows: Callable[[], Rows]) -> None:
    """Draw buttons for name.csv and name.xlsx. `rows` is called as `download` calls `make`."""
    with st.container(horizontal=True):
        download("CSV", lambda: csv_bytes(header, rows()), f"{name}.csv")
        download("Excel", lambda: xlsx_bytes(header, rows()), f"{name}.xlsx")


def file_box(label: str, megabytes: int | None = None, **options: Any) -> Any:
    """Draw a file uploader, for files of up to this size.

    For a guest it enforces the server's limit too, whose refusal it would show as a bare status code.
    """
    if not is_guest():
        return st.file_uploader(label, max_upload_size=megabytes, **options)
    allowance = allowance_of(visitors_home())
    left, refused, allowance.refused = allowance.megabytes_left, allowance.refused, False
    most = max(1, min(left, guest_limits.FILE_MB))
    files = st.file_uploader(label, max_upload_size=most, disabled=not left, **options)
    if refused or left < guest_limits.FILE_MB:
        opening = "A file was not taken. " if refused else ""
        (st.warning if refused or not left else st.caption)(
            f"{opening}A guest may upload {guest_limits.UPLOADED_MB} MB in all, "
            + (f"and you have {left} MB left." if left else "and you have used that up.")
        )
    return files


def checked_upload(file: "UploadedFile") -> Upload:
    """An uploader's file, unless it is beyond a guest's limits."""
    visitors_workspace().limits.check_files([upload := Upload(file.name, file.getvalue())])
    return upload


def link_origins() -> tuple[str, str]:
    """The server's origin for others (empty if they cannot reach it), and for this browser."""
    own = urlsplit(st.context.url or "")
    return st.context.headers.get(LINK_ORIGIN_HEADER, ""), f"{own.scheme}://{own.netloc}"


def copyable_link(key: str, link: str, name: str) -> None:
    """Draw the link for someone of this name, and a button that copies it."""
    draw = component("link", "review/lead/link.js", ["review/lead/link.css"])
    draw(key=key, data={"link": link, "name": name})


def method_label(name: str) -> str:
    label, title = METHODS[name].label, METHODS[name].title
    return title if title.startswith(label) else f"{label} · {title}"


def method_picker(key: str = "method", default: str = "sr", among: Collection[str] = METHODS) -> str:
    """Draw the choice of one of these methods.

    Pickers with the same key share their choice across pages.
    """
    method: str = st.session_state.get(key, default)
    method = method if method in among else default
    options = {each: method_label(each) for each in among}
    method_menu("Method", key, options, method, lambda chosen: st.session_state.update({key: chosen}))
    return method


def mirrored(name: str, value: object, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows a value kept elsewhere, and hands a new one to `on_change`.

    A value that changes elsewhere gets a new widget. The browser may go on sending the old widget's value
    for a moment, and that must not pass for the visitor's choice.
    """
    mirrors = st.session_state.setdefault("mirrors", {})
    edition, shown = mirrors.get(name, (0, value))
    if shown != value:
        edition += 1
    mirrors[name] = edition, value
    key = f"mirror:{name}:{edition}"

    def changed() -> None:
        if mirrors[name][0] == edition:
            mirrors[name] = edition, st.session_state[key]
            with errors_as_notices():
                on_change(st.session_state[key])

    st.session_state[key] = value
    return {"key": key, "on_change": changed}


def mirrored_box(
    label: str, name: str, options: Mapping[T, str], value: T, on_change: Callable[[T], object], **looks: Any
) -> None:
    """Draw a `mirrored` select box of these options, each under its text.

    The browser answers with the text. So equal texts are numbered, and one that is out of date is ignored.
    """
    texts, seen = {}, Counter[str]()
    for option, text in options.items():
        seen[text] += 1
        texts[option] = text if seen[text] == 1 else f"{text} [{seen[text]}]"
    mirror = mirrored(name, value, lambda new: new in texts and on_change(new))
    st.selectbox(label, list(texts), format_func=texts.__getitem__, **mirror, **looks)


def method_menu(
    label: str,
    name: str,
    options: Mapping[str, str],
    method: str,
    on_change: Callable[[str], object],
    **looks: Any,
) -> None:
    """Draw a `mirrored_box` of methods: the papers' four and Learned, and keyx's others under "More".

    Options that are not keyx's methods are always listed. Once opened, "More" stays open in every menu.
    """
    further = [each for each in options if each in METHODS and each not in (*MAIN_METHODS, "learned")]
    listed = {each: text for each, text in options.items() if each not in further}
    if st.session_state.get(_MORE) or not further:
        listed |= options
    else:
        listed |= {method: options[method], _MORE: "More…"}

    def chosen(new: str) -> None:
        if new == _MORE:
            st.session_state.update({_MORE: True, "menu_to_reopen": name})
        else:
            on_change(new)

    mirrored_box(label, name, listed, method, chosen, **looks)
    if st.session_state.get("menu_to_reopen") == name:
        del st.session_state["menu_to_reopen"]
        st.html(_REOPEN_MENU % json.dumps(label), unsafe_allow_javascript=True)


def top_slider(top: int, name: str) -> None:
    """Draw the choice of how many phrases a document gets."""
    st.slider("Phrases a document", 1, MOST_PHRASES, **mirrored(name, top, lambda new: choose(top=new)))


def offer_training(method: str) -> None:
    """Offer to train a method, in place of a ranking, for a method of which `View.can_rank` is false."""
    st.info(f"{METHODS[method].label} learns from texts that have keywords, and has no model yet.")
    st.page_link(
        "pages/evaluate.py",
        label=f"Train {METHODS[method].label}",
        icon=":material/model_training:",
        query_params={"tab": "Train", "train": method},
    )


def html_table(
    rows: Iterable[Sequence[str]],
    style: Literal["short", "long", "parts"],
    columns: Mapping[str, int | None] | None = None,
    tallest: str = "none",
) -> None:
    """Draw a table whose cells are HTML, so that they wrap and nothing in them is read as Markdown.

    `columns` has each one's name and its width in percent. Without it, a row's first cell is its heading.
    """

    def heading(name: str, width: int | None) -> str:
        return f'<th scope="col" style="width: {f"{width}%" if width else "auto"}">{escape(name)}</th>'

    def row(first: str, *others: str) -> str:
        opening = f"<td>{first}</td>" if columns else f'<th scope="row">{first}</th>'
        return f"<tr>{opening}{''.join(f'<td>{cell}</td>' for cell in others)}</tr>"

    head = f"<thead><tr>{''.join(heading(*each) for each in columns.items())}</tr></thead>" if columns else ""
    table = f"<table>{head}<tbody>{''.join(row(*cells) for cells in rows)}</tbody></table>"
    st.html(f'<div class="keyx-table keyx-{style}" style="max-height: {tallest}" tabindex="0">{table}</div>')


def text_table(rows: Sequence[Mapping[str, str]]) -> None:
    """Draw rows of plain text, each of which has its cells under the columns' names."""
    if rows:
        html_table(([*map(escape, row.values())] for row in rows), "short", dict.fromkeys(rows[0]))


@contextmanager
def errors_in_place() -> Iterator[None]:
    try:
        yield
    except KeyxError as error:
        st.error(plain(str(error)))
