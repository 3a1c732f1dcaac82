from dataclasses import replace

from keyx.analyses.evaluation.evaluation import ceilings, pairs, share_in_text, standings, verdict
from keyx.analyses.evaluation.fair_runs import run_methods
from keyx.analyses.evaluation.outcomes import outcome
from keyx.analyses.evaluation.runs import Run, joined, run_of
from keyx.analyses.evaluation.text_tables import TextTable, decimal
from keyx.engine.documents import Document
from keyx.engine.pipeline import analyse, rank
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings


def run_that(method, hits, **fields):
    """One answer and one gold phrase a document."""
    gold = [["gold"]] * len(hits)
    ranked = [["gold" if hit else "dross"] for hit in hits]
    return Run(method, False, list(range(len(hits))), gold, ranked, gold, **fields)


def test_a_method_is_not_beaten_on_documents_that_it_was_not_run_on():
    own, half = run_that("sr", [1] * 40), [1] * 20 + [0] * 20
    assert "beats YAKE" in verdict(standings([own, run_that("outside:YAKE", half, missing=2)], 1))
    table = standings([own, run_that("outside:YAKE", half, missing=20)], 1)
    assert (verdict(table), table[1].handicap) == ("", "lacks predictions")
    weak = [run_that("sr", [1] * 15 + [0] * 25), run_that("tpr", [0] * 40)]
    assert verdict(standings([*weak, table[1].run], 1)) == (
        "YAKE could not be compared, but scored higher even so. "
        "Of the others: SR is best of those compared: it beats TPR by more than noise."
    )


def test_the_verdict_tells_noise_from_a_real_lead():
    best, close, poor = [1] * 30 + [0] * 10, [0] * 6 + [1] * 29 + [0] * 5, [0] * 40
    table = standings([run_that("tfidf", poor), run_that("tpr", close), run_that("sr", best)], 1)
    assert verdict(table) == (
        "SR has the highest F, but its lead over TPR is within noise. It beats TF-IDF by more than noise."
    )


def test_a_model_that_has_seen_the_documents_never_wins():
    runs = [run_that("seafarer", [1] * 40, seen=3), run_that("sr", [0] * 40), run_that("tpr", [0] * 40)]
    table = standings(runs, 1)
    assert [row.run.method for row in table] == ["sr", "tpr", "seafarer"]
    assert "SEAFARER" not in verdict(table)
    assert [(a.method, b.method) for a, b, _ in pairs(runs, 1)] == [("sr", "tpr")]


def test_methods_with_the_same_f_share_the_lead():
    table = standings([run_that(name, [name != "tfidf"] * 40) for name in ("sr", "tpr", "tfidf")], 1)
    assert verdict(table) == (
        "No clear winner. SR and TPR share the highest F. SR beats TF-IDF by more than noise."
    )


def test_the_verdict_allows_for_the_number_of_methods_and_agrees_with_the_pairs():
    """Seven wins and no loss have p = 0.016, which six pairs of equal methods often give."""
    runs = [run_that(name, [name == "sr"] * 7 + [0] * 33) for name in ("sr", "tpr", "stpr", "brw")]
    assert verdict(standings(runs[:2], 1)) == "SR is best here: it beats TPR by more than noise."
    assert verdict(standings(runs, 1)).startswith("No clear winner.")
    assert all(gap.within_noise for *_, gap in pairs(runs, 1))


def test_a_gold_phrase_with_its_abbreviation_is_one_hit_by_either_form():
    gold = ("virtual machine (VM)", "quality of service (QoS)", "leopard (Panthera pardus)")
    document = Document("1", "A VM, or each virtual machine, has a QoS. Leopards have none.", "", gold)
    corpus = sample_corpus()
    run = run_of(rank(analyse([document], corpus.background), Settings("tfidf")), [0], 10)
    assert "virtual machin vm" in run.reached(0)
    run = replace(joined([run]), ranked=[["VM", "virtual machines", "leopards"]])
    assert run.counts(3).columns().tolist() == [[1, 3, 3]]
    assert share_in_text([document], run) == 2 / 3
    found = outcome(run, 0, document, 3)
    assert [each.text for each in found.hits] == ["VM"]
    assert [each.note for each in found.false_alarms] == ["rank 2, repeats a hit", "rank 3"]
    assert [each.note == "not in the text" for each in found.misses] == [False, True]


def test_each_miss_has_its_cause():
    gold = ("Red foxes", "den", "cub", "hunts at night", "Vulpes")
    document = Document("1", "The red fox hunts at night, far from the den, the wood and its cub.", "", gold)
    keys = ["red fox", "den", "cub", "hunt at night", "vulp"]
    run = Run("sr", False, [0], [keys], [["wood", "red fox", "den"]], [keys[:3]])
    found = outcome(run, 0, document, 2)
    assert [(answer.text, answer.note) for answer in found.hits] == [("red fox", "rank 2")]
    assert [answer.text for answer in found.false_alarms] == ["wood"]
    causes = ["rank 3", "ranked too low", "not a candidate", "not in the text"]
    assert [answer.note for answer in found.misses] == causes
    assert ceilings(share_in_text([document], run), [run]).startswith(
        "80% of the gold phrases occur in their text, and the candidates reach 60%."
    )


def test_a_hyphenated_word_is_two_terms_and_k_terms_stay_k():
    run = Run("sr", True, [0], [["time", "clock"]], [["real-time", "clock"]], [[]])
    assert [(run.counts(k).hits[0], run.counts(k).returned[0]) for k in (1, 2, 3)] == [(0, 1), (1, 2), (2, 3)]


def test_a_model_is_known_to_have_seen_a_text_under_another_id():
    corpus = sample_corpus()
    model = METHODS["lr"].train([corpus.analysis(range(10))], [], Settings("lr"))
    renamed = replace(corpus, documents=[replace(d, id=f"new-{d.id}") for d in corpus.documents])
    (run,) = run_methods(renamed, list(range(6, 20)), [Settings("lr", model=model)], 10)
    assert run.seen == 4


def test_latex_prints_users_text_and_runs_none_of_it():
    latex = TextTable(r"50% of \input{x}", ["a_b", "c"], [["[x] & y", "$5 #1"]], ["~^"]).latex()
    assert r"{}[x] \& y & \$5 \#1 \\" in latex
    assert r"a\_b & c \\" in latex
    assert r"50\% of {\textbackslash}input\{x\}" in latex


def test_scores_are_printed_as_in_the_papers():
    assert [decimal(0.3964), decimal(1), decimal(-0.02, True), decimal(-0.0001, True)] == [
        ".396",
        "1.000",
        "-.020",
        "+.000",
    ]
