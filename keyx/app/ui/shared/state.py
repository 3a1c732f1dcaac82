"""What the visitor has chosen: the corpus, document and settings, and the view that follows.

Widgets and the address only show the session's `Choice`. A corpus's other settings are kept in the workspace.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from keyx.analyses.evaluation.pooled_gold import pooled_methods
from keyx.analyses.explanations.alpha import opening_document
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.choice import LIST_FIELDS, Choice
from keyx.app.ui.shared.view import View
from keyx.app.visitor import visitors_workspace
from keyx.engine.pipeline import Corpus
from keyx.engine.settings import DEFAULT_ALPHA, DEFAULT_TOP, Settings
from keyx.errors import KeyxError
from keyx.storage.workspace import CorpusEntry
from keyx.storage.workspace.stored_settings import settings_from, settings_record

DOCUMENTS_PAGE = "pages/documents.py"


def chosen() -> Choice:
    return st.session_state.get("choice", Choice())


def notices() -> list[str]:
    """The warnings above the page, such as for a deleted corpus. They last until the next choice."""
    return st.session_state.setdefault("notices", [])


@contextmanager
def errors_as_notices() -> Iterator[None]:
    """Show the block's error as a notice, until the next such block or choice.

    For callbacks, whose errors no page would show. One click may run several, so an error that has yet to be
    drawn stays.
    """
    errors = _errors()
    for drawn in [message for message, is_drawn in errors.items() if is_drawn]:
        del errors[drawn]
        with suppress(ValueError):
            notices().remove(drawn)
    try:
        yield
    except KeyxError as error:
        errors[str(error)] = False
        if str(error) not in notices():
            notices().append(str(error))


def errors_to_draw() -> list[str]:
    """The notices that are errors of callbacks. From now on, a retry removes them."""
    errors = _errors()
    errors.update(dict.fromkeys(errors, True))
    return [message for message in errors if message in notices()]


def _errors() -> dict[str, bool]:
    """The errors of callbacks, each with whether it has been drawn."""
    return st.session_state.setdefault("callback_errors", {})


def begin_with(choice: Choice, faults: Sequence[str] = ()) -> None:
    """Replace the whole choice."""
    st.session_state.update(choice=choice, notices=list(faults))


def choose(**changes: Any) -> None:
    """Change fields of the `Choice`. Call it in a callback, or else rerun or switch page afterwards.

    Another corpus opens on the document that the visitor last saw of it, and a study's gold at the k and α
    that were judged.
    """
    choice = chosen()
    if (corpus := changes.get("corpus", choice.corpus)) != choice.corpus:
        seen = st.session_state.setdefault("last_documents", {})
        seen[choice.corpus] = choice.document
        # An α or a top that the visitor changed carries over. Else the new corpus's stored one applies.
        own = _stored_alpha_and_top(choice.corpus)
        fitted = visitors_workspace().corpora.readable_fit(corpus)
        judged = fitted is not None and bool(pooled_methods(fitted.documents[:1]))
        left = {name: None for name, value in own.items() if judged or getattr(choice, name) == value}
        changes = {"document": seen.get(corpus), **dict.fromkeys(("fitting", *LIST_FIELDS))} | left | changes
    begin_with(replace(choice, **changes))


def go_to(page: str) -> None:
    """Open a page, from a callback, which cannot do that itself."""
    st.session_state["next_page"] = page


def open_document(document_id: str) -> None:
    """Open a document's reading view. For a callback."""
    choose(document=document_id, reading=True)
    go_to(DOCUMENTS_PAGE)


def open_documents(
    *,
    topic: int | None = None,
    concept: str | None = None,
    like: str | None = None,
    group: tuple[str, ...] | None = None,
) -> None:
    """List the documents of a topic, by its place from 0, or of a concept, or else all. For a callback.

    `like` is the id of a document that they resemble. `group` is a column, and the values that they may have.
    """
    number = None if topic is None else topic + 1
    choose(search=None, topic=number, concept=concept, like=like, group=group, reading=None)
    go_to(DOCUMENTS_PAGE)


def next_page() -> str | None:
    return st.session_state.pop("next_page", None)


def settle() -> None:
    """Fill in the choice's defaults, so that a later fit or stop word cannot change what it shows."""
    errors_to_draw()  # The page draws them with the other notices.
    choice, entry, faults = chosen(), current_entry(), list(notices())
    if entry.id != choice.corpus:
        faults.append(f"That corpus is not in the workspace; it may have been deleted. This is {entry.name}.")
        choice = replace(choice, corpus=entry.id, document=None, fitting=None)
    opening = {
        name: value
        for name, value in _stored_alpha_and_top(entry.id).items()
        if getattr(choice, name) is None
    }
    choice = replace(choice, **opening)
    begin_with(choice, faults)
    if view := view_of(entry):
        if choice.document not in (None, view.document.id):
            faults.append(f"{entry.name} has no document “{choice.document}”. This is {view.document.id}.")
        begin_with(replace(choice, document=view.document.id), faults)


def adopt(**changes: Any) -> None:
    """Keep `top`, or fields of Settings, for the current corpus. A `model` holds for its own method."""
    workspace, entry = visitors_workspace(), current_entry()
    choose(**{name: changes[name] for name in ("alpha", "top") if name in changes})
    if "top" in changes:
        workspace.corpora.set_preference(entry.id, "top", changes.pop("top"))
    if model := changes.pop("model", None):
        record = settings_record(Settings(model.method, model=model), workspace)
        workspace.corpora.set_preference(entry.id, f"model:{model.method}", record)
    workspace.corpora.set_preference(
        entry.id, "settings", settings_record(replace(_stored_settings(entry.id), **changes), workspace)
    )


def current_entry() -> CorpusEntry:
    """The chosen corpus, fitted or not; the sample if there is none or it is gone."""
    entries = visitors_workspace().corpora.entries()
    return next((entry for entry in entries if entry.id == chosen().corpus), entries[0])


def view_of(entry: CorpusEntry) -> View | None:
    """The view of this corpus, or None if it is not fitted."""
    workspace = visitors_workspace()
    if (corpus := workspace.corpora.fitted(entry.id)) is None:
        return None
    choice, opening, key = chosen(), _stored_alpha_and_top(entry.id), (entry.id, entry.revision)
    alpha = round(opening["alpha"] if choice.alpha is None else choice.alpha, 2)
    number = _positions(key, corpus).get(choice.document or "")
    if number is None:
        number = _opening_document(key, corpus)
    return View(
        workspace,
        entry,
        corpus,
        number,
        choice.top or opening["top"],
        replace(_stored_settings(entry.id), alpha=alpha),
    )


def position_of(view: View, document_id: str | None) -> int | None:
    return _positions(view.key, view.corpus).get(document_id or "")


def _stored_settings(corpus_id: str) -> Settings:
    workspace = visitors_workspace()
    return settings_from(workspace.corpora.preferences(corpus_id).get("settings", {}), workspace)


def _stored_alpha_and_top(corpus_id: str) -> dict[str, Any]:
    """The α and the number of phrases that are kept with a corpus."""
    kept = visitors_workspace().corpora.preferences(corpus_id)
    alpha = kept.get("settings", {}).get("alpha", DEFAULT_ALPHA)
    return {"alpha": round(alpha, 2), "top": kept.get("top", DEFAULT_TOP)}


@cached(8)
def _positions(key: object, _corpus: Corpus) -> dict[str, int]:
    return {document.id: number for number, document in enumerate(_corpus.documents)}


@cached(32)
def _opening_document(key: object, _corpus: Corpus) -> int:
    return opening_document(_corpus)
