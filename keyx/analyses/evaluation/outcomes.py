"""The documents behind a score: hits, false alarms, and misses with their causes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from keyx.analyses.evaluation.outside_methods import name_of
from keyx.analyses.evaluation.runs import Run
from keyx.engine.documents import Document
from keyx.engine.words.matching import gold_met, keyed, occurring

OUTCOME_COLUMNS = ("id", "method", "top", "precision", "recall", "f", "hits", "false_alarms", "misses")


@dataclass(frozen=True)
class ScoredPhrase:
    key: str
    text: str
    note: str  # its rank, or why it was missed


@dataclass(frozen=True)
class DocumentOutcome:
    hits: list[ScoredPhrase]
    false_alarms: list[ScoredPhrase]
    misses: list[ScoredPhrase]


def outcome(run: Run, place: int, document: Document, top: int) -> DocumentOutcome:
    """A document's hits, false alarms and misses. `place` is the document's position in the run."""
    gold, found = keyed(document.keyphrases, run.terms, run.language), run.returned(place)
    forms = run.forms(place)
    met, in_text = gold_met(found, forms), gold_met(occurring(forms, document.content, run.language), forms)
    absent = found.keys() - occurring(found, document.content, run.language)
    hits, false_alarms = list[ScoredPhrase](), list[ScoredPhrase]()
    for key, (rank, text) in found.items():
        if rank <= top:
            repeat = key in forms and met[forms[key]] != key
            notes = {f"rank {rank}": True, "repeats a hit": repeat, "not in the text": key in absent}
            answer = ScoredPhrase(key, text, ", ".join(filter(notes.get, notes)))
            (hits if key in forms and not repeat else false_alarms).append(answer)

    def cause(key: str) -> str:
        if key in met:
            return f"rank {found[met[key]][0]}"
        if key in run.reached(place):
            return "ranked too low"
        return "not a candidate" if key in in_text else "not in the text"

    # A miss has the key of the form that stands in the text, so that it can be marked there.
    missed = [key for key in gold if key not in {forms[hit.key] for hit in hits}]
    misses = [ScoredPhrase(met.get(key) or in_text.get(key, key), gold[key], cause(key)) for key in missed]
    return DocumentOutcome(hits, false_alarms, misses)


def outcome_rows(documents: Sequence[Document], run: Run, top: int) -> Iterator[list[object]]:
    """A row of hits, false alarms and misses for each document, under OUTCOME_COLUMNS."""
    measures = run.counts(top).per_document().round(4).tolist()
    for place, number in enumerate(run.numbers):
        found = outcome(run, place, documents[number], top)
        lists = ([answer.text for answer in each] for each in (found.hits, found.false_alarms, found.misses))
        yield [documents[number].id, name_of(run.method), top, *measures[place], *lists]
