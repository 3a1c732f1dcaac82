"""Rich text, as Word, WordPad, TextEdit and news databases save it."""

import io
import re
from collections.abc import Iterator
from itertools import accumulate

from striprtf.striprtf import rtf_to_text

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent, parsing
from keyx.readers.raw_tables import RawTable, one_document
from keyx.readers.stages.typesetting import PRIVATE_GREEK, SYMBOL

# A picture's digits, hidden and deleted text, and the word by which striprtf would print each link's address.
_NOT_SHOWN = re.compile(
    r"[0-9a-f\r\n]{500,}+|(?<!\\)\\(v|deleted)1?(?![a-z\d])(?:[^{}\\]|\\(?!\1[0]|plain).)*+|HYPERLINK"
)
_SYMBOL_FONT = re.compile(r"\\f(\d+)(?:\s*\\[a-z]+\d*|\s*\{[^{}]*\})*+\s*Symbol\b[^;{}]*(?:\{[^{}]*\})?;")
# Word keeps a sign from Insert > Symbol as a field without a result.
_SYMBOL_FIELD = re.compile(
    r"""\{\\\*\\fldinst[^{}]*?(\{[^{}]*?)?SYMBOL (\d+) \\\\f "?Symbol[^{}]*(?(1)\})\}"""
)
_WORD_OR_LETTER = re.compile(r"\\u-?\d+ ?(?:\\'..|[^\\{}])?|\\[a-z]+-?\d* ?|\\'([0-9a-f]{2})|\\.|([A-Za-z])")
FONTS_WITHIN = 100_000  # characters
_BRACE = re.compile(r"\\.|[{}]")
_BINARY = re.compile(rb"(?<!\\)\\bin(\d{1,10}) ?")
_CELL_END = re.compile(r"(?<!\\)\\(?:nest)?cell\b")


def read(content: FileContent) -> Iterator[RawTable]:
    if not content.signature.startswith(b"{\\rtf"):
        raise KeyxError("It is not RTF, despite its name. Open it and save it as RTF or DOCX.")
    limits.check_size(content.size, limits.PARSED_BYTES, "As RTF, its size")
    source = FileContent(io.BytesIO(_without_binary(content.rewound().read())), content.options).text()
    if not source.rstrip("\x1a \n").endswith("}"):
        raise KeyxError("It is cut off. Download or save it again.")
    source = _CELL_END.sub(r"\\par", _NOT_SHOWN.sub("", source))
    limits.check_size(len(source), limits.MARKUP_BYTES, "Without its pictures, its size")
    depths = accumulate((mark[0] == "{") - (mark[0] == "}") for mark in _BRACE.finditer(source))
    if any(depth > limits.RTF_DEPTH for depth in depths):
        raise limits.too_deep()
    with parsing("RTF"):
        source = _with_symbols(source)
        # Characters beyond the first 65,536, such as emoji, come as two halves.
        text = (
            rtf_to_text(source, errors="replace").encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        )
    paragraphs = filter(None, map(str.strip, text.translate(PRIVATE_GREEK).splitlines()))
    yield one_document("RTF", "\n\n".join(paragraphs))


def _with_symbols(source: str) -> str:
    """The source with what is set in the Symbol font spelled as the signs that it shows."""

    def sign(code: int) -> str:
        return rf"{{\uc0\u{ord(SYMBOL.get(code, ' '))} }}"

    def signs(found: re.Match[str]) -> str:
        return sign(int(found[1], 16) if found[1] else ord(found[2])) if found.lastindex else found[0]

    source = _SYMBOL_FIELD.sub(lambda field: sign(int(field[2])), source)
    if not (fonts := list(_SYMBOL_FONT.finditer(source, 0, FONTS_WITHIN))):
        return source
    numbers, start = "|".join(font[1] for font in fonts), fonts[-1].end()
    run = rf"\\f(?:{numbers})(?!\d)(?:[^{{}}\\]|\\(?!f\d|plain).)*+"  # To the group's end or the next font.
    return source[:start] + re.sub(run, lambda found: _WORD_OR_LETTER.sub(signs, found[0]), source[start:])


def _without_binary(data: bytes) -> bytes:
    """The file without the pictures that it holds as raw bytes, each after its length."""
    kept, position = [], 0
    while found := _BINARY.search(data, position):
        kept.append(data[position : found.start()])
        position = found.end() + int(found[1])
    return b"".join([*kept, data[position:].rstrip(b"\0")])
