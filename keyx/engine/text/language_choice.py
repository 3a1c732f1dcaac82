"""Which language a corpus is read in, and which spaCy pipeline tags it."""

from dataclasses import replace
from importlib.metadata import entry_points
from pathlib import PurePath

from keyx.engine.languages import ENGLISH, LANGUAGES, Language, language_named
from keyx.engine.settings import FitSettings, require

# As a pipeline's name, this asks for none, though one is installed.
NO_PIPELINE = "none"
_SIZES = ("lg", "md", "sm")


def asked_language(name: str | None, spacy_model: str | None) -> Language | None:
    """The language that is named, or else that of a named pipeline. None leaves it to detection.

    A pipeline for a language that keyx lacks tags the texts, which are otherwise read as English.
    """
    named = None if name is None else language_named(name)
    if spacy_model in (None, NO_PIPELINE):
        return named
    from keyx.engine.text.pipelines import load_pipeline

    own = LANGUAGES.get(load_pipeline(spacy_model).lang or "")
    if named and own:
        require(
            named in (own, ENGLISH),
            f"The pipeline {spacy_model} is for {own.name}, not for {named.name}. Choose another, or none.",
        )
    return named or own or ENGLISH


def in_language(settings: FitSettings, language: Language) -> FitSettings:
    """The settings for this language. Unless they name a pipeline, an installed one tags all but English."""
    pipeline = settings.spacy_model
    if pipeline is None and language is not ENGLISH:
        pipeline = next(iter(installed_pipelines(language)), None)
    return replace(
        settings, language=language.code, spacy_model=None if pipeline == NO_PIPELINE else pipeline
    )


def with_choices(last: FitSettings, language: str, pipeline: str | None) -> FitSettings:
    """The settings after a user has changed the language, the pipeline, or both. One follows the other."""
    if language != last.language and pipeline == last.spacy_model:
        return in_language(replace(last, spacy_model=None), LANGUAGES[language])
    if language == last.language and pipeline and pipeline != last.spacy_model:
        code = PurePath(pipeline).name.partition("_")[0]
        language = code if code in LANGUAGES else language
    return replace(last, language=language, spacy_model=pipeline)


def installed_pipelines(language: Language) -> list[str]:
    """The larger first, and last any that is not one of spaCy's usual sizes."""
    names = sorted(n for n in entry_points(group="spacy_models").names if n.startswith(f"{language.code}_"))
    return sorted(names, key=lambda name: _SIZES.index(name[-2:]) if name[-2:] in _SIZES else len(_SIZES))


def install_command(language: Language) -> str:
    return f"python -m spacy download {language.pipeline}"


def tagger_note(settings: FitSettings) -> str:
    """What tags a corpus that is not in English, or which pipeline would. Empty if there is none to get."""
    language = LANGUAGES[settings.language]
    if settings.spacy_model:
        return f"The spaCy pipeline {settings.spacy_model} tags them."
    if not language.pipeline:
        return ""
    if not language.spaced:
        return (
            f"keyx finds no phrases in the {language.name} language without a spaCy pipeline. Install one, "
            f"and fit the texts with it: {install_command(language)}"
        )
    return f"A spaCy pipeline would tell nouns from other words more surely: {install_command(language)}"
