"""Opening Office files and EPUB books, which are ZIP archives, within the limits for archives."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.archives import Unpacked, check_member, opened_archive
from keyx.readers.file_content import COMPOUND_FILE, FileContent, parsing

PROLOGUE_BYTES = 4_000
_MARKUP = (".xml", ".rels")
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


@contextmanager
def opened_package(content: FileContent, format: str, markup_limit: int) -> Iterator[zipfile.ZipFile]:
    """The package, if it is within the limits. Any error while it is open refuses the file as damaged."""
    if content.signature.startswith(COMPOUND_FILE):
        raise KeyxError(
            f"It has a password, or is in an old Office format. Save it as {format} without a password."
        )
    if not content.signature.startswith(b"PK"):
        raise KeyxError(f"It is not {format}, despite its name. Open it and save it as {format}.")
    with parsing(format), opened_archive(content.rewound(), Unpacked()) as archive:
        markup = [member for member in archive.infolist() if member.filename.endswith(_MARKUP)]
        limits.check_size(sum(member.file_size for member in markup), markup_limit, "Its unpacked text")
        for member in archive.infolist():
            check_member(member)
        for member in markup:
            if member.file_size > limits.DOCUMENT_CHARACTERS:
                with archive.open(member) as stream:
                    limits.check_runs(stream, b"<")
        yield archive


def office_file(content: FileContent, format: str, markup_limit: int) -> IO[bytes]:
    """A checked XLSX or DOCX file. One saved as Strict gets the namespaces that the parsers know."""
    with opened_package(content, format, markup_limit) as archive:
        for name in archive.namelist():
            with archive.open(name) as member:
                if name.endswith(_MARKUP) and b"<!ENTITY" in member.read(PROLOGUE_BYTES):
                    raise KeyxError(
                        f"It defines XML entities, as no {format} may. Open it and save it again."
                    )
        if not _STRICT.search(archive.read("_rels/.rels")):
            return content.rewound()
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as usual:
            for name in dict.fromkeys(archive.namelist()):
                markup = archive.read(name) if name.endswith(_MARKUP) else b""
                usual.writestr(name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", markup))
        return copy
