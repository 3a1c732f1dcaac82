"""An open file as a format's reader gets it: as bytes, or as text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import IO

import chardet

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.read_options import ReadOptions

# The encoding is detected from the first block of this size that has an accent, which may lie far in.
DETECTION_BYTES = 10 * limits.MB
_COLOUR_CODE = b"\x1b["  # How a terminal's colour codes start. A few would make a short text pass for binary.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # How old Office files start, and new ones with a password.


@contextmanager
def parsing(format: str) -> Iterator[None]:
    """Turns any error of a format's parser into a refusal. A damaged file raises all manner of them."""
    try:
        yield
    except KeyxError:
        raise
    except Exception as error:
        raise KeyxError(f"It is damaged, or not {format}. Open it and save it again.") from error


class FileContent:
    """A file within the limit of size, and the options that it is read with."""

    def __init__(self, stream: IO[bytes], options: ReadOptions, suffix: str = "") -> None:
        self.stream, self.options, self.suffix = stream, options, suffix
        self.size = stream.seek(0, io.SEEK_END)
        self._beyond_ascii = False
        limits.check_size(self.size, limits.FILE_BYTES, "Its size")

    def rewound(self) -> IO[bytes]:
        self.stream.seek(0)
        return self.stream

    @cached_property
    def signature(self) -> bytes:
        return self.rewound().read(8)

    @cached_property
    def encoding(self) -> str:
        if self.options.encoding:
            return self.options.encoding
        blocks = iter(partial(self.rewound().read, DETECTION_BYTES), b"")
        sample = max(blocks, key=lambda block: not block.isascii(), default=b"").replace(_COLOUR_CODE, b"")
        found = chardet.detect(sample, max_bytes=DETECTION_BYTES, prefer_superset=True, compat_names=False)
        if found["encoding"] is None:
            raise KeyxError("It is not text. Save it as text, CSV, XLSX, JSON, PDF or DOCX.")
        return found["encoding"]

    def head(self, characters: int = 4_000) -> str:
        return self.text(characters)

    def text(self, limit: int = -1) -> str:
        with self._decoded() as stream:
            return self._seen(stream.read(limit))

    def document_text(self) -> str:
        """The whole text, if it is short enough for one document."""
        text = self.text(limits.DOCUMENT_CHARACTERS + 1)
        if len(text) > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long()
        return text

    def blocks(self) -> Iterator[str]:
        """The text in blocks of a fixed size, for a streaming parser."""
        with self._decoded() as text:
            yield from map(self._seen, iter(partial(text.read, 100_000), ""))

    def lines(self) -> Iterator[str]:
        longest = 6 * limits.DOCUMENT_CHARACTERS  # JSON may spell a character with six.
        with self._decoded() as text:
            for number, line in enumerate(iter(partial(text.readline, longest), ""), 1):
                if len(line) == longest:
                    raise limits.too_long(f"Line {number}")
                # Files that were joined carry their byte-order marks along; Ctrl-Z ends a DOS file.
                yield self._seen(line).lstrip("\ufeff\x1a")

    def filled_lines(self) -> Iterator[tuple[int, str]]:
        """Each line that is not blank, with its number, in a file that has a document a line."""
        if self.may_hold_too_many():
            with self._decoded() as text:
                lines = iter(partial(text.readline, limits.MB), "")
                limits.check_documents(line for line in lines if not line.isspace())
        return ((number, line) for number, line in enumerate(self.lines(), 1) if line.strip())

    def may_hold_too_many(self) -> bool:
        """Whether it has more lines than an import may have documents, which is quick to find out."""
        return self.size > limits.DOCUMENTS and self._line_ends(self.size) >= limits.DOCUMENTS

    @property
    def reported_encoding(self) -> str:
        """The encoding to name in the report, or "" for a binary file or plain ASCII."""
        used = vars(self).get("encoding", "")
        return used if self._beyond_ascii or used.startswith("utf") else ""

    def notes(self) -> list[str]:
        """A note that the encoding is a guess. Only Unicode is recognised for certain."""
        if self.options.encoding or not self._beyond_ascii or self.encoding.startswith("utf"):
            return []
        return [f"Read as {self.encoding}. If accents look wrong, choose the encoding (--encoding)."]

    def _seen(self, text: str) -> str:
        self._beyond_ascii |= not text.isascii()
        return text

    @contextmanager
    def _decoded(self) -> Iterator[io.TextIOWrapper]:
        encoding = self.encoding
        text = io.TextIOWrapper(self.rewound(), encoding)
        try:
            yield text
        except UnicodeError as error:
            unread = len(error.object) - error.start if isinstance(error, UnicodeDecodeError) else 0
            raise KeyxError(
                f"Line {self._line_ends(self.stream.tell() - unread) + 1} is not valid in the encoding "
                f"{encoding}. Save the file as UTF-8, or choose its encoding (--encoding)."
            ) from error
        finally:
            if not self.stream.closed:
                text.detach()

    def _line_ends(self, size: int) -> int:
        """How many lines end within the first `size` bytes."""
        stream = self.rewound()
        blocks = (stream.read(min(limits.MB, size - start)) for start in range(0, size, limits.MB))
        return sum(block.count(b"\n") or block.count(b"\r") for block in blocks)
