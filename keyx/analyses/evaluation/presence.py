"""Scores on the gold that is present in its text, and on the gold that is absent from it.

As in papers on keyphrase generation, the answers are divided too, and each part has its own top k.
"""

from collections.abc import Sequence
from dataclasses import replace

from keyx.analyses.evaluation.outside_methods import is_outside
from keyx.analyses.evaluation.runs import Run
from keyx.engine.documents import Document
from keyx.engine.text.matching import keyed, occurring

PARTS = ("present", "absent")
Parts = dict[str, Run]  # by the names in PARTS


def by_presence(documents: Sequence[Document], runs: Sequence[Run]) -> list[Parts]:
    """Each of these runs on the same documents, in two parts. A part has the documents with such gold."""
    first = runs[0]
    in_text = []
    for place, number in enumerate(first.numbers):
        keys = {key for run in runs for key in (*run.forms(place), *run.returned(place))}
        in_text.append(set(occurring(keys, documents[number].content, first.language)))
    return [{name: _part(run, in_text, name == "present") for name in PARTS} for run in runs]


def _part(run: Run, in_text: Sequence[set[str]], present: bool) -> Run:
    numbers, gold, ranked, other_forms = [], [], [], {}
    for place, number in enumerate(run.numbers):
        forms = run.forms(place)
        met = {own for key, own in forms.items() if key in in_text[place]}
        if not (wanted := [key for key in run.gold[place] if (key in met) == present]):
            continue
        numbers.append(number)
        gold.append(wanted)
        if is_outside(run.method):
            answers = keyed(run.ranked[place], run.terms, run.language).items()
            ranked.append([text for key, text in answers if (key in in_text[place]) == present])
        else:  # Its answers are cut from the text, if sometimes from within a run of letters.
            ranked.append(run.ranked[place] if present else [])
        other_forms[number] = {key: own for key, own in forms.items() if own in wanted}
    return replace(run, numbers=numbers, gold=gold, ranked=ranked, reachable=gold, other_forms=other_forms)
