"""A corpus's keyphrases as a table, as ranked or as corrected by hand."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from keyx.analyses.evaluation.pooled_gold import SUGGESTED_BY, from_suggestions
from keyx.analyses.review.corrections import CorrectedDocument
from keyx.engine.documents import Document, Keyphrase
from keyx.engine.words.thesaurus import PreferredLabels

HEADER = ("id", "rank", "phrase", "score")
SUGGESTIONS_HEADER = (*HEADER, "in the text", "from documents")
# A number that a spreadsheet shows as it is written: no leading or trailing zero, and at most 15 digits.
_NUMBER = re.compile(r"(?!.{16})(?:0|-?[1-9][0-9]*|-?(?:0(?!\.0000)|[1-9][0-9]*)\.[0-9]*[1-9])")


def keyphrase_rows(results: Iterable[tuple[str, list[Keyphrase]]]) -> Iterator[tuple[object, ...]]:
    """One row a keyphrase, from each document's id and keyphrases. A document without any keeps one row."""
    for document, found in results:
        for rank, each in enumerate(found, 1):
            yield document, rank, each.phrase, each.score
        if not found:
            yield document, "", "", ""


def suggestion_rows(results: Iterable[tuple[str, list[Keyphrase]]]) -> Iterator[tuple[object, ...]]:
    """As `keyphrase_rows`, with whether each is in the text, and else the documents that it came from."""
    for document, found in results:
        for rank, each in enumerate(found, 1):
            yield document, rank, each.phrase, each.score, "no" if each.sources else "yes", list(each.sources)
        if not found:
            yield document, *[""] * (len(SUGGESTIONS_HEADER) - 1)


def document_header(documents: Sequence[Document]) -> list[str]:
    return ["id", "title", "extracted phrases", *own_columns(documents)]


def document_rows(
    documents: Sequence[Document], results: Iterable[list[Keyphrase]]
) -> Iterator[list[object]]:
    """One row a document: its phrases, best first, beside the keywords and columns that it came with."""
    for document, found, *own in zip(documents, results, *own_columns(documents).values(), strict=True):
        yield [document.id, document.title, [each.phrase for each in found], *own]


def own_columns(documents: Sequence[Document]) -> dict[str, Sequence[object]]:
    """The user's columns by name. One that holds only numbers gets numbers."""
    gold = [document.keyphrases for document in documents]
    columns: dict[str, Sequence[object]] = {"keyphrases": gold} if any(gold) else {}
    for name in dict.fromkeys(name for document in documents for name in document.metadata):
        cells = [document.metadata.get(name, "") for document in documents]
        numeric = all(_NUMBER.fullmatch(cell) for cell in cells if cell)
        columns[name] = [json.loads(cell) if cell and numeric else cell for cell in cells]
    return columns


_LEFT_OUT = "accepted, but left out by the vocabulary"
_HEADER = ("id", "title", "keyphrases", "rejected phrases", "imported keyphrases", SUGGESTED_BY, "text")


def with_keywords(corrected: Sequence[CorrectedDocument], labels: PreferredLabels) -> list[Document]:
    """The documents, with the accepted phrases in place of their gold."""
    return [replace(one.document, keyphrases=tuple(labels.applied(one.accepted))) for one in corrected]


def corrections_table(
    corrected: Sequence[CorrectedDocument], labels: PreferredLabels
) -> tuple[list[str], list[list[object]]]:
    """A header, and one row a document. Imported again, the table is a corpus with this gold."""
    documents = [
        from_suggestions(one.document, labels.applied(one.accepted), one.methods) for one in corrected
    ]
    columns = list(
        dict.fromkeys(
            name for each in documents for name in each.metadata if name not in (*_HEADER, _LEFT_OUT)
        )
    )
    rows: list[list[object]] = [
        [
            *(
                document.id,
                document.title,
                document.keyphrases,
                one.rejected,
                one.document.keyphrases,
            ),
            *(document.metadata[SUGGESTED_BY], document.text),
            *(document.metadata.get(name) for name in columns),
        ]
        for one, document in zip(corrected, documents, strict=True)
    ]
    left_out = [labels.left_out(one.accepted) for one in corrected]
    if any(left_out):
        return [*_HEADER, *columns, _LEFT_OUT], [
            [*row, cell] for row, cell in zip(rows, left_out, strict=True)
        ]
    return [*_HEADER, *columns], rows
