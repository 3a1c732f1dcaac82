"""The file of an exported corpus: its members, and how it is read and checked.

The file is a ZIP. Its members are only ever looked up by the names below, and read as streams.
"""

import io
import json
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.review.corrections import Correction
from keyx.analyses.themes.given_names import spare_names
from keyx.engine.documents import Document
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import Corpus
from keyx.engine.pipeline.fit_file import read_fit
from keyx.engine.rankers import method_named
from keyx.engine.settings import Settings
from keyx.engine.words.thesaurus import PREFERENCE as VOCABULARY
from keyx.engine.words.thesaurus import Thesaurus
from keyx.errors import KeyxError, check_version
from keyx.readers import ImportReport, limits
from keyx.readers.archives import ZIP_ERRORS, Unpacked, check_member, opened_archive
from keyx.storage.workspace.documents_file import DAMAGE, read_documents
from keyx.storage.workspace.stored_settings import plain_settings

FORMAT, VERSION = "keyx-export", 2
SUFFIX = ".keyx"
MANIFEST, DOCUMENTS, REPORT, FIT = "keyx.json", "documents.jsonl", "report.json", "fit.npz"
MODEL, INDEX = "models/{}.json", "indexes/{}.npz"
PREDICTIONS, CORRECTIONS = "predictions/{}.json", "corrections.json"
_JSON_BYTES = 100 * limits.MB
_FIRST_NAME_AT = 30  # the length of a ZIP member's header
_DAMAGED = "It is not a keyx export, or is damaged. Export the corpus again."


@dataclass(frozen=True)
class Export:
    """The contents of an exported corpus.

    Models and indexes are under the ids that the preferences know them by.
    """

    name: str
    sample: str
    documents: Sequence[Document]
    report: ImportReport | None
    fitted: Corpus | None
    preferences: dict[str, Any]
    models: dict[str, TrainedModel]
    indexes: dict[str, tuple[str, bytes]]  # name and content
    predictions: Sequence[OutsideMethod] = ()
    corrections: Sequence[Correction] = ()


def is_export(name: str, data: bytes) -> bool:
    """Whether a file is an exported corpus.

    Mail programs and users rename files, so the first member's name counts too.
    """
    return name.lower().endswith(SUFFIX) or (
        data[:2] == b"PK" and data.startswith(MANIFEST.encode(), _FIRST_NAME_AT)
    )


def read_export(name: str, data: bytes) -> Export:
    """Read and check an exported corpus, and store nothing.

    `name` is the file's, for messages.
    """
    try:
        with opened_archive(io.BytesIO(data), Unpacked()) as archive:
            return _export_in(archive)
    except KeyxError as error:
        raise KeyxError(f"{name}: {error}") from error
    except (*ZIP_ERRORS, *DAMAGE, IndexError, MemoryError) as error:
        raise KeyxError(f"{name}: {_DAMAGED}") from error


def checked_model(content: bytes, source: str) -> TrainedModel:
    """A model file that its method can rank with."""
    model = TrainedModel.from_json(content, source)
    if method_named(model.method).model_in(Settings(model.method, model=model)) is None:
        raise KeyxError(f"{source} is for {model.method}, which takes no model.")
    return model


def _export_in(archive: zipfile.ZipFile) -> Export:
    manifest = json.loads(_read(archive, MANIFEST, _JSON_BYTES))
    if manifest["format"] != FORMAT:
        raise KeyxError(_DAMAGED)
    check_version(manifest["version"], VERSION, "This export")
    if manifest["size"] > limits.DOCUMENTS:
        raise limits.too_many("documents", limits.DOCUMENTS)
    with _opened(archive, DOCUMENTS) as file:
        documents = read_documents(file, manifest["size"])
    if any(len(one.title) + len(one.text) > limits.DOCUMENT_CHARACTERS for one in documents):
        raise limits.too_long("A text")
    members = archive.namelist()
    report = json.loads(_read(archive, REPORT, _JSON_BYTES)) if REPORT in members else None
    log = json.loads(_read(archive, CORRECTIONS, limits.PARSED_BYTES)) if CORRECTIONS in members else []
    return Export(
        str(manifest["name"]),
        str(manifest["sample"]),
        documents,
        ImportReport.from_record(report) if report else None,
        _fit(documents, _arrays(archive, FIT)) if FIT in members else None,
        _checked_preferences(manifest["preferences"]),
        {
            id_: checked_model(_read(archive, MODEL.format(number), _JSON_BYTES), "A model in it")
            for number, id_ in enumerate(manifest["models"])
        },
        {
            id_: (str(name), _arrays(archive, INDEX.format(number)))
            for number, (id_, name) in enumerate(manifest["indexes"].items())
        },
        _outside_methods(archive, manifest.get("predictions", {})),
        list(map(Correction.from_record, log)),
    )


def _outside_methods(archive: zipfile.ZipFile, sources: Mapping[str, str]) -> list[OutsideMethod]:
    methods = {}
    for number, (name, source) in enumerate(sources.items()):
        lists = json.loads(_read(archive, PREDICTIONS.format(number), limits.PARSED_BYTES))
        if {*map(type, lists.values())} - {list}:
            raise KeyxError(_DAMAGED)
        method = OutsideMethod.of(name, lists, str(source))
        methods[method.name] = method
    return list(methods.values())


def _opened(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    check_member(archive.getinfo(name))
    return archive.open(name)


def _read(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    size = archive.getinfo(name).file_size
    limits.check_size(size, limit, f"Its part {name}")
    with _opened(archive, name) as file:
        return file.read(size)


def _arrays(archive: zipfile.ZipFile, name: str) -> bytes:
    """The bytes of an .npz member, checked. An .npz file is an archive too, and has the same limits."""
    content = _read(archive, name, limits.UNPACKED_BYTES)
    with opened_archive(io.BytesIO(content), Unpacked()) as inner:
        for member in inner.infolist():
            check_member(member)
    return content


def _fit(documents: Sequence[Document], content: bytes) -> Corpus | None:
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, FIT)
            path.write_bytes(content)
            corpus = read_fit(documents, path)
    except OSError as error:
        raise KeyxError(f"Could not unpack it: {error.strerror}. Check that the disk has room.") from error
    except KeyxError as error:
        raise KeyxError(str(error).replace(str(path), "Its fit").partition(" Fit the")[0]) from error
    if not _holds_together(corpus):
        raise KeyxError(_DAMAGED)
    # A pipeline that was given as a folder is not on this machine, so the corpus needs a new fit.
    return corpus if (corpus.background.settings.spacy_model or "shipped").isidentifier() else None


def _holds_together(corpus: Corpus) -> bool:
    tokens, vocabulary, topics = corpus.tokens, corpus.background.vocabulary, corpus.background.topics
    by_token = (tokens.form, tokens.tag, tokens.start, tokens.opens)
    by_word = {len(vocabulary.labels), len(vocabulary.count), len(vocabulary.document_frequency)}
    return bool(
        {array.shape for array in by_token} == {(tokens.bounds[-1],)}
        and np.all(np.diff(tokens.bounds, prepend=0) >= 0)
        and np.all((tokens.form >= 0) & (tokens.form < len(tokens.forms)))
        and len(tokens.bars) == len(tokens.forms)
        and by_word == {len(vocabulary)}
        and topics.word_given_topic.shape == (len(vocabulary), topics.size)
        and np.isfinite(topics.word_given_topic).all()
    )


def _checked_preferences(preferences: Mapping[str, Any]) -> dict[str, Any]:
    """The preferences, once checked.

    Every page reads these, so one that is wrong would leave the corpus of no use.
    """
    lists, top = preferences.get("stop_list", {}).values(), preferences.get("top", 1)
    texts = [*chain(*lists), *preferences.get("topic_names", {}).values()]
    if not ({*map(type, lists)} <= {list} and {*map(type, texts)} <= {str} and type(top) is int and top > 0):
        raise KeyxError(_DAMAGED)
    for key, record in preferences.items():
        if key == "settings" or key.startswith("model:"):
            plain_settings(record)
    if not {*map(type, preferences.get("adopted", {}).values())} <= {int, float}:
        raise KeyxError(_DAMAGED)
    spare_names(preferences)
    Thesaurus.from_record(preferences.get(VOCABULARY))
    return dict(preferences)
