import pytest

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.engine.documents import Document
from keyx.errors import KeyxError
from keyx.storage.workspace import Workspace
from keyx.storage.workspace.export_file import read_export
from keyx.storage.workspace.transfer import export_corpus, import_export
from tests.owner import owners_workspace

MINE = OutsideMethod.of("Mon système", {"a": ["salt marsh", "côte"], "b": []}, "the file mine.csv")


@pytest.fixture
def corpus_id():
    corpus_id = owners_workspace().corpora.add(
        "Coasts", [Document("a", "Salt marsh."), Document("b", "Kelp.")]
    )
    owners_workspace().predictions.add(corpus_id, MINE)
    return corpus_id


def test_predictions_travel_with_their_corpus_and_go_with_it(corpus_id, tmp_path):
    here, there = owners_workspace(), Workspace(tmp_path / "elsewhere")
    imported = import_export(there, read_export("a.keyx", export_corpus(here, corpus_id)))
    here.corpora.delete(corpus_id)
    assert here.predictions.methods(corpus_id) == []
    [method] = there.predictions.methods(imported)
    assert (method, method.lists) == (MINE, {"a": ["salt marsh", "côte"], "b": []})


@pytest.mark.parametrize("name", ["mon SYSTÈME", "SR", "tfidf"])
def test_a_name_that_is_taken_replaces_nothing(corpus_id, name):
    with pytest.raises(KeyxError, match="Choose another"):
        owners_workspace().predictions.add(corpus_id, OutsideMethod.of(name, {"a": ["other"]}))
    assert owners_workspace().predictions.methods(corpus_id) == [MINE]
