from dataclasses import replace

import pytest

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.explanations.columns import Column, alpha_ends, columns_of
from keyx.analyses.explanations.comparison import (
    HEADER,
    agreement,
    compare,
    corpus_rows,
    disagreement,
    overlap,
)
from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import MAIN_METHODS
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.words.matching import phrase_keys
from keyx.storage.jobs.job import within_a_click

FOUR = [Settings(method) for method in MAIN_METHODS]


def compared(corpus, number, chosen, top=10):
    analysis = corpus.analysis([number])
    return compare(columns_of(chosen), [pipeline.rank(analysis, settings) for settings in chosen], top)


def extracted(corpus, number, settings, top=10):
    return [found.phrase for found in next(corpus.keyphrases(settings, top, numbers=[number]))]


@pytest.mark.parametrize("number", [0, 41, 119])
@pytest.mark.parametrize(
    "chosen", [FOUR, alpha_ends(Settings()), [Settings("learned"), Settings(distinct=True)]]
)
def test_columns_hold_what_extract_gives_with_unique_and_gold_marked(number, chosen):
    corpus = sample_corpus()
    comparison = compared(corpus, number, chosen)
    lists = [phrase_keys(extracted(corpus, number, settings)) for settings in chosen]
    gold = phrase_keys(corpus.documents[number].keyphrases)
    for column, keys in enumerate(lists):
        listed = comparison.listed(column)
        elsewhere = {key for other in lists if other is not keys for key in other}
        assert phrase_keys(phrase.text for phrase in listed) == keys
        assert [phrase.unique for phrase in listed] == [key not in elsewhere for key in keys]
        assert [bool(phrase.gold) for phrase in listed] == [key in gold for key in keys]
    assert [found for _, found in comparison.gold] == [any(key in keys for keys in lists) for key in gold]


def test_a_phrase_outside_a_columns_top_keeps_its_true_rank_there():
    corpus, chosen = sample_corpus(), alpha_ends(Settings())
    everything = extracted(corpus, 41, chosen[1], top=1000)
    unique = compared(corpus, 41, chosen).listed(0, unique_only=True)
    assert unique
    assert [phrase.ranks[1] for phrase in unique] == [everything.index(phrase.text) + 1 for phrase in unique]


def test_a_lone_column_has_nothing_unique():
    assert not any(phrase.unique for phrase in compared(sample_corpus(), 0, [Settings()]).phrases)


@pytest.mark.parametrize(
    ("chosen", "names"),
    [
        (FOUR, ["TPR", "STPR", "SR (α = 0.4)", "SEAFARER"]),
        (alpha_ends(Settings(window=5)), ["SR (α = 0)", "SR (α = 1)"]),
        (
            [Settings("tpr"), Settings("tpr", window=5), Settings("tfidf")],
            ["TPR (window 2)", "TPR (window 5)", "TF-IDF"],
        ),
        (
            [Settings("seafarer"), Settings("seafarer", without=frozenset({"topics"}))],
            ["SEAFARER", "SEAFARER (without topics)"],
        ),
        ([Settings("tpr"), Settings("tpr", as_published=True)], ["TPR", "TPR (as published)"]),
        ([Settings("seafarer"), Settings("learned")], ["SEAFARER", "Learned"]),
        ([Settings("tpr"), Settings("tpr", alpha=1)], ["TPR", "TPR (no. 2)"]),
    ],
)
def test_columns_are_named_by_what_sets_them_apart(chosen, names):
    assert [column.name for column in columns_of(chosen)] == names


def test_the_corpus_table_is_each_documents_table():
    corpus = sample_corpus()
    rows = [row for row in corpus_rows(corpus, columns_of(FOUR), 10) if row[0] == corpus.documents[41].id]
    assert rows == [pytest.approx(row) for row in compared(corpus, 41, FOUR).rows()]
    assert len(rows) == 40


def test_the_corpus_table_follows_unique_phrases_only():
    corpus = sample_corpus()
    rows = [
        row for row in corpus_rows(corpus, columns_of(FOUR), 10, True) if row[0] == corpus.documents[41].id
    ]
    assert rows == [pytest.approx(row) for row in compared(corpus, 41, FOUR).rows(unique_only=True)]
    assert {row[HEADER.index("unique")] for row in rows} == {"yes"}


@pytest.mark.parametrize("form", ["solar panels", "SP"])
def test_either_form_of_a_gold_phrase_is_marked(form):
    document = Document("a", f"They sold the {form} in the town.", keyphrases=("solar panel (SP)",))
    corpus = pipeline.fit([document], FitSettings())
    found = compared(corpus, 0, [Settings()])
    assert [phrase.text for phrase in found.phrases if phrase.gold] == [form]
    assert found.gold == [("solar panel (SP)", True)]
    rows = corpus_rows(corpus, found.columns, 10)
    assert [row[HEADER.index("phrase")] for row in rows if row[HEADER.index("gold")] == "yes"] == [form]


def test_a_document_without_phrases_keeps_a_row_and_is_no_agreement():
    corpus = pipeline.fit(
        [Document("a", "Go away."), Document("b", "Solar panels need light.")], FitSettings()
    )
    rows = list(corpus_rows(corpus, columns_of(FOUR), 10))
    assert rows[0] == ("a", *[None] * (len(HEADER) - 1))
    assert {row[HEADER.index("gold")] for row in rows} == {None}
    assert agreement(corpus, [0, 1], FOUR, 10).numbers == [1]
    assert compared(corpus, 0, FOUR).lists == [[]] * 4


def test_overlap_and_disagreement_of_small_lists():
    assert overlap({"a", "b"}, {"b", "c", "d", "e"}) == 1 / 4
    assert disagreement([{"a", "b"}, {"a", "b"}, {"a", "c"}]) == pytest.approx(1 / 3)
    assert disagreement([set(), set()]) == disagreement([{"a"}]) == 0


def test_agreement_counts_the_phrases_that_two_columns_share():
    corpus, chosen, numbers = sample_corpus(), alpha_ends(Settings()), range(0, 120, 6)
    shared = {n: len(set.intersection(*(set(extracted(corpus, n, s, 5)) for s in chosen))) for n in numbers}
    found = agreement(corpus, numbers, chosen, 5)
    assert found.overlap[0] == pytest.approx([1, sum(shared.values()) / 5 / len(shared)])
    assert found.numbers == sorted(shared, key=shared.get)


def test_a_sample_is_repeatable_and_smaller_for_slower_methods():
    small = sample_corpus()
    large = replace(
        small, documents=list(small.documents) * 40, tokens=small.tokens.select([*range(120)] * 40)
    )
    assert within_a_click(small, FOUR) == list(range(120))
    quick, slow = within_a_click(large, [Settings()]), within_a_click(large, FOUR)
    assert set(slow) < set(quick) < set(range(4800))
    assert slow == within_a_click(large, FOUR)


def test_an_outside_method_is_a_column_whose_phrases_need_not_be_in_the_text():
    corpus = sample_corpus()
    analysis, settings = corpus.analysis([0]), Settings("sr")
    (best,) = pipeline.extract(analysis, settings, 1)[0]
    listed = [best.phrase.upper(), best.phrase, "quantum gravity", "beyond the top"]
    outside = OutsideMethod.of("Mine", {corpus.documents[0].id: listed})
    columns = [Column(settings), Column(outside)]
    shared, absent = compare(columns, [pipeline.rank(analysis, settings)], 2).listed(1)
    assert (shared.text, shared.ranks, bool(shared.spans)) == (best.phrase, (1, 1), True)
    assert (absent.text, absent.ranks, absent.spans, absent.unique) == (
        "quantum gravity",
        (None, 2),
        (),
        True,
    )
    rows = [row[2:6] for row in corpus_rows(corpus, columns, 2) if row[1] == "Mine"]
    assert rows == [(1, listed[0], None, "no"), (2, "quantum gravity", None, "yes")]
    found = agreement(corpus, range(5), [settings, outside], 2)
    assert (found.numbers, found.overlap[0][1]) == ([0], 0.5)


def test_phrases_that_share_their_stems_all_keep_their_places():
    text = "C++ is a language. We compare C++ with C#. AIDS is a disease, and aids are tools. AIDS kills."
    corpus = pipeline.fit([Document("1", text)], FitSettings())
    chosen = [Settings("sr"), Settings("tfidf")]
    comparison, lists = compared(corpus, 0, chosen), [extracted(corpus, 0, each) for each in chosen]
    assert {"C++", "C#", "AIDS", "aids"} <= set(lists[0])
    assert [[phrase.text for phrase in comparison.listed(column)] for column in (0, 1)] == lists
    assert list(corpus_rows(corpus, comparison.columns, 10)) == comparison.rows()

    columns = [comparison.columns[0], Column(OutsideMethod.of("Other", {"1": ["c#", "c"]}))]
    beside = compare(columns, [pipeline.rank(corpus.analysis([0]), chosen[0])], 10)
    assert [(phrase.text, phrase.unique) for phrase in beside.listed(1)] == [("C#", False), ("c", True)]
