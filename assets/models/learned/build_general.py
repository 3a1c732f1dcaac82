"""Train the learned ranker's preset `general`, across genres. See README.md beside this file."""

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

import numpy as np
from build_corpus import Batch, corpus_trees

from keyx.engine.documents import Document
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import analyse
from keyx.engine.pipeline.batches import in_batches
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers.learned.corpus_stages import CORPUS_TREES
from keyx.engine.rankers.learned.examples import PhraseExamples
from keyx.engine.rankers.learned.features import HABIT, Features, features_of
from keyx.engine.rankers.learned.rivals import with_rivals
from keyx.engine.rankers.learned.stage_training import TREES, calibrated_stage
from keyx.engine.rankers.learned.stages import Stages
from keyx.engine.rankers.learned.usage import Usage
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.same_text import KnownTexts, signatures
from keyx.support.arrays import Indices, Mask, Vector

# Each corpus's habit and the weight of its candidates, which keeps the abstracts from drowning the rest.
# Habit 0, that of authors and readers, is the one that the model follows; from the others it learns only
# what all labellers share.
CORPORA = {
    "authors": (0, 1.0),
    "fields": (0, 1.0),
    "duc": (0, 6.0),
    "semeval2010": (0, 3.0),
    "citeulike": (0, 0.6),
    "inspec": (1, 0.6),
}
FIRST = TREES | {"rounds": 100, "learning_rate": 0.2, "num_leaves": 31, "min_data_in_leaf": 50}
SECOND = TREES | {"rounds": 400, "learning_rate": 0.045, "num_leaves": 36, "min_data_in_leaf": 100}
SECOND |= {"extra_trees": False, "feature_fraction": 0.2, "lambda_l2": 50}
FOLDS = 3
# The first stage sees this share of the candidates that are no keyphrase. The second sees those above FLOOR:
# all whose chance is SURELY_DRAWN or more, and of the others a share in proportion to their chance.
NEGATIVES, FLOOR, SURELY_DRAWN = 0.12, -4.0, 0.1
# The share of abstracts that are shown without a title, as some people have them.
UNTITLED = 0.2
# The share of SemEval's papers whose first lines are made their title. No other long text has one.
TITLED = 0.6
# An abstract with more keywords than this has a database's index terms mixed in with its authors'.
MOST_KEYWORDS = 12


@dataclass(frozen=True)
class Group:
    """A corpus, or one field of it."""

    name: str
    corpus: str
    examples: PhraseExamples
    fold: Indices  # (documents,)

    def usage(self) -> Usage:
        batches = self.examples.batches
        return Usage.counted(
            (phrases, [d.keyphrases for d in analysis.documents]) for analysis, phrases in batches
        )

    def features(self, usage: Usage) -> list[Features]:
        """One for each batch."""
        batches = []
        for analysis, phrases in self.examples.batches:
            found = features_of(analysis, phrases, usage)
            found.values[:, found.names.index(HABIT)] = CORPORA[self.corpus][0]
            # The word vectors' own axes say what field a phrase is from, which does not carry to others.
            names = [name for name in found.names if "axis" not in name]
            batches.append(Features(names, found.columns(names)))
        return batches


def untitled(document: Document) -> Document:
    """The document with its title dropped, or run into its text."""
    text = random.choice((document.text, f"{document.title}. {document.text}", document.content))
    return replace(document, title="", text=text)


def titled(paper: Document) -> Document:
    """The paper with a title. That goes on while the text has a line's words in small letters, as no name."""
    lines, words = paper.text.splitlines(), set(re.findall(r"\w+", paper.text))

    def goes_on(line: str) -> bool:
        own = re.findall(r"\w{3,}", line.lower())
        return len(words.intersection(own)) > 0.7 * len(own) and "," not in line

    size = 1 + len(list(takewhile(goes_on, lines[1:3])))
    return replace(paper, title=" ".join(lines[:size]), text="\n".join(lines[size:]))


def documents_in(folder: Path, without: list[str]) -> dict[tuple[str, str], list[Document]]:
    """The documents of each corpus and field, but for test texts, those of `without`, and copies of these."""
    kept, held_out = defaultdict(list), []
    for corpus in CORPORA:
        for row in map(json.loads, (folder / f"{corpus}.jsonl").read_text(encoding="utf-8").splitlines()):
            document = Document(row["id"], row["text"], row.get("title", ""), tuple(row["keyphrases"]))
            field = row.get("field", corpus)
            is_held_out = row["split"] == "test" or field in without or corpus in without
            if is_held_out:
                held_out.append(document)
            elif field == corpus or len(document.keyphrases) <= MOST_KEYWORDS:
                kept[corpus, field].append(document)
    known = KnownTexts(signatures(held_out))
    return {group: [each for each in documents if each not in known] for group, documents in kept.items()}


def groups_of(found: dict[tuple[str, str], list[Document]]) -> list[Group]:
    """A field is in one fold. Another corpus is cut in runs, as DUC lists its stories event by event."""
    random.seed(0)
    groups = []
    for number, ((corpus, field), documents) in enumerate(sorted(found.items(), key=lambda x: len(x[1]))):
        shown = [untitled(d) if d.title and random.random() < UNTITLED else d for d in documents]
        if corpus == "semeval2010":
            shown = [titled(d) if random.random() < TITLED else d for d in shown]
        # These stages see nothing of the corpus, so any background serves.
        analyses = (analyse(batch, sample_corpus().background) for batch in in_batches(shown))
        runs = np.arange(len(shown)) * FOLDS // len(shown)
        fold = runs if field == corpus else np.full(len(shown), number % FOLDS)
        groups.append(Group(field, corpus, PhraseExamples.of(analyses), fold))
    return groups


def stacked(parts: list[Features]) -> Features:
    return Features(parts[0].names, np.vstack([part.values for part in parts]))


def drawn(right: Mask, share: Vector | float) -> Vector:
    """Weights under which all keyphrases and a random share of the other candidates stand for the whole."""
    return np.where(right, 1, (np.random.default_rng(0).random(len(right)) < share) / share)


def trained(groups: list[Group]) -> tuple[Stages, Vector]:
    """The model, and each candidate's log-odds by trees that have not seen its fold."""
    usages = [group.usage() for group in groups]
    described = []
    for number, group in enumerate(groups):
        # Each group is described by the others' usage, as a new field would be.
        described += group.features(Usage.pooled(usages[:number] + usages[number + 1 :]))
    right = np.concatenate([group.examples.right for group in groups])
    sizes = [len(group.examples.document) for group in groups]
    weights = np.repeat([CORPORA[group.corpus][1] for group in groups], sizes)
    fold = np.concatenate([group.fold[group.examples.document] for group in groups])
    first, log_odds = calibrated_stage(
        stacked(described), right, fold, FOLDS, FIRST, weights=weights * drawn(right, NEGATIVES)
    )

    batches = [phrases for group in groups for _, phrases in group.examples.batches]
    pieces, likely = np.split(log_odds, np.cumsum(list(map(len, batches)))[:-1]), []
    for features, phrases, piece in zip(described, batches, pieces, strict=True):
        seen = with_rivals(features, phrases, piece)
        likely.append(Features(seen.names, seen.values[piece >= FLOOR]))
    rows = log_odds >= FLOOR
    weights *= drawn(right, np.minimum(sigmoid(log_odds) / SURELY_DRAWN, 1))
    second, log_odds[rows] = calibrated_stage(
        stacked(likely), right[rows], fold[rows], FOLDS, SECOND, weights=weights[rows]
    )

    followed = [group.examples for group in groups if CORPORA[group.corpus][0] == 0]
    wanted = sum(each.right.sum() / each.reach for each in followed)
    reach = sum(each.right.sum() for each in followed) / wanted
    second = replace(second, floor=FLOOR, longest=max(each.longest for each in followed))
    return Stages(
        [first, second], float(reach), Usage.pooled(usages), says_once=True, corpus_after=2
    ), log_odds


def unseen_batches(groups: list[Group], log_odds: Vector) -> Iterator[Batch]:
    """The batches of the habit that the model follows, each with its part of the log-odds.

    A corpus stage has far fewer parameters, so the small corpora need less weight in it.
    """
    ends = np.cumsum([len(group.examples.document) for group in groups])
    for group, own in zip(groups, np.split(log_odds, ends[:-1]), strict=True):
        (habit, weight), first = CORPORA[group.corpus], 0
        for analysis, phrases in group.examples.batches if habit == 0 else ():
            rows, fold = slice(first, first + len(phrases)), int(group.fold[group.examples.document[first]])
            yield Batch(
                group.name, fold, weight**0.5, analysis, phrases, own[rows], group.examples.right[rows]
            )
            first = rows.stop


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help=f"a folder with a JSON Lines file each for {', '.join(CORPORA)}"
    )
    parser.add_argument(
        "--without", nargs="+", default=[], help="fields or corpora, to measure on unseen ones"
    )
    parser.add_argument("--output", type=Path, default=Path(__file__).parent, help="a folder")
    arguments = parser.parse_args()
    found = documents_in(arguments.data, arguments.without)
    groups = groups_of(found)
    stages, log_odds = trained(groups)
    seen = [document for documents in found.values() for document in documents]
    model = TrainedModel(
        "learned", "general", stages.parameters(), signatures(seen), {"training_documents": len(seen)}
    )
    corpus = corpus_trees(list(unseen_batches(groups, log_odds)))
    for name, content in (("general.json", model.to_json()), (CORPUS_TREES.name, corpus.to_json())):
        (arguments.output / name).write_text(content, encoding="utf-8", newline="\n")
        print(f"{name}: {len(content) / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
