import json
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from keyx.engine.knowledge import open_index
from keyx.engine.models import TrainedModel
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.errors import KeyxError
from keyx.exports.methods_paragraph import methods_paragraph
from keyx.readers import ImportReport
from keyx.storage.workspace import SAMPLE, Workspace
from keyx.storage.workspace.drafts import Draft
from keyx.storage.workspace.export_file import read_export
from keyx.storage.workspace.stored_settings import settings_from
from keyx.storage.workspace.studies import Studies
from keyx.storage.workspace.transfer import import_export
from tests.owner import owners_workspace

FORMAT_1 = Path(__file__).parent / "format1"
TESTS = FORMAT_1.parents[1]
SCORES = json.loads((FORMAT_1 / "scores.json").read_bytes())


def copied(home):
    return Workspace(shutil.copytree(FORMAT_1 / "home", home))


def imported(home):
    import_export(Workspace(home), read_export("export.keyx", (FORMAT_1 / "export.keyx").read_bytes()))
    return Workspace(home)


@pytest.fixture(params=[copied, imported])
def old(request, keyx_home):
    """The workspace, and the id of its corpus."""
    workspace = request.param(keyx_home)
    [entry] = workspace.corpora.entries()[1:]
    assert (entry.name, entry.size, entry.fitted) == ("Études", 6, True)
    return workspace, entry.id


def test_the_documents_and_their_report_open(old):
    workspace, corpus_id = old
    first, report = workspace.corpora.documents(corpus_id)[0], workspace.corpora.report(corpus_id)
    assert (first.id, first.title) == ("ecology-01", "Sea otters, urchins and the fate of kelp forests")
    assert first.text.endswith("which makes the habitat hard to restore.")
    assert (first.keyphrases[0], first.metadata) == ("kelp forests", {"field": "Ecology"})
    assert report.left_out["no text"].cases[0].where == "études.csv line 8"
    assert report.cleanups["copyright notices"].count == 1


def test_the_fit_opens_as_it_was_fitted(old):
    workspace, corpus_id = old
    corpus = workspace.corpora.fitted(corpus_id)
    background = corpus.background
    assert background.settings == FitSettings(
        2, seed=7, stop_list=StopList(("species",), ("sea otters",)), start="random"
    )
    assert (len(corpus.tokens.form), len(background.vocabulary)) == (862, 226)
    assert background.topics.word_given_topic.max(axis=0) == pytest.approx([0.05647072, 0.0344887])
    phrases = [found.phrase.lower() for found in next(corpus.keyphrases(Settings(), 99))]
    assert "sea urchins" in phrases and "sea otters" not in phrases


def test_the_methods_paragraph_names_the_tagger_of_that_fit(keyx_home):
    corpora = copied(keyx_home).corpora
    paragraph = methods_paragraph(corpora.fitted(corpora.entries()[1].id), Settings(), 5)
    assert "en_core_web_sm" in paragraph and "reference lists" not in paragraph


def test_the_preferences_open_with_their_model_and_index(old):
    workspace, corpus_id = old
    preferences, [index] = workspace.corpora.preferences(corpus_id), workspace.indexes.entries()
    assert (preferences["top"], preferences["topic_names"]) == (7, {"0": "First", "1": "Second"})
    settings = settings_from(preferences["settings"], workspace)
    assert settings == Settings(
        alpha=0.7, window=3, window_over_candidates=False, distinct=True, without={"nodes"}, kb=index.path
    )
    assert (index.name, open_index(index.path).row_of) == ("Tiny", {"kelp": 0, "forest": 1})
    model = settings_from(preferences["model:seafarer"], workspace).model
    assert (model.name, model.trained_on) == ("Mine", {workspace.corpora.documents(corpus_id)[0].fingerprint})
    ranked = workspace.corpora.fitted(corpus_id).keyphrases(
        replace(settings, method="seafarer", model=model), 7
    )
    assert [len(phrases) for phrases in ranked] == [7] * 6


@pytest.mark.parametrize("file", SCORES)
def test_each_kind_of_model_scores_as_it_did(keyx_home, file):
    workspace, model = copied(keyx_home), TrainedModel.load(TESTS / file)
    corpus = workspace.corpora.fitted(workspace.corpora.entries()[1].id)
    settings = Settings(model.method, model=model, window_over_candidates=False)
    *_, last = corpus.keyphrases(settings, 20, terms=model.method != "learned")
    scores = {found.phrase: found.score for found in last if found.phrase in SCORES[file]}
    # A later stage weighs a phrase against the other candidates, which are no longer quite the same.
    assert scores == pytest.approx(SCORES[file], abs=0.1 if "adapted" in file else 1e-4)


def test_the_names_given_to_the_samples_topics_stay_with_their_topics(keyx_home):
    keyx_home.mkdir()
    shutil.copy(FORMAT_1 / "named-sample.sqlite", keyx_home / "workspace.sqlite")
    corpora = owners_workspace().corpora
    sample, names = corpora.fitted(SAMPLE), corpora.preferences(SAMPLE)["topic_names"]
    leading = sample.analysis(range(120)).topic_given_document.argmax(axis=1)
    pairs = Counter(
        (str(topic), one.metadata["field"]) for topic, one in zip(leading, sample.documents, strict=True)
    )
    fields = dict(pair for pair, _ in pairs.most_common(8))
    assert fields.keys() == names.keys()
    assert all(names[topic].lower() in field.lower() for topic, field in fields.items())


def test_a_report_still_lists_the_texts_that_were_not_in_english():
    record = json.loads(next(FORMAT_1.glob("home/corpora/*/report.json")).read_bytes())
    record["not_english"] = {"count": 1, "cases": [{"where": "lettre", "before": "", "after": ""}]}
    assert "lettre (another language)." in " ".join(ImportReport.from_record(record).messages())


def test_a_reviewers_link_leads_to_the_order_and_the_answers_that_they_left(tmp_path):
    shutil.copy(TESTS / "review" / "format-1.sqlite", tmp_path / "studies.sqlite")
    studies = Studies(tmp_path)

    def shown(token):
        blind = studies.invitation(token).blind
        assignment = blind.assignment(studies.answers_of(blind.reviewer))
        return assignment["documents"][0]["questions"], [each["value"] for each in assignment["answers"]]

    phrases, grades = shown("ec0eb8d770ea8a9eeff48d89373d388ff346ee4d")
    assert [each["text"] for each in phrases] == [
        "results",
        "salt marsh",
        "sediment",
        "recent years",
        "tidal flats",
    ]
    assert grades == ["0", "0", "2", "2", "2", "added", "Test data."]
    (lists,), choices = shown("194a39e7718422b2140c180935314b0b11234fd4")
    assert (lists["left"][0]["text"], choices) == ("recent years", ["right"])


def test_the_original_files_can_be_read_again(keyx_home):
    workspace = copied(keyx_home)
    draft = Draft.of_corpus(workspace, workspace.corpora.entries()[1].id)
    draft.change(clean=False)
    assert draft.reading().first[0].text.endswith("All rights reserved.")


@pytest.mark.parametrize(
    ("pattern", "field"), [("models/*.json", "version"), ("corpora/*/report.json", "format")]
)
def test_a_newer_file_beside_the_catalogue_is_refused_and_untouched(keyx_home, contents, pattern, field):
    workspace = copied(keyx_home)
    [path] = keyx_home.glob(pattern)
    path.write_bytes(json.dumps(json.loads(path.read_bytes()) | {field: 99}).encode())
    corpus_id, model_id = workspace.corpora.entries()[1].id, workspace.models.entries()[0].id
    before = contents()
    with pytest.raises(KeyxError, match="newer keyx"):
        workspace.corpora.report(corpus_id)
        workspace.models.load(model_id)
    assert contents() == before
