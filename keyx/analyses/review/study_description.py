"""A study's design and its quantities in words."""

from collections import Counter

from keyx.analyses.evaluation.outside_methods import is_outside
from keyx.analyses.review.sampling import MOST_SEARCHED
from keyx.analyses.review.study import Fieldwork, Sampling, Study
from keyx.support.wording import counted, listed

SAMPLINGS: dict[Sampling, str] = {
    "chosen": "as suggested",
    "random": "at random",
    "column": "evenly across a column",
    "disagreement": "where the methods disagree most",
}


def described(fieldwork: Fieldwork) -> str:
    """A paragraph for a paper's methods section."""
    study = fieldwork.study
    how = SAMPLINGS[study.sampling].replace("a column", f"the values of “{study.column}”")
    if study.sampling == "disagreement":
        how += f", among up to {max(MOST_SEARCHED, len(study.items)):,} drawn at random"
    how = "by their ids" if study.sampling == "chosen" else f"{how} (seed {study.seed})"
    seen = Counter(item for reviewer in fieldwork.reviewers for item in reviewer.items).values()
    panel = f"{min(seen)}" if min(seen) == max(seen) else f"{min(seen)} to {max(seen)}"
    invited = len(fieldwork.reviewers)
    everyone = {1: "one reviewer", 2: "both reviewers"}.get(invited, f"all {invited} reviewers")
    panel = everyone if min(seen) == invited else f"{panel} of {invited} reviewers"
    if outside := [one.label for one in study.contenders if is_outside(one.method)]:
        how += f" among those that have a list from {listed(outside)}"
    if study.passed_over:
        passed = counted(study.passed_over, "document")
        how += f", passing over {passed} that came up but on which a model had been trained"
    task = (
        "Reviewers saw the pooled phrases, each once and shuffled for each reviewer, and graded each as not "
        "a keyphrase (0), acceptable (1) or essential (2)."
        if study.kind == "graded"
        else "Reviewers saw two unranked lists at a time, on random sides, and chose the better."
    )
    phrases = "phrase" if study.top == 1 else f"{study.top} phrases"
    return (
        f"The study takes the first {phrases} of {listed(study.labels)} in "
        f"{counted(len(study.items), 'document')} of {study.corpus}, chosen {how}. "
        f"{'It' if len(study.items) == 1 else 'Each'} was assigned to {panel}. {task} They were shown no "
        "method, gold keyphrase or other reviewer’s answer."
    ) + "".join(f" {note}" for note in tuning_notes(study))


def tuning_notes(study: Study) -> list[str]:
    """A sentence for each model whose settings were chosen on documents of the study."""
    return [
        f"The settings of {label}’s model were chosen on {len(ids):,} of the {len(study.items):,} documents "
        f"({listed(ids)}), which flatters it a little."
        for label, ids in study.tuned_on.items()
    ]


def duration(minutes: float) -> str:
    return counted(max(1, round(minutes)), "minute") if minutes < 90 else f"{round(minutes / 30) / 2:g} hours"
