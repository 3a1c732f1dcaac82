"""The numbers of each step on the Learn page, from one document's tags to its phrase scores.

Every number is the engine's own. Lists that hold one value a word follow the order of `nodes`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from keyx.analyses.explanations.phrase_verdicts import ASIDE_NAMES, TAG_NAMES
from keyx.analyses.explanations.topic_ranks import largest_topics
from keyx.engine.analysis import Analysis
from keyx.engine.graphs import MOST_ITERATIONS, TOLERANCE, Walk
from keyx.engine.rankers.explanations import Part, prominence_factors, words_as_read
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.text.tokens import NOUNS, Tag
from keyx.support.arrays import Indices, Matrix

TOKENS_SHOWN = 220
TOPICS_SHOWN = 8


@dataclass(frozen=True)
class Token:
    text: str
    tag: str
    meaning: str  # of the tag, such as "a preposition"
    # "noun" or "adjective" if it is kept; "barred" if only a stop list or the like drops it; else ""
    role: str
    word: int | None  # its place in `nodes`


@dataclass(frozen=True)
class Tagging:
    tokens: list[Token]  # the first TOKENS_SHOWN
    in_title: int
    total: int
    other_tags: int
    barred: int
    kept: int
    words: int


@dataclass(frozen=True)
class Topics:
    """The numbers that the lesson shows of the document's largest topics."""

    names: list[str]
    in_model: int
    in_corpus: list[float]  # p(t)
    in_document: list[float]  # p(t | d)
    given_word: list[list[float]]  # p(t | w), a row a word
    word_given: list[list[float] | None]  # p(w | t); None for a word that the model has not seen
    word_prior: list[float]  # p(w)


@dataclass(frozen=True, eq=False)
class Steps:
    """A walk from a preference that sums to 1."""

    scores: Matrix  # (iterations + 1, shown words) R, from the preference on
    totals: list[float]  # R's sum over all words, which sinks if some have no edge
    changes: list[float]  # the l2 norm of each iteration's change


@dataclass(frozen=True)
class Sum:
    """A phrase's score, its words' scores before the exponent, and the factors on their sum."""

    text: str
    score: float
    labels: list[str]
    parts: list[float]
    words: list[int | None]  # places in `nodes`
    factors: list[Part]  # recurrence and earliness; none as published


def tagging(analysis: Analysis, nodes: Indices) -> Tagging:
    tokens, words, place = analysis.tokens, analysis.words, _places(nodes)
    wanted, kept = np.isin(tokens.tag, (Tag.ADJ, Tag.MODIFIER, *NOUNS)), words.node >= 0

    def token(at: int) -> Token:
        tag = Tag(int(tokens.tag[at]))
        role = ("noun" if tag in NOUNS else "adjective") if kept[at] else "barred" if wanted[at] else ""
        short, meaning = "MOD" if tag == Tag.MODIFIER else tag.name, (TAG_NAMES | ASIDE_NAMES)[tag]
        return Token(tokens.forms[tokens.form[at]], short, meaning, role, place.get(int(words.node[at])))

    return Tagging(
        [token(at) for at in range(min(len(kept), TOKENS_SHOWN))],
        int((tokens.start < len(analysis.documents[0].title)).sum()),
        len(kept),
        int((~wanted).sum()),
        int((wanted & ~kept).sum()),
        int(kept.sum()),
        len(words),
    )


def topics(analysis: Analysis, nodes: Indices, names: Sequence[str]) -> Topics:
    model, largest = analysis.background.topics, largest_topics(analysis, TOPICS_SHOWN)
    likelihood = model.word_given_topic[analysis.rows[nodes]].astype(float)
    rows = zip(likelihood[:, largest].tolist(), analysis.known[nodes].tolist(), strict=True)
    return Topics(
        [names[topic] for topic in largest.tolist()],
        model.size,
        model.topic_prior[largest].tolist(),
        analysis.topic_given_document[0, largest].tolist(),
        analysis.topic_given_word()[nodes][:, largest].tolist(),
        [row if known else None for row, known in rows],
        (likelihood @ model.topic_prior).tolist(),
    )


def steps(walk: Walk, nodes: Indices) -> Steps:
    """A walk's scores step by step, up to the iteration at which the engine stops."""
    # A change starts at 2 at most, and shrinks by the damping or faster.
    enough = math.log(TOLERANCE / 2, max(walk.damping, 0.01)) + 2 if walk.damping < 1 else MOST_ITERATIONS
    history = walk.iterations(min(math.ceil(enough), MOST_ITERATIONS))
    scale = 1 / history[0].sum()
    changes: list[float] = []
    for before, after in pairwise(history):
        changes.append(float(scale * np.linalg.norm(after - before)))
        if changes[-1] < TOLERANCE:
            break
    history = history[: len(changes) + 1]
    return Steps(
        scale * np.array([scores[nodes] for scores in history]),
        [float(scale * scores.sum()) for scores in history],
        changes,
    )


def sums(ranking: Ranking, nodes: Indices, top: int) -> list[Sum]:
    """The best phrases, best first."""
    assert ranking.word_scores is not None
    phrases, words, place = ranking.phrases, ranking.analysis.words, _places(nodes)
    (best,), found = ranking.best(top), []
    for phrase, text in zip(best.tolist(), ranking.analysis.written(phrases, best), strict=True):
        members, factors = words_as_read(ranking, phrase), prominence_factors(ranking, phrase)
        labels, parts = [words.labels[node] for node in members], ranking.word_scores[members].tolist()
        score = float(ranking.scores[phrase])
        found.append(Sum(text, score, labels, parts, list(map(place.get, members)), factors))
    return found


def _places(nodes: Indices) -> dict[int, int]:
    return {node: place for place, node in enumerate(nodes.tolist())}
