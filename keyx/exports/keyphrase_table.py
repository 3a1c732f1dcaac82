"""A corpus's keyphrases as a table."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from keyx.engine.documents import Document, Keyphrase

HEADER = ("id", "rank", "phrase", "score")
SUGGESTIONS_HEADER = (*HEADER, "in the text", "from documents")
# A number that a spreadsheet shows as it is written: no leading or trailing zero, and at most 15 digits.
_NUMBER = re.compile(r"(?!.{16})(?:0|-?[1-9][0-9]*|-?(?:0(?!\.0000)|[1-9][0-9]*)\.[0-9]*[1-9])")


def keyphrase_rows(results: Iterable[tuple[str, list[Keyphrase]]]) -> Iterator[tuple[object, ...]]:
    """One row a keyphrase, from each document's id and keyphrases. A document without any keeps one row."""
    for document, found in results:
        for rank, each in enumerate(found, 1):
            yield document, rank, each.keyword, each.score
        if not found:
            yield document, "", "", ""


def suggestion_rows(results: Iterable[tuple[str, list[Keyphrase]]]) -> Iterator[tuple[object, ...]]:
    """As `keyphrase_rows`, with whether each is in the text, and else the documents that it came from."""
    for document, found in results:
        for rank, each in enumerate(found, 1):
            yield (
                document,
                rank,
                each.keyword,
                each.score,
                "no" if each.sources else "yes",
                list(each.sources),
            )
        if not found:
            yield document, *[""] * (len(SUGGESTIONS_HEADER) - 1)


def document_header(documents: Sequence[Document]) -> list[str]:
    return ["id", "title", "extracted phrases", *own_columns(documents)]


def document_rows(
    documents: Sequence[Document], results: Iterable[list[Keyphrase]]
) -> Iterator[list[object]]:
    """One row a document: its phrases, best first, beside the keywords and columns that it came with."""
    for document, found, *own in zip(documents, results, *own_columns(documents).values(), strict=True):
        yield [document.id, document.title, [each.keyword for each in found], *own]


def own_columns(documents: Sequence[Document]) -> dict[str, Sequence[object]]:
    """The user's columns by name. One that holds only numbers gets numbers."""
    gold = [document.keyphrases for document in documents]
    columns: dict[str, Sequence[object]] = {"keyphrases": gold} if any(gold) else {}
    for name in dict.fromkeys(name for document in documents for name in document.metadata):
        cells = [document.metadata.get(name, "") for document in documents]
        numeric = all(_NUMBER.fullmatch(cell) for cell in cells if cell)
        columns[name] = [json.loads(cell) if cell and numeric else cell for cell in cells]
    return columns
