"""Choosing what a new study compares: methods as they are set for the corpus, and variants of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.review.study import Contender
from keyx.analyses.review.study_design import contender_for
from keyx.app.ui.shared.method_settings import SettingsForm
from keyx.app.ui.shared.predictions_dialog import predictions_button
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import method_picker, plain
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings


def contender_picker(view: View, default: Sequence[str]) -> dict[Contender, Settings | OutsideMethod]:
    usual = {name: view.settings_for(name) for name in METHODS if view.can_rank(name)}
    key = f"contenders:{view.entry.id}"
    variants: dict[str, Settings] = st.session_state.setdefault(f"{key}:variants", {})
    outside = {method.name: method for method in view.workspace.predictions.methods(view.entry.id)}
    own = {METHODS[name].label: settings for name, settings in usual.items()}
    offered: dict[str, Settings | OutsideMethod] = {**own, **variants, **outside}
    at_first = [*(METHODS[name].label for name in default), *outside]
    picked = [*st.session_state.get(key, at_first), *st.session_state.pop(f"{key}:added", ())]
    st.session_state[key] = [label for label in picked if label in offered]

    chosen = st.pills("Methods", list(offered), selection_mode="multi", format_func=plain, key=key)
    with st.container(horizontal=True, gap="medium"):
        if st.button("Add other settings", icon=":material/tune:", type="tertiary"):
            _add_variant(key, usual, variants, dict(usual))
        predictions_button(view, lambda added: st.session_state.update({f"{key}:added": [added.name]}))
    return {
        replace(contender_for(settings), label=label): settings
        for label, settings in offered.items()
        if label in chosen
    }


@st.dialog("Add other settings")
def _add_variant(
    key: str, usual: Mapping[str, Settings], variants: dict[str, Settings], drafts: dict[str, Settings]
) -> None:
    """Draw the form that adds a variant of a method.

    `key` is that of the pills, among which the variant is then chosen. `drafts` holds the form's
    changes while it is open.
    """
    method = method_picker("variant-method", among=usual)
    settings = drafts[method]

    def change(**fields: Any) -> None:
        drafts[method] = replace(drafts[method], **fields)

    SettingsForm(f"variant:{method}", settings, change).draw()
    if st.button("Add to the study", type="primary"):
        label = contender_for(settings, usual[method]).label
        if label != METHODS[method].label:
            variants[label] = settings
        st.session_state[key] = list(dict.fromkeys([*st.session_state[key], label]))
        st.rerun()
