"""No result counts a text twice, or rests on a text that a model was trained on."""

import json
from dataclasses import replace

import pytest

import keyx
from keyx.analyses.evaluation.assessment import assess
from keyx.analyses.evaluation.fair_runs import seen_by
from keyx.analyses.review.judgements import judgements_of
from keyx.analyses.review.study import Contender
from keyx.analyses.review.study_description import described
from keyx.analyses.review.study_design import Plan, contender_for, designed, pooled
from keyx.analyses.review.study_report import report
from keyx.analyses.review.study_verdict import verdict
from keyx.engine.documents import Document
from keyx.engine.pipeline import Corpus
from keyx.engine.pipeline.samples import sample_corpus, sample_documents
from keyx.engine.rankers import METHODS
from keyx.engine.same_text import signatures
from keyx.engine.settings import FitSettings, Settings
from keyx.errors import KeyxWarning
from keyx.storage.workspace.studies import Studies
from keyx.storage.workspace.studies_file import decoded, encoded
from tests.review.examples import GOOD, POOR, example_study, fieldwork_of, sensible_grades

FEW = list(sample_documents()[::8])
COPIES = [replace(each, id=f"{each.id} again", title="", text=each.text.upper()) for each in FEW[:3]]
pytestmark = pytest.mark.filterwarnings("ignore::keyx.errors.KeyxWarning")


def seafarer(**changes):
    return Settings("seafarer", model=replace(METHODS["seafarer"].load_model("inspec"), **changes))


def test_concepts_and_scores_are_the_same_with_copies_and_extract_has_a_list_for_each():
    with pytest.warns(KeyxWarning, match="3 copies are left out"):
        assert keyx.concepts([*COPIES, *FEW], from_gold=True) == keyx.concepts(FEW, from_gold=True)
    with pytest.warns(KeyxWarning, match="3 copies are left out"):
        scores = keyx.evaluate([*COPIES, *FEW], "brw").scores
    assert scores.equals(keyx.evaluate(FEW, "brw").scores)
    assert len(keyx.extract([*COPIES, *FEW], "brw")) == len(FEW) + 3


def test_predictions_for_a_spare_copy_count_for_the_one_that_is_scored():
    lists = {each.id: list(each.keyphrases) for each in [*COPIES, *FEW[3:]]}
    scores = keyx.evaluate([*COPIES, *FEW], [], predictions={"Gold": lists}).scores
    assert (scores.documents[0], scores.recall[0]) == (len(FEW), 1)


def test_a_few_training_texts_are_left_out_for_every_method():
    chosen = [Settings("brw"), seafarer(trained_on=signatures(COPIES[:1]))]
    found = assess(FEW, FitSettings(), chosen, say=print)
    assert [(run.numbers, run.seen) for run in found.runs] == [(list(range(1, len(FEW))), 0)] * 2
    assert "Left out for every method: 1 document that SEAFARER was trained on." in found.notes


def test_a_study_names_the_documents_that_a_model_was_tuned_on():
    tuned = seafarer(history={"validated_on": " ".join(signatures(COPIES[:1]))})
    plan = Plan({Contender("Tuned", "seafarer"): tuned}, sampling="chosen", chosen=(FEW[0].id, FEW[1].id))
    study = decoded(encoded(designed(sample_corpus(), plan)))
    said = f"The settings of Tuned’s model were chosen on 1 of the 2 documents ({FEW[0].id})"
    assert said in described(fieldwork_of(study, []))


@pytest.fixture
def untitled(reference):
    """The first texts of a split of a corpus, without their titles, as a corpus in English."""

    def corpus(name, split):
        rows = map(
            json.loads, (reference / "data" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        )
        if name == "authors":  # Training passes over longer lists, which are indexers' terms.
            rows = (row for row in rows if len(row["keyphrases"]) <= 12)
        documents = [Document("", row["text"].lower()) for row in rows if row["split"] == split][:60]
        return Corpus(documents, sample_corpus().tokens, sample_corpus().background)

    return corpus


@pytest.mark.parametrize(
    ("method", "preset", "name"),
    [
        ("learned", "general", "inspec"),
        ("learned", "general", "authors"),
        ("learned", "abstracts", "inspec"),
        ("learned", "news", "kpcrowd"),
        ("learned", "multilingual", "taln"),
        ("seafarer", "inspec", "inspec"),
    ],
)
def test_a_preset_knows_its_training_texts_without_their_titles(untitled, method, preset, name):
    settings = Settings(method, model=METHODS[method].load_model(preset))
    # Two of these news stories are copies of test stories, which no preset should learn from.
    assert len(seen_by(settings, untitled(name, "train"), range(60))) == (58 if preset == "news" else 60)
    assert not seen_by(settings, untitled("inspec", "test"), range(60))


def test_an_adapted_model_of_format_1_knows_its_presets_texts(untitled):
    preset = METHODS["learned"].load_model("abstracts")
    adapted = replace(preset, name="Mine", trained_on=frozenset(), history={"adapted_from": "abstracts"})
    assert len(seen_by(Settings("learned", model=adapted), untitled("inspec", "train"), range(60))) == 60


def test_a_stored_study_of_a_presets_training_texts_names_no_winner(untitled, keyx_home):
    preset = Settings("learned", model=METHODS["learned"].load_model("abstracts"))
    contenders = contender_for(preset), contender_for(Settings("tpr"))
    rankings = dict(zip((one.label for one in contenders), (GOOD, POOR), strict=True))
    items = tuple(pooled(each, rankings, 3) for each in untitled("inspec", "train").documents)
    studies = Studies(keyx_home)
    study_id = studies.create(replace(example_study(), contenders=contenders, items=items), ["A"], 1)
    study = studies.fieldwork(study_id).study
    said = verdict(report(judgements_of(fieldwork_of(study, sensible_grades(study, 1)))))
    assert said.headline == "This study cannot name a winner."
    assert f"Learned’s model was trained on {len(items)} of the study’s documents" in str(said)
