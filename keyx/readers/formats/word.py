"""Word documents: paragraphs, tables, text boxes and notes, with tracked changes accepted."""

import re
from collections.abc import Iterator
from typing import IO, Any

from docx.opc.package import OpcPackage
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml.etree import XMLSyntaxError

from keyx.readers import limits
from keyx.readers.file_content import FileContent, parsing
from keyx.readers.formats.packages import office_file
from keyx.readers.formats.xml_trees import xml_refusal
from keyx.readers.raw_tables import RawTable, one_document
from keyx.readers.stages.markup import with_exponent
from keyx.readers.stages.typesetting import PRIVATE_GREEK, SYMBOL

PARAGRAPH, SIGN, VALUE = qn("w:p"), qn("w:sym"), qn("w:val")
TEXTS = (qn("w:t"), qn("m:t"))
MARKS = {qn("w:tab"): " ", qn("w:br"): "\n\n", qn("w:cr"): "\n\n", qn("w:noBreakHyphen"): "-"}
# Text that was deleted or moved away, and the second copy of a text box that is kept for old programs.
NOT_SHOWN = (
    qn("w:del"),
    qn("w:moveFrom"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)
# The table of contents repeats the headings. A built-in style has its English name in every language.
_CONTENTS = re.compile(r"toc (?:\d|heading)|table of figures", re.IGNORECASE)
Styles = dict[str, Any]  # Their elements, by id.


def read(content: FileContent) -> Iterator[RawTable]:
    file = office_file(content, "DOCX", limits.MARKUP_BYTES)
    with parsing("DOCX"):
        try:
            paragraphs, styles = _contents(file)
        except XMLSyntaxError as error:
            raise xml_refusal(error) from error
    opening = styles.get(paragraphs[0][0] or "") if len(paragraphs) > 1 else None
    title = paragraphs.pop(0)[1] if _setting(opening, "w:name") == "Title" else ""
    yield one_document("DOCX", "\n\n".join(text for _, text in paragraphs), title)


def _contents(file: IO[bytes]) -> tuple[list[tuple[str | None, str]], Styles]:
    """The paragraphs of the body and the notes, and the styles."""
    main = OpcPackage.open(file).main_document_part  # docx.Document would refuse a file with macros.

    def linked(*kinds: str) -> list[Any]:
        links = (link for link in main.rels.values() if link.reltype.endswith(kinds))
        return [parse_xml(link.target_part.blob) for link in links]

    styles = {style.get(qn("w:styleId")): style for part in linked("/styles") for style in part}
    roots = [parse_xml(main.blob).body, *linked("/footnotes", "/endnotes")]
    return [paragraph for root in roots for paragraph in _paragraphs(root, styles)], styles


def _paragraphs(root: Any, styles: Styles) -> Iterator[tuple[str | None, str]]:
    """The style and the text of each. `Document.paragraphs` would miss tables, insertions and text boxes."""
    for element in list(root.iter(*NOT_SHOWN)):
        element.getparent().remove(element)
    for paragraph in root.iter(PARAGRAPH):
        if _CONTENTS.fullmatch(_setting(styles.get(paragraph.style), "w:name") or ""):
            continue
        shown = [""]
        for element in paragraph.iter(*TEXTS, SIGN, *MARKS):
            run = element.getparent()
            if next(element.iterancestors(PARAGRAPH)) is paragraph and not _is_hidden(run, paragraph, styles):
                is_raised = _setting(run, "w:rPr/w:vertAlign") == "superscript"
                shown.append(with_exponent(shown[-1], _text(element)) if is_raised else _text(element))
        if text := "".join(shown).strip():
            yield paragraph.style, text


def _text(element: Any) -> str:
    if element.tag == SIGN:  # Other fonts, such as Wingdings, hold pictures.
        code = int(element.get(qn("w:char"), "20"), 16)
        return SYMBOL.get(code, " ") if element.get(qn("w:font"), "").startswith("Symbol") else " "
    in_symbol = _setting(element.getparent(), "w:rPr/w:rFonts", qn("w:ascii")) == "Symbol"
    return MARKS.get(element.tag) or str(element.text or "").translate(SYMBOL if in_symbol else PRIVATE_GREEK)


def _is_hidden(run: Any, paragraph: Any, styles: Styles) -> bool:
    """Whether the run is hidden text. It says so itself, or its style does, or else its paragraph's."""
    sources = [run]
    for id_ in (_setting(run, "w:rPr/w:rStyle"), paragraph.style):
        while id_ and (style := styles.get(id_)) is not None and style not in sources:
            sources.append(style)
            id_ = _setting(style, "w:basedOn")
    settings = (_setting(source, "w:rPr/w:vanish") for source in sources)
    return next((one for one in settings if one is not None), "0") not in ("0", "false", "off")


def _setting(element: Any, path: str, attribute: str = VALUE) -> str | None:
    """The value at the path, "" for a switch that is simply there, and None if there is none."""
    found = None if element is None else element.find(path, {"w": PARAGRAPH[1:-2]})
    return None if found is None else str(found.get(attribute, ""))
