"""The files that paths, folders and uploads stand for."""

import io
import os
import posixpath
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from keyx.readers import limits
from keyx.readers.import_report import ImportReport, UnreadFile
from keyx.support.strings import encodable

SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}


@dataclass(frozen=True)
class Upload:
    """A file from the browser."""

    name: str
    data: bytes = field(repr=False)


Source = Path | Upload


@dataclass(frozen=True, slots=True)
class InputFile:
    """A file to read. `name` is for messages; `place`, its path within what the user gave, makes an id."""

    name: str
    place: str
    open: Callable[[], IO[bytes]]
    given: bool = False  # named by the user, not found in a folder or an archive
    path: Path | None = None

    @property
    def suffix(self) -> str:
        return posixpath.splitext(self.place)[1].lower()

    @property
    def ending(self) -> str:
        """The suffix, if it could name a format: "Notes v1.2" has none."""
        return self.suffix if self.suffix[1:2].isalpha() else ""

    @property
    def id(self) -> str:
        return self.place[: len(self.place) - len(self.ending)]


def is_hidden(name: str) -> bool:
    """Whether it is what systems and office programs leave beside people's files."""
    return name not in (".", "..") and (name.startswith((".", "~$")) or name.lower() in SYSTEM_FILES)


def natural_order(name: str) -> list[tuple[int, str]]:
    """A sort key under which 2.txt comes before 10.txt."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [
        (len(part.lstrip("0")), part.lstrip("0")) if odd % 2 else (0, part) for odd, part in enumerate(parts)
    ]


def files_of(source: Source, report: ImportReport) -> Iterator[InputFile]:
    if isinstance(source, Upload):
        name = encodable(source.name)
        place = name.replace("\\", "/")
        if any(map(is_hidden, place.split("/"))):
            report.skipped.append(UnreadFile(name, "It is a hidden or lock file."))
        else:
            yield InputFile(name, place, partial(io.BytesIO, source.data), given="/" not in place)
    elif os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        yield from _files_in(Path(source), report)
    else:
        yield file_at(Path(source), Path(source).name, given=True)


def file_at(path: Path, place: str, *, given: bool = False) -> InputFile:
    return InputFile(encodable(str(path)), encodable(place), partial(_opened, path), given, path)


def _files_in(folder: Path, report: ImportReport) -> Iterator[InputFile]:
    def refuse(error: OSError) -> None:
        report.refusals.append(
            UnreadFile(encodable(error.filename), f"{error.strerror}. Check its permissions.")
        )

    visited = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted((name for name in folders if not is_hidden(name)), key=natural_order)
        within = Path(parent).relative_to(folder).parts
        for name in sorted((name for name in names if not is_hidden(name)), key=natural_order):
            path = Path(parent, name)
            if path.is_fifo():
                report.skipped.append(UnreadFile(encodable(str(path)), "It is a pipe, not a file."))
            else:
                yield file_at(path, "/".join((*within, name)))


def _opened(path: Path) -> IO[bytes]:
    file = path.open("rb")
    if file.seekable():
        return file
    with file:
        return seekable_copy(file)


def seekable_copy(stream: IO[bytes]) -> IO[bytes]:
    """A temporary copy of a pipe or a packed file. It has no name that the input could choose."""
    copy = tempfile.SpooledTemporaryFile(max_size=8 * limits.MB)  # noqa: SIM115 (the caller closes it)
    while copy.tell() <= limits.FILE_BYTES and (block := stream.read(limits.MB)):
        try:
            copy.write(block)
            copy.flush()
        except OSError as error:
            with suppress(OSError):  # Closing tries once more to write what found no room.
                copy.close()
            raise limits.no_room("a copy of it", error) from error
    copy.seek(0)
    return copy


def unread_because(error: Exception) -> str:
    """Why a file could not be read, and what to do about it."""
    if isinstance(error, FileNotFoundError):
        return "There is no such file or folder. Check the name."
    if isinstance(error, OSError):
        return f"It could not be read ({error.strerror or error}). Check that you can open it."
    return str(error)
