"""From a study to scores against its gold."""

import json
from dataclasses import replace

import pytest

import keyx
from keyx.analyses.evaluation.evaluation import standings, verdict
from keyx.analyses.evaluation.fair_runs import run_methods
from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.evaluation.pooled_gold import pool_notes
from keyx.analyses.evaluation.runs import outside_run
from keyx.analyses.evaluation.splits import with_gold
from keyx.analyses.review.judgements import gold_corpus
from keyx.analyses.review.study import Answer
from keyx.analyses.review.study_description import described
from keyx.analyses.review.study_design import Plan, contender_for, designed
from keyx.analyses.training.labelled_texts import merged
from keyx.cli import main
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.engine.words.matching import phrase_keys
from keyx.storage.workspace import SAMPLE
from keyx.storage.workspace.stored_settings import settings_from
from keyx.storage.workspace.studies_file import decoded, encoded
from keyx.storage.workspace.study_corpus import add_gold_corpus, studied_setup
from tests.owner import owners_workspace
from tests.review.examples import fieldwork_of

STUDIED = {contender_for(each): each for each in (Settings(m, alpha=0.9, window=4) for m in ("tpr", "sr"))}
STOP_LIST = StopList(("model",))


@pytest.fixture
def study():
    corpus = sample_corpus().with_stop_list(STOP_LIST)
    split = [replace(each, metadata={"Split": "train", "place": "coast"}) for each in corpus.documents]
    plan = Plan(STUDIED, top=4, documents=12, seed=1)
    study = designed(replace(corpus, documents=split), plan, name="Pilot", corpus_name="Sample abstracts")
    setup = studied_setup(owners_workspace(), SAMPLE, corpus.background.settings, STUDIED.values())
    return decoded(encoded(replace(study, setup=setup)))


def all_accepted(study):
    places = [(item, at) for item, each in enumerate(study.items) for at in range(len(each.pool))]
    return gold_corpus(fieldwork_of(study, [Answer(1, item, "grade", str(at), "1") for item, at in places]))


def test_the_corpus_ranks_as_the_study_did_and_other_methods_stay_out_of_the_verdict(study):
    workspace = owners_workspace()
    corpus_id, _ = add_gold_corpus(workspace, study, all_accepted(study))
    corpus, kept = workspace.corpora.fitted(corpus_id), workspace.corpora.preferences(corpus_id)
    assert set(with_gold(corpus.documents).values()) == {""}
    assert (corpus.documents[0].metadata["place"], workspace.corpora.stop_list(corpus_id)) == (
        "coast",
        STOP_LIST,
    )
    chosen = [replace(settings_from(kept["settings"], workspace), method=m) for m in ("tfidf", "sr", "tpr")]
    table = standings(run_methods(corpus, list(range(12)), chosen, 10), kept["top"])
    assert [(row.scores.precision.value, row.handicap) for row in table[:2]] == [(1, "")] * 2
    assert (table[2].handicap, table[2].behind) == ("has unjudged phrases", None)
    assert "TF-IDF" not in verdict(table) and not workspace.predictions.methods(corpus_id)


@pytest.mark.parametrize(
    ("alpha", "top", "left_out"), [(0.9, 3, []), (0.0, 4, ["sr"]), (0.9, 10, ["sr", "tpr"])]
)
def test_lists_with_phrases_that_nobody_judged_are_not_compared(study, alpha, top, left_out):
    corpus_id, _ = add_gold_corpus(owners_workspace(), study, all_accepted(study))
    chosen = [Settings(method, alpha=alpha, window=4) for method in ("sr", "tpr")]
    table = standings(
        run_methods(owners_workspace().corpora.fitted(corpus_id), list(range(12)), chosen, 10), top
    )
    assert sorted(row.run.method for row in table if row.handicap) == left_out
    assert bool(verdict(table)) == (not left_out)


def test_variants_and_deleted_models_keep_the_lists_that_were_judged():
    workspace, corpus, preset = owners_workspace(), sample_corpus(), METHODS["learned"].load_model("news")
    mine = replace(preset, name="mine")
    model_id = workspace.models.add(mine)
    chosen = [Settings(), Settings("tpr", window=8), Settings("learned", model=mine)]
    usual = [Settings(), Settings("tpr"), None]
    plan = Plan(dict(zip(map(contender_for, chosen, usual), chosen, strict=True)), top=3, documents=4, seed=1)
    setup = studied_setup(workspace, SAMPLE, corpus.background.settings, chosen)
    study = replace(designed(corpus, plan, name="Pilot"), setup=setup)
    workspace.models.delete(model_id)
    corpus_id, _ = add_gold_corpus(workspace, study, all_accepted(study))
    gold, kept = workspace.corpora.fitted(corpus_id), workspace.predictions.methods(corpus_id)
    assert [method.name for method in kept] == ["TPR (window 8)", "Learned as judged"]
    runs = [outside_run(method, gold.documents, [0, 1, 2, 3], False, gold.language) for method in kept]
    assert [(row.handicap, row.scores.precision.value) for row in standings(runs, 3)] == [("", 1)] * 2
    (stand_in,) = run_methods(gold, [0, 1, 2, 3], [Settings("learned")], 3)
    assert stand_in.handicap(3) == "has unjudged phrases"


def test_teaching_takes_only_the_judged_phrases_of_such_gold_for_wrong(study):
    answers = [Answer(1, 0, "grade", str(at), "0" if at else "2") for at in range(len(study.items[0].pool))]
    ((_, labels),) = merged(gold_corpus(fieldwork_of(study, answers)), [])
    accepted, *rejected = phrase_keys(phrase.text for phrase in study.items[0].pool)
    assert (labels.right, labels.wrong) == ({accepted}, set(rejected))


def test_without_the_studied_fit_the_corpus_is_to_be_fitted_as_that_was(study):
    fit = FitSettings(7, seed=3)
    study = replace(study, setup=studied_setup(owners_workspace(), SAMPLE, fit, STUDIED.values()))
    corpus_id, wanted = add_gold_corpus(owners_workspace(), study, all_accepted(study))
    assert wanted == fit and not owners_workspace().corpora.entry(corpus_id).fitted


def test_a_study_without_a_setup_takes_that_of_its_corpus(study):
    owners_workspace().corpora.set_stop_list(SAMPLE, STOP_LIST)
    corpus_id, _ = add_gold_corpus(owners_workspace(), replace(study, setup={}), all_accepted(study))
    assert owners_workspace().corpora.fitted(corpus_id).background.settings.stop_list == STOP_LIST


def test_the_file_of_gold_still_knows_its_pool(study, tmp_path, capsys):
    path = tmp_path / "gold.jsonl"
    path.write_text("".join(json.dumps(each.to_record()) + "\n" for each in all_accepted(study)))
    assert main(["evaluate", str(path), "--method", "sr", "--method", "tfidf"]) == 0
    printed = capsys.readouterr().out
    assert "list phrases that this gold does not record as judged" in printed and "noise" not in printed
    assert "Reviewers picked this gold from the phrases of TPR and SR, at k = 4." in printed
    assert "Top 4 phrases" in printed


@pytest.mark.filterwarnings("ignore::keyx.errors.KeyxWarning")
def test_a_studys_gold_is_scored_at_the_studys_k_unless_another_is_given(study):
    gold = all_accepted(study)
    assert [keyx.evaluate(gold, "brw", top).scores.top[0] for top in (None, 7)] == [4, 7]


def test_an_outside_method_stands_in_a_study_and_in_its_gold_corpus():
    corpus, workspace = sample_corpus(), owners_workspace()
    lists = {each.id: [each.text.split()[1].upper(), "Quantum Gravity"] for each in corpus.documents[:3]}
    method = OutsideMethod.of("The authors", lists, "the file a.csv")
    plan = Plan({contender_for(each): each for each in (Settings(), method)}, top=2, documents=12)
    study = decoded(encoded(designed(corpus, plan, name="Pilot", corpus_name="Sample abstracts")))
    assert {item.document.id for item in study.items} == set(lists)
    for item in study.items:
        own = {each.ranks[method.name]: each for each in item.pool if method.name in each.ranks}
        assert own[1].text in item.document.content and not own[2].spans
    assert "among those that have a list from The authors." in described(fieldwork_of(study, []))

    corpus_id, _ = add_gold_corpus(workspace, study, all_accepted(study))
    [kept], documents = workspace.predictions.methods(corpus_id), workspace.corpora.documents(corpus_id)
    run = outside_run(kept, documents, [0, 1, 2], False, corpus.language)
    assert (run.handicap(2), run.counts(2).hits.tolist()) == ("", [2, 2, 2])
    assert "from the phrases of SR and The authors, at k = 2." in pool_notes(documents)[0]
