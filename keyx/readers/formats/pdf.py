"""PDF, with paragraphs recovered from where the lines stand on the page."""

import ctypes
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from statistics import median

import pypdfium2 as pdfium

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent, parsing
from keyx.readers.formats.news import bundle_table
from keyx.readers.formats.pdf_columns import (
    GUTTER,
    Paragraph,
    PrintedLine,
    column_starts,
    in_reading_order,
    mended,
    paragraphs_of,
    without_line_numbers,
)
from keyx.readers.formats.pdf_papers import FRONT_PAGES, Page, Paper, paper_in
from keyx.readers.raw_tables import RawRow, RawTable, prose_table
from keyx.readers.stages.typesetting import PAGE_BREAK
from keyx.support.wording import counted

# PDFium must never run in two threads at once, and each browser session has its own.
_ONE_AT_A_TIME = threading.Lock()
# PDFium joins a line that ends in a hyphen to the next, and leaves one of these marks in its place.
_LINE = re.compile(r"([^\r\n\ufffe\x02]+)([\ufffe\x02])?")
_SPACE = re.compile(r"\s++(?=\S)")
_SPACING_ACCENT = re.compile(r"(?<=\w)([´¨ˆ˜`]) ?([aeiouynıAEIOU])|\B([´¨ˆ˜])([AEIOUaeiou])")
_COMBINING = dict(zip("´¨ˆ˜`", "\u0301\u0308\u0302\u0303\u0300", strict=True))
_BOLD_FONT = re.compile(rb"(?i:bold|black|demi)|CMBX|SFBX|-Medi(?!um)|[.-]BI?$")
SAMPLED_LINES = 6


def read(content: FileContent) -> Iterator[RawTable]:
    with _ONE_AT_A_TIME, parsing("PDF"), closing(_opened(content)) as document:
        pages = list(_pages(document))
        properties = {name: _property(document, name) for name in ("Title", "Subject", "Keywords")}
    blank = sum(not any(re.search(r"[^\W\d_]", line.text) for line in page) for page in pages)
    if blank == len(pages):
        raise KeyxError("It has no text, so it is probably a scan. Run it through OCR first.")
    notes = [f"No text was found on {counted(blank, 'page')}; a scanned page needs OCR."] if blank else []
    table = bundle_table(_text(map(paragraphs_of, pages)))
    if table is None:
        table = prose_table("PDF", [_row(paper_in(pages, properties), clean=content.options.clean)], notes)
    yield replace(table, wrapped=True)


def _row(paper: Paper, *, clean: bool) -> RawRow:
    cells, whole = {name: cell for name, cell in paper.cells.items() if cell}, _text(paper.pages)
    if not (clean and paper.front_matter):
        return RawRow("", cells | {"text": whole})
    text = _text([one for one in page if one not in paper.front_matter] for page in paper.pages)
    return RawRow("", cells | {"text": text}, cleanups={"authors, addresses and notices": (whole, text)})


def _text(pages: Iterable[list[Paragraph]]) -> str:
    return PAGE_BREAK.join("\n\n".join(paragraph.text for paragraph in page) for page in pages)


def _property(document: pdfium.PdfDocument, name: str) -> str:
    try:
        return str(document.get_metadata_value(name))
    except UnicodeDecodeError:
        return ""


def _opened(content: FileContent) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(content.rewound())
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise KeyxError(
                "It is encrypted with a password. Open it and save a copy without one."
            ) from error
        raise


def _pages(document: pdfium.PdfDocument) -> Iterator[Page]:
    if len(document) > limits.PDF_PAGES:
        raise limits.too_many("pages", limits.PDF_PAGES)
    characters = 0
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as text:
            if (characters := characters + text.count_chars()) > limits.DOCUMENT_CHARACTERS:
                raise limits.too_long()
            yield without_line_numbers(mended(_PageText(text, is_front=number <= FRONT_PAGES).lines()))


def _accented(found: re.Match[str]) -> str:
    """The letter with its accent, which older TeX prints before it."""
    accent, letter = found[1] or found[3], found[2] or found[4]
    return letter.replace("ı", "i") + _COMBINING[accent]


class _PageText:
    """A page's characters, and where they stand."""

    def __init__(self, page: pdfium.PdfTextPage, *, is_front: bool) -> None:
        self._page, self._count, self._is_front = page, page.count_chars(), is_front
        self._text = page.get_text_range(errors="replace")
        if len(self._text) != self._count:  # PDFium has left some out, such as a formula's letters.
            codes = (pdfium.raw.FPDFText_GetUnicode(page, index) for index in range(self._count))
            self._text = "".join(
                "\0" if 0x80 <= code < 0xA0 or code > 0x10FFFF else chr(code) for code in codes
            )

    def lines(self) -> list[PrintedLine]:
        """The page's lines in reading order."""
        found = [line for line in _LINE.finditer(self._text) if line[1].strip()]
        whole = [self._line(*line.span(1), hyphen=bool(line[2])) for line in found]
        # Placing every word is slow, so a few lines show first whether the page is typeset across columns.
        step = max(1, len(found) // SAMPLED_LINES)
        sample = (self._parts(line, one.size) for line, one in zip(found[::step], whole[::step], strict=True))
        if not any(any(column_starts(parts)) for parts in (whole, *sample)):
            # PDFium runs a column's last line into a note that stands level with it, further left.
            pairs = zip(found, whole, strict=True)
            cut = (self._parts(line, one.size) if one.right < one.left else [one] for line, one in pairs)
            return [part for parts in cut for part in parts]
        return in_reading_order([self._parts(line, one.size) for line, one in zip(found, whole, strict=True)])

    def _parts(self, line: re.Match[str], size: float) -> list[PrintedLine]:
        """The line, cut at each gap as wide as a gutter, and wherever it jumps back to the left."""
        start, end = line.span(1)
        cuts = [
            space.end()
            for space in _SPACE.finditer(self._text, start, end)
            if space.start() > start
            and not -5 * size < self._box(space.end())[0] - self._box(space.start() - 1)[2] < GUTTER * size
        ]
        return [self._line(a, b, hyphen=b == end and bool(line[2])) for a, b in pairwise([start, *cuts, end])]

    def _line(self, start: int, end: int, *, hyphen: bool) -> PrintedLine:
        printed = [position for position in range(start, end) if not self._text[position].isspace()]
        boxes = [self._box(printed[index]) for index in (0, len(printed) // 2, -1)]
        size, baseline = median(top - foot for _, foot, _, top in boxes), median(box[1] for box in boxes)
        # Two characters may be the halves of one.
        text = self._text[start:end].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _SPACING_ACCENT.sub(_accented, text.strip()) + ("-" if hyphen else "")
        sampled = printed[:: 1 + len(printed) // 8] if self._is_front else []
        points = median(self._points(position, size) for position in sampled) if sampled else 0
        middle = len(printed) // 2  # The first two characters may be a manuscript's line number.
        is_bold = bool(sampled) and self._is_bold(printed[min(2, middle)]) and self._is_bold(printed[middle])
        return PrintedLine(text, boxes[0][0], boxes[-1][2], baseline, size, points, is_bold)

    def _is_bold(self, position: int) -> bool:
        name = ctypes.create_string_buffer(256)
        pdfium.raw.FPDFText_GetFontInfo(self._page, position, name, len(name), None)
        return bool(_BOLD_FONT.search(name.value))

    def _points(self, position: int, height: float) -> float:
        """The size of a character's type, or 0 if it is turned. For a bitmap font, it is its `height`."""
        matrix = pdfium.raw.FS_MATRIX()
        pdfium.raw.FPDFText_GetMatrix(self._page, position, matrix)
        if abs(matrix.b) > abs(matrix.a) / 4:
            return 0
        points = float(pdfium.raw.FPDFText_GetFontSize(self._page, position) * abs(matrix.d))
        return points if height / 3 < points < 3 * height else height

    def _box(self, position: int) -> tuple[float, float, float, float]:
        return self._page.get_charbox(position, loose=True)
