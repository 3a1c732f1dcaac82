"""Corrected keyphrases as they leave keyx: under the labels of the corpus's vocabulary."""

from collections.abc import Sequence
from dataclasses import replace

from keyx.analyses.evaluation.pooled_gold import SUGGESTED_BY, from_suggestions
from keyx.analyses.review.corrections import CorrectedDocument
from keyx.engine.documents import Document
from keyx.engine.words.thesaurus import PreferredLabels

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
