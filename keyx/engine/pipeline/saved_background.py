"""A fit's topics and word counts as a file without its texts."""

import io
from dataclasses import replace
from pathlib import Path

from keyx.engine.analysis import Background
from keyx.engine.languages import Language
from keyx.engine.pipeline.corpus import Corpus
from keyx.engine.pipeline.fit_file import read_fit, write_fit
from keyx.engine.settings import FitSettings, require
from keyx.engine.text.tagging import tag
from keyx.errors import KeyxError


def background_bytes(background: Background) -> bytes:
    write_fit(Corpus([], tag([]), background), file := io.BytesIO())
    return file.getvalue()


def saved_background(path: Path, settings: FitSettings) -> Background:
    """The file's topics and word counts, with the tagger and the stop list of `settings`."""
    background = _read(path)
    require(
        background.settings.language == settings.language,
        f"{path} was fitted to texts in {background.language.name}. Leave out --language, or --fit.",
    )
    return replace(background, settings=settings)


def saved_language(path: Path) -> Language:
    return _read(path).language


def _read(path: Path) -> Background:
    try:
        return read_fit([], path).background
    except KeyxError as error:
        raise KeyxError(
            f"{path} is no fit that this keyx can read. Use the fit.npz from the app's “Take it away”."
        ) from error
