"""Renaming a topic, from any page that shows one."""

from functools import partial

import streamlit as st

from keyx.analyses.themes.given_names import GIVEN, SPARE, spare_names
from keyx.app.ui.shared import state
from keyx.app.ui.shared.view import View
from keyx.app.ui.shared.widgets import mirrored, mirrored_box, plain
from keyx.engine.analysis import Background

_LONGEST_NAME = 60


def chosen_topic(view: View) -> int:
    """The place of the topic that the visitor last chose to look at or to rename."""
    return st.session_state.get(_topic_key(view), 0)


def choose_topic(view: View, place: int) -> None:
    st.session_state[_topic_key(view)] = place


def topic_box(view: View, label: str, key: str = "page", **looks: object) -> None:
    """Draw the choice of a topic."""
    labels = {topic.place: topic.label for topic in view.topics}
    name = f"{key}:{_topic_key(view)}"
    mirrored_box(label, name, labels, chosen_topic(view), partial(choose_topic, view), **looks)


def rename_popover(view: View, place: int | None = None, key: str = "page") -> None:
    """Draw the button that renames this topic, or else one that the visitor picks. A second needs a `key`."""
    if not view.corpus.background.has_topics:
        return
    with (
        st.popover("Rename a topic" if place is None else "Rename", key=f"rename-topic:{key}"),
        st.container(width=380),
    ):
        if place is None:
            topic_box(view, "Topic to rename", key)
        _name_form(view, chosen_topic(view) if place is None else place, key)


def _name_form(view: View, place: int, key: str) -> None:
    preferences = view.workspace.corpora.preferences(view.entry.id)
    given = preferences.get(GIVEN, {}).get(str(place), "")
    rename = partial(_rename, view, place)
    st.text_input(
        f"Name of topic {view.topics[place].number}",
        max_chars=_LONGEST_NAME,
        placeholder=view.topic_concepts[place],
        **mirrored(f"name:{key}:{_topic_key(view)}:{place}", given, rename),
    )
    st.caption("It holds on every page. Empty names it by its concepts again.")
    if spare := spare_names(preferences):
        st.markdown("Or take a name that you gave to an earlier topic:")
        for row, (name, _) in enumerate(spare):
            st.button(plain(name), key=f"spare-name:{key}:{row}", on_click=rename, args=(name,))
        forget = partial(view.workspace.corpora.set_preference, view.entry.id, SPARE, [])
        st.button("Forget these names", f"forget-names:{key}", type="tertiary", on_click=forget)


def _rename(view: View, place: int, name: str) -> None:
    corpora, now = view.workspace.corpora, state.view_of(state.current_entry())
    if now is None or _identity(now.corpus.background) != _identity(view.corpus.background):
        fault = f"The topics have been fitted again meanwhile, so no topic was named “{name}”."
        st.toast(plain(fault), icon=":material/warning:", duration="infinite")
        return
    name, stored = " ".join(name.split()), corpora.preferences(view.entry.id)
    given = stored.get(GIVEN, {}) | {str(place): name}
    corpora.set_preference(view.entry.id, GIVEN, {topic: each for topic, each in given.items() if each})
    if name in dict(spare_names(stored)):
        corpora.set_preference(
            view.entry.id, SPARE, [each for each in spare_names(stored) if each[0] != name]
        )


def _topic_key(view: View) -> str:
    return f"topic:{view.entry.id}:{_identity(view.corpus.background)}"


def _identity(background: Background) -> int:
    """A number that stays while the topics do, which is also across a change of stop words."""
    return hash((*background.topic_names, background.topics.topic_prior.tobytes()))
