"""All that a reviewer's browser is told, and the meaning of what it sends back.

The browser knows a document by its place in that reviewer's assignment, and two lists as left and right.
So it learns no method, rank or document id, and cannot name anything outside the assignment.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from keyx.analyses.review.assignment import minutes_needed
from keyx.analyses.review.study import SKIPPED, Answer, Item, Reviewer, Study, shuffled
from keyx.errors import KeyxError
from keyx.support.strings import encodable

LONGEST_PHRASE = 200
LONGEST_COMMENT = 5000


@dataclass(frozen=True)
class Blind:
    """One reviewer's view of a study. `salt` decides their shuffles and never leaves the server."""

    study: Study
    reviewer: Reviewer
    salt: str

    def assignment(self, answers: Iterable[Answer]) -> dict[str, object]:
        """All that the reviewer's browser is sent.

        The study's name stays out too: leads name studies after the methods in them.
        """
        return {
            "kind": self.study.kind,
            "reviewer": self.reviewer.name,
            "instructions": self.study.instructions,
            "minutes": round(minutes_needed(self.study, self.reviewer.items)),
            "documents": [self._document(item) for item in self.reviewer.items],
            "answers": [self._sent(answer) for answer in answers if answer.reviewer == self.reviewer.id],
        }

    def received(self, sent: object) -> tuple[str, Answer]:
        """An answer from the browser, after the receipt by which a repeat of it is recognised."""
        match sent:
            case {
                "id": str(receipt),
                "document": int(place),
                "question": question,
                "subject": str(subject),
                "value": str() | None as value,
            } if 0 < len(receipt) <= 64 and receipt.isascii() and 0 <= place < len(self.reviewer.items):
                return receipt, self._answer(self.reviewer.items[place], question, subject, value)
        raise KeyxError("This is not an answer to your assignment.")

    def _answer(self, item: int, question: object, subject: str, value: str | None) -> Answer:
        graded, who = self.study.kind == "graded", self.reviewer.id
        asked = subject in map(str, range(self.study.questions(item)))
        if question == "grade" and graded and asked and value in ("0", "1", "2", SKIPPED, None):
            return Answer(who, item, "grade", subject, value)
        if question == "choice" and not graded and asked and value in ("left", "right", "tie", SKIPPED, None):
            pair = self._order(item)[int(subject)]
            sides = dict(zip(("left", "right"), self._sides(item, pair), strict=True))
            return Answer(who, item, "choice", str(pair), value and sides.get(value, value))
        if question == "addition" and graded and subject.strip() and len(subject) <= LONGEST_PHRASE:
            return Answer(who, item, "addition", encodable(subject), "added" if value else None)
        if question == "comment" and len(value or "") <= LONGEST_COMMENT:
            return Answer(who, item, "comment", "", encodable(value or "").strip() or None)
        raise KeyxError("This is not an answer to your assignment.")

    def _sent(self, answer: Answer) -> dict[str, object]:
        subject, value = answer.subject, answer.value
        if answer.question == "choice":
            pair = int(subject)
            sides = dict(zip(self._sides(answer.item, pair), ("left", "right"), strict=True))
            subject, value = str(self._order(answer.item).index(pair)), value and sides.get(value, value)
        place = self.reviewer.items.index(answer.item)
        return {"document": place, "question": answer.question, "subject": subject, "value": value}

    def _document(self, item: int) -> dict[str, object]:
        frozen = self.study.items[item]
        if self.study.kind == "graded":
            questions = [{"subject": str(at), **_phrase(frozen, at)} for at in self._order(item)]
        else:
            questions = [self._comparison(item, place, pair) for place, pair in enumerate(self._order(item))]
        document = frozen.document
        return {"text": document.content, "titleLength": len(document.title), "questions": questions}

    def _comparison(self, item: int, place: int, pair: int) -> dict[str, object]:
        frozen = self.study.items[item]
        labels = dict(zip(("first", "second"), self.study.pairs[pair], strict=True))
        left, right = (
            [_phrase(frozen, at) for at, phrase in enumerate(frozen.pool) if labels[side] in phrase.ranks]
            for side in self._sides(item, pair)
        )
        return {"subject": str(place), "left": left, "right": right}

    def _order(self, item: int) -> list[int]:
        return shuffled(range(self.study.questions(item)), self.salt, self.reviewer.id, item)

    def _sides(self, item: int, pair: int) -> list[str]:
        """Which of the pair is on the left, and which on the right."""
        return shuffled(("first", "second"), self.salt, self.reviewer.id, item, pair)


def _phrase(item: Item, position: int) -> dict[str, object]:
    return {"text": item.pool[position].text, "spans": item.pool[position].spans}
