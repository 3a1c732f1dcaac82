"""Scoring outside methods, and keyx's own beside them."""

from collections.abc import Sequence
from dataclasses import replace

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.evaluation.pooled_gold import unjudged
from keyx.analyses.evaluation.runs import Run
from keyx.engine.documents import Document
from keyx.engine.languages import Language
from keyx.engine.words.matching import keyed

PLAIN_MATCHING = (
    "Beside outside predictions, every method is scored by plain stem matching, as in published work: a gold "
    "phrase that gives its abbreviation is met only as a whole."
)


def outside_run(
    method: OutsideMethod, documents: Sequence[Document], numbers: list[int], terms: bool, language: Language
) -> Run:
    """The method's whole lists beside the gold. Repeats take no place, and a missing list is an empty one."""
    scored = [documents[number] for number in numbers]
    gold = [list(keyed(document.keyphrases, terms, language)) for document in scored]
    answers = [keyed(method.phrases(document.id), terms, language) for document in scored]
    return Run(
        method.key,
        terms,
        numbers,
        gold,
        [list(found.values()) for found in answers],
        [[key for key in wanted if key in found] for wanted, found in zip(gold, answers, strict=True)],
        origin=method.source and f"comes from {method.source}",
        unjudged=unjudged(method.key, scored),
        missing=sum(not method.covers(document) for document in scored),
        language_code=language.code,
    )


def plainly_matched(runs: Sequence[Run]) -> tuple[list[Run], list[str]]:
    """The runs under the rule by which outside methods are scored, and a note if that matters here."""
    plain = [replace(run, other_forms={}) if run.other_forms else run for run in runs]
    return plain, [PLAIN_MATCHING] * any(run.other_forms for run in runs)
