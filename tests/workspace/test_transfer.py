import io
import json
import random
import zipfile
from dataclasses import replace

import pytest

from keyx.engine.pipeline import refit
from keyx.engine.settings import FitSettings, Settings, StopList
from keyx.errors import KeyxError
from keyx.readers import limits
from keyx.storage.workspace import SAMPLE, Workspace
from keyx.storage.workspace.export_file import is_export, read_export
from keyx.storage.workspace.stored_settings import settings_from, settings_record
from keyx.storage.workspace.transfer import export_corpus, import_export


@pytest.fixture
def elsewhere(tmp_path):
    return Workspace(tmp_path / "another" / "machine")


@pytest.fixture
def exported(workspace, stored):
    return export_corpus(workspace, stored)


def repacked(data, changes):
    """The export with some members replaced, added, or with None, left out."""
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if content is not None:
                new.writestr(name, content)
    return packed.getvalue()


def with_manifest(data, **fields):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return repacked(data, {"keyx.json": json.dumps(json.loads(archive.read("keyx.json")) | fields)})


def test_an_export_ranks_alike_on_another_machine(workspace, stored, model, index_bytes, elsewhere):
    workspace.models.add(model)
    workspace.models.add(replace(model, name="Unrelated"))
    trained_here = frozenset({workspace.corpora.documents(stored)[0].fingerprint})
    workspace.models.add(replace(model, name="Trained here", trained_on=trained_here))
    workspace.indexes.add("Tiny", index_bytes)
    settings = Settings("seafarer", model=model, kb=workspace.indexes.entries()[0].path)
    workspace.corpora.set_preference(stored, "settings", settings_record(settings, workspace))
    workspace.corpora.set_stop_list(stored, StopList(("species",)))

    arrived = import_export(elsewhere, read_export("a.keyx", export_corpus(workspace, stored)))

    there = settings_from(elsewhere.corpora.preferences(arrived)["settings"], elsewhere)
    assert there == replace(settings, kb=elsewhere.indexes.entries()[0].path)
    assert [entry.name for entry in elsewhere.models.entries()] == ["Mine", "Trained here"]
    assert elsewhere.corpora.documents(arrived) == workspace.corpora.documents(stored)
    assert list(elsewhere.corpora.fitted(arrived).keyphrases(there, 10)) == list(
        workspace.corpora.fitted(stored).keyphrases(settings, 10)
    )


def test_an_export_carries_each_methods_model_the_top_and_the_topic_names(
    workspace, stored, model, elsewhere
):
    workspace.models.add(model)
    elsewhere.models.add(replace(model, name="Was there before"))
    chosen = settings_record(Settings("seafarer", model=model), workspace)
    for key, value in {"model:seafarer": chosen, "top": 7, "topic_names": {"2": "Wolves"}}.items():
        workspace.corpora.set_preference(stored, key, value)

    arrived = import_export(elsewhere, read_export("a.keyx", export_corpus(workspace, stored)))

    there = elsewhere.corpora.preferences(arrived)
    assert settings_from(there["model:seafarer"], elsewhere).model == model
    assert (there["top"], there["topic_names"]) == (7, {"2": "Wolves"})


def test_a_damaged_model_stops_an_export_only_if_the_corpus_uses_it(workspace, stored, model):
    model_id = workspace.models.add(model)
    (workspace.home / "models" / f"{model_id}.json").write_bytes(b"{")
    assert read_export("a.keyx", export_corpus(workspace, stored)).models == {}
    workspace.corpora.set_preference(stored, "model:seafarer", {"model": {"id": model_id}})
    with pytest.raises(KeyxError, match=rf"{model_id}\.json .*damaged"):
        export_corpus(workspace, stored)


def test_an_import_knows_which_stop_words_its_topics_were_fitted_without(workspace, fitted):
    corpus = refit(fitted.documents, fitted.tokens, FitSettings(2, stop_list=StopList(("energy",))))
    corpus_id, sentence = (
        workspace.corpora.add("Stopped", corpus.documents, fitted=corpus),
        "We thank all readers.",
    )
    workspace.corpora.set_stop_list(corpus_id, StopList(("water", sentence)))
    import_export(workspace, read_export("a.keyx", export_corpus(workspace, corpus_id)))
    copy = workspace.corpora.entries()[-1].id
    background = workspace.corpora.fitted(copy).background
    assert copy != corpus_id and (background.missed, background.late_sentences) == (["energy"], [sentence])
    workspace.corpora.set_stop_list(copy, StopList(("energy",)))
    assert workspace.corpora.fitted(copy).background.missed == []


def test_an_import_never_replaces_a_corpus(workspace, exported):
    import_export(workspace, read_export("a.keyx", exported))
    assert [entry.name for entry in workspace.corpora.entries()[1:]] == ["Ecology", "Ecology (2)"]


def test_the_sample_and_an_unfitted_corpus_export_too(workspace, fitted):
    assert read_export("a.keyx", export_corpus(workspace, SAMPLE)).sample == "abstracts"
    unfitted = workspace.corpora.add("Unfitted", fitted.documents)
    assert read_export("a.keyx", export_corpus(workspace, unfitted)).fitted is None


def test_a_renamed_export_is_recognised_and_other_zips_are_not(exported):
    assert is_export("attachment.zip", exported)
    assert not is_export("texts.zip", repacked(exported, {"keyx.json": None}))


def test_members_are_never_written_where_they_say(exported, elsewhere, tmp_path):
    stray = {"../stray.txt": "x", "../../stray.txt": "x", str(tmp_path / "stray.txt"): "x"}
    import_export(elsewhere, read_export("a.keyx", with_manifest(repacked(exported, stray), name="../stray")))
    assert not list(tmp_path.rglob("stray*"))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: with_manifest(data, version=3), "newer keyx"),
        (lambda data: with_manifest(data, size=7), "damaged"),
        (lambda data: with_manifest(data, preferences={"stop_list": {"words": [1]}}), "damaged"),
        (lambda data: with_manifest(data, preferences={"top": "ten"}), "damaged"),
        (lambda data: with_manifest(data, preferences={"topic_names": ["Wolves"]}), "damaged"),
        (lambda data: with_manifest(data, preferences={"settings": {"window": "wide"}}), "damaged"),
        (lambda data: with_manifest(data, models=["missing"]), "damaged"),
        (lambda data: repacked(data, {"documents.jsonl": None}), "damaged"),
        (lambda data: repacked(data, {"fit.npz": repacked(data, {})}), "fit is missing or damaged"),
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: b"", "damaged"),
    ],
)
def test_a_newer_or_damaged_export_is_refused_by_name(exported, spoil, message):
    with pytest.raises(KeyxError, match=rf"^a\.keyx: .*{message}"):
        read_export("a.keyx", spoil(exported))


def test_a_changed_byte_gives_the_same_documents_or_a_message(exported, fitted):
    draw = random.Random(0)
    for place in [*draw.sample(range(len(exported)), 20), *range(len(exported) - 200, len(exported), 3)]:
        spoilt = bytearray(exported)
        spoilt[place] ^= 0xFF
        try:
            assert read_export("a.keyx", bytes(spoilt)).documents == fitted.documents
        except KeyxError as error:
            assert str(error).startswith("a.keyx: ")


def test_an_export_has_the_limits_of_other_archives(exported, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(KeyxError, match=r"unpacked size .* over the limit"):
        read_export("a.keyx", exported)
