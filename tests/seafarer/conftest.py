import numpy as np
import pytest

from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers.relations import NEIGHBOURS


@pytest.fixture(scope="session")
def corpus():
    return sample_corpus()


@pytest.fixture(scope="session")
def short(corpus):
    """Three sample abstracts with so few words that any two may be joined."""
    sizes = np.diff(corpus.analysis(range(len(corpus.documents))).words.bounds)
    numbers = np.flatnonzero(sizes <= NEIGHBOURS)[:3].tolist()
    assert len(numbers) == 3
    return numbers
