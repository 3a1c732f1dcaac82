"""What a graded study teaches: the phrases that reviewers accepted and rejected."""

from dataclasses import dataclass

from keyx.analyses.evaluation.pooled_gold import from_pool
from keyx.analyses.review.judgements import fully_graded, judgements_of
from keyx.analyses.review.study import Fieldwork
from keyx.engine.documents import Document


@dataclass(frozen=True)
class JudgedDocument:
    """A document with the phrases that reviewers accepted and rejected.

    Phrases that nobody graded, or on which the reviewers are evenly split, are in neither list.
    """

    document: Document
    accepted: tuple[str, ...]
    rejected: tuple[str, ...]
    complete: bool


def judged_documents(fieldwork: Fieldwork) -> list[JudgedDocument]:
    """Every document with an accepted or a rejected phrase."""
    documents = {item.document.id: item.document for item in fieldwork.study.items}
    judged = [
        JudgedDocument(
            documents[name],
            accepted=tuple(phrase.phrase for phrase in phrases if phrase.accepted),
            rejected=tuple(phrase.phrase for phrase in phrases if phrase.accepted is False),
            complete=fully_graded(phrases),
        )
        for name, phrases in judgements_of(fieldwork).by_document().items()
    ]
    return [one for one in judged if one.accepted or one.rejected]


def gold_corpus(fieldwork: Fieldwork) -> list[Document]:
    """The judged documents, with their accepted phrases as gold.

    Half-judged documents stay out: their ungraded phrases would count as wrong.
    """
    methods = [contender.method for contender in fieldwork.study.contenders]
    pools = {item.document.id: [phrase.text for phrase in item.pool] for item in fieldwork.study.items}
    return [
        from_pool(one.document, one.accepted, pools[one.document.id], methods, fieldwork.study.top)
        for one in judged_documents(fieldwork)
        if one.complete and one.accepted
    ]
