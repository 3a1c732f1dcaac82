"""Train the learned ranker's preset `general`, across genres. See README.md beside this file."""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from keyx.engine.documents import Document
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import analyse
from keyx.engine.pipeline.batches import in_batches
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers.learned.examples import PhraseExamples
from keyx.engine.rankers.learned.features import HABIT, Features
from keyx.engine.rankers.learned.stage_training import TREES, calibrated_stage
from keyx.engine.rankers.learned.stages import Stages
from keyx.engine.rankers.learned.usage import Usage
from keyx.engine.same_text import signatures
from keyx.support.arrays import Vector

# Each corpus's habit and the weight of its candidates. Habit 0, that of authors and readers, is the one
# that the model follows; from the others it learns only what all labellers share.
CORPORA = {
    "authors": (0, 1.0),
    "duc": (0, 2.0),
    "semeval2010": (0, 1.0),
    "citeulike": (0, 0.3),
    "inspec": (1, 0.3),
}
FIRST = TREES | {"rounds": 100, "learning_rate": 0.15, "num_leaves": 31, "min_data_in_leaf": 50}
SECOND = TREES | {"rounds": 400, "learning_rate": 0.035, "num_leaves": 36, "min_data_in_leaf": 40}
FOLDS = 3
# The first stage sees this share of the candidates that are no keyphrase, and the second those above FLOOR.
NEGATIVES, FLOOR = 0.25, -4.2
# The share of abstracts that are shown without a title, as some people have them.
UNTITLED = 0.2


@dataclass(frozen=True)
class Group:
    """A corpus, or one field of it."""

    corpus: str
    examples: PhraseExamples

    def features(self, usage: Usage, log_odds: Vector | None = None) -> Features:
        found = self.examples.features(log_odds, usage)
        found.values[:, found.names.index(HABIT)] = CORPORA[self.corpus][0]
        # The word vectors' own axes say what field a phrase is from, which does not carry to other fields.
        names = [name for name in found.names if "axis" not in name]
        return Features(names, found.columns(names))


def untitled(document: Document) -> Document:
    """The document with its title dropped, or run into its text."""
    text = random.choice((document.text, f"{document.title}. {document.text}", document.content))
    return replace(document, title="", text=text)


def groups_in(folder: Path, splits: list[str]) -> Iterator[tuple[str, str, list[Document]]]:
    """Each group's name, corpus and documents. A text that is also in another split is left out."""
    for corpus in CORPORA:
        rows = list(map(json.loads, (folder / f"{corpus}.jsonl").read_text(encoding="utf-8").splitlines()))
        held_out, fields = {row["text"] for row in rows if row["split"] not in splits}, defaultdict(list)
        for row in rows:
            if row["text"] not in held_out:
                document = Document(row["id"], row["text"], row.get("title", ""), tuple(row["keyphrases"]))
                fields[row.get("field", corpus)].append(document)
        yield from ((field, corpus, documents) for field, documents in fields.items())


def examples_of(documents: list[Document]) -> PhraseExamples:
    # No feature depends on the corpus, so any background serves.
    shown = [untitled(d) if d.title and random.random() < UNTITLED else d for d in documents]
    return PhraseExamples.of(analyse(batch, sample_corpus().background) for batch in in_batches(shown))


def usage_in(groups: list[Group]) -> Usage:
    batches = (batch for group in groups for batch in group.examples.batches)
    return Usage.counted(
        (phrases, [d.keyphrases for d in analysis.documents]) for analysis, phrases in batches
    )


def stacked(parts: list[Features]) -> Features:
    return Features(parts[0].names, np.vstack([part.values for part in parts]))


def trained(groups: list[Group]) -> Stages:
    # Each group is described by the others' usage, as a new field would be.
    usages = [usage_in([other for other in groups if other is not group]) for group in groups]
    sizes = [len(group.examples.document) for group in groups]
    right = np.concatenate([group.examples.right for group in groups])
    weights = np.repeat([CORPORA[group.corpus][1] for group in groups], sizes)
    fold = np.concatenate([group.examples.document % FOLDS for group in groups])
    drawn = np.where(right, 1, (np.random.default_rng(0).random(len(right)) < NEGATIVES) / NEGATIVES)

    features = stacked([group.features(usage) for group, usage in zip(groups, usages, strict=True)])
    first, log_odds = calibrated_stage(features, right, fold, FOLDS, FIRST, weights=weights * drawn)
    pieces, rows = np.split(log_odds, np.cumsum(sizes)[:-1]), log_odds >= FLOOR
    features = stacked(list(map(Group.features, groups, usages, pieces)))
    features = Features(features.names, features.values[rows])
    second, _ = calibrated_stage(features, right[rows], fold[rows], 1, SECOND, weights=weights[rows])

    followed = [group.examples for group in groups if CORPORA[group.corpus][0] == 0]
    reach = sum(each.right.sum() for each in followed) / sum(
        each.right.sum() / each.reach for each in followed
    )
    second = replace(second, floor=FLOOR, longest=max(each.longest for each in followed))
    return Stages([first, second], float(reach), usage_in(groups), says_once=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help=f"a folder with a JSON Lines file each for {', '.join(CORPORA)}"
    )
    parser.add_argument("--splits", nargs="+", default=["train", "validation"])
    parser.add_argument(
        "--without", nargs="+", default=[], help="fields or corpora, to measure on unseen ones"
    )
    parser.add_argument("--output", type=Path, default=Path(__file__).with_name("general.json"))
    arguments = parser.parse_args()
    random.seed(0)
    found = [each for each in groups_in(arguments.data, arguments.splits) if each[0] not in arguments.without]
    stages = trained([Group(corpus, examples_of(documents)) for _, corpus, documents in found])
    seen = [document for _, _, documents in found for document in documents]
    model = TrainedModel(
        "learned", "general", stages.parameters(), signatures(seen), {"training_documents": len(seen)}
    )
    arguments.output.write_text(model.to_json(), encoding="utf-8", newline="\n")
    print(f"{arguments.output.name}: {arguments.output.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
