"""A whole evaluation, from documents to tables and records."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from keyx.analyses.evaluation import evaluation, score_tables, splits
from keyx.analyses.evaluation.fair_runs import run_methods, seen_by, without_few_seen
from keyx.analyses.evaluation.outside_methods import OutsideMethod, check_name
from keyx.analyses.evaluation.pooled_gold import pool_notes
from keyx.analyses.evaluation.runs import Run, outside_run, plainly_matched
from keyx.analyses.evaluation.score_tables import Parts, Record, by_presence
from keyx.analyses.evaluation.text_tables import TextTable
from keyx.engine.documents import Document
from keyx.engine.pipeline import fit
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.knowledge_reach import knowledge_notice
from keyx.engine.settings import DEFAULT_TOP, FitSettings, Settings, require
from keyx.errors import warn
from keyx.readers.copies import counted_once


@dataclass(frozen=True, eq=False)
class Assessment:
    """Several methods' runs on the same documents. `notes` are what a reader of their scores must know."""

    documents: Sequence[Document]  # of the whole corpus
    runs: Sequence[Run]
    tops: Sequence[int]
    split: str
    notes: Sequence[str] = ()

    @cached_property
    def in_text(self) -> float:
        return evaluation.share_in_text(self.documents, self.runs[0])

    @cached_property
    def parts(self) -> dict[Run, Parts]:
        return dict(zip(self.runs, by_presence(self.documents, self.runs), strict=True))

    def records(self) -> list[Record]:
        """One flat row for each method and k."""
        return [
            score_tables.score_record(run, self.parts[run], top, self.split, self.in_text)
            for run in self.runs
            for top in self.tops
        ]

    def comparisons(self) -> list[Record]:
        return [record for top in self.tops for record in score_tables.comparison_records(self.runs, top)]

    def standings_table(self, table: Sequence[evaluation.Standing], top: int, micro: bool) -> TextTable:
        title = score_tables.scope(self.runs[0], top, self.split, micro)
        notes = [*self.notes, evaluation.ceilings(self.in_text, self.runs)]
        return score_tables.standings_table(table, top, title, notes)

    def presence_table(self, table: Sequence[evaluation.Standing], top: int, micro: bool) -> TextTable:
        return score_tables.presence_table([self.parts[row.run] for row in table], top, micro)


def assess(
    documents: Sequence[Document],
    fitting: FitSettings,
    chosen: Sequence[Settings],
    outside: Sequence[OutsideMethod] = (),
    *,
    tops: Sequence[int] = (DEFAULT_TOP,),
    split: str = "",
    terms: bool = False,
    retrain: bool = False,
    by_default: bool = False,
    say: Callable[[str], object],
) -> Assessment:
    """Fit the documents, and score these methods on a split, by default the one that is fair to all.

    Methods that were chosen `by_default` never narrow the documents on which outside methods are scored.
    `say` is told what was chosen; what casts doubt on the scores is a KeyxWarning.
    """
    require(min(tops) >= 1, f"--top must be at least 1, not {min(tops)}.")
    for place, method in enumerate(outside):
        check_name(method.name, [*(each.method for each in chosen), *(each.key for each in outside[:place])])
    gold, asked = splits.with_gold(documents), splits.split_name(split)
    splits.in_split(gold, asked or splits.ALL)  # A wrong split is better known before the fit than after.
    labelled = len(documents) - splits.without_gold(documents, gold)
    if labelled < len(documents):
        have = "has" if labelled == 1 else "have"
        say(f"Only {labelled:,} of the {len(documents):,} documents {have} gold, and can be scored.")
    if labelled > len(gold):
        say(counted_once(labelled - len(gold)))
    if terms and by_default:
        chosen = [each for each in chosen if METHODS[each.method].sums_words]
    corpus = fit(documents, fitting, peers=any(METHODS[each.method].uses == "peers" for each in chosen))
    warn(*corpus.background.notes, *(knowledge_notice(corpus.background, settings) for settings in chosen))

    if outside and by_default and not (asked or retrain):
        for settings in [each for each in chosen if seen_by(each, corpus, gold)]:
            label = METHODS[settings.method].label
            say(f"{label} is left out, as its model was trained on some of these documents.")
            chosen = [each for each in chosen if each is not settings]
    split = asked or evaluation.default_split(corpus, gold, chosen, retrain)
    if not asked and split == splits.TEST:
        say("Scoring the test split only, as a supervised method learns from the other documents.")
    numbers, passed_over = splits.in_split(gold, split), ""
    if asked in ("", splits.TEST) and not retrain:
        numbers, passed_over = without_few_seen(corpus, numbers, chosen)
    learning = {each.method for each in chosen if retrain and METHODS[each.method].supervised}
    for settings in chosen:
        if not (asked or retrain) and evaluation.must_cross_validate(corpus, gold, settings, numbers):
            learning.add(settings.method)
            warn(f"{evaluation.cross_validated(settings.method)} --split all scores it as it is.")

    scored = [documents[number] for number in numbers]
    runs, notes = run_methods(corpus, numbers, chosen, max(tops), terms, learning), list[str]()
    if outside:
        runs, notes = plainly_matched(runs)
        runs = [outside_run(each, documents, numbers, terms, corpus.language) for each in outside] + runs
    notes += filter(None, [passed_over])
    for method, run in zip(outside, runs, strict=False):
        if note := method.missing_note(scored):
            left_out = " So it is left out of the comparison." if run.is_incomplete else ""
            warn(f"{note}. It scores zero there.{left_out}")
    for warning in evaluation.seen_warnings(runs):
        warn(f"{warning} Use another --split, or --retrain.")
    warn(*dict.fromkeys(warning for top in tops for warning in evaluation.gold_warnings(runs, top)))
    return Assessment(documents, runs, tops, split, [*pool_notes(scored), *notes])
