import shutil
from pathlib import Path

import pytest

from keyx.engine.settings import Settings
from keyx.engine.words.term_keys import TermKeys
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.storage.workspace.export_file import read_export
from keyx.storage.workspace.transfer import import_export
from tests.owner import owners_workspace

FORMAT_2 = Path(__file__).parent / "format2"


@pytest.mark.parametrize("exported", [False, True])
def test_a_corpus_opens_with_all_that_format_2_adds(keyx_home, exported):
    if exported:
        import_export(owners_workspace(), read_export("export.keyx", (FORMAT_2 / "export.keyx").read_bytes()))
    else:
        shutil.copytree(FORMAT_2 / "home", keyx_home)
    workspace = owners_workspace()
    [entry] = workspace.corpora.entries()[1:]
    corpus = workspace.corpora.fitted(entry.id)
    assert (entry.name, entry.size, corpus.language.code) == ("Nouvelles", 4, "fr")
    assert "capsule Dragon" in [found.phrase for found in next(corpus.keyphrases(Settings("learned"), 10))]

    vocabulary = PreferredLabels(workspace.corpora.thesaurus(entry.id), TermKeys(corpus.tokens))
    preferred = {each.label: each.preferred for each in vocabulary.entries}
    assert (preferred["capsule"], preferred["lundi"]) == ("capsule Dragon", "")
    [outside] = workspace.predictions.methods(entry.id)
    assert (outside.name, outside.source, outside.lists) == (
        "Autre",
        "autre.csv",
        {"1": ["SpaceX", "vol habité"]},
    )
    log = [(each.phrase, each.verdict) for each in workspace.corrections.log(entry.id)]
    assert log == [("capsule Dragon", "accepted"), ("choc", "rejected")]
