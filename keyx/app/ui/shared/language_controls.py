"""Choosing a corpus's language and its tagger."""

from collections.abc import Callable
from importlib.metadata import entry_points
from typing import Any

import streamlit as st

from keyx.app.ui.shared.widgets import mirrored
from keyx.app.visitor import is_guest, visitors_workspace
from keyx.engine.languages import LANGUAGES
from keyx.engine.settings import FitSettings
from keyx.engine.text.language_choice import install_command, installed_pipelines, with_choices

OWN_TAGGER = "None (keyx's own)"


def language_box(**widget: Any) -> None:
    """Draw the list of languages. Its values are their codes."""
    st.selectbox(
        "Language",
        list(LANGUAGES),
        format_func=lambda code: LANGUAGES[code].name,
        help="It sets the tagger, the stop words, the stems, and how words combine into phrases.",
        **widget,
    )


def pipeline_names(current: str | None) -> list[str]:
    return list(dict.fromkeys([OWN_TAGGER, *_all_pipelines(), current or OWN_TAGGER]))


def pipeline_box(current: str | None, **widget: Any) -> None:
    st.selectbox(
        "spaCy pipeline",
        pipeline_names(current),
        accept_new_options=not is_guest(),
        help="An installed pipeline that tags the texts, or its path. A few languages need one.",
        **widget,
    )


def pipeline_named(chosen: str | None) -> str | None:
    name = None if chosen in (None, OWN_TAGGER) else str(chosen).strip() or None
    if name and name not in _all_pipelines():
        visitors_workspace().limits.require_owner("load a pipeline that is not in the list")
    return name


def language_choices(key: str, settings: FitSettings, change: Callable[[FitSettings], None]) -> None:
    """Draw both choices, outside a form. `change` gets the settings that follow from a new one."""
    language, pipeline = settings.language, settings.spacy_model
    language_box(
        **mirrored(f"{key}:language", language, lambda code: change(with_choices(settings, code, pipeline)))
    )
    pipeline_box(
        pipeline,
        **mirrored(
            f"{key}:pipeline",
            pipeline or OWN_TAGGER,
            lambda name: change(with_choices(settings, language, pipeline_named(name))),
        ),
    )


def pipeline_advice(settings: FitSettings) -> None:
    """Say how to get a pipeline, if the language needs one and the texts have none."""
    language = LANGUAGES[settings.language]
    if settings.spacy_model or language.tagger:
        return
    if installed := installed_pipelines(language):
        how = f"`{installed[0]}` is installed: choose it under **Language**."
    elif not language.pipeline:
        how = "spaCy offers none, but you can choose one of your own under **Language**."
    else:
        how = f"Run `{install_command(language)}` where keyx is installed, then choose it under **Language**."
    if is_guest() and not installed:
        how = "This server has none."
    st.warning(f"keyx finds no phrases in new {language.name} texts without a spaCy pipeline. {how}")


@st.cache_resource(ttl=60, show_spinner=False)
def _all_pipelines() -> list[str]:
    return sorted(entry_points(group="spacy_models").names)
