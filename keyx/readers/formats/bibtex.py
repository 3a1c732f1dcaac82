"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import bibtexparser
from bibtexparser.model import Entry, ParsingFailedBlock, String

from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.readers.file_content import FileContent, parsing
from keyx.readers.raw_tables import RawRow, RawTable, export_table
from keyx.readers.stages.latex import latex_to_text

VERBATIM_FIELDS = {"url", "doi", "file", "eprint"}
# From a commented-out entry or field to its last line. Elsewhere, % may start a wrapped line of a text.
_COMMENTED_OUT = re.compile(r"^[ \t]*%+[ \t]*(?:@|[\w-]+[ \t]*=|\}).*(?:\n[ \t]*%.*)*|^%.*@.*", re.MULTILINE)
_COMMENT_BLOCK = re.compile(r"^[ \t]*@comment\s*(?=\{)", re.MULTILINE | re.IGNORECASE)
_SYNTAX = re.compile(r'\\.|[{}"#]')

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # It logs what keyx reports in its own words.


def read(content: FileContent) -> Iterator[RawTable]:
    limits.check_size(content.size, limits.PARSED_BYTES, "As BibTeX, its size")
    limits.check_runs(content.rewound(), b"}")
    with parsing("BibTeX"):
        rows = list(_rows(_without_comments(content.text())))
    # In Scopus's BibTeX, `keywords` holds the indexers' terms.
    scopus = any("author_keywords" in row.cells or row.cells.get("source") == "Scopus" for row in rows)
    gold = "author_keywords" if scopus else "keywords"
    yield export_table(
        "BibTeX", rows, {"id": "citation key", "title": "title", "text": "abstract", "gold": gold}
    )


def _without_comments(text: str) -> str:
    """The file with its comments blanked, as bibtexparser would read the entries in them."""

    def blank(comment: str) -> str:
        return "\n" * comment.count("\n")

    text = _COMMENTED_OUT.sub(lambda found: blank(found[0]), text)
    kept, position = [], 0
    while found := _COMMENT_BLOCK.search(text, position):
        end = next((mark.end() for mark in _outermost(text, found.end()) if mark[0] == "}"), len(text))
        kept += [text[position : found.start()], blank(text[found.start() : end])]
        position = end
    return "".join([*kept, text[position:]])


def _outermost(text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """Each quotation mark, # sign and closing brace at the top level of braces."""
    depth = 0
    for mark in _SYNTAX.finditer(text, start):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if not depth and len(mark[0]) == 1:
            yield mark


def _rows(text: str) -> Iterator[RawRow]:
    strings: dict[str, str] = {}
    # With its own stack, the library would take the braces off {a} # {b} as if it were one value.
    for parsed in bibtexparser.parse_string(text, parse_stack=[]).blocks:
        block: Any = parsed
        # A repeated key or field is no reason to lose the entry.
        while isinstance(block, ParsingFailedBlock):
            block = block.ignore_error_block
        if block is None:
            raise KeyxError(
                f"The entry at line {(parsed.start_line or 0) + 1} is broken or cut off. "
                "Check its braces and commas, or export the file again."
            )
        if isinstance(block, String):
            strings[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, Entry):
            yield _row(block, strings)


def _value(written: str, strings: Mapping[str, str]) -> str:
    """A value without its braces or quotes, with @string names looked up and the parts between # joined."""
    cuts, quoted = [-1], False
    for mark in _outermost(written) if "#" in written else ():
        quoted ^= mark[0] == '"'
        if mark[0] == "#" and not quoted:
            cuts.append(mark.start())
    parts = (written[start + 1 : end].strip() for start, end in pairwise([*cuts, len(written)]))
    values = [
        part[1:-1] if part[:1] + part[-1:] in ("{}", '""') else strings.get(part.lower(), part)
        for part in parts
    ]
    if sum(map(len, values)) > limits.DOCUMENT_CHARACTERS:
        raise limits.too_long("A field")
    return "".join(values)


def _row(entry: Entry, strings: Mapping[str, str]) -> RawRow:
    cells = {"citation key": entry.key, "entry type": entry.entry_type}
    for field in entry.fields:
        # A comment at the end of the line before comes as part of the name.
        name, value = field.key.lower().rpartition("\n")[2].strip(), _value(str(field.value), strings)
        name = "keywords" if name == "keyword" else name
        if name == "author" and re.search(r"\{[^{}]* and [^{}]*\}", value):
            value = _authors_with_semicolons(value)
        value = value if name in VERBATIM_FIELDS else _plain(value)
        cells[name] = f"{cells[name]}; {value}" if name in cells else value
    return RawRow(f"line {(entry.start_line or 0) + 1}", cells)


def _authors_with_semicolons(authors: str) -> str:
    """The list with a semicolon for each "and" outside braces, which hold a group's name together."""
    return re.sub(r"(\{(?:[^{}]|\{[^{}]*\})*\})|\s+and\s+", lambda found: found[1] or "; ", authors)


def _plain(latex: str) -> str:
    paragraphs = (
        " ".join(latex_to_text(paragraph).split()) for paragraph in re.split(r"\n\s*\n|\\par\b", latex)
    )
    return "\n\n".join(filter(None, paragraphs))
