"""From a file of links, compressed or not, to a link index."""

import bz2
import csv
import gzip
import io
import lzma
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import ParseError

import chardet

from keyx.engine.knowledge.link_graph import LinkGraph
from keyx.engine.knowledge.link_index import LinkIndex
from keyx.engine.knowledge.link_lists import read_list
from keyx.engine.knowledge.wiki_dumps import read_dump
from keyx.errors import KeyxError

_DECOMPRESSORS: dict[str, Callable[..., Any]] = {".bz2": bz2.open, ".gz": gzip.open, ".xz": lzma.open}
_HEAD_BYTES = 200_000
# Bare titles are too little text to tell one legacy encoding from another.
_UNICODE = ["utf-8", "utf-8-sig", "utf-16"]
_SOURCES = "Give a Wikipedia XML dump or a text file of links, plain or as .bz2, .gz or .xz."


class _WatchedFile(io.FileIO):
    """A file that reports the share of itself that has been read."""

    def __init__(self, path: Path, progress: Callable[[float], None]) -> None:
        super().__init__(path)
        self._size, self._progress = max(path.stat().st_size, 1), progress

    def readinto(self, buffer: Any) -> int | None:
        self._progress(self.tell() / self._size)
        return super().readinto(buffer)


def build_index(source: Path, progress: Callable[[float], None] = lambda share: None) -> LinkIndex:
    """The index of a MediaWiki XML dump or of a list of links, read as a stream."""
    decompress = _DECOMPRESSORS.get(source.suffix.lower())
    graph = LinkGraph(Path(source.stem).stem if decompress else source.stem)
    try:
        with io.BufferedReader(_WatchedFile(source, progress), _HEAD_BYTES) as file:
            _read(decompress(file) if decompress else file, graph)
    except KeyxError as error:
        raise KeyxError(f"{source}: {error}") from None
    except (EOFError, OSError, ParseError, csv.Error, lzma.LZMAError, zlib.error) as error:
        if reason := getattr(error, "strerror", None):
            raise KeyxError(f"Could not read {source}: {reason}. {_SOURCES}") from error
        raise KeyxError(
            f"{source} is damaged or cut short ({error}). Download or export it again."
        ) from error
    except UnicodeError as error:
        raise KeyxError(
            f"{source} is not text, or not in Unicode, so that its accents are ambiguous. {_SOURCES} "
            "Save it as UTF-8."
        ) from error
    index = graph.index()
    if not index.row_of:
        raise KeyxError(
            f"{source} has no links between pages whose titles hold words. Give a “pages-articles” dump, "
            "or a list of links with titles, not page numbers."
        )
    return index


def _read(file: IO[bytes], graph: LinkGraph) -> None:
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    if b"<mediawiki" in head:
        read_dump(file, graph)
    elif encoding := chardet.detect(head, include_encodings=_UNICODE, no_match_encoding=None)["encoding"]:
        read_list(io.TextIOWrapper(file, encoding), graph)
    else:
        raise UnicodeError
