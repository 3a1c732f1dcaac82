import numpy as np
import pytest

from keyx.analyses.evaluation.evaluation import pairs
from keyx.analyses.evaluation.fair_runs import run_methods
from keyx.analyses.evaluation.runs import Run
from keyx.analyses.evaluation.sweeps import PARAMETERS, Sweep, allowing_for_tuning, sweep, tuning
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import Settings
from keyx.storage.jobs.evaluation_jobs import SettingSweepJob
from keyx.storage.workspace import SAMPLE
from tests.jobs.passage import through_json
from tests.owner import owners_workspace

NUMBERS = list(range(0, 120, 4))


def hits(settings, top):
    return run_methods(sample_corpus(), NUMBERS, [settings], top)[0].counts(top).hits.tolist()


@pytest.mark.parametrize(
    ("name", "value", "settings", "top"),
    [
        ("alpha", 0.9, Settings(alpha=0.9), 10),
        ("window", 7, Settings(window=7), 10),
        ("damping", 0.3, Settings(damping=0.3), 10),
        ("top", 3, Settings(), 3),
    ],
)
def test_a_point_of_a_sweep_is_the_score_of_that_setting(name, value, settings, top):
    found = sweep(sample_corpus(), NUMBERS, Settings(), PARAMETERS[name], 10)
    assert found.counts(value).hits.tolist() == hits(settings, top) != hits(Settings(), 10)
    assert found.counts(found.current).hits.tolist() == hits(Settings(), 10)


def test_a_sweep_survives_the_way_back_from_a_job():
    revision = owners_workspace().corpora.entry(SAMPLE).revision
    job = SettingSweepJob(SAMPLE, revision, NUMBERS, False, Settings(alpha=0.37), "alpha", 5)
    found = through_json(job).unpacked()
    assert found.current == 0.37
    assert found.counts(0.37).hits.tolist() == hits(Settings(alpha=0.37), 5)


def test_where_all_values_tie_the_current_one_stays():
    found = sweep(sample_corpus(), NUMBERS, Settings("tfidf", window=4), PARAMETERS["window"], 10)
    assert found.best()[0] == 4
    assert found.verdict().endswith("is the best of those tried. Its lead over all others is within noise.")


def test_settings_are_never_chosen_on_the_test_split():
    gold = {0: "train", 1: "test", 2: "validation"}
    assert tuning(sample_corpus(), gold, Settings()).numbers == [0, 2]
    assert tuning(sample_corpus(), {1: "test"}, Settings()).obstacle.startswith("Only the test split")


@pytest.mark.parametrize(("unseen", "tried"), [(0, 30), (1, 30), (9, 30), (10, 10)])
def test_a_setting_is_chosen_only_on_enough_documents_that_the_model_has_not_seen(monkeypatch, unseen, tried):
    monkeypatch.setattr("keyx.analyses.evaluation.sweeps.seen_by", lambda *_: range(unseen, 30))
    tuned = tuning(sample_corpus(), dict.fromkeys(range(30), ""), Settings("seafarer"))
    assert len(tuned.numbers) == tried and tuned.description.startswith(f"Tried on {tried} documents")
    assert (f"trained on {30 - unseen} of these 30" in tuned.obstacle) == (unseen < 10)
    assert ("passing over 20 that" in tuned.description) == (not tuned.obstacle) == (unseen == 10)


def test_no_setting_is_chosen_on_a_few_documents():
    assert "at least 10" in tuning(sample_corpus(), dict.fromkeys(range(9), ""), Settings()).obstacle


def by_chance(random, method="sr", chance=0.5):
    hits = random.binomial(3, chance, 60)
    ranked = [["a", "b", "c"][:n] + ["x", "y", "z"][n:] for n in hits]
    return Run(method, False, list(range(60)), [["a", "b", "c"]] * 60, ranked, [[]] * 60)


def test_the_best_of_values_that_are_all_alike_is_seldom_called_a_gain():
    random, alpha = np.random.default_rng(0), PARAMETERS["alpha"]
    sweeps = [Sweep(alpha, 0, 3, {value: by_chance(random) for value in range(11)}) for _ in range(60)]
    assert np.mean([not each.best()[1].within_noise for each in sweeps]) <= 0.05


def test_a_method_seldom_wins_by_a_value_that_was_adopted_on_the_same_documents():
    random, wins, naive_wins = np.random.default_rng(0), 0, 0
    for _ in range(100):
        found = Sweep(PARAMETERS["alpha"], 0, 3, {value: by_chance(random) for value in range(11)})
        runs = [found.runs[found.best()[0]], by_chance(random, "tfidf")]
        allowing, _ = allowing_for_tuning(runs, {"alpha": 0.7}, sample_corpus(), Settings(alpha=0.7), 3)
        wins += not pairs(allowing, 3)[0][2].within_noise
        naive_wins += not pairs(runs, 3)[0][2].within_noise
    assert wins <= 5 < naive_wins


@pytest.mark.parametrize("micro", [False, True])
def test_a_wide_lead_is_more_than_noise_also_after_two_settings_were_adopted(micro):
    random = np.random.default_rng(0)
    runs = [by_chance(random, "sr", 0.9), *(by_chance(random, name, 0.2) for name in ("tpr", "tfidf", "brw"))]
    allowing, _ = allowing_for_tuning(runs, {"alpha": 0.7, "top": 3}, sample_corpus(), Settings(alpha=0.7), 3)
    assert [gap.within_noise for *_, gap in pairs(allowing, 3, micro)] == [False] * 3 + [True] * 3


@pytest.mark.parametrize(
    ("alpha", "method", "said"), [(0.7, "sr", True), (0.4, "sr", False), (0.7, "tpr", False)]
)
def test_an_adopted_value_is_named_only_while_a_compared_method_uses_it(alpha, method, said):
    runs = [by_chance(np.random.default_rng(0), method)]
    _, notes = allowing_for_tuning(runs, {"alpha": 0.7}, sample_corpus(), Settings(alpha=alpha), 3)
    note = "α was chosen on some of these documents, so the tests allow for every value that was tried."
    assert notes == ([note] if said else [])
