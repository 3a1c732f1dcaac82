"""Markdown, as the text that a reader of the rendered page would see."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from keyx.readers.file_content import FileContent, parsing
from keyx.readers.raw_tables import Cell, RawRow, RawTable, prose_table
from keyx.readers.stages.column_names import is_certain
from keyx.readers.stages.column_roles import as_text

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_TAG = re.compile(r"<!--.{0,5000}?-->|<(script|style)\b.{0,50000}?</\1>|</?[a-zA-Z][^<>]*>", re.DOTALL)
# Footnote marks, task boxes, heading ids and wiki links are common, though not CommonMark.
_EXTENSIONS = re.compile(r"\[\^[\w-]+\]:?|^\[[ xX]\] |\s?\{#[\w-]+\}$|\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")


def read(content: FileContent) -> Iterator[RawTable]:
    if content.options.lines:
        texts = ((number, _blocks(_PARSER.parse(line.strip()))) for number, line in content.filled_lines())
        yield prose_table(
            "Markdown", (RawRow(f"line {n}", {"text": " ".join(text)}) for n, text in texts if text)
        )
        return
    yield _document("Markdown", content.document_text())


def notebook_table(notebook: dict[str, Any]) -> RawTable:
    """A Jupyter notebook as one document: its Markdown cells, without code and output."""
    with parsing("a notebook"):
        sources = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    table = _document("Jupyter notebook", "\n\n".join(sources))
    return replace(table, notes=["Only its Markdown cells were read, without code and output."])


def _document(format: str, markdown: str) -> RawTable:
    cells, source = _front_matter(markdown.replace("\0", ""))
    tokens = _PARSER.parse(source)
    blocks = _blocks(tokens)
    if len(blocks) > 1 and tokens[0].tag == "h1" and cells.setdefault("title", blocks[0]) == blocks[0]:
        del blocks[0]
    has_code = any(token.type == "fence" for token in tokens)
    notes = ["Blocks of code were left out."] if has_code else []
    return prose_table(format, [RawRow("", cells | {"text": "\n\n".join(blocks)})], notes)


def _front_matter(source: str) -> tuple[dict[str, Cell], str]:
    """The YAML block's plain fields, and the rest of the file."""
    if not (found := _FRONT_MATTER.match(source)):
        return {}, source
    import yaml

    try:
        fields: Any = yaml.load(found[1], Loader=yaml.BaseLoader)  # It builds only strings, lists and dicts.
    except (yaml.YAMLError, RecursionError):
        fields = dict(re.findall(r"^(\w+): *(.*)", found[1], re.MULTILINE)) or None
    if not isinstance(fields, dict):
        return {}, source
    cells: dict[str, Cell] = {}
    for name, value in fields.items():
        if isinstance(value, str) or (
            isinstance(value, list) and all(isinstance(item, str) for item in value)
        ):
            own = name.lower() if is_certain(name) else name
            cells["keyphrases" if own == "keywords" else own] = value
    opening = [as_text(cells.pop(name)) for name in ("abstract", "text") if name in cells]
    return cells, "\n\n".join([*opening, source[found.end() :]])


def _blocks(tokens: list[Token]) -> list[str]:
    blocks = []
    for token in tokens:
        if token.type == "inline":
            blocks.append(_EXTENSIONS.sub(r"\1", "".join(map(_inline_text, token.children or []))))
        elif token.type == "html_block":
            blocks += html.unescape(_TAG.sub("\n\n", token.content)).split("\n\n")
        elif token.type == "code_block":  # As often as not, an indented paragraph.
            blocks.append(token.content)
    return [block.strip() for block in blocks if block.strip()]


def _inline_text(token: Token) -> str:
    if token.type in ("text", "code_inline"):
        return token.content
    if token.type == "hardbreak" or (token.type == "html_inline" and token.content.startswith("<br")):
        return "\n\n"
    return "\n" if token.type == "softbreak" else ""
