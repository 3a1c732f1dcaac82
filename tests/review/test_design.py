import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyx.analyses.review.assignment import assigned, minutes_needed, share_for_newcomer
from keyx.analyses.review.blinding import Blind
from keyx.analyses.review.study import Contender, Reviewer
from keyx.analyses.review.study_description import described
from keyx.analyses.review.study_design import (
    Plan,
    contender_for,
    designed,
    effort_per_document,
    pooled,
    practice_study,
)
from keyx.engine.documents import Document
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import Settings
from keyx.errors import KeyxError
from tests.review.examples import example_study, fieldwork_of, sensible_grades

ALPHAS = {Contender(f"α {alpha}", "sr"): Settings(alpha=alpha) for alpha in (0, 1)}


def ids(study):
    return [item.document.id for item in study.items]


def test_spellings_pool_once_and_every_occurrence_is_found():
    item = example_study().items[0]
    (marsh,) = (phrase for phrase in item.pool if "marsh" in phrase.text)
    assert marsh.ranks == {"Zebra": 1, "Yak": 3}
    assert [item.document.content[a:b] for a, b in marsh.spans] == ["salt marshes", "salt marsh"]


def test_a_repeated_spelling_gives_way_to_the_next_phrase_and_signs_matter():
    item = pooled(Document("d", "C++ and C# models"), {"m": ["model", "Models", "C++", "C#", "C"]}, 3)
    assert {phrase.text: phrase.ranks["m"] for phrase in item.pool} == {"model": 1, "C++": 2, "C#": 3}


@given(st.integers(1, 40), st.integers(1, 8), st.integers(1, 8))
def test_every_document_has_its_reviewers_and_loads_are_even(items, one, other):
    reviewers, per_item = max(one, other), min(one, other)
    shares = assigned(items, reviewers, per_item, 0)
    assert Counter(item for share in shares for item in set(share)) == dict.fromkeys(range(items), per_item)
    assert max(map(len, shares)) - min(map(len, shares)) <= 1


def test_designing_a_study_tells_how_many_documents_are_ranked(monkeypatch):
    monkeypatch.setattr("keyx.engine.pipeline.batches._DOCUMENTS", 2)
    told = []
    designed(sample_corpus(), Plan(ALPHAS, documents=4), progress=lambda *step: told.append(step))
    assert told == [(0, "Ranking, 0 of 4 documents"), (0.5, "Ranking, 2 of 4 documents")]


def test_every_two_reviewers_meet():
    shares = assigned(12, 4, 2, 0)
    assert all(set(one) & set(other) for one in shares for other in shares)


def test_a_newcomer_takes_over_what_a_revoked_link_left():
    study = example_study(6)
    reviewers = (Reviewer(1, "1", (0, 1, 2), "a", revoked=True), Reviewer(2, "2", (3, 4, 5), "b"))
    fieldwork = replace(fieldwork_of(study, sensible_grades(study, 1, [0])), reviewers=reviewers)
    assert set(share_for_newcomer(fieldwork)[:2]) == {1, 2}


def test_the_seed_decides_the_sample():
    first, again, other = (designed(sample_corpus(), Plan(ALPHAS, documents=5, seed=s)) for s in (1, 1, 2))
    assert first == again
    assert len(ids(first)) == 5 and ids(first) != ids(other)


def test_documents_that_a_contender_was_trained_on_are_passed_over():
    corpus, plan = sample_corpus(), Plan(ALPHAS, documents=4)
    first = designed(corpus, plan)
    texts = frozenset(item.document.fingerprint for item in first.items)
    taught = Settings("seafarer", model=replace(METHODS["seafarer"].load_model("inspec"), trained_on=texts))
    plan = replace(plan, contenders=ALPHAS | {Contender("Taught", "seafarer"): taught})
    second = designed(corpus, plan)
    assert len(ids(second)) == 4 and not set(ids(second)) & set(ids(first))
    assert "passing over 4 documents that came up but on which a model had been" in described(
        fieldwork_of(second, [])
    )
    with pytest.raises(KeyxError, match="trained on all of these documents"):
        designed(corpus, replace(plan, sampling="chosen", chosen=tuple(ids(first))))


def test_a_sample_by_column_is_even():
    fields = {document.metadata["field"] for document in sample_corpus().documents}
    plan = Plan(ALPHAS, documents=2 * len(fields), sampling="column", column="field")
    found = Counter(item.document.metadata["field"] for item in designed(sample_corpus(), plan).items)
    assert found == dict.fromkeys(fields, 2)


def test_a_sample_by_disagreement_has_the_largest_pools():
    everything = designed(sample_corpus(), Plan(ALPHAS, documents=10_000))
    disputed = designed(sample_corpus(), Plan(ALPHAS, documents=5, sampling="disagreement"))
    sizes = sorted((len(item.pool) for item in everything.items), reverse=True)
    assert [len(item.pool) for item in disputed.items] == sizes[:5]


def test_documents_can_be_chosen_by_id():
    wanted = [sample_corpus().documents[number].id for number in (7, 3)]
    plan = Plan(ALPHAS, sampling="chosen", chosen=(*wanted, wanted[0], "no such id"))
    assert ids(designed(sample_corpus(), plan)) == wanted


def test_a_variant_is_named_for_what_differs_and_records_the_rest():
    usual = {"window": 4, "as_published": True}
    variant = contender_for(Settings(alpha=0.9, damping=0.5, **usual), Settings(**usual))
    assert variant == Contender("SR (α 0.9, damping 0.5)", "sr", "α 0.9, window 4, damping 0.5, as published")
    assert contender_for(Settings("tpr", alpha=0.9), Settings("tpr")).label == "TPR"


def test_the_estimate_from_a_few_documents_is_near_that_from_all():
    plan = Plan(ALPHAS, documents=100)
    whole = minutes_needed(designed(sample_corpus(), plan), range(100))
    assert 100 * effort_per_document(sample_corpus(), plan).minutes == pytest.approx(whole, rel=0.2)


def test_the_practice_study_is_short():
    study = practice_study()
    assert len(study.labels) == 4 and minutes_needed(study, range(len(study.items))) < 3


def test_two_lists_need_two_methods():
    with pytest.raises(KeyxError, match="more methods"):
        designed(sample_corpus(), Plan({Contender("SR", "sr"): Settings()}, kind="paired"))


@pytest.mark.parametrize("kind", ["graded", "paired"])
def test_a_reviewer_is_told_no_method_gold_id_or_other_answer(kind):
    study = example_study(kind=kind)
    told = Blind(study, Reviewer(1, "Reviewer 1", (1,), "t"), "pepper").assignment(sensible_grades(study, 2))
    assert told["answers"] == []
    for secret in ("Zebra", "Yak", "tpr", "rank", "gold", "doc-1", "estuary", "pepper", "Survey 0"):
        assert secret not in json.dumps(told)


@pytest.mark.parametrize("kind", ["graded", "paired"])
def test_what_a_reviewer_is_told_does_not_depend_on_ranks(kind):
    def told(rankings):
        study = replace(example_study(kind=kind), items=(pooled(Document("d", "a b c"), rankings, 3),))
        return Blind(study, Reviewer(1, "1", (0,), "t"), "salt").assignment([])

    assert told({"Zebra": ["a", "b"], "Yak": ["b", "c"]}) == told({"Zebra": ["b", "a"], "Yak": ["c", "b"]})


def test_each_reviewer_has_an_order_of_their_own():
    told = [Blind(example_study(4), Reviewer(n, "", (0, 1, 2, 3), "t"), "s").assignment([]) for n in (1, 2)]
    assert told[0]["documents"] != told[1]["documents"]


def test_sides_vary_and_a_choice_is_stored_for_the_method_that_was_on_that_side():
    blind = Blind(example_study(12, "paired"), Reviewer(1, "1", tuple(range(12)), "t"), "salt")
    sides = []
    for place, document in enumerate(blind.assignment([])["documents"]):
        left = [phrase["text"] for phrase in document["questions"][0]["left"]]
        sides.append("left" if "sediment" in left else "right")
        sent = {"document": place, "question": "choice", "subject": "0", "value": sides[-1]}
        _, answer = blind.received({"id": "x", **sent})
        assert answer.value == "first"
        assert blind.assignment([answer])["answers"] == [sent]
    assert set(sides) == {"left", "right"}


def test_a_sample_by_disagreement_says_how_many_documents_were_searched():
    study = designed(sample_corpus(), Plan(ALPHAS, documents=2, sampling="disagreement"))
    assert "disagree most, among up to 500 drawn at random (seed 0)" in described(fieldwork_of(study, []))
