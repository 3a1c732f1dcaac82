"""Micro F on Inspec's test split, by the scorer that shares no code with keyx."""

import runpy
from dataclasses import replace

import pytest

from keyx.analyses.evaluation.corpus_training import TrainingSplit, train
from keyx.analyses.evaluation.splits import TEST, in_split, with_gold
from keyx.engine.pipeline import fit
from keyx.engine.rankers import METHODS
from keyx.engine.same_text import signatures
from keyx.engine.settings import FitSettings, Settings
from keyx.readers import ReadOptions, read_sources

SEAFARER = Settings("seafarer")


@pytest.fixture(scope="module")
def inspec(reference):
    return fit(read_sources([reference / "data" / "inspec.jsonl"], ReadOptions()).documents, FitSettings())


@pytest.fixture(scope="module")
def micro_f(reference, inspec):
    score = runpy.run_path(str(reference / "score.py"))["score"]
    numbers = in_split(with_gold(inspec.documents), TEST)
    gold = [inspec.documents[number].to_record() for number in numbers]

    def at_5_10_15(settings, terms):
        predicted = [
            {"id": document["id"], "keyphrases": [{"phrase": each.phrase} for each in found]}
            for document, found in zip(gold, inspec.keyphrases(settings, 15, terms, numbers), strict=True)
        ]
        return [score(gold, predicted, top, terms=terms)["micro_f"] for top in (5, 10, 15)]

    return at_5_10_15


@pytest.mark.parametrize("afresh", [False, True], ids=["shipped", "trained"])
def test_seafarer_reaches_its_paper_and_beats_the_plain_walk(inspec, micro_f, afresh):
    model = train(inspec, TrainingSplit.of(with_gold(inspec.documents)), SEAFARER) if afresh else None
    settings = replace(SEAFARER, model=model)
    terms, phrases = micro_f(settings, True), micro_f(settings, False)
    assert terms[0] >= 0.335 and terms[1] >= 0.48 and terms[2] >= 0.55
    assert terms[1] >= micro_f(Settings("brw"), True)[1] + 0.015
    assert phrases[0] >= 0.278 and phrases[2] >= 0.396


def test_the_shipped_model_knows_what_it_was_trained_on(inspec):
    training = TrainingSplit.of(with_gold(inspec.documents)).training
    seen = METHODS["seafarer"].load_model("inspec").trained_on
    assert seen <= signatures(inspec.documents[number] for number in training)
    assert len(seen) > 990
