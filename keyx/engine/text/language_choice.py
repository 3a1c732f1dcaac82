"""Which language a corpus is read in, and which spaCy pipeline tags it."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from importlib.metadata import entry_points
from pathlib import PurePath

from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH, LANGUAGES, Language, language_named
from keyx.engine.settings import FitSettings, require

# As a pipeline's name, this asks for none, though one is installed.
NO_PIPELINE = "none"
_SIZES = ("lg", "md", "sm")
# The scripts that stand for one language, by their names in Unicode, with spaCy's smallest pipeline.
_SCRIPTS = {
    "HANGUL": ("Korean", "ko_core_news_sm"),
    "CJK": ("Chinese", "zh_core_web_sm"),
    "HIRAGANA": ("Japanese", "ja_core_news_sm"),
}
_WHERE = "under Language or with --spacy-model"
# With so many texts that it can read, keyx looks no further.
_ENOUGH_READABLE, _LETTERS_SAMPLED = 100, 500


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
    """The settings for this language. Unless they name a pipeline, an installed one is taken.

    Not so for a language with models of its own, as they were trained on its own tagger's tags.
    """
    pipeline = settings.spacy_model
    if pipeline is None and not language.has_own_models:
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


def require_readable(documents: Iterable[Document], settings: FitSettings) -> None:
    """Refuse texts in which these settings find no phrases."""
    refusal = refusal_of_language(documents, settings)
    require(not refusal, refusal)


def refusal_of_language(documents: Iterable[Document], settings: FitSettings) -> str:
    """Why these settings find no phrases in the texts, and what would help. Empty if they find some.

    A language of Latin letters has no words in other scripts. It is refused for two thirds of such texts.
    """
    from keyx.engine.text.exclusions import is_latin  # `keyx --help` loads no numpy.

    language = LANGUAGES[settings.language]
    if settings.spacy_model:
        return ""
    if not language.tagger:
        remedy = (
            f"Install one where keyx is installed, and try again with it: {install_command(language)}"
            if language.pipeline
            else f"spaCy offers none, so translate the texts, or choose a pipeline of your own {_WHERE}."
        )
        return f"keyx finds no phrases in {language.name} without a spaCy pipeline. {remedy}"
    if not is_latin(language.function_words):
        return ""
    texts = Counter[str]()
    for document in documents:
        texts[_main_script(document.content)] += 1
        if texts["LATIN"] >= _ENOUGH_READABLE:
            return ""
    if 3 * texts["LATIN"] >= texts.total():
        return ""
    del texts["LATIN"]
    script = max(texts, key=texts.__getitem__)
    name, pipeline = _SCRIPTS.get(script, (f"the {script.title()} script", ""))
    remedy = (
        f"Install a spaCy pipeline (python -m spacy download {pipeline}) and choose it {_WHERE}"
        if pipeline
        else f"Choose a language in that script if keyx has one, or a spaCy pipeline {_WHERE}"
    )
    return (
        f"keyx finds no phrases in {name} when it reads the texts as {language.name}. "
        f"{remedy}. Else translate the texts."
    )


def _main_script(text: str) -> str:
    """The script of most letters, by its name in Unicode. It is Latin for a text without letters."""
    sampled = text[:: len(text) // _LETTERS_SAMPLED + 1]
    letters = Counter(unicodedata.name(each, "LATIN").split()[0] for each in sampled if each.isalpha())
    if 2 * letters["LATIN"] >= letters.total():
        return "LATIN"
    return "HIRAGANA" if letters["HIRAGANA"] else max(letters, key=letters.__getitem__)
