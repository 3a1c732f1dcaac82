"""Reading a list of links: a line holds the titles of a source and of a target."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from keyx.engine.knowledge.link_graph import LinkGraph, page_title
from keyx.errors import KeyxError
from keyx.support.delimiters import ONE_COLUMN, Rows, guess_delimiter

_SEPARATORS = "\t;,| "
_SAMPLE_LINES = 200
_SOURCE = re.compile(r"(link|page)?[ _]?(source|src|from)([ _]?(title|page|article))?", re.IGNORECASE)
_TARGET = re.compile(
    r"(link|page)?[ _]?(target|dst|destination|to)([ _]?(title|page|article))?", re.IGNORECASE
)
_ADDRESS = re.compile(r"^https?://[^/]+/wiki/")


def read_list(lines: Iterable[str], graph: LinkGraph) -> None:
    title_of = lru_cache(maxsize=50_000)(lambda cell: page_title(_ADDRESS.sub("", cell)))
    for number, line, cells in _rows(lines):
        titles = [title for title in map(title_of, cells) if title]
        if len(titles) != 2:
            raise KeyxError(
                f"line {number} is not a link: {line[:80]!r}. Give two page titles a line, with a tab or a "
                "comma between them, or head two of the columns “source” and “target”."
            )
        for title in titles:
            if not graph.knows(title):
                graph.add_page(title)
        graph.add_link(titles[0], titles[1])


def _rows(lines: Iterable[str]) -> Iterator[tuple[int, str, list[str]]]:
    """Each line after the header, if there is one, with its number and the cells that should be a link."""
    numbered = (
        (number, line.rstrip("\n"))
        for number, line in enumerate(lines, 1)
        if line.strip(_SEPARATORS + '"\n\xa0\x1a')[:1] not in ("", "#")
    )
    sample = list(islice(numbered, _SAMPLE_LINES))
    separator = guess_delimiter("\n".join(line for _, line in sample), _familiar_names)
    separator = " " if separator == ONE_COLUMN else separator
    for place, (_, line) in enumerate(sample):
        if columns := _named_columns(_cells(line, separator)):
            for number, row in chain(sample[place + 1 :], numbered):
                cells = _cells(row, separator)
                yield number, row, [cells[column] for column in columns if column < len(cells)]
            return
    for number, row in chain(sample, numbered):
        yield number, row, _cells(row, separator)


def _familiar_names(rows: Rows) -> list[bool]:
    for cells in rows:
        if columns := _named_columns(cells):
            return [column in columns for column in range(len(cells))]
    return []


def _cells(line: str, separator: str) -> list[str]:
    # Line by line, so that a stray quotation mark cannot swallow the lines below it.
    if '"' in line:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.split(separator)


def _named_columns(cells: Sequence[str]) -> list[int]:
    found = [
        [at for at, cell in enumerate(cells) if name.fullmatch(cell.strip())] for name in (_SOURCE, _TARGET)
    ]
    return [places[0] for places in found] if all(found) else []
