"""Train the learned ranker's preset for every language but English. See README.md beside this file."""

import argparse
import json
import random
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.documents import Document
from keyx.engine.languages import LANGUAGES, Language
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline.batches import in_batches
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers.learned.examples import PhraseExamples
from keyx.engine.rankers.learned.features import Features
from keyx.engine.rankers.learned.stage_training import TREES, calibrated_stage
from keyx.engine.rankers.learned.stages import Stages
from keyx.engine.same_text import signatures
from keyx.engine.text.tagging import tag
from keyx.support.arrays import Vector

# English with its own tags, but with the plain grammar and the features that any other language has.
PLAIN_ENGLISH = Language(
    "en", "English", "porter", tagger="network", of="of", articles="the a an",
    calendar="""January February March April May June July August September October November December Monday
    Tuesday Wednesday Thursday Friday Saturday Sunday""",
)  # fmt: skip
# Each corpus's language, the most documents taken from it, and the weight of its candidates.
CORPORA = {
    "taln": (LANGUAGES["fr"], 1000, 1.0),
    "duc": (PLAIN_ENGLISH, 200, 2.0),
    "kpcrowd": (PLAIN_ENGLISH, 400, 1.0),
    "authors": (PLAIN_ENGLISH, 900, 1.0),
    "semeval2010": (PLAIN_ENGLISH, 40, 0.5),
}
# The crowd chose five times as many phrases as others do, so each counts less, and none calibrates.
GENEROUS, GENEROUS_WEIGHT = "kpcrowd", 0.6
# Features that know English, tell one corpus from another, or depend on the order of a term's words or on
# whether a pipeline tagged them. A text's share of capitals and of everyday words stay: they tell news from
# research in any language, so that the crowd's liking for single words does not spread to abstracts.
LEFT_OUT = re.compile(
    r"^(?:repute|vocabulary|context)\.|^document\.(?!capitals|everyday)|_class|axis|pull|like|general|plural"
    r"|has_title|whole|open_|\.(?:first|last)_(?!share)|_before|_after|of_first|of_last|adjectives|nouns"
)
FIRST = TREES | {"rounds": 120, "learning_rate": 0.1, "num_leaves": 24, "min_data_in_leaf": 50}
SECOND = TREES | {"rounds": 250, "learning_rate": 0.035, "num_leaves": 24, "min_data_in_leaf": 50}
FOLDS, NEGATIVES, FLOOR = 3, 0.25, -4.0
# The shares of texts that are shown without a title, without capitals, and without word frequencies, as some
# texts and some languages have none.
UNTITLED, CASELESS, UNCOUNTED = 0.3, 0.1, 0.25


def documents_in(path: Path, splits: list[str], most: int) -> list[Document]:
    """A text that is also in another split is left out."""
    rows = list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    held_out = {row["text"] for row in rows if row["split"] not in splits}
    kept = [row for row in rows if row["text"] not in held_out]
    drawn = random.sample(kept, min(most, len(kept)))
    return [Document(row["id"], row["text"], row.get("title", ""), tuple(row["keyphrases"])) for row in drawn]


def varied(document: Document) -> Document:
    if document.title and random.random() < UNTITLED:
        document = replace(document, title="", text=random.choice((document.text, document.content)))
    if random.random() < CASELESS:
        document = replace(document, title=document.title.lower(), text=document.text.lower())
    return document


def examples_of(documents: list[Document], language: Language) -> PhraseExamples:
    # No feature depends on the corpus, so any background serves.
    return PhraseExamples.of(
        Analysis(batch, tag([each.content for each in batch], None, language), sample_corpus().background)
        for batch in in_batches(map(varied, documents))
    )


def described(examples: PhraseExamples, log_odds: Vector | None) -> Features:
    found = examples.features(log_odds)
    names = [name for name in found.names if not LEFT_OUT.search(name)]
    values = found.columns(names)
    uncounted = examples.document * UNCOUNTED % 1 < UNCOUNTED
    values[np.ix_(uncounted, np.array(["everyday" in name for name in names]))] = np.nan
    return Features(names, values)


def trained(corpora: dict[str, PhraseExamples]) -> Stages:
    groups, sizes = list(corpora.values()), [len(each.document) for each in corpora.values()]
    right, generous = (
        np.concatenate([each.right for each in groups]),
        np.repeat(list(corpora), sizes) == GENEROUS,
    )
    weights = np.repeat([CORPORA[name][2] for name in corpora], sizes) * np.where(
        generous & right, GENEROUS_WEIGHT, 1
    )
    fold = np.concatenate([each.document % FOLDS for each in groups])
    drawn = np.where(right, 1, (np.random.default_rng(0).random(len(right)) < NEGATIVES) / NEGATIVES)

    def stacked(log_odds: list[Vector] | list[None]) -> Features:
        parts = list(map(described, groups, log_odds))
        return Features(parts[0].names, np.vstack([part.values for part in parts]))

    first, log_odds = calibrated_stage(
        stacked([None] * len(groups)), right, fold, FOLDS, FIRST, weights=weights * drawn
    )
    features, rows = stacked(np.split(log_odds, np.cumsum(sizes)[:-1])), log_odds >= FLOOR
    features, fold = Features(features.names, features.values[rows]), np.where(generous, FOLDS, fold)
    second, _ = calibrated_stage(features, right[rows], fold[rows], 1, SECOND, weights=weights[rows])
    second = replace(second, floor=FLOOR, longest=max(each.longest for each in groups))
    reach = np.mean([each.reach for name, each in corpora.items() if name != GENEROUS])
    return Stages([first, second], float(reach), says_once=True, corpus_after=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help=f"a folder with a JSON Lines file each for {', '.join(CORPORA)}"
    )
    parser.add_argument("--splits", nargs="+", default=["train", "validation"])
    parser.add_argument("--without", nargs="+", default=[], help="corpora, to measure on unseen ones")
    parser.add_argument("--output", type=Path, default=Path(__file__).with_name("multilingual.json"))
    arguments = parser.parse_args()
    random.seed(0)
    found = {
        name: documents_in(arguments.data / f"{name}.jsonl", arguments.splits, most)
        for name, (_, most, _) in CORPORA.items()
        if name not in arguments.without
    }
    stages = trained({name: examples_of(documents, CORPORA[name][0]) for name, documents in found.items()})
    seen = [document for documents in found.values() for document in documents]
    history = {"training_documents": len(seen)}
    model = TrainedModel("learned", "multilingual", stages.parameters(), signatures(seen), history)
    arguments.output.write_text(model.to_json(), encoding="utf-8", newline="\n")
    print(f"{arguments.output.name}: {arguments.output.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
