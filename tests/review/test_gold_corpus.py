"""From a study to scores against its gold."""

import json
from dataclasses import replace

import pytest

from keyx.analyses.evaluation.evaluation import standings, verdict
from keyx.analyses.evaluation.fair_runs import run_methods
from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.evaluation.outside_runs import outside_run
from keyx.analyses.evaluation.pooled_gold import pool_notes
from keyx.analyses.evaluation.splits import with_gold
from keyx.analyses.review.judged_gold import gold_corpus
from keyx.analyses.review.study import Answer, Contender
from keyx.analyses.review.study_description import described
from keyx.analyses.review.study_design import Plan, contender_for, designed
from keyx.cli import main
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.storage.workspace import SAMPLE
from keyx.storage.workspace.stored_settings import settings_from
from keyx.storage.workspace.studies_file import decoded, encoded
from keyx.storage.workspace.study_corpus import add_gold_corpus, studied_setup
from tests.owner import owners_workspace
from tests.review.examples import fieldwork_of

STUDIED = {Contender(name, name): Settings(name, alpha=0.9, window=4) for name in ("tpr", "sr")}
STOP_LIST = StopList(("model",))


@pytest.fixture
def study():
    corpus = sample_corpus().with_stop_list(STOP_LIST)
    split = [replace(each, metadata={"Split": "train", "place": "coast"}) for each in corpus.documents]
    plan = Plan(STUDIED, top=4, documents=12)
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
    assert [(row.scores.precision.value, row.run.handicap) for row in table[:2]] == [(1, "")] * 2
    assert (table[2].run.handicap, table[2].behind) == ("not in the study", None)
    assert "TF-IDF" not in verdict(table)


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
    assert "TF-IDF was not in the study that this gold comes from" in printed and "noise" not in printed
    assert "Reviewers picked this gold from the phrases of TPR and SR" in printed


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
    assert (run.handicap, run.counts(2).hits.tolist()) == ("", [2, 2, 2])
    assert "from the phrases of SR and The authors." in pool_notes(documents)[0]
