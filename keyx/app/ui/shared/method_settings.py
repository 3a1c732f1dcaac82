"""The one form for methods' settings, and the dialog that keeps them with the corpus."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import streamlit as st

from keyx.app.ui.shared import state
from keyx.app.ui.shared.fit_controls import current_view
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import method_label, mirrored, plain
from keyx.app.visitor import visitors_workspace
from keyx.engine.knowledge import open_index
from keyx.engine.rankers import METHODS, OPTIONS, SUMS, WALKS, taken_by
from keyx.engine.rankers.knowledge_reach import coverage, knowledge_notice
from keyx.engine.settings import ALPHA, KNOWLEDGE_BASE, MODEL, SEAFARER_PARTS, WITHOUT, Option, Settings

_WALK = "The word graph and its walk"
_PART_NAMES = dict(
    zip(SEAFARER_PARTS, ("Co-occurrence", "Shared topics", "Knowledge base", "Word features"), strict=True)
)


@dataclass(frozen=True)
class SettingsForm:
    """Widgets that show `settings`, and call `on_change` with the fields that the visitor changes."""

    key: str
    settings: Settings
    on_change: Callable[..., object]

    def draw(self) -> None:
        """Draw every option that the settings' method takes."""
        method = METHODS[self.settings.method]
        for option in method.options:
            self.control(option, idle=option not in method.in_force(self.settings))

    def control(self, option: Option, idle: bool = False, label: str = "", note: str = "") -> None:
        """Draw one option's widget. An `idle` option has no effect under these settings, and is disabled."""
        value = option.of(self.settings)

        def widget_arguments(
            shown: object, read: Callable[[Any], object] = lambda new: new
        ) -> dict[str, Any]:
            def change(new: object) -> None:
                self.on_change(**{option.name: read(new)})

            look = {"label": label or option.label, "help": option.help + note, "disabled": idle}
            return look | mirrored(f"{self.key}:{option.name}", shown, change)

        def one_of(choices: Mapping[str, tuple[str, object]]) -> None:
            shown = next((key for key, (_, each) in choices.items() if each == value), next(iter(choices)))
            chosen = widget_arguments(shown, lambda key: choices[key][1])
            st.selectbox(options=list(choices), format_func=lambda key: choices[key][0], **chosen)

        if option.is_switch:
            st.toggle(**widget_arguments(value and not idle))
        elif option.bounds:
            _number(option, *option.bounds, widget_arguments(value, lambda new: new and round(new, 6)))
        elif option is WITHOUT:
            used = [part for part in SEAFARER_PARTS if part not in value]
            parts = widget_arguments(used, lambda on: frozenset(SEAFARER_PARTS) - set(on or used))
            names = _PART_NAMES.__getitem__
            st.pills(options=SEAFARER_PARTS, selection_mode="multi", format_func=names, **parts)
        elif option is KNOWLEDGE_BASE:
            indexes = {index.id: (index.name, index.path) for index in visitors_workspace().indexes.entries()}
            one_of({"": ("WordNet (comes with keyx)", None), **indexes})
        elif models := _models(self.settings.method):
            one_of(models)


def _number(option: Option, low: float, high: float, widget: dict[str, Any]) -> None:
    if option.is_whole or option.default is None:
        step = 1 if option.is_whole else (high - low) / 20
        empty: dict[str, Any] = {"value": None} if option.default is None else {}
        st.number_input(
            min_value=low, max_value=high, step=step, placeholder="The method’s own", **empty, **widget
        )
    else:
        st.slider(min_value=float(low), max_value=high, step=0.01, **widget)


def _models(name: str) -> dict[str, tuple[str, object]]:
    """A method's models by their ids, each with its label."""
    method, store = METHODS[name], visitors_workspace().models
    presets = {
        preset: (f"{preset} (comes with keyx)", method.load_model(preset)) for preset in method.presets
    }
    return {**presets, **{entry.id: (entry.name, store.load(entry.id)) for entry in store.entries(name)}}


@st.dialog("Method settings", position="right", on_dismiss="rerun")
def method_settings() -> None:
    for message in state.errors_to_draw():  # The page behind is not drawn again while this is open.
        st.error(plain(message))
    view = current_view()
    form = SettingsForm("settings", view.settings, state.adopt)
    st.caption("These hold on every page, and are kept with this corpus.")
    for method in OPTIONS[MODEL]:
        own = SettingsForm(f"settings:{method.name}", view.settings_for(method.name), state.adopt)
        own.control(MODEL, label=f"{method.label}’s model")
    changed = []
    for title, options in _groups().items():
        with st.expander(title) if title else st.container(gap="xsmall"):
            for option in options:
                idle = all(option not in one.in_force(view.settings) for one in OPTIONS[option])
                is_shared = len(OPTIONS[option]) > 1
                form.control(option, idle, note=f" For {taken_by(option)}." if is_shared else "")
                if option is KNOWLEDGE_BASE:
                    _coverage(view)
                if option.of(view.settings) != option.default:
                    changed.append(option.in_words(view.settings))
    if changed:
        st.caption(plain(f"Changed: {'; '.join(changed)}."))
    st.button("Back to the defaults", on_click=_restore_defaults, args=(view,))


def _groups() -> dict[str, list[Option]]:
    """The options by the title of their expander. Those that most methods take stand outside any.

    α is left out, as it has a slider wherever it counts, and so are the models.
    """
    groups: dict[str, list[Option]] = {"": [*SUMS], _WALK: []}
    for option, (first, *_) in OPTIONS.items():
        if option not in (ALPHA, MODEL, *SUMS):
            title = _WALK if option in WALKS else method_label(first.name)
            groups.setdefault(title, []).append(option)
    return groups


def _coverage(view: View) -> None:
    background, name = view.corpus.background, plain(open_index(view.settings.kb).name)
    share, words = coverage(background, view.settings), len(background.vocabulary)
    known = f"{name} knows {share:.0%} of this corpus's {words:,} different words."
    notice = knowledge_notice(background, view.settings_for("seafarer"))
    st.caption(f"{notice or known} Import other knowledge bases under Corpus, Library.")


def _restore_defaults(view: View) -> None:
    for method in OPTIONS[MODEL]:
        view.workspace.corpora.set_preference(view.entry.id, f"model:{method.name}", {})
    state.adopt(**{name: value for name, value in asdict(Settings()).items() if name != ALPHA.name})
