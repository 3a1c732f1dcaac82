import json
from dataclasses import replace

import pytest

from keyx.analyses.training.adapting import teach
from keyx.analyses.training.labelled_texts import merged, texts_to_teach
from keyx.engine import pipeline
from keyx.engine.languages import LANGUAGES
from keyx.engine.rankers import METHODS
from keyx.engine.settings import FitSettings, Settings
from keyx.readers import Upload
from keyx.storage.jobs.fit_job import FitJob, first_fit, start_fit
from keyx.storage.workspace.drafts import Draft
from keyx.storage.workspace.export_file import read_export
from keyx.storage.workspace.study_corpus import studied_setup
from keyx.storage.workspace.transfer import export_corpus, import_export
from keyx.support.progress import quietly
from tests.languages.test_terms import STORIES
from tests.owner import owners_workspace
from tests.review.examples import example_study

FRENCH = LANGUAGES["fr"]


@pytest.fixture
def draft(monkeypatch):
    monkeypatch.setattr("keyx.engine.text.language_choice.installed_pipelines", lambda language: [])
    lines = (json.dumps(story) for story in STORIES if story["language"] == "fr")
    return Draft(owners_workspace(), [Upload("news.jsonl", "\n".join(lines).encode())])


def imported(workspace, corpus_id):
    return import_export(workspace, read_export("corpus.zip", export_corpus(workspace, corpus_id)))


def test_a_corpus_keeps_its_language_until_it_is_fitted_in_another(draft, monkeypatch):
    workspace = owners_workspace()
    assert draft.fit == FitSettings(language="fr")
    corpus_id = draft.store("News")
    monkeypatch.setattr("keyx.storage.jobs.Jobs.start", lambda *_: None)  # as if the fit were cancelled
    start_fit(owners_workspace(), corpus_id, draft.fit)
    assert (
        first_fit(owners_workspace(), corpus_id)
        == first_fit(owners_workspace(), imported(workspace, corpus_id))
        == draft.fit
    )

    FitJob(corpus_id, replace(draft.fit, topics=2)).run(owners_workspace(), quietly)
    copy = workspace.corpora.fitted(imported(workspace, corpus_id))
    assert copy.language is copy.tokens.language is FRENCH
    assert "réforme des retraites" in [each.phrase for each in list(copy.keyphrases(Settings(), 5))[1]]

    FitJob(corpus_id, FitSettings(2)).run(owners_workspace(), quietly)
    assert workspace.corpora.fitted(corpus_id).tokens.language.code == "en"
    assert Draft.of_corpus(workspace, corpus_id).fit.language == "en"


def test_a_study_keeps_the_language_of_its_corpus():
    setup = studied_setup(owners_workspace(), "sample", FitSettings(language="fr"), [Settings()])
    assert replace(example_study(), setup=json.loads(json.dumps(setup))).language is FRENCH
    assert example_study().language.code == "en"


def test_teaching_adapts_the_preset_for_the_language(draft):
    halves = [
        replace(each, id=f"{each.id}{n}", text=text)
        for each in draft.reading().first
        for n, text in enumerate((each.text[:400], each.text[400:]))
    ]
    corpus, preset = pipeline.fit(halves, draft.fit), METHODS["learned"].model_in(Settings(), FRENCH)
    texts = texts_to_teach(merged(halves, [], FRENCH), FRENCH)
    model, outcome = teach(texts, corpus.background, preset, 5, "Mine")
    assert model.history["adapted_from"] == outcome.preset.name == "multilingual"
    assert outcome.preset.score.value > 0.3


@pytest.mark.parametrize("fitted", [True, False])
@pytest.mark.parametrize(("first", "then"), [("en", "fr"), ("de", "de")])
def test_other_columns_are_detected_again_unless_the_language_was_chosen(first, then, fitted, monkeypatch):
    monkeypatch.setattr("keyx.engine.text.language_choice.installed_pipelines", lambda language: [])
    monkeypatch.setattr("keyx.storage.jobs.Jobs.start", lambda *_: None)
    french = next(story["text"] for story in STORIES if story["language"] == "fr")
    record = {"text": "The wolves of the northern forest hunt elk in packs all winter.", "original": french}
    workspace = owners_workspace()
    corpus_id = Draft(workspace, [Upload("both.jsonl", json.dumps(record).encode())]).store("Both")
    settings = FitSettings(seed=7, language=first)
    start_fit(workspace, corpus_id, settings)
    if fitted:
        FitJob(corpus_id, settings).run(workspace, quietly)
    draft = Draft.of_corpus(workspace, corpus_id)
    assert draft.fit.language == first
    draft.choose_column("text", "original")
    assert (draft.fit.language, draft.fit.seed) == (then, 7 if fitted else 0)
