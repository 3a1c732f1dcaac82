"""The current document and its phrases to decide on, and storing the choices that the browser sends."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import streamlit as st

from keyx.analyses.evaluation.outside_methods import label_of
from keyx.analyses.evaluation.ranked_lists import Source, ranked_lists
from keyx.analyses.review.correction_sheet import correction_sheet, refusal
from keyx.analyses.review.corrections import Correction
from keyx.app.ui.shared import state
from keyx.app.ui.shared.caching import cached
from keyx.app.ui.shared.sidebar import SUGGESTING_METHOD
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import component, method_label, method_menu
from keyx.app.visitor import visitors_workspace
from keyx.engine.rankers import METHODS
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.errors import KeyxError

# A longer list of terms to complete from would slow every choice.
_MOST_TERMS = 3000
_RECEIPT = "correct:receipt"


def suggesting_method(view: View) -> str:
    """Draw the choice of the method whose phrases are corrected."""
    offered = {name: method_label(name) for name in METHODS if view.can_rank(name)}
    offered |= {method.key: method.name for method in view.workspace.predictions.methods(view.entry.id)}
    method = st.session_state.get(SUGGESTING_METHOD)
    method = method if method in offered else view.best_method
    method_menu(
        "Suggestions from",
        SUGGESTING_METHOD,
        offered,
        method,
        lambda new: st.session_state.update({SUGGESTING_METHOD: new}),
        width=300,
    )
    return method


def correction_desk(
    view: View,
    method: str,
    log: Sequence[Correction],
    labels: PreferredLabels,
    with_gold: bool,
    uncorrected: str | None,
) -> None:
    """Draw the desk. After the last document comes the `uncorrected` one, as a corpus may open on any."""
    documents, key = view.corpus.documents, f"desk-{view.entry.id}"
    document = view.document if with_gold else replace(view.document, keyphrases=())
    own = [correction for correction in log if correction.document == document.id]
    outside = {each.key: each for each in view.workspace.predictions.methods(view.entry.id)}
    ranked = _ranked(view, view.number, outside.get(method) or view.own_settings(method), labels)
    sheet = correction_sheet(document, ranked, view.top, own, labels, view.corpus.language)
    terms, is_sample = labels.terms, view.entry.sample == "abstracts"
    last = view.number + 1 == len(documents)
    data = asdict(sheet) | {
        "document": document.id,
        "previous": documents[view.number - 1].id if view.number else None,
        "next": uncorrected if last else documents[view.number + 1].id,
        "method": method,
        "headings": {
            "suggested": f"Suggested by {label_of(method)}",
            "own": "Your other phrases",
            "imported": "Imported keywords (model-labelled)" if is_sample else "Imported keywords",
        },
        "terms": list(terms) if len(terms) <= _MOST_TERMS else [],
        "receipt": st.session_state.get(_RECEIPT, {"ids": [], "refusal": "", "error": ""}),
    }
    draw = component("correct", "correct/component.js", ["correct/desk.css"])
    draw(key=key, data=data, on_sent_change=lambda: _receive(view, labels, st.session_state[key].get("sent")))


@cached(8)
def _ranked(view: View, number: int, source: Source, labels: PreferredLabels) -> list[str]:
    return ranked_lists(view.analysis, source, None, labels)[0].phrases


def _receive(view: View, labels: PreferredLabels, sent: dict[str, Any] | None) -> None:
    """Store all that the browser has had no receipt for, and open the document that it asks for."""
    if not sent:
        return
    try:
        made = [Correction.from_record(change) for change in sent["changes"] if "undo" not in change]
        refused = {one.id: refusal(one.phrase, labels) for one in made if one.verdict == "accepted"}
        undone = [change["undo"] for change in sent["changes"] if "undo" in change]
        if sent["changes"]:
            visitors_workspace().corrections.record(
                view.entry.id, [one for one in made if not refused.get(one.id)], undone
            )
    except KeyxError as error:
        st.session_state[_RECEIPT] = {"ids": [], "refusal": "", "error": str(error)}
        return
    said = " ".join(filter(None, refused.values()))
    st.session_state[_RECEIPT] = {"ids": [one["id"] for one in sent["changes"]], "refusal": said, "error": ""}
    if sent["open"] is not None:
        state.choose(document=sent["open"])
