"""ZIP archives and gzipped files. Members are read as streams, and never written to a path that they name."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import IO

import chardet

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.input_files import InputFile, is_hidden, natural_order, seekable_copy

DAMAGED = "The archive is damaged or cut off. Download or save it again."
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
LONG_ENTRY_BYTES = 300
ENCRYPTED, UTF8_NAME = 0x1, 0x800


@dataclass
class Unpacked:
    """The total size and number of files of an archive and the archives within it."""

    size: int = 0
    files: int = 0


@contextmanager
def opened_archive(stream: IO[bytes], unpacked: Unpacked) -> Iterator[zipfile.ZipFile]:
    """The archive, if it is within the limits. zipfile never reads past the sizes that are declared."""
    try:
        _check_directory(stream)
        archive = zipfile.ZipFile(stream)
    except ZIP_ERRORS as error:
        raise KeyxError(DAMAGED) from error
    with archive:
        unpacked.files += len(archive.infolist())
        unpacked.size += sum(member.file_size for member in archive.infolist())
        if unpacked.files > limits.ARCHIVE_FILES:
            raise limits.too_many("files", limits.ARCHIVE_FILES)
        limits.check_size(unpacked.size, limits.UNPACKED_BYTES, "Its unpacked size")
        yield archive


def _check_directory(stream: IO[bytes]) -> None:
    """Refuses too long a list of members, all of which ZipFile would load before we could count them."""
    end = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
    if end and (end[4] > limits.ARCHIVE_FILES or end[5] > limits.ARCHIVE_FILES * LONG_ENTRY_BYTES):
        raise limits.too_many("files", limits.ARCHIVE_FILES)


def members(archive: zipfile.ZipFile, name: str) -> list[InputFile]:
    """The archive's files, placed and ordered as they would be in the folder that was zipped."""
    found = []
    for member in archive.infolist():
        written = _name_of(member).replace("\\", "/")
        parts = [part for part in written.split("/") if part not in ("", ".", "..")]
        if parts and not written.endswith("/") and not any(map(is_hidden, parts)):
            found.append((parts, member))
    found.sort(key=lambda entry: ([*map(natural_order, entry[0][:-1])], natural_order(entry[0][-1])))
    one_folder = len({parts[0] for parts, _ in found}) == 1 and all(len(parts) > 1 for parts, _ in found)
    skipped = 1 if one_folder else 0
    return [
        InputFile("/".join([name, *parts]), "/".join(parts[skipped:]), partial(_opened, archive, member))
        for parts, member in found
    ]


def _name_of(member: zipfile.ZipInfo) -> str:
    """The member's name. macOS writes UTF-8 without the flag that says so, and Windows its own code page."""
    if member.flag_bits & UTF8_NAME or member.filename.isascii():
        return member.filename
    written = member.orig_filename.encode("cp437")
    return written.decode(
        chardet.detect(written, include_encodings=["utf-8", "cp437"])["encoding"] or "cp437"
    )


def check_depth(depth: int) -> None:
    if depth > limits.ARCHIVE_DEPTH:
        raise KeyxError(f"It lies past the limit of {limits.ARCHIVE_DEPTH} nested archives. Unpack it first.")


def gunzipped(file: InputFile, unpacked: Unpacked, depth: int) -> InputFile:
    """The file that a .gz holds: a.csv for a.csv.gz. It is unpacked when it is opened."""
    while file.suffix == ".gz":
        depth += 1
        file = replace(file, place=file.place[:-3], open=partial(_gunzip, file, unpacked, depth))
    return file


def _gunzip(file: InputFile, unpacked: Unpacked, depth: int) -> IO[bytes]:
    check_depth(depth)
    with file.open() as packed:
        limits.check_size(packed.seek(0, io.SEEK_END), limits.FILE_BYTES, "Its size")
        packed.seek(0)
        is_packed = packed.read(2) == b"\x1f\x8b"  # A browser may unpack a download and keep its name.
        packed.seek(0)
        try:
            copy = seekable_copy(gzip.open(packed) if is_packed else packed)  # type: ignore[arg-type] # noqa: SIM115
        except (gzip.BadGzipFile, *ZIP_ERRORS) as error:
            raise KeyxError(DAMAGED) from error
    unpacked.size += copy.seek(0, io.SEEK_END)
    if unpacked.size > limits.UNPACKED_BYTES:
        copy.close()
        raise limits.too_many("MB, unpacked,", limits.UNPACKED_BYTES // limits.MB)
    return copy


def check_member(member: zipfile.ZipInfo) -> None:
    """Refuses a member that cannot be unpacked a little at a time."""
    if member.flag_bits & ENCRYPTED:
        raise KeyxError("It is protected by a password. Unpack the archive and give keyx the folder.")
    # The other methods unpack a whole block at once, however large it turns out to be.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise KeyxError("It is packed by an unusual method. Unpack the archive and give keyx the folder.")


def _opened(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    check_member(member)
    try:
        with archive.open(member) as stream:
            return seekable_copy(stream)
    except ZIP_ERRORS as error:
        raise KeyxError(DAMAGED) from error
