import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import keyx
from keyx.engine.settings import Settings
from keyx.storage.workspace.export_file import read_export
from keyx.storage.workspace.guest_links import GuestLinks
from keyx.storage.workspace.transfer import import_export
from tests.owner import owners_workspace

FORMAT_3 = Path(__file__).parent / "format3"


@pytest.mark.parametrize("exported", [False, True])
def test_a_corpus_opens_with_all_that_format_3_adds(keyx_home, exported):
    if exported:
        import_export(owners_workspace(), read_export("export.keyx", (FORMAT_3 / "export.keyx").read_bytes()))
    else:
        shutil.copytree(FORMAT_3 / "home", keyx_home)
    workspace = owners_workspace()
    [entry] = workspace.corpora.entries()[1:]
    corpus = workspace.corpora.fitted(entry.id)
    assert (entry.name, entry.size) == ("Two fields", 12)
    assert corpus.background.settings.start == "clusters" and corpus.background.peers is not None
    assert workspace.corpora.preferences(entry.id)["topic_names"] == {"0": "First"}
    assert "kelp forests" in [
        found.phrase.lower() for found in next(corpus.keyphrases(Settings("learned"), 10))
    ]


def test_a_link_keeps_its_columns_and_a_model_knows_its_texts_without_titles(keyx_home):
    shutil.copytree(FORMAT_3 / "home", keyx_home)
    workspace = owners_workspace()
    [corpus], [model] = workspace.corpora.entries()[1:], workspace.models.entries()
    [link] = GuestLinks(keyx_home).entries()
    assert list(link.columns[corpus.id]) == ["Year"]
    trained = workspace.models.load(model.id)
    for document in workspace.corpora.documents(corpus.id):
        untitled = replace(document, title="")
        assert untitled in trained.training_texts or untitled in trained.validation_texts


def test_a_saved_fit_and_a_learned_model_rank_against_the_corpus_of_the_fit():
    corpus, text = keyx.FittedCorpus.load(FORMAT_3 / "fit.npz"), keyx.read(next(FORMAT_3.rglob("*.jsonl")))[0]
    common, special = (corpus.extract(text, alpha=a, model=FORMAT_3 / "adapted.json")[0] for a in (0, 1))
    phrases = " ".join(found.phrase.lower() for found in common)
    assert "sea otters" in phrases and "urchin" not in phrases and common != special
