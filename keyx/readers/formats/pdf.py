"""PDF, with paragraphs recovered from where the lines stand on the page."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import accumulate, pairwise
from statistics import median

import pypdfium2 as pdfium

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent, parsing
from keyx.readers.formats.pdf_columns import GUTTER, PrintedLine, column_starts, in_reading_order
from keyx.readers.raw_tables import RawTable, one_document
from keyx.readers.stages.typesetting import PAGE_BREAK
from keyx.support.wording import counted

# PDFium must never run in two threads at once, and each browser session has its own.
_ONE_AT_A_TIME = threading.Lock()
# PDFium joins a line that ends in a hyphen to the next, and leaves one of these marks in its place.
_LINE = re.compile(r"([^\r\n\ufffe\x02]+)([\ufffe\x02])?")
_SPACE = re.compile(r"\s++(?=\S)")
_SPACING_ACCENT = re.compile(r"(?<=\w)([´¨ˆ˜`]) ?([aeiouynıAEIOU])|\B([´¨ˆ˜])([AEIOUaeiou])")
_COMBINING = dict(zip("´¨ˆ˜`", "\u0301\u0308\u0302\u0303\u0300", strict=True))
_BULLETS = tuple("•◦▪■●‣\uf0b7\uf0a7")
NEIGHBOURS = 3
SAMPLED_LINES = 6


def read(content: FileContent) -> Iterator[RawTable]:
    with _ONE_AT_A_TIME, parsing("PDF"), closing(_opened(content)) as document:
        pages = list(_pages(document))
    blank = sum(not re.search(r"[^\W\d_]", page) for page in pages)
    if blank == len(pages):
        raise KeyxError("It has no text, so it is probably a scan. Run it through OCR first.")
    notes = [f"No text was found on {counted(blank, 'page')}; a scanned page needs OCR."] if blank else []
    yield one_document("PDF", PAGE_BREAK.join(pages), notes=notes)


def _opened(content: FileContent) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(content.rewound())
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise KeyxError(
                "It is encrypted with a password. Open it and save a copy without one."
            ) from error
        raise


def _pages(document: pdfium.PdfDocument) -> Iterator[str]:
    if len(document) > limits.PDF_PAGES:
        raise limits.too_many("pages", limits.PDF_PAGES)
    characters = 0
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as text:
            if (characters := characters + text.count_chars()) > limits.DOCUMENT_CHARACTERS:
                raise limits.too_long()
            yield _SPACING_ACCENT.sub(_accented, _paragraphs(_PageText(text).lines()))


def _accented(found: re.Match[str]) -> str:
    """The letter with its accent, which older TeX prints before it."""
    accent, letter = found[1] or found[3], found[2] or found[4]
    return letter.replace("ı", "i") + _COMBINING[accent]


class _PageText:
    """A page's characters, and where they stand."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._page, self._count = page, page.count_chars()
        self._text = text = page.get_text_range(errors="replace")
        wide = max(text, default="") > "\uffff"  # PDFium counts such a character twice.
        self._units: Sequence[int] = range(len(text))
        if wide:
            self._units = list(accumulate((1 + (one > "\uffff") for one in text), initial=0))

    def lines(self) -> list[PrintedLine]:
        """The page's lines in reading order."""
        found = [line for line in _LINE.finditer(self._text) if line[1].strip()]
        whole = [self._line(*line.span(1), hyphen=bool(line[2])) for line in found]
        # Placing every word is slow, so a few lines show first whether the page is typeset across columns.
        step = max(1, len(found) // SAMPLED_LINES)
        sample = (self._parts(line, one.size) for line, one in zip(found[::step], whole[::step], strict=True))
        if not any(any(column_starts(parts)) for parts in (whole, *sample)):
            return whole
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
        text = self._text[start:end].strip() + ("-" if hyphen else "")
        return PrintedLine(text, boxes[0][0], boxes[-1][2], baseline, size)

    def _box(self, position: int) -> tuple[float, float, float, float]:
        index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(self._page, self._units[position])
        return self._page.get_charbox(index, loose=True) if 0 <= index < self._count else (0, 0, 0, 0)


def _paragraphs(lines: list[PrintedLine]) -> str:
    steps = sorted(
        a.baseline - b.baseline for a, b in pairwise(lines) if a.baseline - b.baseline > a.size / 2
    )
    leading = steps[len(steps) // 3] if steps else 0
    parts = [line.text for line in lines[:1]]
    for index, (line, following) in enumerate(pairwise(lines)):
        near = lines[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1]
        margin = max(other.right for other in near if abs(other.left - line.left) <= 15 * line.size)
        parts += ["\n\n" if _ends_paragraph(line, following, leading, margin) else "\n", following.text]
    return "".join(parts)


def _ends_paragraph(line: PrintedLine, following: PrintedLine, leading: float, margin: float) -> bool:
    if following.text.startswith(_BULLETS):
        return True
    if line.text.endswith(("-", "‐", "\u00ad")):
        return False
    step = line.baseline - following.baseline
    if following.text[0].islower():
        return step > 2.5 * max(leading, line.size)
    if abs(line.size - following.size) > 0.12 * line.size or step < -line.size:
        return True
    if step < line.size / 2:  # A subscript or superscript, on the same line.
        return False
    # The next word would have fitted, with room to spare.
    room = (len(following.text.split()[0]) + 4) * line.size / 2
    return step > 1.3 * max(leading, line.size) or margin - line.right > room
