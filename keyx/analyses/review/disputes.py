"""What the lead may want to settle: phrases that split the reviewers, phrases they added, and comments."""

from dataclasses import dataclass

from keyx.analyses.review.judgements import JudgedPhrase, judgements_of
from keyx.analyses.review.study import Answer, Fieldwork, Item
from keyx.engine.languages import Language
from keyx.engine.words.base_forms import PhraseFinder


@dataclass(frozen=True)
class Dispute:
    """A phrase that the lead may settle. The lead's grade is stored under `key`."""

    judged: JudgedPhrase
    key: str
    spans: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Remark:
    answer: Answer
    author: str
    settled: bool


@dataclass(frozen=True)
class ItemDisputes:
    """All that there is to settle in one item."""

    item: int
    phrases: tuple[Dispute, ...]
    remarks: tuple[Remark, ...]

    @property
    def unsettled(self) -> int:
        phrases = sum(dispute.judged.settled is None for dispute in self.phrases)
        return phrases + sum(not remark.settled for remark in self.remarks)


def cases(fieldwork: Fieldwork) -> list[ItemDisputes]:
    """What there is to settle, item by item.

    A settled phrase stays, even if the reviewers have since come to agree, so that it can be unsettled.
    """
    judged = judgements_of(fieldwork).by_document()
    names = {reviewer.id: reviewer.name for reviewer in fieldwork.reviewers}
    comments = [answer for answer in fieldwork.answers if answer.question == "comment"]
    found = []
    for position, item in enumerate(fieldwork.study.items):
        phrases = tuple(
            _dispute(item, phrase, fieldwork.study.language)
            for phrase in judged.get(item.document.id, ())
            if phrase.disputed or phrase.added_by or phrase.settled is not None
        )
        remarks = tuple(
            Remark(
                one, names[one.reviewer], (position, one.reviewer, one.value) in fieldwork.settled_comments
            )
            for one in comments
            if one.item == position
        )
        if phrases or remarks:
            found.append(ItemDisputes(position, phrases, remarks))
    return found


def _dispute(item: Item, phrase: JudgedPhrase, language: Language) -> Dispute:
    for pooled in item.pool:
        if pooled.text == phrase.phrase:
            return Dispute(phrase, pooled.key, pooled.spans)
    finder = PhraseFinder(item.document.content, language)
    return Dispute(phrase, phrase.key, tuple(finder.spans(finder.spelt(phrase.phrase))))
