import pytest

from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import METHODS


@pytest.fixture(scope="session")
def corpus():
    return sample_corpus()


@pytest.fixture(scope="session")
def learned():
    return METHODS["learned"]
