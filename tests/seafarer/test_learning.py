from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from keyx.engine.documents import Document
from keyx.engine.pipeline import analyse, rank
from keyx.engine.rankers import METHODS
from keyx.engine.rankers.seafarer.objective import SHARPNESS, Objective
from keyx.engine.rankers.seafarer.supervised_walk import Graphs, Parameters
from keyx.engine.rankers.supervision import WordExamples, keyterms
from keyx.engine.same_text import signatures
from keyx.engine.settings import Settings
from keyx.errors import KeyxError
from tests.seafarer import slow

SEAFARER = Settings("seafarer")
OMEGA = np.array([2, 0.7, -0.5, -1.5, 0.4, -0.3, 0.2, -0.6, 0.5, -0.2])
train = METHODS["seafarer"].train


def value_and_gradient(analysis, damping, without=frozenset()):
    examples = WordExamples.of([analysis])
    objective = Objective.of(Graphs.of(examples.analyses, replace(SEAFARER, without=without)), examples)
    return replace(objective, tolerance=1e-12).with_gradient(Parameters(OMEGA[:4], OMEGA[4:], damping))[:2]


def ahead(scores, positive):
    """σ(dif) for each keyterm and each other word."""
    return slow.sigmoid(SHARPNESS * len(scores) * (scores[positive, None] - scores[~positive]))


@pytest.mark.parametrize(
    ("damping", "without"),
    [
        (0.8, ()),
        (0, ()),
        (0.95, ("nodes",)),
        (0.8, ("topics", "knowledge")),
        (0.5, ("cooccurrence", "topics")),
    ],
)
def test_the_gradient_is_that_of_finite_differences(corpus, short, damping, without):
    documents = [(slow.inputs(a, without), keyterms(a)) for a in (corpus.analysis([n]) for n in short)]

    def objective(omega):
        total = 0
        for (joined, x, z), positive in documents:
            scores = slow.walk(joined * slow.sigmoid(x @ omega[:4]), slow.sigmoid(z @ omega[4:]), damping)
            total += ahead(scores, positive).mean()
        return total

    value, gradient = value_and_gradient(corpus.analysis(short), damping, frozenset(without))
    assert value == pytest.approx(objective(OMEGA))
    steps = 1e-5 * np.eye(len(OMEGA))
    expected = [(objective(OMEGA + step) - objective(OMEGA - step)) / 2e-5 for step in steps]
    assert gradient == pytest.approx(expected, abs=1e-6)
    assert np.abs(gradient).max() > 1e-3


def test_the_gradient_is_that_of_equations_10_to_12(corpus, short):
    analysis, alpha = corpus.analysis(short[:1]), 0.8
    (joined, x, z), positive = slow.inputs(analysis), keyterms(analysis)
    phi, psi = joined * slow.sigmoid(x @ OMEGA[:4]), slow.sigmoid(z @ OMEGA[4:])
    a, p, s = phi / phi.sum(axis=0), psi / psi.sum(), slow.walk(phi, psi, alpha)

    sources = []
    for feature in x.T:  # Eq. 11
        d_phi = phi * (1 - phi) * feature
        sources.append(alpha * ((d_phi - a * d_phi.sum(axis=0)) / phi.sum(axis=0)) @ s)
    for feature in z.T:  # Eq. 12
        d_psi = psi * (1 - psi) * feature
        sources.append((1 - alpha) * (d_psi - p * d_psi.sum()) / psi.sum())
    slope = SHARPNESS * len(s) * ahead(s, positive) * (1 - ahead(s, positive))
    expected = []
    for source in sources:
        d_s = np.zeros(len(s))
        for _ in range(200):
            d_s = alpha * a @ d_s + source
        expected.append((slope * (d_s[positive, None] - d_s[~positive])).mean())  # Eq. 10
    assert value_and_gradient(analysis, alpha)[1] == pytest.approx(expected, abs=1e-6)


def test_the_auc_is_the_mean_over_documents_with_ties_as_halves(corpus):
    examples = WordExamples.of([corpus.analysis(range(5)), corpus.analysis(range(5, 9))])
    scores = np.random.default_rng(0).integers(6, size=len(examples.document)) / 7
    each = [roc_auc_score(examples.positive[own], scores[own]) for own in examples.document == np.c_[:9]]
    assert examples.auc(scores) == pytest.approx(np.mean(each), abs=1e-4)


def test_keyterms_are_the_words_of_gold_phrases_in_any_form(corpus):
    text = "The sensors measure the pressure in a multi-agent system."
    analysis = analyse([Document("", text, keyphrases=("Sensor", "multi agent systems"))], corpus.background)
    found = np.array(analysis.words.labels)[keyterms(analysis)]
    assert found.tolist() == ["sensors", "multi-agent", "system"]


def test_training_raises_the_auc_and_chooses_on_the_validation_documents(corpus):
    unseen, shares = corpus.analysis(range(1, 120, 4)), []
    model = train([corpus.analysis(range(0, 120, 4))], [unseen], SEAFARER, lambda s, _: shares.append(s))
    first, *_, last = model.history["auc"]
    assert last["validation"] > first["validation"] + 0.03
    scores = rank(unseen, replace(SEAFARER, model=model)).word_scores
    assert last["validation"] == pytest.approx(WordExamples.of([unseen]).auc(scores), abs=1e-3)
    aucs = {trial["damping"]: trial["auc"] for trial in model.history["dampings"]}
    assert aucs[model.parameters["damping"]] >= max(aucs.values()) - 0.001 > max(aucs[0], aucs[1])
    assert model.trained_on == signatures(corpus.documents[::4])
    assert shares == sorted(shares)


def test_training_finds_the_feature_that_the_gold_follows(corpus):
    def with_gold_of_long_words(number):
        labels = corpus.analysis([number]).words.labels
        return replace(corpus.documents[number], keyphrases=tuple(w for w in labels if len(w) > 8))

    analysis = replace(corpus.analysis(range(20)), documents=list(map(with_gold_of_long_words, range(20))))
    model = train([analysis], [], SEAFARER)
    weights = model.parameters["node_weights"]
    assert weights["length"] > 3 * max(abs(weights[name]) for name in ("tf", "df", "tfidf", "position"))
    assert model.history["validation_is"] == "held out"
    assert model.history["auc"][-1]["validation"] > 0.95


def test_batches_change_no_weight(corpus):
    whole = train([corpus.analysis(range(12))], [], SEAFARER)
    parts = train([corpus.analysis(range(5)), corpus.analysis(range(5, 12))], [], SEAFARER)
    assert whole.parameters == parts.parameters


@pytest.mark.parametrize("without", [("knowledge",), ("nodes",), ("cooccurrence", "topics", "knowledge")])
def test_a_part_that_is_switched_off_is_not_learned(corpus, without):
    settings = replace(SEAFARER, without=frozenset(without), damping=0.6)
    learned = train([corpus.analysis(range(10))], [], settings).parameters
    assert (learned["without"], learned["damping"]) == (sorted(without), 0.6)
    for part in without:
        assert not any(
            learned["node_weights"].values() if part == "nodes" else [learned["edge_weights"][part]]
        )


@pytest.mark.parametrize("method", ["seafarer", "lr", "ranksvm", "listnet", "gbm"])
def test_one_short_text_is_enough_and_gold_that_is_not_in_it_is_not(corpus, method):
    def trained_on(gold):
        analysis = analyse([Document("", "The lava covers the village.", "", gold)], corpus.background)
        return METHODS[method].train([analysis], [], Settings(method))

    model = trained_on(("lava",))
    assert model.history["validation_is"] == "training"
    assert np.isfinite(rank(corpus.analysis([0]), Settings(method, model=model)).scores).all()
    with pytest.raises(KeyxError, match="nothing to learn from"):
        trained_on(("glacier",))
