"""All that keyx 0.2 stored opens, and gives what it gave then."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import httpx
import pytest

import keyx
from keyx.analyses.evaluation.evaluation import pairs
from keyx.analyses.evaluation.fair_runs import run_methods
from keyx.analyses.evaluation.pooled_gold import pool_notes
from keyx.analyses.evaluation.runs import outside_run
from keyx.analyses.review.judgement_files import judgements_csv, read_judgements
from keyx.analyses.review.judgements import gold_corpus, judgements_of
from keyx.analyses.review.study_report import report
from keyx.analyses.review.study_verdict import verdict
from keyx.cli import main
from keyx.engine.models import TrainedModel
from keyx.engine.settings import Settings, StopList
from keyx.engine.words.term_keys import TermKeys
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.storage.workspace import Workspace
from keyx.storage.workspace.drafts import Draft
from keyx.storage.workspace.export_file import read_export
from keyx.storage.workspace.stored_settings import settings_from
from keyx.storage.workspace.studies import Studies
from keyx.storage.workspace.study_corpus import add_gold_corpus
from keyx.storage.workspace.transfer import import_export
from tests.browser.harness import Server
from tests.browser.test_every_page import PATHS
from tests.server.visitor import Visitor

KEPT = Path(__file__).parent / "release-0.2"
SCORES = json.loads((KEPT / "scores.json").read_bytes())
CORPUS, GOLD, MODEL = "e3755b49", "ac5c17ec", "1b1c41e5"
GUESTS_LINK, REVIEWERS_LINK = "/g/Odl-s7x7YpLH1ph5-Ny2Nw", "/r/095eec8e0771cd557fee195472b8af382318e1dd"


@pytest.fixture
def old(keyx_home):
    return Workspace(shutil.copytree(KEPT / "home", keyx_home))


def study_named(name, workspace):
    studies = Studies(workspace.home)
    return studies.fieldwork(next(entry.id for entry in studies.entries() if entry.name == name))


@pytest.mark.parametrize("way", ["as it is", "exported", "read again"])
def test_a_corpus_keeps_all_its_handwork(old, tmp_path, way):
    workspace, corpus_id = old, CORPUS
    if way == "exported":
        workspace = Workspace(tmp_path / "other")
        corpus_id = import_export(workspace, read_export("export.keyx", (KEPT / "export.keyx").read_bytes()))
    elif way == "read again":
        corpus_id = Draft.of_corpus(old, CORPUS).store("Again")
        old.corpora.save_fit(corpus_id, old.corpora.fitted(CORPUS))
    corpus, preferences = workspace.corpora.fitted(corpus_id), workspace.corpora.preferences(corpus_id)
    assert (len(corpus.documents), corpus.documents[1].metadata["Year"]) == (30, "2011")
    assert corpus.background.settings.stop_list == StopList(("results",), ("sea otters",))
    assert (preferences["top"], preferences["topic_names"]) == (6, {"0": "First", "3": "Last"})
    assert settings_from(preferences["settings"], workspace) == Settings(alpha=0.7, window=3)
    assert settings_from(preferences["model:seafarer"], workspace).model.name == "Own seafarer"

    labels = PreferredLabels(workspace.corpora.thesaurus(corpus_id), TermKeys(corpus.tokens))
    assert [*map(labels.of, ["sea urchin", "kelp", "kelp forest"])] == ["grazers", None, "kelp beds"]
    assert labels.terms["kelp beds"] == "T1"
    log = [(each.document, each.phrase, each.verdict) for each in workspace.corrections.log(corpus_id)]
    assert log == [("ecology-01", "sea urchins", "accepted"), ("ecology-01", "habitat", "rejected")]
    [outside] = workspace.predictions.methods(corpus_id)
    assert (outside.name, len(outside.lists)) == ("Title words", 30)


@pytest.mark.parametrize("file", SCORES)
def test_each_kind_of_model_scores_as_it_did(old, file):
    model = TrainedModel.load(KEPT / file)
    settings = Settings(model.method, model=model)
    *_, last = old.corpora.fitted(CORPUS).keyphrases(settings, 20, terms=model.method != "learned")
    scores = {found.phrase: found.score for found in last if found.phrase in SCORES[file]}
    # A later stage weighs a phrase against the other candidates, which need not stay quite the same.
    assert scores == pytest.approx(SCORES[file], abs=0.1 if "adapted" in file else 1e-4)


def test_a_saved_fit_ranks_as_it_did_with_its_stop_words_in_python_and_in_the_command(old, tmp_path, capsys):
    text = old.corpora.documents(CORPUS)[0].content
    [found] = keyx.FittedCorpus.load(KEPT / "fit.npz").extract(text, "sr", 5, terms=True)
    assert [each.phrase for each in found] == ["kelp", "otters", "sea", "fish", "barrens"]
    (path := tmp_path / "text.jsonl").write_text(json.dumps({"text": text}), encoding="utf-8")
    flags = ["--fit", str(KEPT / "fit.npz"), "--method", "sr", "--terms", "--top", "5", "--format", "jsonl"]
    assert main(["extract", str(path), "--no-clean", *flags]) == 0
    assert [keyx.Keyphrase(**each) for each in json.loads(capsys.readouterr().out)["keyphrases"]] == found


def test_a_corpus_says_what_a_new_fit_would_bring(old):
    *_, tags, peers = old.corpora.fitted(CORPUS).background.notes
    assert "Fit it again" in tags and "ranks each text alone" in peers


def test_a_saved_fit_says_that_alpha_cannot_move_learned():
    with pytest.warns(keyx.KeyxWarning, match="lacks what α needs"):
        keyx.FittedCorpus.load(KEPT / "fit.npz").extract("Sea otters protect kelp forests.", alpha=0.9)


def test_a_study_and_its_file_of_judgements_give_the_scores_that_they_gave(old):
    for judgements in (judgements_of(study_named("Graded", old)), read_judgements(KEPT / "judgements.csv")):
        found = report(judgements)
        scores = {method: score.value for method, score in found.measures["ndcg"].scores.items()}
        assert scores == pytest.approx({"SR": 0.724336, "Learned": 0.596982, "Title words": 0})
        assert (found.judgements, found.seen, judgements.comments[0].text) == (120, {}, "Test data.")
    (rate,) = report(judgements_of(study_named("Paired", old))).win_rates
    assert (rate.first, rate.wins, rate.ties, rate.losses) == ("SEAFARER", 7, 1, 0)


def test_a_study_of_texts_that_the_users_model_knew_without_titles_names_no_winner(old, tmp_path):
    old.models.rename(MODEL, "Renamed")
    judgements = judgements_of(study_named("Paired", old))
    (path := tmp_path / "judgements.csv").write_bytes(judgements_csv(judgements))
    for each in (judgements, read_judgements(path)):
        said = verdict(report(each))
        assert said.headline == "This study cannot name a winner."
        assert said.reasons[0].startswith("SEAFARER’s model was trained on 8 of the study’s documents")


@pytest.mark.parametrize(("created", "seen"), [("2000-01-01", {"SEAFARER": 8}), ("2999-01-01", {})])
def test_a_study_without_a_setup_knows_its_model_by_name_unless_that_is_a_later_one(old, created, seen):
    copy = Studies(old.home).create(replace(study_named("Paired", old).study, setup={}), ["A"], 1)
    with closing(sqlite3.connect(old.home / "workspace.sqlite")) as db, db:
        db.execute("UPDATE models SET created = ?", (created,))
        db.execute("DELETE FROM preferences")
    assert Studies(old.home).fieldwork(copy).study.seen == seen


def runs_on(workspace, corpus_id, settings):
    corpus, numbers = workspace.corpora.fitted(corpus_id), list(range(8))
    outside = workspace.predictions.methods(corpus_id)
    return run_methods(corpus, numbers, settings, 3) + [
        outside_run(method, corpus.documents, numbers, False, corpus.language) for method in outside
    ]


def test_a_studys_stored_gold_compares_nothing_and_says_how_to_get_gold_that_does(old):
    studied = [Settings(alpha=0.7, window=3), Settings("learned")]
    assert pairs(runs_on(old, GOLD, studied), 3) == []
    assert "add it again from the study" in pool_notes(old.corpora.documents(GOLD))[-1]

    fieldwork = study_named("Graded", old)
    corpus_id, _ = add_gold_corpus(old, fieldwork.study, gold_corpus(fieldwork))
    compared = {run.label for pair in pairs(runs_on(old, corpus_id, studied), 3) for run in pair[:2]}
    assert compared >= {"Learned as judged", "Title words"} and compared & {"SR", "SR as judged"}


@pytest.mark.slow
def test_every_page_and_every_link_opens(old):
    with Server(old.home) as server:
        assignment = httpx.get(f"{server.url}{REVIEWERS_LINK}/assignment", trust_env=False).json()
        assert len(assignment["documents"]) == 8 and assignment["answers"][-1]["value"] == "Test data."
        with (
            Visitor(f"{server.url}/?token={server.secret}") as owner,
            Visitor(server.url + GUESTS_LINK) as guest,
        ):
            assert guest.query == f"corpus={CORPUS}"
            for visitor, corpus_id in ((owner, CORPUS), (owner, GOLD), (guest, CORPUS)):
                for page in (path for path in PATHS if visitor is owner or path != "review"):
                    visitor.open(page, f"corpus={corpus_id}")
                    assert visitor.shown("heading") and not visitor.shown("exception"), page
                    assert f"corpus={corpus_id}" in visitor.query
