"""Cutting a text into the pieces that are tagged, so that spacing and line wrapping change no tag."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from keyx.support.arrays import Indices, table_of

# spaCy's time and memory grow with a piece's length, and it refuses a million characters.
_LONGEST = 20_000
_BLOCK = re.compile(r"[^\n\r\f\u2029]+(?:(?:\r\n|\r|\n)(?=[^\S\n\r\f\u2029]*\S)[^\n\r\f\u2029]+)*")
_LINE_END = re.compile(r"[\n\r]")
_LINE = re.compile(r"\S[^\n\r]*")
_WORD = re.compile(r"\S+")
_SURROGATE = re.compile("[\ud800-\udfff\0]")


@dataclass(frozen=True)
class Paragraph:
    start: int
    written: str

    @cached_property
    def text(self) -> str:
        """With single spaces, and nothing that spaCy cannot encode."""
        return _SURROGATE.sub("\ufffd", " ".join(self.written.split()))

    def offsets(self, positions: Indices) -> Indices:
        """Where these positions of `text` stand in the whole document."""
        if len(self.text) == len(self.written):
            return positions + self.start
        spans = table_of(map(re.Match.span, _WORD.finditer(self.written)), 2)
        steps = spans[:, 1] - spans[:, 0] + 1
        tidy = np.cumsum(steps) - steps
        return positions + (spans[:, 0] - tidy)[np.searchsorted(tidy, positions, "right") - 1] + self.start


def paragraphs(content: str, cuts: Iterable[int] = ()) -> Iterator[Paragraph]:
    """The pieces between blank lines, headings and these offsets."""
    sections = pairwise([0, *sorted(cuts), len(content)])
    for block in (block for section in sections for block in _BLOCK.finditer(content, *section)):
        for start, stop in _at_short_lines(content, *block.span()):
            while stop - start > _LONGEST:
                limit = start + _LONGEST
                ends = (content.rfind(mark, start, limit) + 1 for mark in (". ", ".\n", ".\r", " "))
                cut = next((end for end in ends if end > start + _LONGEST // 2), limit)
                yield from _unless_blank(start, content[start:cut])
                start = cut
            yield from _unless_blank(start, content[start:stop])


def _unless_blank(start: int, written: str) -> Iterator[Paragraph]:
    if not written.isspace():
        yield Paragraph(start, written)


def _at_short_lines(content: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """A line that ends well before the margin, with no lower case after it, is a heading or a list's item."""
    if _LINE_END.search(content, start, stop):
        lines = list(_LINE.finditer(content, start, stop))
        margin = max([40, *(len(line[0]) for line in lines)])
        for line, following in pairwise(lines):
            word = following[0].split(maxsplit=1)[0]
            if len(line[0]) + len(word) < 0.75 * margin and not word[0].islower():
                yield start, line.end()
                start = following.start()
    yield start, stop
