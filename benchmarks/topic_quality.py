"""How true and how steady the topics are: python benchmarks/topic_quality.py DATA_FOLDER

Each figure is the normalised mutual information of each document's main topic with its known group, and in
brackets with its main topic under another seed. The folder has fields.jsonl, authors.jsonl and kpcrowd.jsonl.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import normalized_mutual_info_score as mutual_information

from keyx.engine import pipeline
from keyx.engine.documents import Document
from keyx.engine.settings import ENGINES, STARTS, FitSettings
from keyx.support.arrays import Indices

A_FIELD = 100
NEIGHBOURING = (
    "climate mitigation",
    "agricultural policy",
    "agricultural data",
    "biodiversity",
    "building energy",
    "sustainable development",
    "corporate responsibility",
    "drinking water",
)
DISTANT = (
    "public health",
    "population ecology",
    "ontologies",
    "data science education",
    "corporate responsibility",
    "building energy",
    "drinking water",
)


def corpora(folder: Path) -> Iterator[tuple[str, list[Document]]]:
    """The corpora by name. No setting was chosen on any of them."""
    fields, others = (_read(folder / name, "field") for name in ("fields.jsonl", "authors.jsonl"))
    yield "eight neighbouring fields", _mixed(fields, NEIGHBOURING)
    yield "KPCrowd, ten categories", _read(folder / "kpcrowd.jsonl", "category")
    yield "seven distant fields", _mixed(fields + others, DISTANT)
    yield "the seven fields of authors.jsonl", _mixed(others, tuple(dict.fromkeys(map(_group, others))))


def _read(path: Path, column: str) -> list[Document]:
    records = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [Document(r["id"], r["text"], r.get("title", ""), metadata={"group": r[column]}) for r in records]


def _group(document: Document) -> str:
    return document.metadata["group"]


def _mixed(documents: list[Document], fields: tuple[str, ...]) -> list[Document]:
    return [each for field in fields for each in [d for d in documents if _group(d) == field][:A_FIELD]]


def main_topics(tagged: pipeline.Corpus, settings: FitSettings) -> Indices:
    corpus = pipeline.refit(tagged.documents, tagged.tokens, settings)
    return np.concatenate([analysis.topic_given_document.argmax(axis=1) for analysis in corpus.analyses()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--lda", choices=ENGINES, default=ENGINES[0])
    arguments = parser.parse_args()
    for name, documents in corpora(arguments.folder):
        groups, tagged = list(map(_group, documents)), pipeline.fit(documents, FitSettings())
        print(name)
        for topics, start in [*((len(set(groups)), start) for start in STARTS), (None, STARTS[0])]:
            settings = FitSettings(topics, arguments.lda, start=start)
            first, second = (main_topics(tagged, replace(settings, seed=seed)) for seed in (0, 1))
            truth = (mutual_information(groups, first) + mutual_information(groups, second)) / 2
            size = f"true K = {topics}" if topics else f"default K = {tagged.background.topics.size}"
            print(f"  {size}, {start}: {truth:.3f} ({mutual_information(first, second):.3f})")


if __name__ == "__main__":
    main()
