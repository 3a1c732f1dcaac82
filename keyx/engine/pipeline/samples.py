"""The corpora that come with keyx."""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from keyx.engine.documents import Document
from keyx.engine.pipeline.corpus import Corpus
from keyx.engine.pipeline.fit_file import read_fit
from keyx.support.paths import ASSETS

SAMPLE_TEXTS = ASSETS / "samples" / "abstracts.jsonl"
SAMPLE_FIT = ASSETS / "samples" / "abstracts.npz"


def sample_documents() -> list[Document]:
    """Abstracts written for keyx by a language model, with model-labelled keyphrases and made-up years."""
    records = map(json.loads, SAMPLE_TEXTS.read_text(encoding="utf-8").splitlines())
    return [
        Document(
            r["id"],
            r["text"],
            r["title"],
            tuple(r["keyphrases"]),
            {"field": r["field"], "year": str(r["year"])},
        )
        for r in records
    ]


@cache
def sample_corpus() -> Corpus:
    return read_fit(sample_documents(), SAMPLE_FIT)


def lee_path() -> Path:
    """The 300 news stories of Lee, Pincombe and Welsh (2005) inside gensim, one a line."""
    return Path(str(distribution("gensim").locate_file("gensim/test/test_data/lee_background.cor")))


def lee_documents() -> list[Document]:
    stories = lee_path().read_text(encoding="utf-8").splitlines()
    return [Document(str(number), story.strip()) for number, story in enumerate(stories, 1)]
