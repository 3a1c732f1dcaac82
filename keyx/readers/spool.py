"""Documents kept in a temporary file, so that a corpus of any size is read once and gone through often."""

import json
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from keyx.engine.documents import Document
from keyx.errors import KeyxError
from keyx.readers.limits import MB, no_room


class Spool:
    """Documents in order. A write that fails may lose earlier ones, so every later use raises too."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(max_size=8 * MB)  # noqa: SIM115
        weakref.finalize(self, _close, self._file)
        self._failure = ""

    def append(self, document: Document) -> None:
        fields = [document.id, document.text, document.title, document.keyphrases, document.metadata]
        self._check()
        try:
            self._file.write(json.dumps(fields).encode() + b"\n")
            self._file.flush()
        except OSError as error:
            self._failure = str(no_room("the documents", error))
            raise KeyxError(self._failure) from error

    def mark(self) -> int:
        self._check()
        return self._file.tell()

    def return_to(self, mark: int) -> None:
        self._check()
        self._file.seek(mark)
        self._file.truncate()

    def __iter__(self) -> Iterator[Document]:
        self._check()
        position = 0
        while True:
            self._file.seek(position)
            lines = self._file.readlines(MB)
            if not lines:
                return
            position = self._file.tell()
            for line in lines:
                id_, text, title, keyphrases, metadata = json.loads(line)
                yield Document(id_, text, title, tuple(keyphrases), metadata)

    def _check(self) -> None:
        if self._failure:
            raise KeyxError(self._failure)


def _close(file: IO[bytes]) -> None:
    with suppress(OSError):  # Closing tries once more to write what found no room.
        file.close()
