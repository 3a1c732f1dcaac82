"""SEAFARER's Tables 1 to 4, Figure 1 and claims: micro averages on Inspec's test split."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from keyx.analyses.evaluation.metrics import Counts, averages, count_hits
from keyx.analyses.evaluation.reproduction import published
from keyx.analyses.evaluation.reproduction.datasets import as_published
from keyx.analyses.evaluation.reproduction.published import SEAFARER_TOPS, beats, triple
from keyx.analyses.evaluation.runs import Run, run_of
from keyx.analyses.evaluation.splits import TEST, folds, in_split, with_gold
from keyx.analyses.evaluation.text_tables import TextTable, decimal
from keyx.engine.analysis import Analysis
from keyx.engine.knowledge import open_index
from keyx.engine.pipeline import Corpus, rank
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.rankers.relations import rank_by_relation
from keyx.engine.rankers.supervision import WordExamples, choose_exponent
from keyx.engine.settings import Settings
from keyx.engine.words.matching import phrase_keys
from keyx.support.arrays import Vector

_WORD_SCORERS = ("lr", "ranksvm", "listnet", "gbm")
_BASELINES = ("brw", "wrw", *_WORD_SCORERS)
# Table 2's relations, and what they are called here.
_RELATIONS = {"doc": "brw", "corp": "corp", "wiki": "wrw", "fusion": "fusion"}
_ALL_CANDIDATES = 1000


@dataclass(frozen=True, eq=False)
class Entry:
    """One way of scoring words, on the test split."""

    terms: Run
    summed: Run  # phrases by Eq. 1
    raised: Run  # phrases by Eq. 1 with `exponent`
    exponent: float
    aucs: dict[float, float]  # by damping, if that was chosen
    knowledge: str = ""  # the name of the knowledge base, if it uses one


# By method, and "corp" and "fusion" of Table 2.
Entries = Mapping[str, Entry]


def score_entries(corpus: Corpus, kb: Path | None) -> dict[str, Entries]:
    """Every way of scoring words that the paper compares.

    By knowledge base: WordNet, and `kb` if there is one. Entries that use none are shared.
    """
    (fold,) = folds(corpus.documents, in_split(with_gold(corpus.documents), TEST))
    training, validation = list(corpus.analyses(fold.training)), list(corpus.analyses(fold.validation))
    test, examples = corpus.analysis(fold.scored), WordExamples.of(validation)

    def entry(settings: Settings, ranker: Callable[[Analysis, Settings], Ranking] = rank) -> Entry:
        if METHODS[settings.method].supervised:
            settings = replace(settings, model=METHODS[settings.method].train(training, validation, settings))
        trials = settings.model.history.get("dampings", []) if settings.model else []
        # The plain walks get an exponent in the same way as the trained methods.
        unseen = np.concatenate([_word_scores(ranker(each, settings)) for each in examples.analyses])
        exponent, _ = choose_exponent(examples, unseen, settings)
        ranking = ranker(test, settings)
        summed, raised = (
            run_of(
                Ranking.of_words(test, replace(settings, exponent=power), _word_scores(ranking)),
                fold.scored,
                _ALL_CANDIDATES,
            )
            for power in (1, exponent)
        )
        terms = run_of(ranking, fold.scored, max(SEAFARER_TOPS), terms=True)
        return Entry(terms, summed, raised, exponent, {trial["damping"]: trial["auc"] for trial in trials})

    shared = {name: entry(as_published(name)) for name in ("brw", *_WORD_SCORERS)}
    shared["corp"] = entry(as_published("brw"), partial(rank_by_relation, relation="topics"))
    found: dict[str, Entries] = {}
    for path in dict.fromkeys([None, kb]):
        name = open_index(path).name
        own = {
            "wrw": as_published("wrw", kb=path),
            "fusion": as_published("seafarer", without=frozenset({"nodes"}), kb=path),
            "seafarer": as_published("seafarer", kb=path),
        }
        found[name] = shared | {
            key: replace(entry(settings), knowledge=name) for key, settings in own.items()
        }
    return found


def _word_scores(ranking: Ranking) -> Vector:
    assert ranking.word_scores is not None
    return ranking.word_scores


def seafarer_tables(by_knowledge: Mapping[str, Entries], corpus: Corpus, kb: Path | None) -> list[TextTable]:
    return [
        _table_1(by_knowledge, _coverage(corpus, kb)),
        *(table(by_knowledge) for table in (_table_2, _table_3, _table_4, _figure_1, _claims)),
    ]


def _coverage(corpus: Corpus, kb: Path | None) -> list[str]:
    stems = corpus.background.vocabulary.stems
    return [
        f"The knowledge base “{index.name}” has {index.pages:,} pages, and knows {index.coverage(stems):.0%} "
        f"of Inspec's {len(stems):,} different candidate words."
        for index in map(open_index, dict.fromkeys([None, kb]))
    ]


def _labelled(by_knowledge: Mapping[str, Entries], key: str, label: str) -> Iterator[tuple[str, Entry]]:
    """An entry once for each knowledge base, or just once if it uses none."""
    for entry in dict.fromkeys(entries[key] for entries in by_knowledge.values()):
        yield ", ".join(filter(None, [label, entry.knowledge])), entry


def _micro(run: Run, top: int) -> list[float]:
    return averages(run.counts(top), micro=True).tolist()


def _table_1(by_knowledge: Mapping[str, Entries], notes: Sequence[str]) -> TextTable:
    rows = [
        [
            label,
            *(
                f"{triple(_micro(entry.terms, top))} ({triple(at)})"
                for top, at in zip(SEAFARER_TOPS, paper, strict=True)
            ),
        ]
        for method, paper in published.SEAFARER_TABLE_1.items()
        for label, entry in _labelled(by_knowledge, method, METHODS[method].label)
    ]
    run = next(iter(by_knowledge.values()))["brw"].terms
    precision, recall, _ = published.SEAFARER_TABLE_1["seafarer"][0]
    implied = round(5 * published.SEAFARER_TEST_DOCUMENTS * precision / recall, -1)
    gold = (
        f"There are {sum(map(len, run.gold)):,} gold terms; the paper's figures imply about {implied:,.0f}."
    )
    header = ["Method", *(f"P R F at {top} (paper's)" for top in SEAFARER_TOPS)]
    return TextTable("SEAFARER, Table 1: terms", header, rows, [*notes, gold])


def _table_2(by_knowledge: Mapping[str, Entries]) -> TextTable:
    rows = [
        [
            label,
            *(
                f"{triple(_micro(entry.terms, top)[:2])} ({triple(at)})"
                for top, at in zip(SEAFARER_TOPS, paper, strict=True)
            ),
        ]
        for relation, paper in published.SEAFARER_TABLE_2.items()
        for label, entry in _labelled(by_knowledge, _RELATIONS[relation], relation)
    ]
    header = ["Relation", *(f"P R at {top} (paper's)" for top in SEAFARER_TOPS)]
    note = (
        "Fusion is SEAFARER without node features. The paper's doc and wiki are its BRW and WRW of Table 1."
    )
    return TextTable("SEAFARER, Table 2: terms, by relation", header, rows, [note])


def _table_3(by_knowledge: Mapping[str, Entries]) -> TextTable:
    rows = [
        [
            label,
            triple(_micro(entry.summed, 15)),
            triple(_micro(entry.raised, 15)),
            f"{entry.exponent:g}",
            triple(paper),
        ]
        for method, paper in published.SEAFARER_TABLE_3.items()
        for label, entry in _labelled(by_knowledge, method, METHODS[method].label)
    ]
    header = ["Method", "P R F, Eq. 1", "P R F, with an exponent", "Exponent", "Paper's P R F"]
    note = (
        "Word scores are raised to the exponent before they are summed; it is chosen on the validation split."
    )
    return TextTable("SEAFARER, Table 3: 15 phrases", header, rows, [note])


def _table_4(by_knowledge: Mapping[str, Entries]) -> TextTable:
    def row(label: str, assigned: int, correct: int, at_5: Sequence[float]) -> list[str]:
        return [label, f"{assigned:,}", f"{correct:,}", decimal(correct / max(assigned, 1)), triple(at_5)]

    rows = []
    for label, entry in _labelled(by_knowledge, "seafarer", "SEAFARER"):
        for form, run in (("Eq. 1", entry.summed), ("with an exponent", entry.raised)):
            counts = in_proportion(run, published.SEAFARER_ASSIGNED / published.SEAFARER_TEST_DOCUMENTS)
            rows.append(row(f"{label}, {form}", counts.returned.sum(), counts.hits.sum(), _micro(run, 5)))
    rows.append(
        row("Paper", published.SEAFARER_ASSIGNED, published.SEAFARER_CORRECT, published.SEAFARER_AT_5)
    )
    note = (
        "To assign about as many phrases as the paper, every document gets the same share of its candidates."
    )
    header = ["Method", "Assigned", "Correct", "Precision", "P R F at 5"]
    return TextTable("SEAFARER, Table 4: phrases, as earlier work counted them", header, rows, [note])


def in_proportion(run: Run, mean: float) -> Counts:
    """The same share of each document's candidates, which comes to about `mean` phrases a document."""
    ranked = list(map(phrase_keys, run.ranked))
    share = mean * len(ranked) / max(1, sum(map(len, ranked)))
    return count_hits([keys[: round(share * len(keys))] for keys in ranked], run.gold, _ALL_CANDIDATES)


def damping_curves(by_knowledge: Mapping[str, Entries]) -> dict[str, dict[float, float]]:
    return {name: dict(sorted(entries["seafarer"].aucs.items())) for name, entries in by_knowledge.items()}


def _figure_1(by_knowledge: Mapping[str, Entries]) -> TextTable:
    curves = damping_curves(by_knowledge)
    rows = [[name, *map(decimal, aucs.values())] for name, aucs in curves.items()]
    header = ["Knowledge base", *(f"{damping:g}" for damping in next(iter(curves.values())))]
    note = (
        "The paper's curve is not legible. Its text says: best from 0.7 to 0.9, and clearly worse at 0 and 1."
    )
    return TextTable("SEAFARER, Figure 1: validation AUC against damping", header, rows, [note])


def _claims(by_knowledge: Mapping[str, Entries]) -> TextTable:
    def evidence(entries: Entries) -> dict[str, str]:
        def ahead(first: str, others: Sequence[str], kind: str, top: int) -> str:
            ours, *theirs = (getattr(entries[key], kind).counts(top) for key in (first, *others))
            return beats(ours, theirs, micro=True)

        aucs, (low, high) = entries["seafarer"].aucs, published.SEAFARER_BEST_DAMPINGS
        best = max(aucs, key=lambda damping: aucs[damping])
        damping = "holds" if low <= best <= high else "no"
        return {
            **{
                f"SEAFARER beats every baseline on {top} terms": ahead("seafarer", _BASELINES, "terms", top)
                for top in SEAFARER_TOPS
            },
            "SEAFARER beats BRW on 10 terms": ahead("seafarer", ["brw"], "terms", 10),
            "GBM is the best baseline on 10 terms": ahead(
                "gbm", [key for key in _BASELINES if key != "gbm"], "terms", 10
            ),
            "Fusion beats each relation alone on 10 terms": ahead(
                "fusion", ["brw", "corp", "wrw"], "terms", 10
            ),
            "Node features add to fusion on 10 terms": ahead("seafarer", ["fusion"], "terms", 10),
            "doc beats corp on 10 terms": ahead("brw", ["corp"], "terms", 10),
            "wiki beats corp on 10 terms": ahead("wrw", ["corp"], "terms", 10),
            "SEAFARER beats every baseline on 15 phrases, Eq. 1": ahead("seafarer", _BASELINES, "summed", 15),
            "The same, with exponents": ahead("seafarer", _BASELINES, "raised", 15),
            f"The best damping is from {low} to {high}": f"{damping}: it is {best:g}",
        }

    columns = list(map(evidence, by_knowledge.values()))
    rows = [[claim, *(column[claim] for column in columns)] for claim in columns[0]]
    note = "A difference is in F, with its paired 95% interval, against the strongest of the rivals."
    return TextTable("SEAFARER's claims", ["Claim", *by_knowledge], rows, [note])
