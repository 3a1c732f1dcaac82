"""LibreOffice's texts, with tracked changes accepted, and its spreadsheets.

Their XML is read directly: odfpy and calamine spell out each repeated cell and space, which may be billions.
"""

import io
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent
from keyx.readers.formats.grids import GridLine
from keyx.readers.formats.packages import opened_package
from keyx.readers.formats.sheets import ERROR_VALUE, Sheet
from keyx.readers.formats.xml_trees import Element, elements, forget, found_at, name_of, text_of, tree
from keyx.readers.raw_tables import RawTable, one_document
from keyx.readers.stages.typesetting import PRIVATE_GREEK

_BLOCKS = ("p", "h", "line-break")
# Comments, deleted text, footnote marks, a picture's description, and lists that repeat the headings.
_NOT_SHOWN = frozenset(
    "annotation tracked-changes note-citation title desc binary-data hidden-text table-of-content "
    "alphabetical-index forms".split()
)


def attribute(element: Element, name: str, default: str = "") -> str:
    """The attribute of that name, in any namespace."""
    return next((str(value) for key, value in element.items() if key.endswith(f"}}{name}")), default)


def content_blocks(package: zipfile.ZipFile) -> Iterator[str]:
    """The package's main XML, in pieces."""
    manifest = "META-INF/manifest.xml"
    if manifest in package.namelist() and b"encryption-data" in package.read(manifest):
        raise KeyxError("It has a password. Open it and save a copy without one.")
    with io.TextIOWrapper(package.open("content.xml"), "utf-8") as text:
        yield from iter(partial(text.read, 100_000), "")


def shown_text(element: Element, hidden_styles: frozenset[str] = frozenset()) -> str:
    """The element's paragraphs as they are shown."""
    for space in element.iter("{*}s", "{*}tab"):
        space.text = " "

    def is_hidden(part: Element) -> bool:
        if name_of(part) in _NOT_SHOWN or attribute(part, "display") == "none":
            return True
        return attribute(part, "style-name") in hidden_styles

    return text_of(element, _BLOCKS, is_hidden)


def read_odt(content: FileContent) -> Iterator[RawTable]:
    with opened_package(content, "ODT", limits.MARKUP_BYTES) as package:
        (root,) = elements(content_blocks(package), "document-content")
        shared = [tree(package.read(name)) for name in package.namelist() if name == "styles.xml"][:1]
        body = found_at(root, "body/text")[0]
    styles = [style for part in (root, *shared) for style in found_at(part, "*/style")]
    hidden = frozenset(
        attribute(style, "name")
        for style in styles
        if any(attribute(one, "display") == "none" for one in found_at(style, "text-properties"))
    )
    for note in found_at(body, ".//note-body"):  # A footnote would split the sentence that it stands in.
        body.append(note)
    text = shown_text(body, hidden).translate(PRIVATE_GREEK)
    titles = {
        "Title",
        *(attribute(one, "name") for one in styles if attribute(one, "parent-style-name") == "Title"),
    }
    headings = [shown_text(one) for one in found_at(body, "p") if attribute(one, "style-name") in titles]
    title, _, rest = text.partition("\n\n")
    yield one_document("ODT", rest, title) if rest and title in headings else one_document("ODT", text)


COLUMNS = 16_384
CELL_BYTES = 8  # What even an empty cell takes.


def ods_sheets(content: FileContent) -> list[Sheet]:
    with opened_package(content, "ODS", limits.PARSED_BYTES) as package:
        return list(_sheets(content_blocks(package)))


def _sheets(blocks: Iterable[str]) -> Iterator[Sheet]:
    hidden_styles = set()
    lines: list[GridLine] = []
    rows = size = 0
    for element in elements(blocks, "table-properties", "table-row", "table"):
        if name_of(element) == "table-row":
            repeats = max(1, int(attribute(element, "number-rows-repeated", "1")))
            if cells := _cells(element):
                size += repeats * (CELL_BYTES * len(cells) + sum(map(len, cells)))
                limits.check_size(size, limits.PARSED_BYTES, "Its unpacked text")
                limits.check_documents(range(len(lines) + repeats - 1))
                doubt = ERROR_VALUE if any(map(_is_error, element)) else ""
                lines += (GridLine(f"row {rows + n + 1}", cells, doubt) for n in range(repeats))
            rows += repeats
            forget(element)
        elif name_of(element) == "table":
            yield Sheet(
                attribute(element, "name"), attribute(element, "style-name") not in hidden_styles, lines
            )
            lines, rows = [], 0
        elif attribute(element, "display") == "false":
            hidden_styles.add(attribute(element.getparent(), "name"))


def _cells(row: Element) -> list[str]:
    """The row's cells up to the last that is filled."""
    cells: list[str] = []
    width = 0
    for cell in row:
        repeats = max(1, int(attribute(cell, "number-columns-repeated", "1")))
        if text := _shown(cell):
            if width + repeats > COLUMNS:
                raise limits.too_many("columns", COLUMNS)
            cells += [""] * (width - len(cells)) + [text] * repeats
        width += repeats
    return cells


def _shown(cell: Element) -> str:
    """The cell as its author saw it, but with dates in ISO order."""
    if date := attribute(cell, "date-value"):
        return date.replace("T", " ").removesuffix(" 00:00:00")
    if _is_error(cell):
        return ""
    return (
        shown_text(cell).replace("\n\n", "\n") or attribute(cell, "string-value") or attribute(cell, "value")
    )


def _is_error(cell: Element) -> bool:
    return any(key.endswith("}value-type") and value == "error" for key, value in cell.items())
