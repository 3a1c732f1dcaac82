"""Gold keyphrases, from a cell or from a file beside the text."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from keyx.readers.input_files import InputFile, file_at
from keyx.readers.raw_tables import Cell
from keyx.readers.stages.nested_values import is_nested, name_of, names_in

GOLD_SUFFIXES = (".key", ".uncontr", ".keys")
# Zotero cuts keywords at any comma or semicolon, so within a keyword keyx writes these, and reads them back.
LOOKALIKE_COMMA, LOOKALIKE_SEMICOLON = "\u201a", "\u037e"  # Unicode's normal form of the second is ";".
_WRITTEN_FOR_COMMA = re.compile(rf"(?<=\S){LOOKALIKE_COMMA}")  # After a space, it opens a quotation.
# Not the semicolon of an entity, the dot of "CuSO4·5H2O", nor the comma of "1,3-butadiene" or "(Cu, Zn)".
_SEMICOLON = re.compile(r"(&(?:[a-zA-Z]{2,8}|#\w{2,7});)|[;；|•]|(?<!\w)·|·(?!\w)")
_COMMA = re.compile(r"(?:(?<!\d)[,，、]|,(?!\d))(?![^()]{0,80}\))")
_QUOTED = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\"""")

# In subject headings a star marks a major topic, and qualifiers follow in brackets or after slashes.
_STAR = re.compile(r"^\*(?![-\s])", re.MULTILINE)
_IN_BRACKETS = re.compile(
    r"(?:(?:/\*?[a-z]{2}(?:, \*?[a-z]{2})*)? \[\*?[A-Za-z][a-z]{3}[A-Za-z &,*]*\])+$", re.MULTILINE
)
_EMTREE_LINKS = re.compile(r"(?: /[a-z][a-z ]*[a-z])+$", re.MULTILINE)
_AFTER_SLASHES = re.compile(r"^([A-Z0-9][^/\n]*)(?:/ ?\*?[a-z][a-z &,]+)*/?$", re.MULTILINE)


def without_heading_marks(phrases: str) -> str:
    """A record's keywords, one a line, without the stars and qualifiers of MeSH and Emtree.

    A slash starts a qualifier only in a record that has a starred one, so "Input/output" stays whole.
    """
    if "*" not in phrases and "]" not in phrases:
        return phrases
    plain = _EMTREE_LINKS.sub("", _IN_BRACKETS.sub("", _STAR.sub("", phrases)))
    has_qualifiers = re.search(r"/ ?\*[a-z]|^\*[A-Z].*/[a-z]", phrases, re.MULTILINE)
    return _AFTER_SLASHES.sub(r"\1", plain) if has_qualifiers else plain


def split_keyphrases(cell: Cell, *, semicolons: bool = False) -> tuple[str, ...]:
    """A cell's phrases, each once. Where the column has `semicolons`, a lone comma is part of a phrase."""
    phrases = _parts(cell.strip(), semicolons) if isinstance(cell, str) else cell
    names = (name for item in phrases for name in (names_in(item)[:1] if is_nested(item) else [item]))
    return tuple(dict.fromkeys(filter(None, (with_commas(" ".join(name.split())) for name in names))))


def with_commas(name: str) -> str:
    return _WRITTEN_FOR_COMMA.sub(",", name)


def _parts(cell: str, semicolons: bool) -> Sequence[str]:
    if cell.startswith("[") and cell.endswith("]") and (listed := _listed(cell)) is not None:
        return listed
    if is_nested(cell):
        return names_in(cell)
    if len(parts := at_semicolons(cell)) > 1:
        return parts
    if "\n" in cell:
        return [line.rstrip(", ") for line in cell.split("\n")]
    parts = _COMMA.split(cell)
    return [cell] if semicolons and len(parts) == 2 else parts


def at_semicolons(cell: str) -> list[str]:
    return _SEMICOLON.sub(lambda found: found[1] or "\0", cell).split("\0")


def _listed(cell: str) -> list[str] | None:
    """The items of a list as JSON, Python or NumPy prints it."""
    with suppress(ValueError, RecursionError):
        return [name for item in json.loads(cell) if (name := name_of(item))]
    if len(cell) > 20_000 or _QUOTED.sub("", cell[1:-1]).strip(", \n"):
        return None
    return [re.sub(r"\\(['\"\\])", r"\1", single or double) for single, double in _QUOTED.findall(cell)]


def keyphrases_in_file(text: str) -> tuple[str, ...]:
    """A gold file's phrases: one a line, or between semicolons with long ones wrapped, as in Inspec."""
    text = re.sub(r"\n\t", " ", text.strip("\ufeff \n"))
    if "\n" not in text:
        return split_keyphrases(text)
    lines = [line for line in text.split("\n") if line.strip()]
    wrapped = sum(";" in line for line in lines) * 2 >= len(lines)
    return split_keyphrases(at_semicolons(text) if wrapped else lines)


class GoldFiles:
    """Finds a text's gold: beside it, or else under the same name in another folder, such as `keys/`."""

    def __init__(self, files: Iterable[InputFile]) -> None:
        self.unused: dict[str, InputFile] = {}
        self._by_stem: dict[str, list[InputFile]] = defaultdict(list)
        self._text_names: set[str] = set()
        for file in files:
            if file.suffix in GOLD_SUFFIXES:
                self.unused[file.name] = file
                self._by_stem[_stem(file)].append(file)
            else:
                self._text_names.add(_without_suffix(file))

    def for_text(self, text: InputFile) -> InputFile | None:
        alike = self._by_stem.get(_stem(text), [])
        beside = [file for file in alike if _without_suffix(file) == _without_suffix(text)]
        apart = [file for file in alike if _without_suffix(file) not in self._text_names]
        if found := beside or (apart if len(apart) == 1 else []):
            self.unused.pop(found[0].name, None)
            return found[0]
        if text.given and text.path:
            for path in map(text.path.with_suffix, GOLD_SUFFIXES):
                if path.is_file():
                    return file_at(path, path.name)
        return None


def _without_suffix(file: InputFile) -> str:
    return file.name.casefold().removesuffix(".gz").removesuffix(file.suffix)


def _stem(file: InputFile) -> str:
    return file.id.rpartition("/")[2].casefold()
