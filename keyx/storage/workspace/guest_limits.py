"""How much a guest may ask of the server, so that no one guest stalls the others."""

from __future__ import annotations

import io
import threading
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from keyx.engine.documents import Document
from keyx.engine.settings import require

if TYPE_CHECKING:
    from keyx.readers import Upload

MB = 1_000_000
GUESTS = 200
TABS = 5
CORPORA = 10
DOCUMENTS = 1_000  # in a corpus
TEXT_CHARACTERS = 100_000
CORPUS_CHARACTERS = 1_000_000  # of a guest's own corpus, and of one that a guest downloads whole
FILE_MB = 5  # the files of one corpus together
UNPACKED_MB = 20
UPLOADED_MB = 30  # in all
STOP_WORDS = 500
CORRECTIONS = 10_000  # in all
JOBS = 2  # of all guests together
JOB_SECONDS = 120
JOB_CHARACTERS = 5_000_000

_TURN = threading.RLock()
# gzip and Parquet, whose unpacked size shows only by unpacking them.
_PACKED_STARTS, _PACKED_ENDINGS = (b"\x1f\x8b", b"PAR1"), (".zip", ".gz", ".parquet")


def characters_in(documents: Iterable[Document]) -> int:
    return sum(len(document.title) + len(document.text) for document in documents)


@dataclass(frozen=True)
class Limits:
    """The checks that a workspace applies. The owner's refuse nothing."""

    is_guest: bool

    def turn(self) -> AbstractContextManager[object]:
        """A lock under which guests' files are read and their downloads made, one at a time."""
        return _TURN if self.is_guest else nullcontext()

    def may_download_whole(self, documents: Iterable[Document]) -> bool:
        return not self.is_guest or characters_in(documents) <= CORPUS_CHARACTERS

    def require_owner(self, action: str) -> None:
        require(not self.is_guest, f"Guests cannot {action}. Ask whoever runs this keyx.")

    def refusal_of_text(self, characters: int) -> str:
        """Why the visitor may not have a text of this length. Empty if they may."""
        if characters <= TEXT_CHARACTERS or not self.is_guest:
            return ""
        return (
            f"A guest's text may have {TEXT_CHARACTERS:,} characters, not {characters:,}. Use a part of it."
        )

    def check_files(self, uploads: Sequence[Upload]) -> None:
        """Refuse a guest's files unread, if they are too large or could unpack to too much."""
        if not self.is_guest:
            return
        require(
            sum(len(upload.data) for upload in uploads) <= FILE_MB * MB,
            f"A guest's files for one corpus may have {FILE_MB} MB together. Add fewer or smaller ones.",
        )
        members = [member for upload in uploads for member in _members(upload)]
        require(
            len(members) <= DOCUMENTS and sum(member.file_size for member in members) <= UNPACKED_MB * MB,
            f"Unpacked, a guest's files may have {UNPACKED_MB} MB in {DOCUMENTS:,} parts. Add smaller ones.",
        )
        require(
            not any(
                u.name.lower().endswith(_PACKED_ENDINGS) or u.data.startswith(_PACKED_STARTS) for u in uploads
            ),
            "Guests cannot add ZIP, gzip or Parquet files. Add the texts themselves, or a CSV file.",
        )

    def document_check(self) -> Callable[[Document], None]:
        """A check for each document as it is read, which refuses a guest's first one beyond a limit."""
        documents = characters = 0

        def check(document: Document) -> None:
            nonlocal documents, characters
            if self.is_guest:
                size = characters_in([document])
                require(not (refusal := self.refusal_of_text(size)), refusal)
                documents, characters = documents + 1, characters + size
                require(
                    documents <= DOCUMENTS and characters <= CORPUS_CHARACTERS,
                    f"A guest's corpus may have {DOCUMENTS:,} documents and {CORPUS_CHARACTERS:,} "
                    "characters. Use a part of it.",
                )

        return check


def _members(upload: Upload) -> list[zipfile.ZipInfo]:
    """The parts of a Word file, a workbook or any other ZIP. The readers refuse a damaged one."""
    from keyx.readers.archives import ZIP_ERRORS

    with suppress(*ZIP_ERRORS), zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
        return archive.infolist()
    return []


# The most that a browser sends for a file of one megabyte, by Windows' reckoning.
_SENT_A_MEGABYTE = 2**20 + 1000


@dataclass
class UploadAllowance:
    used: int = 0  # bytes
    refused: bool = False  # a file was turned away, and no page has said so yet

    def admits(self, size: int) -> bool:
        """Whether a request of this many bytes may pass. If so, it is counted."""
        # A megabyte more is let through, since the page can word its refusal, and the uploader cannot.
        if size > (FILE_MB + 1) * MB or self.used + size > UPLOADED_MB * MB:
            self.refused = True
            return False
        self.used += size
        return True

    @property
    def megabytes_left(self) -> int:
        return (UPLOADED_MB * MB - self.used) // _SENT_A_MEGABYTE


_ALLOWANCES = WeakValueDictionary[Path, UploadAllowance]()


def allowance_of(home: Path) -> UploadAllowance:
    """The allowance of the guest with this workspace. It lasts while the server holds it."""
    return _ALLOWANCES.setdefault(home, UploadAllowance())
