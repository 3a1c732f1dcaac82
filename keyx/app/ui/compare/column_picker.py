"""Choosing what the Compare page's columns are. The visitor's own are kept with the corpus."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from keyx.analyses.evaluation.outside_methods import label_of
from keyx.analyses.explanations.columns import Column, alpha_ends, columns_of
from keyx.app.ui.shared import state
from keyx.app.ui.shared.choice import COLUMN_SETS
from keyx.app.ui.shared.method_settings import SettingsForm
from keyx.app.ui.shared.predictions_dialog import predictions_button
from keyx.app.ui.shared.takeaway import learned_advice
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import method_menu, mirrored, offer_training, plain
from keyx.app.visitor import visitors_workspace
from keyx.engine.rankers import MAIN_METHODS, METHODS
from keyx.engine.rankers.knowledge_reach import knowledge_notice
from keyx.engine.settings import Settings
from keyx.storage.workspace.stored_settings import settings_from, settings_record

MOST_COLUMNS = 6
_SET_NAMES = dict(
    zip(
        COLUMN_SETS,
        ("Four methods", "Learned and SR", "Both ends of α", "Your own columns"),
        strict=True,
    )
)
_PREFERENCE = "columns"


def column_picker(view: View) -> tuple[list[Column], bool]:
    """The columns that can be ranked, and whether only unique phrases are wanted."""
    choice, unique = state.chosen().columns or "four", state.chosen().unique
    # As in the Salience Rank paper's Table 4, the ends list only what each has to itself.
    unique_only = choice == "ends" if unique is None else unique
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        st.segmented_control(
            "Columns",
            COLUMN_SETS,
            format_func=_SET_NAMES.__getitem__,
            required=True,
            wrap=True,
            label_visibility="collapsed",
            **mirrored("column-set", choice, lambda new: state.choose(columns=new, unique=None)),
        )
        outside = _outside_columns(view)
        st.toggle(
            "Unique phrases only", **mirrored("unique-only", unique_only, lambda on: state.choose(unique=on))
        )
    chosen = [view.settings_for(method) for method in MAIN_METHODS]
    if choice == "learned":
        chosen = [view.settings_for("learned"), view.settings]
        st.caption(learned_advice(view))
    elif choice == "ends":
        chosen = alpha_ends(view.settings)
    elif choice == "own":
        chosen = _own_columns(view, chosen)
    for notice in filter(None, dict.fromkeys(knowledge_notice(view.corpus.background, s) for s in chosen)):
        st.caption(notice)
    for method in dict.fromkeys(settings.method for settings in chosen):
        if not view.can_rank(method):
            offer_training(method)
    ranked = columns_of([settings for settings in chosen if view.can_rank(settings.method)])
    return ranked and ranked + outside, unique_only


def _outside_columns(view: View) -> list[Column]:
    """Draw the choice of outside methods, which join any set of columns. At first it has the newest."""
    methods = {method.key: method for method in view.workspace.predictions.methods(view.entry.id)}
    kept = f"outside-columns:{view.entry.id}"
    chosen = [key for key in st.session_state.get(kept, list(methods)[-1:]) if key in methods]

    def choose(keys: list[str]) -> None:
        st.session_state[kept] = keys

    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        if methods:
            st.pills(
                "Outside methods",
                list(methods),
                selection_mode="multi",
                format_func=lambda key: plain(label_of(key)),
                label_visibility="collapsed",
                **mirrored(kept, chosen, choose),
            )
        predictions_button(view, lambda added: choose([*chosen, added.key]))
    return [Column(method) for key, method in methods.items() if key in chosen]


def _own_columns(view: View, at_first: list[Settings]) -> list[Settings]:
    workspace = visitors_workspace()
    records = workspace.corpora.preferences(view.entry.id).get(_PREFERENCE)
    chosen = [_with_model(view, settings_from(record, workspace)) for record in records or ()] or at_first

    def put(place: int, *columns: Settings) -> None:
        kept = [*chosen[:place], *columns, *chosen[place + 1 :]]
        with state.errors_as_notices():
            changed = [settings_record(each, workspace) for each in kept]
            workspace.corpora.set_preference(view.entry.id, _PREFERENCE, changed, seen=records)

    for place, cell in enumerate(st.columns(len(chosen), gap="xsmall")):
        with cell:
            _column_editor(view, chosen, place, put)
    with st.container(horizontal=True, vertical_alignment="center"):
        unused = next(name for name in METHODS if all(name != settings.method for settings in chosen))
        st.button(
            "Add a column",
            icon=":material/add:",
            disabled=len(chosen) >= MOST_COLUMNS,
            on_click=put,
            args=(len(chosen), view.settings_for(unused)),
        )
        st.caption("Once changed, these columns keep their own settings, whatever the sidebar's are.")
    return chosen


def _with_model(view: View, settings: Settings) -> Settings:
    """The settings, with the corpus's model if they lack one.

    A column may have been made before its method had a model.
    """
    if settings.model or METHODS[settings.method].presets:
        return settings
    return replace(settings, model=view.settings_for(settings.method).model)


def _column_editor(view: View, chosen: list[Settings], place: int, put: Callable[..., None]) -> None:
    settings = chosen[place]

    def change(**fields: Any) -> None:
        put(place, replace(settings, **fields))

    def change_method(name: str) -> None:
        change(method=name, model=view.settings_for(name).model)

    with st.container(horizontal=True, gap="xxsmall", wrap=False):
        method_menu(
            f"Method of column {place + 1}",
            f"column:{place}:method",
            {name: method.label for name, method in METHODS.items()},
            settings.method,
            change_method,
            label_visibility="collapsed",
        )
        more = st.popover(
            ":material/tune:", key=f"column-settings-{place}", help=f"Settings of column {place + 1}"
        )
    with more:
        SettingsForm(f"column:{place}", settings, change).draw()
        with st.container(horizontal=True):
            full, last = len(chosen) >= MOST_COLUMNS, len(chosen) == 1
            st.button(
                "Duplicate",
                key=f"twin:{place}",
                disabled=full,
                on_click=put,
                args=(place, settings, settings),
            )
            st.button("Remove", key=f"remove:{place}", disabled=last, on_click=put, args=(place,))
