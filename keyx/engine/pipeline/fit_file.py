"""A corpus's tokens and fit as one versioned .npz file, so that it opens without tagging or fitting."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from keyx.engine.analysis import Background
from keyx.engine.documents import Document
from keyx.engine.languages import LANGUAGES, Language
from keyx.engine.peers import Peers
from keyx.engine.pipeline.corpus import Corpus
from keyx.engine.settings import FitSettings, StopList, require
from keyx.engine.text.tagging import is_current, tag
from keyx.engine.text.tokens import Tokens
from keyx.engine.topics.topic_model import TopicModel
from keyx.engine.words.candidate_words import Vocabulary
from keyx.errors import KeyxError, check_version

# Version 2 has tags for participles and what is not prose, and names its language and its tagger's edition.
# Version 3 names LDA's start, which was random until then, and may have peers
# and a later stop list than that of its topics.
VERSION = 3
_EARLIER_TAGGER = "An earlier keyx tagged this corpus. Fit it again to get better phrases."
_NO_PEERS = "Until this corpus is fitted again, Learned ranks each text alone, and α does not move it."
_TOKEN_ARRAYS = ("bars", "form", "tag", "start", "opens", "bounds")
_PEERS = "peers_"


def write_fit(corpus: Corpus, file: BinaryIO) -> None:
    """Write a corpus's tokens and fit: all but the documents themselves."""
    background, vocabulary = corpus.background, corpus.background.vocabulary
    header = {
        "version": VERSION,
        "settings": asdict(background.settings),
        "notes": background.notes,
        "borrowed": background.borrowed,
        "stopped_at_fit": background.fitted_stop_words,
        "tagger_edition": background.tagger_edition,
        "forms": corpus.tokens.forms,
        "stems": vocabulary.stems,
        "labels": vocabulary.labels,
        "documents": vocabulary.documents,
    }
    peers: dict[str, Any] = background.peers.arrays() if background.peers else {}
    np.savez_compressed(
        file,
        header=np.frombuffer(json.dumps(header).encode(), np.uint8),
        count=vocabulary.count,
        document_frequency=vocabulary.document_frequency,
        word_given_topic=background.topics.word_given_topic,
        topic_prior=background.topics.topic_prior,
        **{name: getattr(corpus.tokens, name) for name in _TOKEN_ARRAYS},
        **{_PEERS + name: array for name, array in peers.items()},
    )


def read_fit(documents: Sequence[Document], path: Path) -> Corpus:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            header = json.loads(arrays["header"].tobytes())
            check_version(header["version"], VERSION, path)
            settings = fit_settings_from(header["settings"])
            columns = {name: arrays[name] for name in _TOKEN_ARRAYS}
            tokens = Tokens(header["forms"], **columns, language=LANGUAGES[settings.language])
            counts = arrays["count"], arrays["document_frequency"]
            edition = int(header.get("tagger_edition", 1))
            outdated = [] if is_current(edition, tokens.language) else [_EARLIER_TAGGER]
            if header["version"] < 3 and not header["borrowed"]:
                outdated.append(_NO_PEERS)
            peers = {name.removeprefix(_PEERS): arrays[name] for name in arrays if name.startswith(_PEERS)}
            background = Background(
                settings,
                Vocabulary(header["stems"], header["labels"], *counts, header["documents"]),
                TopicModel(arrays["word_given_topic"], arrays["topic_prior"]),
                tuple(dict.fromkeys([*header["notes"], *outdated])),
                header["borrowed"],
                tuple(map(str, header.get("stopped_at_fit", settings.stop_list.words))),
                tagger_edition=edition,
                peers=Peers.from_arrays(peers) if peers else None,
            )
        if tokens.documents != len(documents):
            raise ValueError
    except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile, zlib.error) as error:
        raise KeyxError(f"{path} is missing or damaged. Fit the corpus again to replace it.") from error
    return Corpus(documents, tokens, background)


def fit_settings_from(record: Mapping[str, Any]) -> FitSettings:
    """The inverse of `dataclasses.asdict`, after JSON."""
    stop_list = StopList(tuple(record["stop_list"]["words"]), tuple(record["stop_list"]["phrases"]))
    return FitSettings(**{"start": "random", **record, "stop_list": stop_list})


def background_bytes(background: Background) -> bytes:
    write_fit(Corpus([], tag([]), background), file := io.BytesIO())
    return file.getvalue()


def saved_background(path: Path, settings: FitSettings) -> Background:
    """The file's topics and word counts, with the tagger of `settings` and the stop lists of both."""
    background = _background_in(path)
    require(
        background.settings.language == settings.language,
        f"{path} was fitted to texts in {background.language.name}. Leave out --language, or --fit.",
    )
    saved, given = background.settings.stop_list, settings.stop_list
    words, phrases = dict.fromkeys(saved.words + given.words), dict.fromkeys(saved.phrases + given.phrases)
    return replace(background, settings=replace(settings, stop_list=StopList(tuple(words), tuple(phrases))))


def saved_language(path: Path) -> Language:
    return _background_in(path).language


def _background_in(path: Path) -> Background:
    try:
        return read_fit([], path).background
    except KeyxError as error:
        raise KeyxError(
            f"{path} is no fit that this keyx can read. Use the fit.npz from the app's “Take it away”."
        ) from error
