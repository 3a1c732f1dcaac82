"""Tokens and tags from an installed spaCy pipeline, in place of keyx's own."""

import threading
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from keyx.engine.text.exclusions import exclusion_of, is_latin
from keyx.engine.text.tokens import PARTS_OF_SPEECH, Exclusion, Tag
from keyx.errors import KeyxError
from keyx.support.arrays import Indices, Mask

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline
    from spacy.tokens import Doc

Piece = tuple[list[str], Indices]  # a paragraph's tokens, and their offsets in it

# One pipeline serves all of the app's visitors, and spaCy's vocabulary is not made for threads.
_LOCK = threading.Lock()
_TAGS = {tag.name: tag for tag in PARTS_OF_SPEECH}


@cache
def load_pipeline(name: str) -> "Pipeline":
    import spacy

    try:
        pipeline = spacy.load(name, exclude=["parser", "ner", "lemmatizer", "senter"])
    except (OSError, ValueError, ImportError, AttributeError, TypeError) as error:
        raise KeyxError(
            f"{name!r} is not an installed spaCy pipeline. Install one for your language, as "
            "spacy.io/models describes, or leave the name out to use keyx's own tagger."
        ) from error
    if not pipeline.has_pipe("sentencizer"):
        pipeline.add_pipe("sentencizer")
    return pipeline


def piped(texts: Iterable[str] | Iterable[Piece], name: str) -> tuple[list[Piece], Indices, Mask]:
    """Each text's tokens with their offsets, and for all tokens the tag and whether it opens a sentence.

    A text that is cut into tokens already keeps them.
    """
    with _LOCK:
        pipeline = load_pipeline(name)
        given = (text if isinstance(text, str) else _doc(pipeline, *text) for text in texts)
        docs = list(pipeline.pipe(given, batch_size=32))
        pieces = [
            ([token.text for token in doc], np.array([token.idx for token in doc], int)) for doc in docs
        ]
        names = [token.pos_ for doc in docs for token in doc]
        opens = np.array([bool(token.is_sent_start) for doc in docs for token in doc], bool)
    if names and not any(names):
        raise KeyxError(f"The spaCy pipeline {name!r} gives no parts of speech. Choose one that does.")
    return pieces, np.array([_TAGS.get(each, Tag.X) for each in names], np.uint8), opens


def _doc(pipeline: "Pipeline", words: list[str], starts: Indices) -> "Doc":
    from spacy.tokens import Doc

    spaces = np.diff(starts, append=-1) > np.array(list(map(len, words)), int)
    return Doc(pipeline.vocab, words, spaces.tolist())


def exclusions_in(forms: list[str], name: str) -> list[Exclusion]:
    """What keeps each spelling from being a word, in a corpus whose language is not set to the pipeline's."""
    pipeline = load_pipeline(name)
    if pipeline.lang == "en":
        return list(map(exclusion_of, forms))
    stop_words = frozenset(pipeline.Defaults.stop_words)
    latin = is_latin(stop_words)
    return [exclusion_of(form, stop_words, latin) for form in forms]
