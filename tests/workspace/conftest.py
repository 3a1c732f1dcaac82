from dataclasses import replace

import numpy as np
import pytest

from keyx.engine.knowledge.link_index import LinkIndex
from keyx.engine.pipeline import Corpus
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import method_named
from keyx.storage.workspace import Workspace


@pytest.fixture
def workspace(keyx_home):
    return Workspace(keyx_home)


@pytest.fixture
def fitted():
    """Six of the sample's documents, without the time that tagging takes."""
    sample = sample_corpus()
    return Corpus(sample.documents[:6], sample.tokens.select(range(6)), sample.background)


@pytest.fixture
def stored(workspace, fitted):
    return workspace.corpora.add("Ecology", fitted.documents, fitted=fitted)


@pytest.fixture
def model():
    return replace(method_named("seafarer").load_model("inspec"), name="Mine", trained_on=frozenset())


@pytest.fixture
def index_bytes(tmp_path):
    path = tmp_path / "tiny.npz"
    LinkIndex("tiny", 9, {"wolf": 0, "elk": 1}, np.array([0, 2, 4]), np.array([1, 2, 2, 3])).save(path)
    return path.read_bytes()


@pytest.fixture
def contents(keyx_home):
    """Gives every file of the workspace, byte for byte."""
    return lambda: {path: path.read_bytes() for path in keyx_home.rglob("*") if path.is_file()}
