"""Train the stages that see the corpus. `build_general.py` calls this; see README.md beside this file."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from keyx.engine.analysis import Analysis
from keyx.engine.documents import Document
from keyx.engine.languages import ENGLISH
from keyx.engine.peers import Peers, Profiles
from keyx.engine.rankers import trees
from keyx.engine.rankers.learned.corpus_features import corpus_features
from keyx.engine.rankers.learned.corpus_stages import FEWEST_PEERS, FLOOR, LACKING, CorpusTrees
from keyx.engine.rankers.learned.features import Features
from keyx.engine.rankers.learned.given_keywords import GivenKeywords
from keyx.engine.rankers.learned.keyword_proposals import proposals_for
from keyx.engine.rankers.learned.usage import NO_USAGE, Usage
from keyx.engine.rankers.parameters import sigmoid
from keyx.engine.similarity import Terms
from keyx.engine.words.matching import gold_forms
from keyx.engine.words.phrases import Phrases
from keyx.engine.words.stems import form_keys
from keyx.support.arrays import Mask, Vector

TREES = {"max_bin": 63, "feature_fraction": 0.5, "lambda_l2": 20, "min_data_in_leaf": 200}
CORPUS = TREES | {"rounds": 150, "learning_rate": 0.08, "num_leaves": 20}
KEYWORDS = TREES | {"rounds": 200, "learning_rate": 0.08, "num_leaves": 31}
# More of any of these never speaks against a phrase.
RISING = re.compile(r"corpus\.(?:titles|terms|recurs|defined|chances|keyness|neighbours$|nearest$)")
# How often a batch is also shown among the fields of its fold, and against another field.
MIXED, FOREIGN = 0.25, 0.15
# How often it is shown without the counts of the training texts, which only `general` has.
UNCOUNTED = 0.15
# The shares of a corpus's records that have keywords.
LABELLED = (1.0, 0.8, 0.8, 0.5, 0.2)
# All wrong candidates whose chance is this or more are learned from, and of the others a share in proportion.
SURELY_DRAWN = 0.06


@dataclass(frozen=True, eq=False)
class Batch:
    """Documents whose candidates have log-odds by trees that never saw their field."""

    field: str
    fold: int
    weight: float
    analysis: Analysis
    phrases: Phrases
    log_odds: Vector
    right: Mask
    usage: Usage = NO_USAGE

    @cached_property
    def profiles(self) -> Profiles:
        chances = sigmoid(self.log_odds)
        return Profiles.of(self.analysis.documents, self.phrases, chances, self.analysis.phrases)


@dataclass(frozen=True, eq=False)
class Episode:
    """A corpus, and the batches that are ranked against it."""

    peers: Peers
    documents: Sequence[Document]
    ranked: list[Batch]
    first: int | None = None  # only so many documents of each batch are learned from

    @classmethod
    def of(cls, corpus: list[Batch], ranked: list[Batch]) -> "Episode":
        documents = [document for batch in corpus for document in batch.analysis.documents]
        return cls(Peers.of([batch.profiles for batch in corpus]), documents, ranked)

    @classmethod
    def small(cls, batch: Batch, size: int) -> "Episode":
        """The batch's first documents as a corpus, with a few more as if they were pasted."""
        whole, terms = batch.profiles, batch.profiles.terms
        rows, kept = whole.document < size, terms.document < size
        terms = Terms(size, terms.document[kept], terms.term[kept], terms.weight[kept])
        columns = whole.document[rows], whole.key[rows], whole.chance[rows], whole.tallies[rows]
        peers = Peers.of([Profiles(whole.texts[:size], terms, *columns)])
        return cls(peers, batch.analysis.documents[:size], [batch], size + size // 5)


@dataclass(frozen=True)
class Examples:
    features: Features
    start: Vector  # the log-odds so far
    right: Mask
    weights: Vector


def with_usage(batches: list[Batch]) -> list[Batch]:
    """Most of the batches get the usage of all other fields."""
    own = {
        field: Usage.counted(
            (b.phrases, [each.keyphrases for each in b.analysis.documents])
            for b in batches
            if b.field == field
        )
        for field in dict.fromkeys(batch.field for batch in batches)
    }
    others = {field: Usage.pooled([own[other] for other in own if other != field]) for field in own}
    draw = random.Random(0)
    return [b if draw.random() < UNCOUNTED else replace(b, usage=others[b.field]) for b in batches]


def episodes(batches: list[Batch]) -> Iterator[Episode]:
    """Corpora as users have them: of one field, small, of many fields, and of another field than the text."""
    draw = random.Random(0)
    fields = list(dict.fromkeys(batch.field for batch in batches))
    for field in fields:
        own, others = [b for b in batches if b.field == field], [b for b in batches if b.field != field]
        pasted = draw.sample(others, round(FOREIGN * len(own) + draw.random() - 0.5))
        yield Episode.of(own, own + pasted)
        for batch in own:
            if (size := len(batch.analysis.documents)) > FEWEST_PEERS:
                fewest = FEWEST_PEERS + 1
                yield Episode.small(batch, round(fewest * (size / fewest) ** draw.random()))
    for fold in sorted({batch.fold for batch in batches}):
        mixed = [batch for batch in batches if batch.fold == fold]
        yield Episode.of(mixed, draw.sample(mixed, round(MIXED * len(mixed))))


def field_levels(batches: list[Batch]) -> dict[str, float]:
    """By how much each field's log-odds are too low, which trees would learn by telling fields apart."""
    levels = {}
    for field in {batch.field for batch in batches}:
        chances = np.concatenate([sigmoid(batch.log_odds) for batch in batches if batch.field == field])
        right = sum(batch.right.sum() for batch in batches if batch.field == field)
        levels[field] = float((right - chances.sum()) / (chances * (1 - chances)).sum())
    return levels


def corpus_examples(episode: Episode, levels: dict[str, float]) -> Iterator[Examples]:
    for batch in episode.ranked:
        is_shown = batch.phrases.document < (episode.first or len(batch.analysis.documents))
        rows = np.flatnonzero((batch.log_odds >= FLOOR) & is_shown)
        features = corpus_features(
            episode.peers, batch.profiles, batch.phrases, batch.log_odds, rows, batch.usage
        )
        start = batch.log_odds[rows] + levels[batch.field]
        yield Examples(features, start, batch.right[rows], np.full(len(rows), batch.weight))


def keyword_examples(episode: Episode, corpus: CorpusTrees, draw: random.Random) -> Iterator[Examples]:
    share = draw.choice(LABELLED)
    given = GivenKeywords.of(
        episode.peers, (each for each in episode.documents if draw.random() < share), {}, ENGLISH
    )
    for batch in episode.ranked if given.has_keywords.sum() > 1 else ():
        log_odds = corpus.log_odds(episode.peers, batch.profiles, batch.phrases, batch.log_odds, batch.usage)
        found = proposals_for(given, batch.profiles, batch.phrases, log_odds)
        gold = [gold_forms(document.keyphrases) for document in batch.analysis.documents]
        lacking = list(zip(found.document.tolist(), found.keyword.tolist(), strict=True))[len(found.phrase) :]
        met = [form_keys(ENGLISH)(given.base_forms[keyword]) in gold[own] for own, keyword in lacking]
        yield Examples(
            found.features,
            np.concatenate([log_odds[found.phrase], np.full(len(met), LACKING)]),
            np.concatenate([batch.right[found.phrase], np.array(met, bool)]),
            batch.weight * (found.document < (episode.first or len(gold))),
        )


def thinned(examples: Examples, random: np.random.Generator) -> Examples:
    """All keyphrases and some of the other candidates, weighted to stand for the whole."""
    share = np.where(examples.right, 1, np.clip(sigmoid(examples.start) / SURELY_DRAWN, 0.06, 1))
    rows = (random.random(len(share)) < share) & (examples.weights > 0)
    features = replace(examples.features, values=examples.features.values[rows])
    return Examples(features, examples.start[rows], examples.right[rows], (examples.weights / share)[rows])


def pooled(found: Iterator[Examples]) -> Examples:
    random = np.random.default_rng(0)
    parts = [thinned(examples, random) for examples in found]
    return Examples(
        Features(parts[0].features.names, np.vstack([part.features.values for part in parts])),
        np.concatenate([part.start for part in parts]),
        np.concatenate([part.right for part in parts]),
        np.concatenate([part.weights for part in parts]),
    )


def grown(examples: Examples, recipe: Mapping[str, object]) -> str:
    features, labels = examples.features, examples.right.astype(float)
    rising = [int(bool(RISING.match(name))) for name in features.names]
    recipe = {**recipe, "monotone_constraints": rising}
    return trees.grow(features.values, features.names, labels, examples.start, recipe, examples.weights)


def corpus_trees(batches: list[Batch]) -> CorpusTrees:
    shown, levels, draw = list(episodes(with_usage(batches))), field_levels(batches), random.Random(0)
    examples = pooled(each for episode in shown for each in corpus_examples(episode, levels))
    corpus = CorpusTrees(grown(examples, CORPUS), "")
    examples = pooled(each for episode in shown for each in keyword_examples(episode, corpus, draw))
    return replace(corpus, keywords=grown(examples, KEYWORDS))
