"""The files that a corpus was read from, kept so that its columns and clean-up can be changed later."""

import json
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from keyx.errors import check_version
from keyx.readers import ReadOptions, Upload
from keyx.readers.archives import ZIP_ERRORS
from keyx.storage.workspace.corpus_store import ORIGINALS
from keyx.storage.workspace.database import damaged_in_corpus
from keyx.storage.workspace.documents_file import DAMAGE
from keyx.storage.workspace.workspace import Workspace

VERSION = 1
_LIST = "originals.json"


def write_originals(uploads: Sequence[Upload], options: ReadOptions, file: BinaryIO) -> None:
    """Write the files that a corpus was read from.

    Members are numbered; the files' names are only text in the list.
    """
    listed = {"version": VERSION, "names": [one.name for one in uploads], "options": options.to_record()}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_LIST, json.dumps(listed))
        for number, upload in enumerate(uploads):
            archive.writestr(str(number), upload.data)


def has_originals(workspace: Workspace, corpus_id: str) -> bool:
    return _path(workspace, corpus_id).exists()


def originals(workspace: Workspace, corpus_id: str) -> tuple[list[Upload], ReadOptions]:
    """The files, and the options that they were read with."""
    path = _path(workspace, corpus_id)
    try:
        with zipfile.ZipFile(path) as archive:
            listed = json.loads(archive.read(_LIST))
            check_version(listed["version"], VERSION, path)
            uploads = [Upload(name, archive.read(str(number))) for number, name in enumerate(listed["names"])]
            return uploads, ReadOptions.from_record(listed["options"])
    except (OSError, *ZIP_ERRORS, *DAMAGE) as error:
        raise damaged_in_corpus(path) from error


def _path(workspace: Workspace, corpus_id: str) -> Path:
    return workspace.corpora.folder(corpus_id) / ORIGINALS
