import json
import random

import pytest

from keyx.engine.pipeline.samples import sample_documents


@pytest.fixture(scope="session")
def many_abstracts(tmp_path_factory):
    """A file of enough text, recombined from the sample's sentences, to be spread over workers."""
    sentences = [sentence for document in sample_documents() for sentence in document.text.split(". ")]
    draw = random.Random(0)
    records = ({"id": f"d{i}", "text": ". ".join(draw.sample(sentences, 8))} for i in range(1300))
    path = tmp_path_factory.mktemp("many") / "abstracts.jsonl"
    path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    return path
