"""Keyphrases corrected by hand: a log of choices, and what they come to."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, get_args

from keyx.analyses.evaluation.pooled_gold import from_suggestions
from keyx.analyses.review.judgements import JudgedDocument
from keyx.engine.documents import Document
from keyx.engine.words.base_forms import base_key
from keyx.errors import KeyxError
from keyx.support.strings import encodable

if TYPE_CHECKING:
    from keyx.engine.pipeline import Corpus

Verdict = Literal["accepted", "rejected", "undecided"]
# What two spellings share if a choice on one holds for the other.
Identity = Callable[[str], str]


@dataclass(frozen=True)
class Correction:
    """One choice on one phrase. A later one on the same phrase overrules it, and deleting it undoes it."""

    id: str  # given by the browser, so that a choice that is sent twice counts once
    document: str
    phrase: str  # as it was suggested or typed; a vocabulary's label is put on when it is shown
    verdict: Verdict
    method: str  # whose suggestions were on screen

    @classmethod
    def from_record(cls, record: Any) -> Correction:
        cells = [record.get(field.name) if isinstance(record, dict) else None for field in fields(cls)]
        texts: list[Any] = [encodable(cell) for cell in cells if isinstance(cell, str)]
        if len(texts) < len(cells) or not all(texts) or record["verdict"] not in get_args(Verdict):
            raise KeyxError("A correction is damaged, so nothing was stored.")
        return cls(*texts)


@dataclass(frozen=True)
class CorrectedDocument(JudgedDocument):
    methods: tuple[str, ...]  # whose suggestions it was corrected from


def in_force(log: Iterable[Correction], identity: Identity) -> dict[str, Correction]:
    """The latest choice on each phrase of one document, in the order in which the phrases first came up."""
    return {identity(correction.phrase): correction for correction in log}


def corrected_documents(
    corpus: Corpus, log: Iterable[Correction], identity: Identity | None = None
) -> list[CorrectedDocument]:
    """Every document with an accepted or a rejected phrase, in the corpus's order."""
    logs = defaultdict(list)
    for correction in log:
        logs[correction.document].append(correction)
    identity, found = identity or partial(base_key, language=corpus.language), []
    for document in (each for each in corpus.documents if each.id in logs):
        decided = [
            one for one in in_force(logs[document.id], identity).values() if one.verdict != "undecided"
        ]
        if decided:
            accepted = tuple(one.phrase for one in decided if one.verdict == "accepted")
            rejected = tuple(one.phrase for one in decided if one.verdict == "rejected")
            methods = tuple(dict.fromkeys(one.method for one in decided))
            found.append(CorrectedDocument(document, accepted, rejected, True, methods))
    return found


def corrected_corpus(corpus: Corpus, log: Iterable[Correction]) -> Corpus:
    """A copy of the corpus whose only gold is the accepted phrases."""
    corrected = {one.document.id: one for one in corrected_documents(corpus, log) if one.accepted}

    def with_gold(document: Document) -> Document:
        one = corrected.get(document.id)
        return from_suggestions(document, one.accepted if one else (), one.methods if one else ())

    return replace(corpus, documents=list(map(with_gold, corpus.documents)))


def corrected_revision(revision: str, log: Sequence[Correction]) -> str:
    """The revision of `corrected_corpus`, given that of the corpus."""
    return hashlib.blake2b(ascii((revision, log)).encode(), digest_size=8).hexdigest()
