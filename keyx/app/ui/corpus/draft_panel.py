"""Uploaded files as keyx reads them, before they are added: the choices, the report and a preview."""

from functools import partial
from typing import Any

import streamlit as st

from keyx.app.ui.corpus.html_tables import document_table, heading
from keyx.app.ui.corpus.import_report_panel import import_report, summary
from keyx.app.ui.corpus.uploads import open_corpus, set_draft
from keyx.app.ui.shared.language_controls import language_choices
from keyx.app.ui.shared.widgets import errors_in_place, mirrored, plain
from keyx.app.visitor import visitors_workspace
from keyx.engine.languages import LANGUAGES
from keyx.engine.settings import FitSettings
from keyx.engine.text.language_choice import refusal_of_language
from keyx.readers import NO_COLUMN, ImportReport, column_labels, with_column_labels
from keyx.storage.jobs.fit_job import FitJob, start_fit
from keyx.storage.workspace import guest_limits
from keyx.storage.workspace.catalogue import LONGEST_NAME
from keyx.storage.workspace.drafts import Draft
from keyx.support.progress import quietly
from keyx.support.wording import counted, listed

_ROLES = {"id": "Id column", "title": "Title column", "text": "Text column", "gold": "Keywords column"}
_IN_LINES = ("text", "Markdown")
_PROPOSED = "\0"  # No column has this name.
_ENCODINGS = (
    "utf-8 utf-16 windows-1252 windows-1250 windows-1251 windows-1253 windows-1254 windows-1255 windows-1256 "
    "windows-1257 iso-8859-2 iso-8859-15 mac-roman koi8-r gb18030 big5 shift-jis euc-jp euc-kr"
).split()


def draft_panel(draft: Draft) -> None:
    with st.container(), errors_in_place(), st.spinner("Reading your files", show_time=True):
        draft.reading()
    if draft.stored:  # by a run of this page that a click cut short
        open_corpus(draft.stored)
    reading = draft.reading()
    report, size = reading.documents.report, len(reading.documents)
    refusal = refusal_of_language(reading.documents, draft.fit) if size else ""
    heading(
        "Check, then add", summary(size, reading.with_gold, report) if size else "No documents were read."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Name", max_chars=LONGEST_NAME, **mirrored("draft-name", draft.name, draft.rename))
        asked = st.button("Add corpus", type="primary", disabled=not size or bool(refusal))
        st.button("Discard", on_click=set_draft, args=(None,))
    outcome = st.container()
    if refusal:
        outcome.error(plain(refusal))
    if draft.source and size:
        _what_is_carried(draft)
    if report.shared.count:
        _copies(draft, report.shared.count)
    if draft.columns:
        _column_pickers(draft, report)
    _switches(draft, report)
    import_report(report, LANGUAGES[draft.fit.language])
    if size:
        document_table(with_column_labels(reading.first), "draft")
    if size > len(reading.first):
        st.caption(f"The preview has the first {len(reading.first):,} of {size:,} documents.")
    if asked:
        with outcome, errors_in_place():
            with st.spinner("Storing the documents", show_time=True):
                corpus_id = draft.store(draft.name)
                _fit(corpus_id, draft.fit)
            open_corpus(corpus_id)


def _fit(corpus_id: str, settings: FitSettings) -> None:
    """Start the fit. A guest's few pages are fitted on the spot, or a class would queue for its two jobs."""
    workspace = visitors_workspace()
    few = (
        workspace.is_guest
        and guest_limits.characters_in(workspace.corpora.documents(corpus_id)) <= guest_limits.TEXT_CHARACTERS
    )
    if few and settings.topics is None:
        with workspace.limits.turn():
            FitJob(corpus_id, settings).run(workspace, quietly)
    else:
        start_fit(workspace, corpus_id, settings)


def _what_is_carried(draft: Draft) -> None:
    handwork = draft.handwork()
    carried = ["settings", "vocabulary", "stop words", "topic names"]
    links, links_follow = draft.guest_links(), draft.shows_guests_no_more()
    counts = {
        "correction": len(handwork.corrections),
        "outside method": len(handwork.methods),
        "guest link": links if links_follow else 0,
    }
    carried += [counted(count, noun) for noun, count in counts.items() if count]
    st.caption(
        f"This becomes a new corpus, with the earlier one’s {listed(carried)}. The earlier one stays in the "
        "library."
    )
    if links and not links_follow:
        st.info(
            "Your guest links keep to the earlier corpus, as this one has other files or columns, or is not "
            "cleaned up. To share it, make a new link."
        )
    if handwork.lost:
        why = "Some documents are not in this reading, so these stay with the earlier corpus alone:"
        st.warning(plain("\n".join([why, *handwork.lost])))


def _copies(draft: Draft, count: int) -> None:
    """Say how many documents are copies, with the button that drops them or brings them back."""
    dropped, copies = draft.options.drop_shared, "1 copy" if count == 1 else f"{count:,} copies"
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"Dropped {copies}. Of each text or record that recurs, the fullest stays."
            if dropped
            else f"Keeping {copies}. Concepts, Evaluate and studies still count each text once.",
            width="stretch",
        )
        st.button(
            "Keep every copy" if dropped else "Drop the extra copies",
            icon=":material/undo:" if dropped else ":material/content_copy:",
            help="A copy has the same text, the same DOI, or the same title and year. They are listed below.",
            on_click=partial(draft.change, drop_shared=not dropped),
        )


def _column_pickers(draft: Draft, report: ImportReport) -> None:
    labels = {NO_COLUMN: "(none)", _PROPOSED: "(as proposed)"}
    for file in report.files:
        known = column_labels(file.columns).items()
        labels |= {name: f"{label} ({name})" for name, label in known if label.lower() != name.lower()}

    def choose(role: str, column: str | None) -> None:
        draft.choose_column(role, None if column == _PROPOSED else column)

    chosen = draft.options.chosen_columns
    for place, (role, label) in zip(st.columns(len(_ROLES)), _ROLES.items(), strict=True):
        used = {file.chosen.get(role, NO_COLUMN) for file in report.files if file.columns}
        column = chosen.get(role, used.pop() if len(used) == 1 else None)
        place.selectbox(
            label,
            [*([_PROPOSED] if role in chosen else []), NO_COLUMN, *draft.columns],
            format_func=lambda name: labels.get(name, name),
            placeholder="Each file's own",
            **mirrored(f"column:{role}", column, partial(choose, role)),
        )


def _switches(draft: Draft, report: ImportReport) -> None:
    def option(name: str) -> dict[str, Any]:
        return mirrored(f"read:{name}", getattr(draft.options, name), lambda it: draft.change(**{name: it}))

    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.toggle(
            "Clean up the texts",
            help="Removes copyright notices and placeholders, joins words broken across lines, and mends "
            "ligatures and HTML entities. The changes are listed below.",
            **option("clean"),
        )
        if draft.options.lines or report.refused or any(file.format in _IN_LINES for file in report.files):
            st.toggle("Each line is a document", help="For text and Markdown files.", **option("lines"))
        names = [*(file.name for file in report.files), *(file.name for file in report.skipped)]
        if draft.options.text_column and any(name.endswith("]") for name in names):  # "a.xlsx [Sheet 2]"
            st.toggle("Also read sheets without this text column", **option("keep_sheets"))
        if len(draft.uploads) > 1:
            _file_remover(draft)
        language = LANGUAGES[draft.fit.language]
        with st.popover(f"Language: {language.name}", icon=":material/translate:", type="tertiary"):
            language_choices("draft", draft.fit, draft.choose_fit)
        with st.popover("Encoding", type="tertiary"):
            st.selectbox(
                "Encoding",
                _ENCODINGS,
                None,
                placeholder="Detected for each file",
                help="Choose one only if accents look wrong.",
                **option("encoding"),
            )


def _file_remover(draft: Draft) -> None:
    names = [upload.name for upload in draft.uploads]
    with st.popover(counted(len(names), "file"), type="tertiary"):
        st.selectbox(
            "Take a file out",
            range(len(names)),
            None,
            names.__getitem__,
            placeholder="Choose a file",
            width=320,
            **mirrored("draft-file", None, draft.remove),
        )
