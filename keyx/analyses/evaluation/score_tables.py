"""An evaluation as tables to read and as records for programs.

As in papers on keyphrase generation, the answers are divided too, and each part has its own top k.
"""

from collections.abc import Sequence
from dataclasses import astuple, replace

from keyx.analyses.evaluation.evaluation import (
    Standing,
    gold_warnings,
    missing_warnings,
    noise,
    origins,
    pairs,
    seen_warnings,
    share_reachable,
    verdict,
)
from keyx.analyses.evaluation.intervals import p_text
from keyx.analyses.evaluation.metrics import averages, scores
from keyx.analyses.evaluation.outside_methods import name_of
from keyx.analyses.evaluation.runs import Run
from keyx.analyses.evaluation.splits import ALL
from keyx.analyses.evaluation.text_tables import TextTable, decimal, with_interval
from keyx.engine.documents import Document
from keyx.engine.words.matching import occurring
from keyx.support.wording import counted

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
        absent = run.absent.get(number, ())
        ranked.append([phrase for phrase in run.ranked[place] if (phrase not in absent) == present])
        other_forms[number] = {key: own for key, own in forms.items() if own in wanted}
    return replace(run, numbers=numbers, gold=gold, ranked=ranked, reachable=gold, other_forms=other_forms)


Record = dict[str, object]


def scope(run: Run, top: int, split: str, micro: bool) -> str:
    """What was scored, for a caption."""
    documents = counted(len(run.numbers), "document") + ("" if split == ALL else f" of the split “{split}”")
    return f"Top {counted(top, run.unit[:-1])} on {documents}, {'micro' if micro else 'macro'} averages"


def standings_table(table: Sequence[Standing], top: int, title: str, notes: Sequence[str] = ()) -> TextTable:
    def against_leader(row: Standing) -> str:
        if row.behind is None:
            return row.handicap or ("not compared" if row.run.suggested_by else "")
        return f"{decimal(row.behind.value, signed=True)}, {noise(row.behind)}"

    rows = [
        [
            row.run.label,
            decimal(row.scores.precision.value),
            decimal(row.scores.recall.value),
            with_interval(row.scores.f),
            against_leader(row),
        ]
        for row in table
    ]
    runs = [row.run for row in table]
    header = ["Method", "Precision", "Recall", "F (95% interval)", "Against the best"]
    warnings = [*missing_warnings(runs), *seen_warnings(runs), *gold_warnings(runs, top)]
    said = [verdict(table), *warnings, *origins(runs), *notes]
    return TextTable(title, header, rows, list(filter(None, said)))


def presence_table(methods: Sequence[Parts], top: int, micro: bool) -> TextTable:
    """Each method's recall and F on the gold that stands in its text, and on the gold that does not."""

    def cells(part: Run) -> list[str]:
        if not part.numbers:
            return ["–", "–"]
        found = scores(part.counts(top), micro)
        return [decimal(found.recall.value), with_interval(found.f)]

    header = [
        f"{name.capitalize()}: {measure}" for name in PARTS for measure in ("recall", "F (95% interval)")
    ]
    rows = [
        [parts["present"].label, *(cell for name in PARTS for cell in cells(parts[name]))]
        for parts in methods
    ]
    present, absent = (methods[0][name] for name in PARTS)
    note = (
        "Answers in the text are scored against the gold in the text, on "
        f"{counted(len(present.numbers), 'document')} with such gold; the other answers against the other "
        f"gold, on {len(absent.numbers):,}. Each part has its own top {top}. "
        f"The methods of keyx take all their {present.unit} from the text."
    )
    return TextTable(
        "Gold that is present in the text, and absent from it", ["Method", *header], rows, [note]
    )


def pairs_table(runs: Sequence[Run], top: int, micro: bool) -> TextTable:
    rows = [
        [first.label, second.label, with_interval(gap, signed=True), p_text(gap.p), noise(gap)]
        for first, second, gap in pairs(runs, top, micro)
    ]
    header = ["First", "Second", "First's F less second's (95% interval)", "Corrected p", "Verdict"]
    return TextTable("Each pair", header, rows)


def score_record(run: Run, parts: Parts, top: int, split: str, in_text: float) -> Record:
    """A run's scores as one flat row, macro averages first."""
    record: Record = {"method": name_of(run.method), "top": top, "unit": run.unit, "split": split}
    record["documents"] = len(run.numbers)
    for prefix, micro in (("", False), ("micro_", True)):
        measures = zip(("precision", "recall", "f"), astuple(scores(run.counts(top), micro)), strict=True)
        for name, estimate in measures:
            for suffix, value in zip(("", "_low", "_high"), estimate, strict=True):
                record[prefix + name + suffix] = round(value, 4)
    record |= {
        "gold_in_text": round(in_text, 4),
        "gold_reachable": round(share_reachable(run), 4),
        "trained_on_documents": run.seen,
        "model": run.origin,
        "unjudged_documents": run.unjudged(top),
        "missing_documents": run.missing,
    }
    for name, part in parts.items():
        record[f"{name}_documents"] = len(part.numbers)
        values = averages(part.counts(top)).round(4).tolist() if part.numbers else [None] * 3
        record |= zip((f"{name}_precision", f"{name}_recall", f"{name}_f"), values, strict=True)
    return record


def comparison_records(runs: Sequence[Run], top: int) -> list[Record]:
    return [
        {
            "first": name_of(first.method),
            "second": name_of(second.method),
            "top": top,
            "average": "micro" if micro else "macro",
            "f_difference": round(difference.value, 4),
            "low": round(difference.low, 4),
            "high": round(difference.high, 4),
            "within_noise": difference.within_noise,
            "p_holm": round(difference.p, 6),
        }
        for micro in (False, True)
        for first, second, difference in pairs(runs, top, micro)
    ]
